"""No card without a live link to a parked car, and the way back from each."""

import signal
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.relay import relayed
from tests.support.browser import (
    SET_HIDDEN,
    button,
    expect_hand,
    expect_no_card,
    expect_text,
    hand,
    stop_clock,
)
from tests.support.command import head_unit
from tests.support.phones import accepted, joined
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def on_wifi(car, handsets, company):
    """Zoe's page with three cards and a stopped clock, and the relay that it talks through."""
    async with relayed(car.url) as wifi:
        zoe = await handsets.join(wifi.url, "Zoe", prepare=stop_clock)
        await company(1)
        car.lay_out("R1 R2 R3", "Y1 Y2")
        await expect(hand(zoe)).to_have_count(3)
        yield zoe, wifi


async def test_a_lock_takes_every_card_off_the_page(car, zoe, company):
    [ana] = await company(1)
    car.lay_out("G1 G2 W", "W4 R1 B7", turn="B", wild_draw_four="challenge")
    await ana.until(lambda view: view["table"])
    await accepted(ana, "move", move="play W4 green")
    await button(zoe, "Challenge").click()
    await expect_text(zoe, "Only you see")
    await button(zoe, "Wild").click()
    await expect(button(zoe, "Blue")).to_be_visible()

    car.lever.shift(False)
    await expect(zoe.get_by_role("alert")).to_contain_text("The car must be parked")
    await expect_no_card(zoe)
    await expect_text(zoe, "Simulation")

    car.lever.shift(True)
    await button(zoe, "Resume").click()
    await expect(button(zoe, "Draw")).to_be_enabled()
    await expect_hand(zoe, "Green 1", "Green 2", "Wild")
    await expect(zoe.get_by_role("dialog")).to_contain_text("Ana bluffed")  # the look, and not the colors


async def test_silence_covers_the_hand_and_taps_made_meanwhile_are_never_sent(on_wifi):
    zoe, wifi = on_wifi
    await zoe.evaluate("localStorage.clear()")  # the open page still knows its token
    wifi.drop()
    await eventually(lambda: wifi.swallowed >= 2)
    await button(zoe, "Red 1").dispatch_event("click")
    await zoe.clock.run_for(2500)
    await expect_text(zoe, "Reconnecting")
    await expect_no_card(zoe)

    await zoe.clock.run_for(1000)
    await button(zoe, "Red 2").dispatch_event("click")
    await expect_hand(zoe, "Red 1", "Red 3")


async def test_waking_checks_the_link_before_it_shows_the_hand(on_wifi):
    zoe, wifi = on_wifi
    await zoe.evaluate(SET_HIDDEN, True)
    await expect_no_card(zoe)
    await zoe.evaluate(SET_HIDDEN, False)
    await expect_hand(zoe, "Red 1", "Red 2", "Red 3")

    await zoe.evaluate(SET_HIDDEN, True)
    wifi.drop()
    await zoe.evaluate(SET_HIDDEN, False)
    await expect_no_card(zoe)
    await zoe.clock.run_for(1000)  # all the waiting that the page may do
    await expect_hand(zoe, "Red 1", "Red 2", "Red 3")


async def test_the_seat_comes_back_by_itself_after_a_power_cut(tmp_path, handsets):
    with head_unit(tmp_path, "--seed", 1) as first:
        zoe = await handsets.join(first.url, "Zoe")
        async with joined(first.url, 1) as [ana]:
            await button(zoe, "Start").click()
            await expect(hand(zoe).nth(6)).to_be_visible()
            await accepted(ana, "set_avatar", avatar=3)  # its reply means that the deal is on disk too
        cards = [await card.get_attribute("aria-label") for card in await hand(zoe).all()]
        first.stop(signal.SIGKILL)
    await expect_text(zoe, "Reconnecting")
    await expect_no_card(zoe)
    with head_unit(tmp_path, port=urlsplit(first.url).port):
        await expect(button(zoe, "Resume")).to_be_visible(timeout=60_000)
        await expect_hand(zoe, *cards)
        await button(zoe, "Resume").click()
        await expect(button(zoe, "Resume")).to_have_count(0)
        await expect(hand(zoe)).to_have_count(len(cards))
