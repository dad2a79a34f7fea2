"""On a small screen, nothing that matters is cut off or below the edge."""

import pytest
from playwright.async_api import expect

from parkplay_host.common.catalog import LANGUAGES, messages
from tests.browser.tour import NINE_OTHERS
from tests.support.browser import button, expect_text, hand, playable, resize
from tests.support.car import OPEN_WINDOWS, parked_car
from tests.support.phones import accepted, moves

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG = "Maximiliane Theodora"
SIZES = [(320, 460), (320, 568), (375, 553), (568, 320), (390, 844)]

# The text that can be seen: characters that no ancestor has cut off or faded out.
SEEN = """(elements) => elements.map((element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    let seen = "", line = null;
    for (let text; (text = texts.nextNode()); ) {
        for (let at = 0; at < text.length; at++) {
            range.setStart(text, at);
            range.setEnd(text, at + 1);
            const box = range.getBoundingClientRect();
            let shown = true;
            for (let around = text.parentElement; around; around = around.parentElement) {
                const style = getComputedStyle(around), frame = around.getBoundingClientRect();
                const outside = box.left < frame.left - 1 || box.right > frame.right + 1;
                if (style.opacity === "0" || (style.overflowX !== "visible" && outside)) shown = false;
            }
            if (shown) seen += (line !== null && box.top > line + 5 ? "\\n" : "") + text.data[at];
            line = box.top;
        }
    }
    return seen;
})"""


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, timing=OPEN_WINDOWS) as car:
        yield car


async def test_the_only_playable_card_of_25_is_scrolled_into_sight(car, zoe, company):
    [ana] = await company(1)
    await resize(zoe, 320, 460)
    others = " ".join(f"{color}{rank}" for color in "YG" for rank in "012346789SRD")
    for only, name in (("B5", "Blue 5"), ("R1", "Red 1")):
        car.lay_out(f"{others} {only}", "R5 R8 R9", top="R6", turn="B")
        await moves(ana, "play R5")
        await expect(playable(zoe)).to_have_accessible_name(name)
        await expect(playable(zoe)).to_be_in_viewport(ratio=0.7)
    await expect(hand(zoe)).to_have_count(25)


async def test_names_use_the_room_that_there_is_and_twins_keep_their_number(car, zoe, company):
    others = await company(1)
    await accepted(others[0], "set_name", name=LONG)
    names = zoe.locator(".seats .name")
    car.lay_out("R1 R2", "Y1 Y2")
    await expect(names).to_have_text([LONG])
    await resize(zoe, 320, 568)
    assert await names.evaluate_all(SEEN) == [LONG]

    others += await company(8)
    await accepted(others[1], "set_name", name=LONG)
    car.in_room(lambda room: room.state.table.next_round(1, set()))
    car.lay_out("R1 R2", *NINE_OTHERS)
    await expect(names).to_have_count(9)
    for size in SIZES:
        await resize(zoe, *size)
        first, twin, *short = await names.evaluate_all(SEEN)
        assert first.startswith("Max") and twin.startswith("Ma") and twin.endswith(" 2"), size
        assert short == car.names[3:], size


async def test_challenge_and_catch_keep_their_words_whole_in_every_language(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", size=(320, 568))
    [ana] = await company(1)
    car.lay_out("G1 G2 G3", "W4 B7", turn="B", preset="official")
    await moves(ana, "play W4 green")
    for language in LANGUAGES:
        await zoe.locator("header button").last.click()
        await zoe.get_by_role("combobox").select_option(language)
        words = messages(language, "phone")
        await button(zoe, words["close"]).click()
        for size in SIZES[1::2]:
            await resize(zoe, *size)
            seen = await zoe.locator(".extras button").evaluate_all(SEEN)
            assert seen == [words["play.challenge"], f"{words['play.catch.short']}\nAna"], size


async def test_french_agrees_and_needs_no_elision(car, handsets, company):
    zoe = await handsets.open(car.url, locale="fr")
    await zoe.get_by_role("textbox").fill("Zoé")
    await button(zoe, "Rejoindre").click()
    await expect_text(zoe, "Hôte")
    await company(1)
    car.lay_out("G7 GR BD", "Y1 Y2", turn="B")
    await expect_text(zoe, "À Ana de jouer")
    for card in ("7 vert", "Inversion verte", "Pioche Deux bleue"):
        await expect(button(zoe, card)).to_be_visible()
