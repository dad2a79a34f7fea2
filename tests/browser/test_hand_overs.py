"""A seat going to another phone, and coming back."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.support.browser import add_player, button, expect_hand, expect_text, from_menu, hand, insecure
from tests.support.car import parked_car
from tests.support.phones import accepted
from tests.support.waiting import FakeClock, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        yield car


async def stay_away(car, page):
    await page.goto("about:blank")
    await eventually(lambda: any(player["away"] for player in car.room_link.look()["room"]["players"]))
    car.in_room(lambda room: room.state.clock.advance(10))


async def test_everyone_is_told_and_the_owner_takes_the_seat_back_with_one_tap(car, zoe, handsets):
    ben = await handsets.join(car.url, "Ben")
    car.lay_out("R1 R2", "Y1 Y2")
    await stay_away(car, ben)
    sam = await handsets.open(car.url)
    await button(sam, "I am Ben").click()
    await expect_text(sam, "Zoe can allow it on their phone. It can be allowed on the car’s screen.")
    await button(zoe, "Allow").click()
    await expect_hand(sam, "Yellow 1", "Yellow 2")
    await expect(zoe.locator(".message")).to_contain_text("Ben’s seat went to another phone.")

    await ben.goto(insecure(car.url))
    await button(ben, "Take back Ben’s seat").click()
    await expect_hand(ben, "Yellow 1", "Yellow 2")
    await expect(hand(sam)).to_have_count(0)
    await expect(zoe.locator(".message")).to_contain_text("Ben has taken the seat back.")


@pytest.mark.parametrize("answer", ["OK", "Take back Kid’s seat"])
async def test_a_shared_phone_that_lost_one_player_is_asked_once(car, zoe, handsets, company, answer):
    await add_player(zoe, "Kid")
    [ana] = await company(1)
    await stay_away(car, zoe)
    await button(await handsets.open(car.url), "I am Kid").click()
    await ana.until(lambda view: "claims" in view["me"])
    await accepted(ana, "answer_claim", player=2, approve=True)
    await zoe.goto(insecure(car.url))
    await button(zoe, "Take back Zoe’s seat").click()
    await zoe.locator("aside").get_by_role("button", name=answer).click()
    await expect(zoe.locator("aside")).to_have_count(0)
    await zoe.reload()
    await expect(zoe.locator(".row.me")).to_have_count(1 if answer == "OK" else 2)
    await expect(zoe.locator("aside")).to_have_count(0)


async def test_a_double_tap_answers_for_only_one_of_two_lost_players(car, zoe, handsets, company):
    for name in ("Kid", "Tot"):
        await add_player(zoe, name)
    [ana] = await company(1)
    storage = await zoe.context.storage_state()
    await stay_away(car, zoe)
    await button(await handsets.open(car.url), "I am Kid").click()
    await ana.until(lambda view: "claims" in view["me"])
    await accepted(ana, "answer_claim", player=2, approve=True)
    await ana.until(lambda view: not any(one["away"] for one in view["room"]["players"]))
    page = await handsets.open(car.url, shields=True, storage_state=storage)
    await button(page, "Take back Zoe’s seat").click()
    await page.locator("aside").get_by_role("button", name="OK").dblclick()
    await expect(button(page, "Take back Tot’s seat")).to_be_visible()


async def test_a_lone_player_is_told_when_nobody_can_allow_it_and_is_not_sent_round_again(car, zoe, handsets):
    car.in_room(lambda room: setattr(room.state, "controls", None))
    await button(zoe, "Add bot: Easy").click()
    await eventually(lambda: len(car.names) == 2)
    car.lay_out("R1 R2", "Y1 Y2")
    await stay_away(car, zoe)
    page = await handsets.open(car.url)
    await page.get_by_role("textbox", name="Name").fill("Zoe")
    await button(page, "Join").click()
    await expect_text(page, "Nobody is here who can allow it")
    await button(page, "Join as a new player").click()
    await expect(page.get_by_role("button", name="Take over from")).to_be_visible()
    await expect(button(page, "I am Zoe")).to_have_count(0)
    await from_menu(page, "Players")
    await expect(page.get_by_role("button", name="Remove")).to_have_count(1)  # the bot


@pytest.mark.parametrize("in_a_match", [True, False])
async def test_phones_tell_of_moves_that_a_damaged_store_lost(tmp_path, handsets, in_a_match):
    with parked_car(tmp_path, bots=1) as car:
        page, port = await handsets.join(car.url, "Zoe"), urlsplit(car.url).port
        if in_a_match:
            car.lay_out("R1 R2", "Y1 Y2")
            await expect(hand(page)).to_have_count(2)
    (tmp_path / "moves-lost").touch()
    with parked_car(tmp_path, port=port):
        await expect_text(page, "its last moves may be missing" if in_a_match else "moves were lost")
        await expect(page.get_by_text("Your match was saved.")).to_have_count(0)


async def test_one_approval_brings_back_all_who_shared_a_phone(car, zoe, handsets):
    await add_player(zoe, "Kid")
    ben = await handsets.join(car.url, "Ben")
    car.lay_out("R1 R2", "G1 G2", "B1 B2")
    await stay_away(car, zoe)
    new = await handsets.open(car.url)
    await button(new, "I am Kid").click()
    await expect_text(ben, "A phone asks for the seats and cards of Kid and Zoe.")
    await button(ben, "Allow").click()
    await button(new, "Show Zoe's cards").click()
    await expect(button(new, "Red 1")).to_be_visible()
