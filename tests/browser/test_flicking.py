"""Flicking a card up, with real touches."""

import pytest
from playwright.async_api import expect

from tests.browser.tour import THIRTY
from tests.support.browser import button, expect_hand, expect_text, hand, playable, resize

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def swipe(page, card, right=0, up=80, meanwhile=None):
    box = await button(page, card).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = await page.context.new_cdp_session(page)
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": x + part * right, "y": y - part * up}
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    if meanwhile:
        await meanwhile()
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def test_only_a_whole_flick_within_one_moment_plays_a_card(car, zoe, company):
    await company(1)
    cards = ("R1 R2 R3 G4", "Y1 Y2")
    car.lay_out(*cards)
    await expect(playable(zoe)).to_have_count(3)

    async def lock():
        car.lever.shift(False)
        await expect(hand(zoe)).to_have_count(0)
        car.lever.shift(True)
        await button(zoe, "Resume").press("Enter")
        await expect(playable(zoe)).to_have_count(3)

    async def another_top_card():
        car.lay_out(*cards, top="R6")
        await expect(zoe.get_by_role("img", name="Top card: Red 6")).to_be_visible()

    await swipe(zoe, "Red 1", up=25)
    await swipe(zoe, "Red 1", right=120, up=50)
    await swipe(zoe, "Red 1", meanwhile=lock)
    await swipe(zoe, "Red 1", meanwhile=another_top_card)
    await swipe(zoe, "Green 4")
    await expect_text(zoe, "doesn’t match")
    await swipe(zoe, "Red 2")
    await expect_hand(zoe, "Red 1", "Red 3", "Green 4")


async def test_a_hand_that_scrolls_is_only_scrolled(car, zoe, company):
    await company(1)
    await resize(zoe, 320, 450)
    car.lay_out(THIRTY, "Y7 Y8")
    await expect(hand(zoe)).to_have_count(30)
    await swipe(zoe, "Red Skip")
    await expect(zoe.locator(".hand")).not_to_have_js_property("scrollTop", 0)
    await button(zoe, "Blue 5").press("Enter")
    await expect(zoe.get_by_role("img", name="Top card: Blue 5")).to_be_visible()
    await expect(hand(zoe)).to_have_count(29)
