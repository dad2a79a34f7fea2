"""Browsers that change a page for their owner: with dark colors, a translation or large text."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from parkplay_host.common.catalog import LANGUAGES, messages
from tests.support.browser import FLAGS, Handsets, button, enter_name, expect_no_card, hand
from tests.support.chromium import system_chromium
from tests.support.phones import moves

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

# As Chrome does, it puts <font> elements in the place of each text node. Its language is capitals.
TRANSLATOR = """new MutationObserver(() => {
    const walker = document.createTreeWalker(document.body ?? document.head, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        if (!text.parentElement.translate || text.parentElement.closest("font, head, script")) continue;
        const font = document.createElement("font");
        font.appendChild(document.createElement("font")).append(text.data.toUpperCase());
        text.replaceWith(font);
    }
}).observe(document, { childList: true, characterData: true, subtree: true });"""


async def colors_of(element, *places):
    """Each place is a share of the width and of the height."""
    picture = Image.open(io.BytesIO(await element.screenshot())).convert("RGB")
    return [picture.getpixel((int(x * picture.width), int(y * picture.height))) for x, y in places]


def is_yellow(color):
    red, green, blue = color
    return red > 230 and green > 170 and blue < 130


async def test_forced_dark_colors_leave_yellow_yellow_and_the_panda_its_patches(car, handsets, company):
    async def force_dark(page):
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    # With a preference for dark, Chromium would spare the whole page.
    zoe = await handsets.open(car.url, prepare=force_dark, color_scheme="light")
    ear, brow = await colors_of(zoe.locator(".avatars img").nth(1), (0.25, 0.25), (0.5, 0.35))
    assert max(ear) < 80 and min(brow) > 220
    await enter_name(zoe, "Zoe")
    await company(1)
    car.lay_out("Y1 W", "R1 R2", top="Y7")
    for card in (button(zoe, "Yellow 1").locator("img"), zoe.get_by_alt_text("Yellow 7")):
        assert all(map(is_yellow, await colors_of(card, (0.7, 0.22), (0.5, 0.94))))
    await button(zoe, "Wild").click()
    assert all(map(is_yellow, await colors_of(button(zoe, "Yellow"), (0.5, 0.2))))


async def test_a_translated_page_keeps_up_with_the_game_and_a_lock_clears_it(car, handsets, company):
    zoe = await handsets.open(car.url, script=TRANSLATOR)
    await zoe.get_by_role("textbox").fill("Zoe")
    await button(zoe, "JOIN").click()
    await expect(button(zoe, "START")).to_be_visible()
    ana, ben = await company(2)
    car.lay_out("R1 R2 G3", "R6 R7 R8", "R3 R4 R9")
    prompt, seat = zoe.locator("#turn"), zoe.get_by_role("listitem").first
    await expect(prompt).to_have_text("YOUR TURN")
    await button(zoe, "Red 1").click()
    await expect(prompt).to_have_text("ANA’S TURN")
    await moves(ana, "play R6")
    await expect(prompt).to_have_text("BEN’S TURN")
    await expect(seat).to_have_text("2Ana: 2 CARDS")  # texts beside elements, and a name as it was typed
    await moves(ben, "play R3")
    await expect(prompt).to_have_text("YOUR TURN")

    car.lever.shift(False)
    await expect(zoe.get_by_role("alert")).to_contain_text("THE CAR MUST BE PARKED")
    await expect_no_card(zoe)
    assert "RED" not in await zoe.content()
    car.lever.shift(True)
    await expect(hand(zoe)).to_have_count(2)


# The buttons and labels whose words reach past their own edge.
SPILLING = """() => [...document.querySelectorAll("button, .preset > span")].filter((box) => {
    const words = new Range(), frame = box.getBoundingClientRect();
    words.selectNodeContents(box);
    const spills = ({ left, right }) => left < frame.left - 1 || right > frame.right + 1;
    return [...words.getClientRects()].some(spills);
}).map((box) => box.textContent)"""


async def test_with_large_text_the_lobbys_words_stay_in_their_buttons(car, browser):
    large = [*FLAGS, "--blink-settings=defaultFontSize=32,minimumFontSize=20"]
    async with await browser.browser_type.launch(executable_path=system_chromium(), args=large) as own:
        page = await Handsets(own).join(car.url, "Zoe", size=(320, 568))
        assert (await page.locator(".chips small").first.bounding_box())["height"] >= 20
        for language in LANGUAGES:
            await page.locator("header button").last.click()
            await page.get_by_role("combobox").select_option(language)
            close = button(page, messages(language, "phone")["close"])
            await expect(close).to_be_visible()
            assert await page.evaluate(SPILLING) == [], language
            await close.click()
