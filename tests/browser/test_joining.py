import pytest
from playwright.async_api import expect

from parkplay_host.room.timing import Timing
from tests.support.browser import (
    BROKEN_STORAGE,
    button,
    enter_name,
    expect_hand,
    expect_text,
    from_menu,
    hand,
    insecure,
)
from tests.support.car import parked_car
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


def players(car):
    return car.room_link.look()["room"]["players"]


async def test_a_code_can_be_typed(car, handsets):
    address, _, code = car.url.rpartition("/")
    page = await handsets.open(address)
    field = page.get_by_role("textbox", name="Room code")
    await field.fill("AAAAA")
    await field.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("That room code is wrong")
    await field.fill(f" {code.lower()} ")
    await button(page, "Continue").click()
    await page.get_by_role("textbox", name="Name").fill("Zoe")
    await page.get_by_role("radio", name="Piglet").click()
    await enter_name(page, "Zoe")
    assert page.url.endswith(f"/{code}")
    assert [(player["name"], player["avatar"]) for player in players(car)] == [("Zoe", 6)]


async def test_a_mistyped_address_can_be_put_right(car, handsets):
    page = await handsets.open(car.url[:-1])
    await expect(page.get_by_role("alert")).to_contain_text("That room code is wrong")
    assert "404" in handsets.faults.pop()
    await page.get_by_role("textbox", name="Room code").fill(car.url[-5:])
    await button(page, "Continue").click()
    await expect(button(page, "Join")).to_be_visible()


async def test_a_refused_join_says_why_and_frees_the_form(car, handsets, zoe):
    page = await handsets.open(car.url)
    await zoe.get_by_role("switch", name="Close the room").click()
    await page.get_by_role("textbox", name="Name").fill("Ben")
    await expect(page.get_by_role("alert")).to_have_text("The host has closed the room.")
    await button(page, "Join").click()
    await expect(button(page, "Join")).to_be_enabled()
    assert len(players(car)) == 1
    await zoe.get_by_role("switch", name="Close the room").click()
    await eventually(lambda: not car.room_link.look()["room"]["closed"])
    await button(page, "Join").click()
    await expect_text(page, "Waiting for Zoe")


async def test_too_many_phones_says_so(car, handsets, monkeypatch):
    monkeypatch.setattr("parkplay_host.server.limits.SESSIONS", 0)
    page = await handsets.open(car.url)
    await expect_text(page, "Too many phones are connected.")
    monkeypatch.undo()
    await enter_name(page, "Zoe")


async def test_a_reload_keeps_the_seat_and_the_newest_tab_wins(car, zoe, company):
    await company(1)
    car.lay_out("R1 G2 B3", "Y1 Y2")
    await zoe.reload()
    await expect_hand(zoe, "Red 1", "Green 2", "Blue 3")
    newer = await zoe.context.new_page()
    await newer.goto(zoe.url)
    await expect(zoe.get_by_role("alert")).to_have_text("The game is now open in another tab.")
    await expect(hand(zoe)).to_have_count(0)
    await button(zoe, "Play here instead").click()
    await expect(button(newer, "Play here instead")).to_be_visible()
    await newer.close()
    await button(zoe, "Red 1").click()
    await expect_hand(zoe, "Green 2", "Blue 3")
    assert [(player["name"], player["away"]) for player in players(car)] == [("Zoe", False), ("Ana", False)]


async def test_a_seat_is_reclaimed_only_with_approval(car, handsets, zoe):
    scanner = await handsets.join(car.url, "Ben")
    car.lay_out("R1 G2", "Y1 Y2")
    await scanner.close()
    page = await handsets.open(car.url, script=BROKEN_STORAGE)
    await button(page, "I am Ben").click()
    await button(page, "Cancel").click()
    await expect(button(page, "Join")).to_be_visible()
    await expect(button(zoe, "Deny")).to_have_count(0)
    await button(page, "I am Ben").click()
    await button(zoe, "Deny").click()
    await expect_text(page, "The seat wasn’t handed over.")
    await button(page, "I am Ben").click()
    await expect_text(page, "Asking for Ben’s seat")
    await expect(hand(page)).to_have_count(0)
    await button(zoe, "Allow").click()
    await expect_hand(page, "Yellow 1", "Yellow 2")


async def test_a_join_tab_from_earlier_gets_the_same_seat(car, handsets):
    earlier = await handsets.open(car.url)
    await earlier.get_by_role("textbox", name="Name").fill("Zoe")
    later = await earlier.context.new_page()
    await later.goto(earlier.url)
    await enter_name(later, "Zoe")
    await button(earlier, "Join").click()
    await expect(button(later, "Play here instead")).to_be_visible()
    await earlier.reload()
    await expect(button(earlier, "Start")).to_be_visible()
    assert car.names == ["Zoe"]


async def test_typing_an_absent_players_name_asks_for_their_seat(car, handsets, zoe, company):
    others = await company(9)
    car.lay_out("R1 G2", "Y1 Y2", *[f"B{number}" for number in range(1, 9)])
    for phone in others:
        await phone.close()
    page = await handsets.open(car.url, size=(375, 553))
    claims = page.get_by_role("button", name="I am")
    await expect(claims).to_have_count(9)
    for claim in await claims.all():
        await expect(claim).to_be_in_viewport(ratio=1)
    await page.get_by_role("textbox", name="Name").fill(" ana")
    await button(page, "Join").click()
    await expect_text(page, "Asking for Ana’s seat")

    await button(page, "Join as a new player").click()
    await expect(button(zoe, "Allow")).to_have_count(0)
    await button(page, "I am Ana").click()  # a change of mind, while watching their own seat
    await expect_text(page, "Asking for Ana’s seat")
    await expect(page.get_by_text("You were removed")).to_have_count(0)
    await button(zoe, "Allow").click()
    await expect_hand(page, "Yellow 1", "Yellow 2")
    assert len(car.names) == 10


async def test_a_latecomer_takes_over_a_bot_and_leaves_again(car, handsets, zoe):
    await button(zoe, "Add bot: Easy").click()
    await button(zoe, "Remove Axle").wait_for()
    car.lay_out("R1 G2", "Y1 Y2")
    late = await handsets.join(car.url, "Ben")
    await expect(button(late, "Draw")).to_be_disabled()
    await late.get_by_role("button", name="Take over from Axle").click()
    await expect_hand(late, "Yellow 1", "Yellow 2")
    await from_menu(late, "Leave")
    await button(late, "Leave the game").click()
    await expect(button(late, "Join")).to_be_visible()
    await expect(hand(late)).to_have_count(0)


async def test_the_host_role_moves_on(tmp_path, handsets):
    with parked_car(tmp_path, timing=Timing(host_after=0, cover_after=0)) as car:
        host = await handsets.join(car.url, "Zoe")
        page = await handsets.join(car.url, "Ben")
        await host.close()
        await button(page, "Start").click()
        await from_menu(page, "Players")
        await expect_text(page, "Away, a bot stands in")


async def test_names_stay_text(car, handsets, zoe):
    name = "<img src=x>{name}$&"
    await handsets.join(car.url, name)
    await expect(button(zoe, f"Remove {name}")).to_be_visible()
    car.lay_out("R1 G2", "Y1 Y2", turn="B")
    await expect_text(zoe, f"{name}’s turn")
    await expect(zoe.locator("img[src=x]")).to_have_count(0)


async def test_a_kiosk_needs_no_name_and_no_host(tmp_path, handsets):
    with parked_car(tmp_path, kiosk=True, timing=Timing(bot_pace=1000), demo={"nicknames": True}) as car:
        page = await handsets.open(car.url)
        await expect_text(page, "You’ll get a nickname")
        await expect(page.get_by_role("textbox")).to_have_count(0)
        await button(page, "Join").click()
        await expect(hand(page).first).to_be_visible()
        await expect(page.get_by_text("can’t save")).to_have_count(0)
        car.lay_out("R1", "Y1", "Y2", "Y3")
        await expect_hand(page, "Red 1")
        await button(page, "Red 1").click()
        await expect_text(page, "New cards in a moment")
        car.room_link.reset()
        await expect(page.get_by_role("alert")).to_contain_text("That game is over")


async def test_a_visitor_who_is_typing_stays_when_the_last_player_leaves_the_kiosk(tmp_path, handsets):
    with parked_car(tmp_path, kiosk=True, timing=Timing(bot_pace=1000)) as car:
        url = car.url
        last = await handsets.join(url, "Ana")
        page = await handsets.open(url)
        await page.get_by_role("textbox", name="Name").fill("Be")
        await from_menu(last, "Leave")
        await button(last, "Leave the game").click()
        await expect(last.get_by_role("alert")).to_contain_text("That game is over")
        await expect(last.get_by_text("Your seat was freed")).to_have_count(0)
        await expect(page).not_to_have_url(insecure(url))
        await page.keyboard.type("n\n")
        await expect(hand(page).first).to_be_visible()
        assert car.names[0] == "Ben"
