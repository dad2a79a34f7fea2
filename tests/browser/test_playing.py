"""Each rule option, played from the phone. Zoe has seat A, and scripted phones have the others."""

import re

import pytest
from playwright.async_api import expect

from parkplay_engine import read_record
from parkplay_host.common.catalog import say
from tests.support.browser import button, expect_hand, expect_text, hand, playable, stop_clock
from tests.support.car import OPEN_WINDOWS, lay_out, parked_car
from tests.support.phones import moves

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern.length)"


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, timing=OPEN_WINDOWS) as car:
        yield car


def table(car):
    return car.room_link.look()["table"]


async def test_a_card_that_cannot_be_played_says_why(car, zoe, company):
    await company(1)
    car.lay_out("W4 BS YD R1 GR", "Y1 Y2")
    await expect_hand(zoe, "Red 1", "Yellow Draw Two", "Green Reverse", "Blue Skip", "Wild Draw Four")
    await expect(playable(zoe)).to_have_accessible_name("Red 1")
    for card, reason in [("Blue Skip", "doesn’t match"), ("Wild Draw Four", "only for when no other card")]:
        await button(zoe, card).dispatch_event("click")
        await expect_text(zoe, reason)
    await button(zoe, "Red 1").tap()
    await expect_text(zoe, "Ana’s turn")
    await expect(button(zoe, "Green Reverse")).to_have_attribute("aria-disabled", "true")
    await button(zoe, "Green Reverse").dispatch_event("click")
    await expect_text(zoe, "It’s not your turn.")


async def test_asking_why_never_plays_a_card_that_has_just_become_playable(car, zoe, company):
    await company(1)
    car.lay_out("R1 R2 R3", "Y1 Y2")
    car.set_table(paused="asked")
    await expect(button(zoe, "Resume")).to_be_visible()
    car.in_room(lambda room: setattr(room.state.table, "paused", None))  # the phone has yet to hear of it
    await button(zoe, "Red 1").dispatch_event("click")
    await expect(zoe.locator(".notice")).to_have_text(say("en", "refusal.paused"))
    assert table(car)["top"] == "R5"


async def test_the_phone_says_why_without_asking_the_head_unit(car, handsets, company):
    sent = []

    async def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", sent.append))

    zoe = await handsets.join(car.url, "Zoe", prepare=listen)
    [ana] = await company(1)
    car.lay_out("R2 R3 G4 G5", "R1 Y2", turn="B")
    await moves(ana, "play R1")
    await button(zoe, "Green 4").dispatch_event("click")
    await expect_text(zoe, "doesn’t match")
    await button(zoe, "Red 2").click()  # held, since Ana can still be caught
    await expect_text(zoe, "Wait: Ana hasn’t said UNO")
    await zoe.reload()  # so that the page no longer knows of its own tap
    await button(zoe, "Red 3").dispatch_event("click")
    await expect_text(zoe, "A move is already on its way.")
    assert re.findall(r'"move":"(.*?)"', "".join(sent)) == ["play R2"]


async def test_a_double_tap_plays_one_card_and_does_not_zoom(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", prepare=stop_clock)
    await company(1)
    car.lay_out("RS RS RR RR", "Y1 Y2")
    await expect(hand(zoe)).to_have_count(4)
    box = await hand(zoe).nth(1).bounding_box()
    spot = box["x"] + box["width"] / 2 + 20, box["y"] + 60
    await zoe.touchscreen.tap(*spot)
    await expect(hand(zoe)).to_have_count(3)  # the turn is back already
    await zoe.touchscreen.tap(*spot)
    await zoe.clock.run_for(400)
    await expect(playable(zoe)).to_have_count(3)
    assert table(car)["counts"][0] == 3
    assert await zoe.evaluate("visualViewport.scale") == 1
    await expect(hand(zoe).first).to_have_css("touch-action", "manipulation")
    await zoe.touchscreen.tap(*spot)
    await expect(hand(zoe)).to_have_count(2)


async def test_drawing_passing_and_being_told_of_the_turn(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", script=COUNT_BUZZES)
    [ana] = await company(1)
    car.lay_out("G1 G2", "R7 Y2 Y3", turn="B", draw="R9")
    await expect(button(zoe, "Draw")).to_be_disabled()
    assert await zoe.evaluate("buzzes") == []
    await moves(ana, "play R7")
    await expect(zoe.get_by_role("status").filter(has_text="Your turn")).to_be_visible()
    await expect(zoe.get_by_role("log")).to_contain_text("Ana plays Red 7")
    await expect(zoe.get_by_role("img", name="Top card: Red 7")).to_be_visible()
    await expect(zoe.get_by_role("listitem")).to_contain_text("Ana: 2 cards")
    assert await zoe.evaluate("buzzes") == [3]
    await button(zoe, "Draw").click()
    await expect(playable(zoe)).to_have_accessible_name("Red 9")
    await button(zoe, "Pass").click()
    await expect_text(zoe, "Ana’s turn")


async def test_the_picker_plays_nothing_when_closed_and_leaves_uno_in_reach(car, zoe, company):
    await company(1)
    car.lay_out("G1 W", "Y1 Y2")
    await button(zoe, "Wild").click()
    await button(zoe, "Close").click()
    await expect(button(zoe, "Blue")).to_have_count(0)
    await button(zoe, "Wild").click()
    await button(zoe, "UNO!").click()
    await expect(button(zoe, "UNO!")).to_be_disabled()
    assert (table(car)["top"], table(car)["called"]) == ("R5", [0])
    await button(zoe, "Blue").click()
    await expect_hand(zoe, "Green 1")
    assert table(car)["color"] == "blue"


async def test_an_opening_wild_asks_for_its_color(car, zoe, company):
    await company(1)
    deck = ["G1", "Y1", "B1", "Y2", "B2", "Y3", "B3", "Y4", "B4", "Y5", "B5", "Y6", "B6", "Y7", "W"]
    record = read_record({"format": 1, "players": ["Zoe", "Ana"], "start": {"dealer": "B", "deck": deck}})
    car.in_room(lambda room: lay_out(room, record))
    await button(zoe, "Green").click()
    await expect(playable(zoe)).to_have_accessible_name("Green 1")


async def test_catching(car, zoe, company):
    [ana] = await company(1)
    car.lay_out("G1 G2", "R1 Y2", turn="B")
    await moves(ana, "play R1")
    await button(zoe, "Catch Ana!").click()
    await expect(zoe.get_by_role("listitem")).to_contain_text("Ana: 3 cards")


async def test_a_held_play_can_still_be_called(car, zoe, company):
    await company(1)
    car.lay_out("R1 G2", "Y1 Y2", uno_penalty="automatic")
    await button(zoe, "Red 1").click()
    await expect_text(zoe, "Quick, call UNO!")
    await button(zoe, "UNO!").click()
    await expect_hand(zoe, "Green 2")


async def test_stacking_shows_the_total(car, zoe, company):
    [ana] = await company(1)
    car.lay_out("GD G2 G3", "RD BD Y1 Y2", turn="B", stacking=True)
    await moves(ana, "play RD")
    await expect_text(zoe, "stack or take 2")
    await button(zoe, "Green Draw Two").click()
    await moves(ana, "play BD")
    await expect_text(zoe, "Your turn: take 6")
    await button(zoe, "Draw").click()
    await expect(hand(zoe)).to_have_count(8)


async def test_a_seven_swaps_with_the_chosen_player(car, zoe, company):
    await company(2)
    car.lay_out("R7 G2 G3", "Y1 Y2", "B9", seven_zero=True)
    await button(zoe, "Red 7").click()
    await button(zoe, "Ben: 1 card").click()
    await expect_hand(zoe, "Blue 9")


async def test_jumping_in(car, zoe, company):
    await company(2)
    car.lay_out("R5 R2 G3", "Y1 Y2", "B8 B9", turn="C", jump_in=True)
    await expect_text(zoe, "You can jump in!")
    await playable(zoe).click()
    await expect_hand(zoe, "Red 2", "Green 3")


async def test_forced_play_and_drawing_until_a_card_fits(car, zoe, company):
    await company(1)
    car.lay_out("R1 G2 G3", "Y1 Y2", force_play=True)
    await expect(playable(zoe)).to_have_count(1)
    await expect(button(zoe, "Draw")).to_be_disabled()
    car.lay_out("G1 G2", "Y1 Y2", draw="B1 B2 R3", preset="draw_to_match")
    await button(zoe, "Draw").click()
    await expect_text(zoe, "play the new card")
    await expect(button(zoe, "Pass")).to_have_count(0)
    await button(zoe, "Red 3").click()
    await expect_hand(zoe, "Green 1", "Green 2", "Blue 1", "Blue 2")


async def test_partners_win_together(car, zoe, company):
    await company(3)
    car.lay_out("R1", "Y1", "Y2", "Y3", partners=True, target=0)
    await expect(zoe.get_by_role("listitem").filter(has_text="Your partner")).to_contain_text("Ben")
    await button(zoe, "Red 1").click()
    await expect_text(zoe, "Your team wins the match!")
    await expect(zoe.get_by_role("listitem").filter(has_text="+4")).to_contain_text(["Zoe", "Ben"])


async def test_the_lowest_score_leads_when_it_wins(car, zoe, company):
    await company(2)
    car.lay_out("R1", "W", "Y2", scoring="lowest_wins")
    await button(zoe, "Red 1").click()
    await expect(zoe.get_by_role("list", name="Scores").get_by_role("listitem")).to_contain_text(
        ["Zoe", "Ben", "Ana"]
    )


async def test_the_turn_timer_counts_down(car, zoe, company):
    await company(1)
    car.in_room(lambda room: setattr(room.state.table, "timer", 600))
    car.lay_out("R1 R2", "Y1 Y2")
    shown = await zoe.get_by_role("timer").inner_text()
    await expect(zoe.get_by_role("timer")).not_to_have_text(shown)
    assert 500 < int(await zoe.get_by_role("timer").inner_text()) < int(shown) <= 600


async def test_a_run_is_played_card_by_card_or_ended_with_pass(car, zoe, company):
    await company(1)
    car.lay_out("R3 G3 B3 R8 Y9", "Y1 Y2", runs=True)
    await button(zoe, "Red 3").click()
    await expect_text(zoe, "Add another 3, or pass")
    await expect(playable(zoe)).to_have_count(2)
    await button(zoe, "Red 8").click(force=True)
    await expect_text(zoe, "Add a card of the same number, or pass.")
    await button(zoe, "Green 3").click()
    await expect(playable(zoe)).to_have_count(1)
    await button(zoe, "Pass").click()
    await expect_text(zoe, "Ana’s turn")
    assert car.hands[0] == ["B3", "R8", "Y9"]


async def test_a_penalty_is_deflected_and_a_last_card_that_is_no_number_says_why_not(car, zoe, company):
    [ana] = await company(1)
    rules = {"stacking": True, "answers": "deflect", "plain_finish": True, "uno_penalty": "none"}
    car.lay_out("RS W", "RD Y1 Y2", turn="B", **rules)
    await moves(ana, "play RD")
    await expect(playable(zoe)).to_have_accessible_name("Red Skip")
    await playable(zoe).click()
    await moves(ana, "draw")
    await expect_text(zoe, "Your turn")
    await button(zoe, "Wild").press("Enter")  # a finger this quick would count as a double tap
    await expect_text(zoe, "Your last card must be a number.")
    assert list(map(len, car.hands)) == [1, 4]
