"""Choosing how long to play, finishing, and what the results say."""

import pytest
from playwright.async_api import expect

from tests.support.browser import button, expect_text, from_menu, hand
from tests.support.phones import moves
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


def room(car):
    return car.room_link.look()["room"]


def scores(page):
    return page.get_by_role("list", name="Scores").get_by_role("listitem")


async def test_each_length_has_one_figure(car, handsets, zoe):
    guest = await handsets.join(car.url, "Ben")
    lengths = zoe.get_by_role("radiogroup", name="How long?").get_by_role("radio")
    about = {
        one["target"]: f"about {one['estimate']} min" for one in room(car)["lengths"] if not one["minutes"]
    }
    names = (
        f"One round, {about[0]}",
        "10 min",
        "20 min or 500 points",
        "30 min",
        f"500 points, {about[500]}",
    )
    for at, name in enumerate(names):
        await expect(lengths.nth(at)).to_have_accessible_name(name)
    await expect(lengths.nth(2)).to_be_checked()

    await lengths.last.click()
    await expect(lengths.last).to_be_checked()
    await expect(zoe.get_by_role("combobox")).to_have_count(0)
    await button(zoe, "Rules").click()
    await zoe.get_by_text("Single rules").click()
    await zoe.get_by_role("combobox", name="Target").select_option("200")
    await button(zoe, "Close").click()
    await expect_text(guest, f"200 points {about[200]}")
    await lengths.nth(2).click()
    await expect_text(guest, "20 min or 500 points")
    await button(zoe, "Start").click()
    await expect(guest.get_by_role("banner")).to_contain_text("20 min left")


async def test_finish_shows_the_standings_first_and_announces_the_last_round(car, handsets, zoe):
    ben = await handsets.join(car.url, "Ben")
    car.lay_out("R1", "G9 W", scores={"A": 10, "B": 200})
    await expect(hand(zoe)).to_have_count(1)
    await from_menu(zoe, "End match")
    await expect(scores(zoe)).to_have_text(["Ben 200", "Zoe 10"], use_inner_text=True)
    await button(zoe, "After this round").click()
    await expect_text(ben, "This is the last round.")
    await expect(ben.get_by_role("banner")).to_contain_text("Last round!")
    await button(zoe, "Red 1").click()
    await expect_text(ben, "You win the match!")
    await expect_text(zoe, "Ben wins the match!")
    await expect(ben.get_by_text("This is the last round.")).to_have_count(0)


async def test_between_rounds_finish_ends_it_and_equal_scores_share_the_win(car, zoe, company):
    await company(1)
    car.lay_out("R1", "G9", scores={"B": 9})
    await button(zoe, "Red 1").click()
    await button(zoe, "Finish").click()
    await button(zoe.get_by_role("dialog"), "Finish").click()
    await expect_text(zoe, "You share the win with Ana!")


async def test_a_partner_is_told_that_the_team_won_and_sees_which_cards_counted(car, zoe, company):
    _, ben, _ = await company(3)
    car.lay_out("Y3 YS", "G9 W", "R1", "BD", turn="C", partners=True)
    await moves(ben, "play R1")
    await expect_text(zoe, "Your team wins the round!")
    for name, cards, counted in (
        ("Zoe", ["Yellow 3", "Yellow Skip"], "not counted"),
        ("Ana", ["Green 9", "Wild"], "= 59"),
        ("Cleo", ["Blue Draw Two"], "= 20"),
    ):
        row = scores(zoe).filter(has_text=name)
        await expect(row).to_contain_text(counted)
        for card in cards:
            await expect(row.get_by_role("img", name=card, exact=True)).to_be_visible()
    await expect(scores(zoe).filter(has_text="Zoe")).to_contain_text("+79")


async def test_a_match_ends_with_awards_and_cup_points_and_a_new_trip_crowns_the_winner(car, zoe, company):
    [ana] = await company(1)
    car.lay_out("R1", "G9", draw="B2", turn="B", target=0)
    await moves(ana, "draw")
    await button(zoe, "Red 1").click()
    awards = "Busy bee You – 1 card played Collector Ana – 1 card drawn"
    await expect(zoe.locator(".awards")).to_have_text(awards, use_inner_text=True)
    await expect(zoe.get_by_role("list", name="Trip cup")).to_have_text(
        "Zoe +2 2 Ana +1 1", use_inner_text=True
    )
    await expect(zoe.locator(".new-prize")).to_have_text("New: Party hat")
    await expect(zoe.locator(".new-prize img")).not_to_have_js_property("naturalWidth", 0)
    await button(zoe, "Lobby").click()
    await button(zoe, "Stop 1: Zoe leads by one").click()
    await expect_text(zoe, "1 win · Busy bee")
    await button(zoe, "New trip").click()
    await expect_text(zoe, "Crown this trip’s winner")
    assert room(car)["tally"]
    await button(zoe, "New trip").click()
    await expect_text(zoe, "Zoe wins the trip’s cup!")
    await expect_text(zoe, "Stop 1: Zoe won the last trip")


async def test_finishing_now_gives_the_match_to_the_lighter_hand(car, zoe, company):
    await company(1)
    car.lay_out("R1 W", "G9", target=0)
    await expect(hand(zoe)).to_have_count(2)
    await from_menu(zoe, "End match")
    await button(zoe, "Finish now").click()
    await expect_text(zoe, "Ana wins the match!")
    for name, held in (("Ana", "= 9"), ("Zoe", "= 51")):
        await expect(scores(zoe).filter(has_text=name)).to_contain_text(held)


async def test_a_tap_skips_the_counting(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", reduced_motion="no-preference")
    await company(1)
    car.lay_out("R1", "G9")
    await button(zoe, "Red 1").click()
    await expect_text(zoe, "You win the round!")
    running = """() => {
        const count = () => document.getAnimations().filter((one) => one.playState === "running").length;
        const before = count();
        document.querySelector("h2").click();
        return [before > 0, count()];
    }"""
    assert await zoe.evaluate(running) == [True, 0]


async def test_the_host_sets_the_bots_pace_in_the_lobby_and_in_a_match(car, zoe, company):
    await company(1)
    await button(zoe, "Add bot: Easy").click()
    pace = zoe.get_by_role("combobox", name="Bots’ pace")
    await pace.select_option(label="Slow")
    await eventually(lambda: room(car)["pace"] == "slow")
    car.lay_out("R1 R2", "Y1 Y2", "B1 B2")
    await expect(hand(zoe)).to_have_count(2)
    await button(zoe, "Menu").click()
    await pace.select_option(label="Fast")
    await eventually(lambda: room(car)["pace"] == "fast")


async def test_the_results_show_who_went_out_and_with_which_card(car, zoe, company):
    _, ben, _ = await company(3)
    car.lay_out("G1 G2", "Y1", "RS", "Y2", turn="C", partners=True)
    await moves(ben, "play RS")
    went_out = scores(zoe).filter(has_text="Went out with")
    await expect(went_out).to_contain_text("Ben")
    await expect(went_out.get_by_role("img", name="Red Skip")).to_be_visible()
