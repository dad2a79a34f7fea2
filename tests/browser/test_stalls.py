"""Wi-Fi that holds bytes and delivers them later. The page's clock and the head unit's move when told."""

import asyncio
import json
from string import digits

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.relay import relayed
from tests.support.browser import (
    BROKEN_STORAGE,
    button,
    enter_name,
    expect_hand,
    expect_no_card,
    expect_text,
    hand,
    stop_clock,
)
from tests.support.car import parked_car
from tests.support.waiting import FakeClock, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTE_MESSAGES = """{
    window.received = [];
    window.WebSocket = class extends WebSocket {
        constructor(...where) {
            super(...where);
            this.addEventListener("message", ({ data }) => received.push(String(data)));
        }
    };
}"""


async def expect_answers(page, *reasons):
    """The head unit's replies to the page's commands: the reason for each, or None if it was accepted."""
    given = []
    async with asyncio.timeout(15):
        while len(given) < len(reasons):
            acks = [text.lstrip(digits) for text in await page.evaluate("received") if text.startswith("43")]
            replies = [json.loads(ack)[0] for ack in acks]
            given = [reply.get("reason") for reply in replies if reply != {"ok": True}]  # not to a check
    assert given == list(reasons)


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        yield car


@pytest_asyncio.fixture(loop_scope="session")
async def wifi(car):
    async with relayed(car.url) as wifi:
        yield wifi


@pytest_asyncio.fixture(loop_scope="session")
async def page(handsets, wifi):
    page = await handsets.open(wifi.url, prepare=stop_clock, script=NOTE_MESSAGES)
    await page.get_by_role("textbox", name="Name").fill("Zoe")
    return page


@pytest_asyncio.fixture(loop_scope="session")
async def zoe(car, page, company):
    await enter_name(page, "Zoe")
    await company(1)
    car.lay_out("R1 R2 R3", "Y1 Y2")
    await expect(hand(page)).to_have_count(3)
    await expect_answers(page, None)
    await page.evaluate("received.length = 0")
    return page


async def test_a_tapped_card_goes_at_once_and_comes_back_while_it_is_unconfirmed(zoe, wifi):
    await zoe.emulate_media(reduced_motion="no-preference")
    wifi.stall()
    opacity = await hand(zoe).first.evaluate(
        "(card) => (card.click(), getComputedStyle(card.firstChild).opacity)"
    )
    assert opacity == "0"
    await expect(hand(zoe).first.locator("img")).to_have_css("opacity", "0.6")
    wifi.release()
    await expect_hand(zoe, "Red 2", "Red 3")


async def pass_time(car, page, seconds):
    car.unit.room.state.clock.advance(seconds)
    await page.clock.run_for(round(seconds * 1000))


@pytest.mark.parametrize("control", ["Red 1", "Draw", "Resume"])
async def test_a_tap_made_in_a_stall_does_nothing_afterwards(car, wifi, zoe, control):
    paused = "asked" if control == "Resume" else None
    car.set_table(paused=paused)
    await expect(button(zoe, control)).to_be_enabled()
    wifi.stall()
    await button(zoe, control).click()
    await pass_time(car, zoe, 3)
    await expect_text(zoe, "Reconnecting")
    wifi.release()
    await expect_text(zoe, "That reached the car too late.")
    await expect_hand(zoe, "Red 1", "Red 2", "Red 3")
    await expect_answers(zoe, "late")
    assert car.room_link.look()["paused"] == paused


async def test_a_tap_on_a_link_that_is_only_slow_is_played_once(car, wifi, zoe):
    wifi.stall("up")
    await button(zoe, "Red 1").click()
    car.unit.room.state.clock.advance(3)  # while the page, which still hears the car, has yet to give up
    wifi.release()
    await expect_hand(zoe, "Red 2", "Red 3")
    await expect_answers(zoe, "late", None)


async def test_a_late_join_seats_nobody(car, wifi, page):
    wifi.stall()
    await button(page, "Join").click()
    await pass_time(car, page, 3)
    wifi.release()
    await expect_answers(page, "late")
    assert car.names == []
    await enter_name(page, "Zoe")
    assert car.names == ["Zoe"]


async def test_a_join_whose_reply_is_lost_still_gives_this_phone_its_seat(car, wifi, page):
    wifi.stall("down")
    await button(page, "Join").click()
    await eventually(lambda: car.names)
    await page.clock.run_for(3500)  # the page has hung up by now
    wifi.release()
    await expect(button(page, "Start")).to_be_visible()
    assert car.names == ["Zoe"]


@pytest.mark.parametrize("part", ["seated.js", "seated.css", "seated.json"])
async def test_what_joining_loads_is_fetched_again_if_it_fails(car, handsets, part):
    async def fail_once(page):
        await page.route(f"**/{part}*", lambda route: route.abort(), times=1)

    # Without storage, a reload would lose the seat.
    page = await handsets.join(car.url, "Zoe", prepare=fail_once, script=BROKEN_STORAGE)
    await expect(button(page, "Start")).to_be_visible()
    assert car.names == ["Zoe"] and part in handsets.faults.pop()


async def test_and_if_it_never_arrives(car, handsets):
    held = []

    async def hold_once(page):
        await stop_clock(page)
        await page.route("**/seated.js*", lambda route: held.append(route), times=1)

    page = await handsets.open(car.url, prepare=hold_once)
    await page.get_by_role("textbox", name="Name").fill("Zoe")
    await button(page, "Join").click()
    await eventually(lambda: held and car.names)
    for _ in range(8):
        await expect_text(page, "Connecting")
        await page.clock.run_for(1000)
    await expect(button(page, "Start")).to_be_visible()


async def queue_a_view_and_drive_off(car, wifi):
    """The page is sent a view of a new position, but not the lock that follows it."""
    wifi.stall()
    car.lay_out("G7 G8", "Y1 Y2")
    await eventually(lambda: any(len(piece) > 40 for piece in wifi.held))  # it is packed; a beat is shorter
    pieces = len(wifi.held)
    car.lever.shift(parked=False)
    return pieces


async def test_a_view_that_was_queued_does_not_bring_the_hand_back(car, wifi, zoe):
    pieces = await queue_a_view_and_drive_off(car, wifi)
    await zoe.clock.run_for(2600)
    await expect_text(zoe, "Reconnecting")
    await deliver_the_view(wifi, zoe, pieces)
    await expect_no_card(zoe)
    wifi.release()
    await expect_text(zoe, "The car must be parked")


async def test_nor_does_it_keep_the_hand_in_sight_for_longer(car, wifi, zoe):
    pieces = await queue_a_view_and_drive_off(car, wifi)
    await zoe.clock.run_for(1500)
    await deliver_the_view(wifi, zoe, pieces)
    await expect_hand(zoe, "Green 7", "Green 8")
    await zoe.clock.run_for(1100)
    await expect_no_card(zoe)


async def deliver_the_view(wifi, page, pieces):
    wifi.deliver(pieces)
    arrived = "received.some((text) => text.includes('G7'))"
    async with asyncio.timeout(15):
        while not await page.evaluate(arrived):
            pass


async def test_a_name_that_is_being_typed_outlasts_a_blip(car, handsets):
    async with relayed(car.url) as wifi:
        page = await handsets.join(wifi.url, "Zoe")
        await button(page, "Add a player on this phone").click()
        await page.get_by_role("textbox", name="Name").press_sequentially("Mi")
        wifi.cut()
        await expect_text(page, "Reconnecting…")
        await expect(page.get_by_role("textbox", name="Name")).to_be_focused()
        await page.keyboard.type("a\n")
        await eventually(lambda: car.names == ["Zoe", "Mia"])
