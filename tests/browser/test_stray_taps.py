"""A tap that was meant for one control lands on no other. The page's clock moves only when told."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import button, expect_hand, expect_text, hand, stop_clock
from tests.support.car import OPEN_WINDOWS, parked_car
from tests.support.phones import accepted, moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, timing=OPEN_WINDOWS) as car:
        yield car


COUNT = """window.commands = 0;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        commands += text.includes('"command"');
        send.call(this, text);
    }"""


class Finger:
    """Taps by place, as a person does."""

    def __init__(self, page):
        self.page = page

    async def aim(self, control):
        await expect(control).to_be_enabled()
        await self.page.clock.run_for(500)
        await self.page.evaluate("commands = 0")
        box = await control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, spot):
        await self.page.touchscreen.tap(*spot)

    async def press(self, name, times=1):
        spot = await self.aim(button(self.page, name))
        for _ in range(times):
            await self.tap(spot)
        return spot

    async def commands(self):
        """How many the page has sent since this last took aim."""
        return await self.page.evaluate("commands")


@pytest_asyncio.fixture(loop_scope="session")
async def finger(car, handsets):
    options = {"prepare": stop_clock, "script": COUNT, "shields": True, "size": (320, 568)}
    return Finger(await handsets.join(car.url, "Zoe", **options))


async def test_challenge_stays_put_as_catch_comes_and_goes(car, finger, company):
    ana, ben = await company(2)
    zoe = finger.page
    car.lay_out("G1 G2 G3", "Y1 Y2", "W4 B7", turn="C", preset="official")
    await moves(ben, "play W4 green")
    spot = await finger.aim(button(zoe, "Catch Ben!"))
    place = await button(zoe, "Challenge").bounding_box()
    await moves(ana, "catch C")
    await expect(button(zoe, "Catch Ben!")).to_have_count(0)
    assert await button(zoe, "Challenge").bounding_box() == place
    for _ in range(2):  # at once, and again long after
        await finger.tap(spot)
        assert await finger.commands() == 0
        await zoe.clock.run_for(500)
    await finger.press("Challenge")
    await expect_text(zoe, "Ben played fair: you take 6 cards.")


@pytest.mark.parametrize("item", ["Leave", "End match"])
async def test_a_double_tap_does_not_answer_its_own_question(car, finger, company, item):
    await company(1)
    car.lay_out("R1 R2", "Y1 Y2")
    await expect(hand(finger.page)).to_have_count(2)
    await finger.press("Menu", times=2)
    await finger.press(item, times=2)
    await expect(button(finger.page, "Cancel")).to_be_visible()
    assert await finger.commands() == 0


async def test_a_double_tap_on_a_cross_removes_no_person_and_one_bot(car, finger, company):
    await company(1)
    zoe = finger.page
    await zoe.set_viewport_size({"width": 390, "height": 1200})
    await finger.press("Remove Ana", times=2)
    await expect(button(zoe, "Remove?")).to_be_visible()
    await finger.press("Cancel")
    await expect(button(zoe, "Remove?")).to_have_count(0)

    await finger.press("Add bot: Easy", times=2)
    await expect(button(zoe, "Remove Blinker")).to_be_visible()
    spot = await finger.press("Remove Axle")
    await expect(button(zoe, "Remove Axle")).to_have_count(0)
    await finger.tap(spot)
    assert await finger.commands() == 1
    assert car.names == ["Zoe", "Ana", "Blinker"]


async def test_a_card_that_slides_under_the_finger_is_not_played(car, finger, company):
    [ana] = await company(1)
    zoe = finger.page
    car.lay_out("R1 R2 R3", "R7 R4 R6 R8", turn="B", seven_zero=True)
    await moves(ana, "play R8")
    spot = await finger.aim(button(zoe, "Red 2"))
    car.lay_out("R4 R6 R9", "R1 R2 R3")  # as after a swap
    await expect_hand(zoe, "Red 4", "Red 6", "Red 9")
    await finger.tap(spot)
    assert await finger.commands() == 0
    await finger.press("Red 6")
    await expect_hand(zoe, "Red 4", "Red 9")


async def test_what_appears_unasked_takes_no_tap(car, finger, company, handsets):
    ana, ben = await company(2)
    zoe = finger.page
    await ben.close()
    late = await handsets.open(car.url)
    tile = await finger.aim(button(zoe, "Rules"))
    await button(late, "I am Ben").click()
    box = await button(zoe, "Allow").bounding_box()
    await finger.tap((tile[0], box["y"] + 10))
    assert await finger.commands() == 0
    await finger.press("Deny")

    car.lay_out("G1 G2", "R1", "Y1", turn="B")
    await expect(hand(zoe)).to_have_count(2)
    await zoe.clock.run_for(500)
    draw = await button(zoe, "Draw").bounding_box()
    await accepted(ana, "move", move="play R1")
    await expect(button(zoe, "Next round")).to_be_visible()
    await finger.tap((draw["x"] + 40, draw["y"] + 40))
    assert await finger.commands() == 1


@pytest.mark.parametrize("last", ["Red 0", "Red 7"])
async def test_a_held_last_card_comes_back_when_its_owner_is_caught(car, zoe, company, last):
    [ana] = await company(1)
    car.lay_out(f"RS R{last[-1]}", "Y1 Y2", draw="G1 G2", preset="party")
    await button(zoe, "Red Skip").click()
    await expect_text(zoe, "Quick, call UNO!")  # although it is her turn again
    await button(zoe, last).click()
    await expect(hand(zoe).first).to_have_class("leaving")
    await moves(ana, "catch A")
    await expect_text(zoe, "You were caught first.")
    await expect_text(zoe, "Ana caught you before you called UNO: you take 2 cards.")
    await expect_hand(zoe, last, "Green 1", "Green 2")
    await expect(button(zoe, last)).to_be_enabled()


async def test_a_double_tap_neither_lifts_a_cover_nor_plays_from_under_it(car, finger):
    phone = finger.page
    await button(phone, "Add a player on this phone").scroll_into_view_if_needed()
    await finger.press("Add a player on this phone")
    await phone.get_by_role("textbox", name="Name").fill("Kid")
    await finger.press("Join")
    await expect(phone.get_by_role("dialog")).to_have_count(0)
    car.lay_out("R1 R2 R3 R4 R6", "R7 R8 R9")
    spot = await finger.press("Show Zoe's cards")
    await expect(hand(phone)).to_have_count(5)
    await finger.tap(spot)
    assert await finger.commands() == 1

    await finger.press("Red 6")
    cover = await button(phone, "Show Kid's cards").bounding_box()
    await finger.tap((cover["x"] + cover["width"] / 2, cover["y"] + cover["height"] - 20))
    assert await finger.commands() == 1
    await finger.press("Show Kid's cards")
    await expect_hand(phone, "Red 7", "Red 8", "Red 9")


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (568, 320)])
async def test_however_slow_a_second_tap_confirms_nothing(car, zoe, company, size):
    await company(1)
    await zoe.set_viewport_size({"width": size[0], "height": size[1]})
    car.lay_out("R1 R2", "Y1 Y2")
    await expect(hand(zoe)).to_have_count(2)
    for item in ("Leave", "End match"):
        for across in (0.1, 0.9):
            await button(zoe, "Menu").click()
            box = await button(zoe, item).bounding_box()
            await button(zoe, item).tap(position={"x": box["width"] * across, "y": 20})
            deed = await zoe.locator(".danger").bounding_box()
            assert not deed["x"] <= box["x"] + box["width"] * across <= deed["x"] + deed["width"]
            await button(zoe, "Cancel").click()
