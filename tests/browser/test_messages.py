"""What happens to a player is said in a sentence that stays until it is read."""

import pytest
from playwright.async_api import expect

from parkplay_host.room.timing import Timing
from tests.browser.relay import relayed
from tests.support.browser import (
    SET_HIDDEN,
    button,
    expect_text,
    from_menu,
    hand,
    insecure,
    resize,
    stop_clock,
)
from tests.support.car import parked_car
from tests.support.phones import accepted, joined, moves
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTICES = """window.notices = [];
new MutationObserver(() => {
    const notice = document.querySelector(".notice p");
    if (notice) notices.push(notice.textContent);
}).observe(document, { childList: true, subtree: true });"""


@pytest.fixture
def car(tmp_path):
    timing = Timing(bot_pace=0, catch_from=0, catch_until=0, call_grace=0, cover_after=0, host_after=0)
    with parked_car(tmp_path, timing=timing) as car:
        yield car


def message(page):
    return page.locator(".message p")


async def expect_told(page, sentence):
    await expect(message(page)).to_have_text(sentence)
    await expect(message(page)).to_be_in_viewport(ratio=1)


async def while_closed(page, car, deed):
    url = page.url
    await page.goto("about:blank")
    await eventually(lambda: any(player["away"] for player in car.room_link.look()["room"]["players"]))
    await deed()
    await page.goto(url)


async def test_a_message_outlasts_time_a_lock_and_a_reload_until_it_is_read(car, handsets, company):
    [ana] = await company(1)
    zoe = await handsets.join(car.url, "Zoe", prepare=stop_clock)
    await accepted(ana, "leave")
    await expect_told(zoe, "You are now the host.")
    for bot in ("Axle", "Blinker"):  # longer than a refusal stays
        await zoe.clock.run_for(2400)
        await button(zoe, "Add bot: Easy").click()  # so that the page hears from the car
        await expect(button(zoe, f"Remove {bot}")).to_be_visible()
    await expect_told(zoe, "You are now the host.")
    car.lever.shift(False)
    await expect(message(zoe)).to_have_count(0)
    car.lever.shift(True)
    await zoe.reload()
    await button(zoe, "OK").click()
    await zoe.reload()
    await expect(button(zoe, "Start")).to_be_visible()
    await expect(message(zoe)).to_have_count(0)


async def test_being_removed_while_the_page_was_closed(car, handsets, company):
    [ana] = await company(1)
    zoe = await handsets.join(car.url, "Zoe")
    await while_closed(zoe, car, lambda: accepted(ana, "remove", player=2))
    await expect_told(zoe, "You were removed from the game.")
    await button(zoe, "Join").click()
    await from_menu(zoe, "Leave")
    await button(zoe, "Leave the game").click()
    await expect(button(zoe, "Join")).to_be_visible()
    await expect(message(zoe)).to_have_count(0)


async def test_a_seat_that_went_to_another_phone(car, handsets, company):
    ana, other = await company(2)
    await accepted(other, "leave")
    zoe = await handsets.join(car.url, "Zoe")

    async def hand_over():
        await accepted(other, "claim", player=3)
        await accepted(ana, "answer_claim", player=3, approve=True)

    await while_closed(zoe, car, hand_over)
    await expect_told(zoe, "Your seat was handed to another phone.")


@pytest.mark.parametrize("others", [0, 1])
async def test_being_seen_off_by_a_kiosk(tmp_path, handsets, others):
    with parked_car(tmp_path, kiosk=True, timing=Timing(bot_pace=1000)) as car:
        zoe = await handsets.join(car.url, "Zoe")
        async with joined(car.url, others):
            car.lay_out("R1 R2", "Y1", "Y2", "Y3")
            await expect(hand(zoe)).to_have_count(2)
            car.set_table(timer=0)
            car.in_room(lambda room: setattr(room.state.stopwatch, "now", 1000))
            await expect_text(zoe, "Your seat was freed for the next visitor")


async def test_a_bot_playing_and_time_running_out(car, handsets, company):
    [ana] = await company(1)
    zoe = await handsets.join(car.url, "Zoe")
    car.lay_out("R1 R2 R3 R4", "R6 R7 R8 R9 G1")
    await expect(hand(zoe)).to_have_count(5)

    async def miss_a_turn():
        await moves(ana, "play R1")
        await eventually(lambda: len(car.hands[1]) == 4)

    await while_closed(zoe, car, miss_a_turn)
    await expect_told(zoe, "A bot played for you while you were away.")
    await button(zoe, "OK").click()
    await moves(ana, "play R2")
    car.set_table(timer=600)
    car.in_room(lambda room: setattr(room.state.stopwatch, "now", room.state.stopwatch.now + 600))
    await expect_told(zoe, "Your time ran out, so a bot moved for you.")
    await moves(ana, "play R3")
    await button(zoe, "Draw").click()
    await expect(message(zoe)).to_have_count(0)


async def test_being_dealt_in(car, handsets, company):
    ana, _ = await company(2)
    car.lay_out("R1", "Y1")
    zoe = await handsets.join(car.url, "Zoe")
    await expect_text(zoe, "You will be dealt in next round.")
    await moves(ana, "play R1")
    await expect(button(zoe, "Next round")).to_be_visible()
    await expect_text(zoe, "You will be dealt in next round.")
    await accepted(ana, "next_round")
    await expect(message(zoe)).to_contain_text("You have been dealt in.")


async def test_penalties_and_verdicts_have_their_cause_on_a_short_screen(car, zoe, company):
    [ana] = await company(1)
    await resize(zoe, 320, 460)

    async def play(card, color=None):
        await button(zoe, card).click()
        if color:
            await button(zoe, color).click()

    car.lay_out("G1 G2", "RD Y1 Y2", turn="B")
    await moves(ana, "play RD")
    await expect_told(zoe, "Red Draw Two: you take 2 cards.")

    car.lay_out("G1 G2", "RD Y1 Y2", turn="B", stacking=True)
    await moves(ana, "play RD")
    await play("Draw")
    await expect(hand(zoe)).to_have_count(4)
    await expect_told(zoe, "Red Draw Two: you take 2 cards.")

    car.lay_out("R1 G2", "Y1 Y2", uno_penalty="automatic")
    await play("Red 1")
    await expect_told(zoe, "You forgot to call UNO, and take 2 cards.")

    for kept, sentence in [
        ("R1", "Ana challenged your bluff: you take 4 cards."),
        ("G1", "Ana challenged you, but you played fair."),
    ]:
        car.lay_out(f"W4 {kept} G2", "Y1 Y2", preset="official")
        await expect(hand(zoe)).to_have_count(3)
        await play("Wild Draw Four", "Green")
        await moves(ana, "challenge")
        await expect_told(zoe, sentence)

    car.lay_out("G1 G2", "W4 R1 B7", turn="B", preset="official")
    await moves(ana, "play W4 green")
    await play("Challenge")
    verdict = zoe.get_by_role("dialog").get_by_text("Ana bluffed, and takes 4 cards.")
    await expect(verdict).to_be_in_viewport(ratio=1)
    await button(zoe, "Close").click()
    for line in ("You challenge: Ana bluffed!", "Ana takes 4 cards"):  # which onlookers see too
        await expect(zoe.get_by_role("log").get_by_text(line)).to_be_in_viewport(ratio=1)
        await expect(zoe.get_by_role("log").locator("p", has_text=line)).to_have_css("opacity", "1")


async def test_the_news_names_a_jump_in_beside_a_message_on_a_short_screen(car, zoe, company):
    _, ben = await company(2)
    await resize(zoe, 320, 568)
    car.lay_out("G1 G2", "Y1 Y2", "R7 B1 B2 B3", top="R7", jump_in=True, seven_zero=True, turn="B")
    await moves(ben, "play R7 A")
    await expect_told(zoe, "A 7 swapped your hand with Ben’s: you get 3 cards.")
    news = zoe.get_by_role("log").locator("p").last
    await expect(news).to_have_text("Ben jumps in with Red 7! Ben swaps hands with you")
    assert await news.evaluate("(line) => line.checkVisibility({ opacityProperty: true })")
    above, line, below = [await one.bounding_box() for one in (message(zoe), news, zoe.locator("#turn"))]
    assert above["y"] + above["height"] <= line["y"] <= below["y"] - line["height"]


async def test_a_look_keeps_its_verdict_shows_every_card_and_ends_with_later_turns(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", prepare=stop_clock)
    [ana] = await company(1)
    many = " ".join(f"{color}{number}" for color in "YB" for number in range(10))
    look = zoe.get_by_role("dialog", name="Only you see Ana’s hand")

    async def challenge():
        car.lay_out("G1 G2", f"W4 G9 {many}", turn="B", preset="official")
        await moves(ana, "play W4 green")
        await button(zoe, "Challenge").click()
        await expect(look).to_be_visible()

    await challenge()
    await zoe.reload()
    await expect(look).to_contain_text("Ana played fair: you take 6 cards.")
    for size in [(568, 320), (320, 568)]:
        await zoe.set_viewport_size({"width": size[0], "height": size[1]})
        await expect(look.get_by_role("img").nth(20)).to_be_in_viewport(ratio=1)
    await moves(ana, "play G9")
    await expect_text(zoe, "Your turn")
    await expect(look).to_be_visible()
    for _ in range(7):
        await zoe.clock.run_for(800)
        await accepted(ana, "set_name", name="Ana")  # time for the page's check to be answered
    await expect(look).to_have_count(0)
    await expect_told(zoe, "Ana played fair: you take 6 cards.")

    await challenge()
    await button(zoe, "Close").click()
    await expect(look).to_have_count(0)
    await zoe.reload()
    await expect(hand(zoe)).to_have_count(8)
    await expect(look.or_(message(zoe))).to_have_count(0)


async def test_a_page_out_of_sight_counts_as_away_and_is_told_what_it_missed(car, zoe, company):
    await company(1)
    car.lay_out("G1 G2", "Y1 Y2", draw="B9")
    await expect(hand(zoe)).to_have_count(2)
    await zoe.evaluate(SET_HIDDEN, True)
    await eventually(lambda: len(car.hands[0]) == 3)
    await zoe.evaluate(SET_HIDDEN, False)
    await expect_told(zoe, "A bot played for you while you were away. The bot drew 1 card.")


async def test_taps_that_cross_on_a_slow_link_get_no_refusal(car, handsets, company):
    [ana] = await company(1)
    async with relayed(car.url) as wifi:
        zoe = await handsets.join(wifi.url, "Zoe", script=NOTICES)
        car.lay_out("R1 R2", "R7 Y2 Y3")
        await moves(ana, "play R1")
        await expect(button(zoe, "Catch Ana!")).to_be_visible()
        wifi.stall("up")
        await button(zoe, "Catch Ana!").click(click_count=3)
        wifi.release()
        await expect_text(zoe, "You catch Ana!")

        car.lay_out("R1", "Y2 Y3")
        await expect(hand(zoe)).to_have_count(2)
        await moves(ana, "play R1")
        await expect(button(zoe, "Next round")).to_be_visible()
        wifi.stall()
        await button(zoe, "Next round").click()
        await accepted(ana, "next_round")
        wifi.release()
        await button(zoe, "React").click()
        await button(zoe, "Well played!").click()  # its answer follows the others
        await expect(zoe.locator(".self .art-reaction")).to_be_visible()
        assert await zoe.evaluate("notices") == []


async def test_an_old_answer_goes_with_the_next_request_for_the_seat(car, handsets, company):
    ana, ben = await company(2)
    await ben.close()
    page = await handsets.open(car.url)
    await button(page, "I am Ben").click()
    await ana.until(lambda view: "claims" in view["me"])
    await accepted(ana, "answer_claim", player=2, approve=False)
    await expect_told(page, "The seat wasn’t handed over.")
    await button(page, "I am Ben").click()
    await expect_text(page, "Asking for Ben’s seat")
    await expect(message(page)).to_have_count(0)


async def test_a_visitor_who_returns_to_a_cleared_kiosk_reads_that_the_game_is_over(tmp_path, handsets):
    with parked_car(tmp_path, kiosk=True, timing=Timing(bot_pace=1000, cover_after=0)) as car:
        url = car.url
        zoe = await handsets.join(url, "Zoe")
        await zoe.goto("about:blank")
        await eventually(lambda: car.url != url)
        await zoe.goto(insecure(url))
        await expect(zoe.get_by_role("alert")).to_contain_text("That game is over")
