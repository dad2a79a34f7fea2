"""Playing Ruthless, and Day and Night."""

import pytest
from playwright.async_api import expect

from parkplay_engine.cards import card_name
from parkplay_host.room.timing import Timing
from tests.browser.tour import DAY_AND_NIGHT, NINE_OTHERS, TWENTY_FOUR
from tests.support.browser import add_player, button, expect_hand, expect_text, hand, playable, stop_clock
from tests.support.car import OPEN_WINDOWS, parked_car
from tests.support.phones import moves
from tests.support.waiting import eventually

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

KNOCKOUT = {"preset": "ruthless", "knockout": 15}


@pytest.fixture
def car(tmp_path, request):
    with parked_car(tmp_path, timing=getattr(request, "param", OPEN_WINDOWS)) as car:
        yield car


def round_of(car):
    return car.in_room(lambda room: room.state.table.match.round)


async def take_turn(page, round):
    """By the page's words alone. It must offer just the cards that the rules allow."""
    view, choices = round.view(0), page.locator(".colors button, .targets button")
    wanted = [[card_name(card) for card in view.hand], sorted({card_name(move.card) for move in view.plays})]
    await page.wait_for_function(
        """([hand, fitting]) => {
            const names = (which) => [...document.querySelectorAll(which)].map((card) => card.ariaLabel);
            const offered = [...new Set(names(".mine .hand button:not([aria-disabled])"))].sort();
            return `${names(".mine .hand button")}/${offered}` === `${hand}/${fitting}`;
        }""",
        arg=wanted,
        polling=10,
    )
    if view.color is None:
        await choices.first.dispatch_event("click")
    elif view.plays:
        await playable(page).last.dispatch_event("click")
        if await choices.count():
            await choices.last.dispatch_event("click")
    else:
        await button(page, "Draw").and_(page.locator(":enabled")).dispatch_event("click")


@pytest.mark.parametrize("car", [Timing(bot_pace=0, catch_from=0, catch_until=0)], indirect=True)
@pytest.mark.parametrize(("game", "moment"), [("Ruthless", "pending"), ("Day and Night", "flip")])
async def test_a_whole_match(car, zoe, company, game, moment):
    others = await company(2)
    await zoe.get_by_role("radio", name=game).click()
    await zoe.get_by_role("radio", name="One round").click()
    await button(zoe, "Start").click()
    await expect(hand(zoe).first).to_be_visible()
    for _ in range(1000):
        if (round := round_of(car)).outcome:
            break
        if round.turn == 0:
            await take_turn(zoe, round)
            await eventually(lambda round=round: round_of(car) is not round)
        else:
            await moves(others[round.turn - 1], str(round.legal_moves(round.turn)[0])[2:])
    assert moment in {event.kind for event in round.history}
    winner = round.outcome.winner
    await expect_text(zoe, f"{car.names[winner]} wins the match!" if winner else "You win the match!")
    await expect(zoe.get_by_role("list", name="Scores")).to_contain_text(f"+{round.scores[winner]}")


async def test_each_card_of_24_is_played_by_a_tap_on_the_smallest_phone(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", size=(320, 568), prepare=stop_clock)
    await company(9)
    for number, card in enumerate(TWENTY_FOUR.split(), 1):
        if number % 5 == 0:  # or the page's clock would outrun the head unit's pings
            await zoe.reload()
        color = {"Y": "yellow", "G": "green", "B": "blue"}.get(card[0], "red")
        car.lay_out(TWENTY_FOUR, *NINE_OTHERS, top="W6", color=color, deck="ruthless", knockout=25)
        await expect(zoe.locator(".mine .hand button")).to_have_count(24)
        box = await button(zoe, card_name(card)).bounding_box()
        assert min(box["width"], box["height"]) >= 44, card
        await zoe.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if card in ("WR4", "W6", "W10"):
            await button(zoe, "Blue").tap()
        await expect(zoe.get_by_alt_text(f"Top card: {card_name(card)}")).to_be_visible()
        await zoe.clock.run_for(400)  # past the guard against a double tap


async def test_the_roulettes_victim_picks_a_color_and_gets_its_cards_one_by_one(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", reduced_motion="no-preference")
    [ana] = await company(1)
    car.lay_out("WC G1 G2", "WC Y1 Y2", draw="Y8 G8 B3 Y9 R1", preset="ruthless")
    await button(zoe, "Color Roulette").click()
    await expect(zoe.get_by_role("log")).to_contain_text("You play Color Roulette Ana must spin the roulette")
    await moves(ana, "color green")
    await expect(zoe.locator(".seats .dealt")).to_have_count(2)

    car.lay_out("G1 G2", "WC Y1 Y2", draw="B3 Y9 R1", turn="B", preset="ruthless")
    await moves(ana, "play WC")
    await expect(zoe.get_by_role("dialog")).to_have_accessible_description(
        "Roulette! You draw until it comes, and lose your turn."
    )
    await button(zoe, "Red").click()
    await expect_text(zoe, "Color Roulette: you take 3 cards.")
    arrivals = await zoe.locator("[data-new]").evaluate_all(
        "(all) => all.map((one) => [getComputedStyle(one.firstChild).animationDelay, one.ariaLabel])"
    )
    assert dict(arrivals) == {"0s": "Yellow 9", "0.32s": "Blue 3", "0.64s": "Red 1"}


async def test_penalties_that_come_back_grow_or_have_no_number(car, zoe, company):
    [ana] = await company(1)
    prompt, stacked = zoe.locator("#turn"), zoe.locator(".pile .stack img")
    car.lay_out("WR4 W6 W10 G1 G2", "W6 Y1 Y2", preset="ruthless")
    await button(zoe, "Wild Reverse Draw Four").press("Enter")
    await expect(zoe.get_by_role("dialog")).to_contain_text("With two players, that is you!")
    await button(zoe, "Red").click()
    await expect(prompt).to_have_text("Your turn: stack or take 4")
    await expect(stacked).to_have_count(4)
    await button(zoe, "Wild Draw Six").press("Enter")
    await button(zoe, "Red").click()
    await moves(ana, "play W6 blue")
    await expect(prompt).to_have_text("Your turn: stack or take 16")
    await expect(stacked).to_have_count(16)

    night = DAY_AND_NIGHT | {"side": "night", "turn": "B", "draw": "R8/Y1 R9/G1"}
    car.lay_out("G7/YE B9/R1", "R1/WX R2/Y2 R3/Y3", **night)
    await moves(ana, "play WX green")
    await expect(prompt).to_have_text("Challenge, or draw until Green")
    await expect(zoe.get_by_role("log")).to_contain_text("You face drawing until Green")
    await button(zoe, "Draw").press("Enter")
    await expect_text(zoe, "Wild Draw Color: you take 2 cards.")

    car.lay_out("G7/YE B9/R1", "W2/Y1 R2/Y2 R3/Y3", turn="B", **DAY_AND_NIGHT)
    await moves(ana, "play W2 green")
    await expect(prompt).to_have_text("Your turn: challenge or take 2")
    await button(zoe, "Challenge").click()
    await expect(zoe.get_by_role("dialog")).to_contain_text("Ana bluffed, and takes 2 cards.")


async def test_a_flip_may_turn_up_a_wild_and_may_be_the_last_card(car, zoe, company):
    [ana] = await company(1)
    car.lay_out("G7/YE B9/R1", "RF/Y1 R2/Y2 R3/Y3", turn="B", preset="day_and_night", top="R5/WX")
    await moves(ana, "play RF")
    await expect(zoe.get_by_role("dialog")).to_contain_text("A wild was turned up. Then it’s your turn.")
    await button(zoe, "Red").click()
    await expect(playable(zoe)).to_have_accessible_name("Red 1")

    car.lay_out("RF/G2", "R2/Y2 R3/Y3", **DAY_AND_NIGHT)
    await button(zoe, "Red Flip").click()
    await expect(zoe.locator(".left-over.last img")).to_have_accessible_name("Red Flip")


async def test_a_discard_all_that_leaves_one_card_waits_for_the_call(car, zoe, company):
    await company(1)
    car.lay_out("R1 R2 RA G4", "Y1 Y2", preset="ruthless", uno_penalty="automatic")
    await expect(button(zoe, "UNO!")).to_be_enabled()
    await button(zoe, "Red Discard All").click()
    await expect_text(zoe, "Quick, call UNO!")
    await expect(zoe.locator(".thrown")).to_have_count(0)
    await button(zoe, "UNO!").click()
    await expect_hand(zoe, "Green 4")
    await expect(zoe.get_by_role("log")).to_contain_text("You discard 2 more cards")


async def test_whoever_is_out_is_passed_over_and_can_watch_and_react(car, handsets, zoe, company):
    kim = await handsets.join(car.url, "Kim")
    ana, ben = await company(2)
    twelve = "Y0 Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 G0 G1"
    car.lay_out("R+4 R7 G2 G3", twelve, "R1 B1 B2", "R2 B3 B4", **KNOCKOUT)
    seat = zoe.get_by_role("listitem").filter(has_text="Kim")
    await expect(seat).to_contain_text("3 cards from the knockout")
    await expect(kim.get_by_role("img", name="3 cards from the knockout")).to_have_text("12/15")
    await expect(zoe.locator(".near")).to_have_count(1)
    await button(zoe, "Red Draw Four").press("Enter")
    await button(kim, "Draw").click()
    await expect_text(kim, "15 cards: you are out of this round.")
    await expect(hand(kim).or_(button(kim, "Draw"))).to_have_count(0)
    await expect(seat).to_contain_text("Kim: Knocked out")
    await button(kim, "Oh no!").click()
    await expect(seat.locator(".art-reaction")).to_be_attached()

    await moves(ana, "play R1")
    await moves(ben, "play R2")
    await expect(kim.get_by_alt_text("Top card: Red 2")).to_be_visible()
    await expect(zoe.locator(".next")).to_contain_text(car.names[2])
    await button(zoe, "Red 7").press("Enter")
    await expect(zoe.locator(".targets .name")).to_have_text(car.names[2:])


async def test_the_last_one_left_wins_on_a_shared_phone_with_a_hint(car, zoe):
    await zoe.evaluate("localStorage['parkplay.hints'] = 'on'")
    await add_player(zoe, "Kid")
    car.lay_out("WC G2 G3", "Y0 Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 G0 G1 B1", draw="R1 R2", **KNOCKOUT)
    await button(zoe, "Show Zoe's cards").click()
    await button(zoe, "Color Roulette").click()
    await button(zoe, "Show Kid's cards").click()
    await expect(zoe.locator(".colors [data-hint]")).to_have_count(1)
    await button(zoe, "Blue").click()
    await expect_text(zoe, "Zoe wins the match!")
    await expect(zoe.locator(".left-over")).to_have_text(["The last one left", "Knocked out= 250"])
