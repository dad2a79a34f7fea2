"""The page for a thumb, a keyboard, a screen reader and other languages."""

import io
from itertools import combinations

import pytest
from axe_playwright_python.async_playwright import Axe
from PIL import Image
from playwright.async_api import expect

from tests.browser.tour import NINE_OTHERS, THIRTY, tour
from tests.support.browser import button, expect_hand, expect_text, hand, resize
from tests.support.phones import accepted

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select")]
    .filter((control) => control.offsetWidth < 44 || control.offsetHeight < 44)
    .map((control) => control.outerHTML.slice(0, 120))"""

# Whether taps land on the control at each corner of a thumb-sized square, less its rounding.
REACHABLE = """(controls) => controls.map((control) => {
    const box = control.getBoundingClientRect();
    return [[-15, -15], [15, -15], [-15, 15], [15, 15]].every(([x, y]) =>
        control.contains(document.elementFromPoint(box.x + box.width / 2 + x, box.y + box.height / 2 + y)));
})"""


async def test_every_screen_passes_axe_and_has_targets_for_a_thumb(car, handsets):
    findings, screens = [], 0
    async for name, page in tour(car, handsets):
        screens += 1
        await resize(page, 320, 568)
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(Axe().axe_script)
        violations = await page.evaluate(
            "axe.run({resultTypes: ['violations']}).then((all) => all.violations)"
        )
        findings += [
            (name, violation["id"], node["html"][:120])
            for violation in violations
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
        findings += [(name, "small", control) for control in await page.evaluate(SMALL_TARGETS)]
    assert screens > 20
    assert findings == []


async def test_thirty_cards_draw_and_uno_are_all_in_reach(car, zoe, company):
    await company(9)
    car.lay_out(THIRTY, *NINE_OTHERS)
    await expect(hand(zoe)).to_have_count(30)
    controls = hand(zoe).or_(button(zoe, "Draw")).or_(button(zoe, "UNO!"))
    for size in [(320, 568), (568, 320), (360, 640), (390, 844), (844, 390)]:
        await resize(zoe, *size)
        assert await zoe.evaluate(SMALL_TARGETS) == []
        assert await controls.evaluate_all(REACHABLE) == [True] * 32, size

    await resize(zoe, 320, 450)  # under a toolbar only the hand scrolls
    await hand(zoe).last.scroll_into_view_if_needed()
    for control in (hand(zoe).last, button(zoe, "Draw"), button(zoe, "UNO!")):
        await expect(control).to_be_in_viewport(ratio=0.9)


async def test_overlapped_cards_differ_by_shape_without_their_color(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", size=(320, 568), device_scale_factor=3)
    await company(1)
    car.lay_out("R1 R2 Y1 Y2 G1 G2 B1 B2 W", "Y7 Y8", turn="B")
    await expect(hand(zoe)).to_have_count(9)
    shapes = []
    for color in ("Red", "Yellow", "Green", "Blue"):
        card = await button(zoe, f"{color} 1").locator("img").bounding_box()
        unit = card["width"] / 100
        corner = {
            "x": card["x"] + 7 * unit,
            "y": card["y"] + 36 * unit,
            "width": 22 * unit,
            "height": 19 * unit,
        }
        gray = (
            Image.open(io.BytesIO(await zoe.screenshot(clip=corner))).convert("L").resize((32, 32)).tobytes()
        )
        shapes.append({place for place, shade in enumerate(gray) if abs(shade - gray[0]) > 45})
    assert all(len(shape) > 200 for shape in shapes)
    assert all(len(one ^ other) > 60 for one, other in combinations(shapes, 2))


async def test_playing_by_keyboard(car, zoe, company):
    await company(1)
    car.lay_out("RS G2 G3 W", "Y1 Y2")
    await expect(hand(zoe)).to_have_count(4)
    await button(zoe, "Menu").press("Enter")
    await zoe.keyboard.press("Escape")
    await expect(button(zoe, "Menu")).to_be_focused()
    for key in ("Tab", "Enter"):
        await zoe.keyboard.press(key)
    await expect(hand(zoe)).to_have_count(3)
    await expect(zoe.get_by_role("group", name="Your hand")).to_be_focused()
    for key in (
        "End",
        "Space",
        "Escape",
        "ArrowRight",
        "ArrowRight",
        "ArrowRight",
        "Enter",
        "Tab",
        "Tab",
        "Tab",
    ):
        await zoe.keyboard.press(key)
    await expect(button(zoe, "Yellow")).to_be_focused()
    await zoe.keyboard.press("Enter")
    await expect_hand(zoe, "Green 2", "Green 3")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
async def test_reduced_motion_stops_all_animation(car, handsets, company, motion, moves):
    watch = """window.moved = false;
        new MutationObserver(() => { moved ||= document.getAnimations().length > 0; })
            .observe(document, {subtree: true, childList: true, attributes: true})"""
    zoe = await handsets.join(car.url, "Zoe", reduced_motion=motion, script=watch)
    [ana] = await company(1)
    car.lay_out("R1", "R2 Y1 Y2", turn="B")
    await ana.until(lambda view: view["table"])
    await accepted(ana, "move", move="play R2")
    await button(zoe, "Red 1").click()
    await expect_text(zoe, "You win the round!")
    assert await zoe.evaluate("moved") is moves


async def test_the_language_follows_the_browser_until_it_is_switched(car, handsets):
    page = await handsets.open(car.url, locale="de-AT")
    await expect(button(page, "Mitspielen")).to_be_visible()
    await button(page, "Menü").click()
    await page.get_by_role("combobox", name="Sprache").select_option(label="Français")
    await expect(button(page, "Fermer")).to_be_visible()
    await page.reload()
    await expect(button(page, "Rejoindre")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "fr")
    await expect(button(await handsets.open(car.url, locale="ja-JP"), "Join")).to_be_visible()
