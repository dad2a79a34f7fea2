"""What the page shows of the other decks: trims, daylight, hidden faces, and what new cards do."""

import io
from itertools import combinations

import pytest
from PIL import Image
from playwright.async_api import expect

from parkplay_engine import Rules
from parkplay_engine.cards import card_name, sort_hand
from parkplay_host.common.catalog import LANGUAGES, messages
from tests.browser.tour import BOTH_SIDES, DAY_AND_NIGHT, two_sided_hands
from tests.support.browser import (
    add_player,
    button,
    expect_hand,
    expect_no_card,
    expect_text,
    hand,
    resize,
    stop_clock,
)
from tests.support.phones import accepted, moves

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

WORDS = messages("en", "game")
BOXES = "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"


async def photo(page, **options):
    return Image.open(io.BytesIO(await page.screenshot(**options))).convert("RGB")


def corners_of(box, scale=1):
    return [
        round(scale * edge)
        for edge in (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
    ]


def luminance(color):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


async def test_new_cards_differ_in_gray_on_the_smallest_phone_and_wear_their_trim(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", size=(320, 568), device_scale_factor=2)
    await company(1)
    both, tabs = "R+1/RE RF/R+5 W2/WX W/RF RS/W RR/RR", []
    for cards, other, rules in (
        ("R0 R4 RS RR RD R+4 RE RA W6 W10 WR4 WC", "Y1", {"preset": "ruthless"}),
        (both, "Y1/Y1", DAY_AND_NIGHT),
        (both, "Y1/Y1", DAY_AND_NIGHT | {"side": "night"}),
    ):
        car.lay_out(cards, other, turn="B", **rules)
        await expect_hand(zoe, *map(card_name, sort_hand(car.hands[0])))
        screen, glyphs = await photo(zoe), []
        boxes = await zoe.locator(".hand img").evaluate_all(BOXES)
        for box in boxes:
            corner = corners_of(box | {"width": box["width"] * 0.36, "height": box["width"] * 0.36}, 2)
            gray = screen.crop(corner).convert("L").resize((24, 24)).tobytes()
            glyphs.append({place for place, shade in enumerate(gray) if shade > 0.85 * max(gray)})
        assert all(len(glyph) > 20 for glyph in glyphs)
        assert all(len(one ^ other) > 20 for one, other in combinations(glyphs, 2))
        [pile] = await zoe.locator(".pile > img").evaluate_all(BOXES)
        tabs.append(
            screen.getpixel((2 * pile["x"] + 1.2 * pile["width"], 2 * pile["y"] + 0.16 * pile["height"]))
        )
    assert tabs == [(0x16, 0x08, 0x0E), (0x2F, 0x86, 0xE0), (0x0B, 0x0D, 0x2A)]


async def least_contrast(page):
    """Of the table's words, by pixels: axe-core can't tell what is behind a text on a gradient."""
    screen, contrasts = await photo(page), []
    words = page.locator("h1, .seats .name, .fact > span:not(.corners), .news p, #turn, .tip span")
    for box in await words.evaluate_all(BOXES):
        colors = screen.crop(corners_of(box)).getcolors(1 << 24)
        shades = sorted(shade + 0.05 for count, color in colors for shade in [luminance(color)] * count)
        behind = shades[len(shades) // 2]
        contrasts.append(max(behind / shades[0], shades[-1] / behind))
    return min(contrasts)


async def test_a_flip_turns_day_to_night_and_words_stay_legible_under_forced_colors(car, zoe, company):
    [ana] = await company(1)
    car.lay_out(BOTH_SIDES, "R1/R2 R3/R4 R4/R6", turn="B", **DAY_AND_NIGHT)
    await moves(ana, "play R1")
    await expect_text(zoe, "Ana plays Red 1")
    devtools = await zoe.context.new_cdp_session(zoe)
    for colors, dark in (("active", False), ("none", True), ("none", False)):
        await zoe.emulate_media(color_scheme="light", forced_colors=colors)
        await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": dark})
        assert await least_contrast(zoe) >= 4.5, (colors, dark)
    assert luminance((await photo(zoe)).getpixel((250, 6))) > 0.4
    await button(zoe, "Red Flip").click()
    await expect_text(zoe, "You turn everything over!")
    assert await least_contrast(zoe) >= 4.5
    assert luminance((await photo(zoe)).getpixel((250, 6))) < 0.05


async def test_hidden_faces_are_named_and_go_with_the_hand(car, zoe, company):
    await add_player(zoe, "Kid")
    await company(8)
    hands = two_sided_hands(10)
    car.lay_out(*hands, **DAY_AND_NIGHT)
    await expect(button(zoe, "Show Zoe's cards")).to_be_visible()
    await expect(zoe.locator(".art-card, .corners, .tips")).to_have_count(0)
    await button(zoe, "Show Zoe's cards").click()
    await expect(zoe.locator(".seats .corners img")).to_have_count(63)
    next_back = car.in_room(lambda room: room.state.table.match.round.next_back)
    await expect(button(zoe, "Draw")).to_have_accessible_description(
        f"The next card’s other side (Night): {card_name(next_back)}"
    )
    await button(zoe, "Hidden faces").click()
    rows = zoe.get_by_role("dialog").get_by_role("listitem")
    await expect(rows).to_have_text(car.names[1:])
    named = await rows.evaluate_all(
        "(rows) => rows.map((row) => [...row.querySelectorAll('.art-card')].map((card) => card.alt))"
    )
    nights = [sort_hand(card.split("/")[1] for card in cards.split()) for cards in hands[1:]]
    assert named == [list(map(card_name, cards)) for cards in nights]

    car.lever.shift(False)
    await expect_text(zoe, "The car must be parked")
    await expect_no_card(zoe, "img, .corners")
    car.lever.shift(True)
    await expect(button(zoe, "Show Zoe's cards")).to_be_visible()
    await expect(zoe.locator(".art-card, .corners, .tips")).to_have_count(0)


async def test_nothing_on_the_page_tells_how_ones_own_faces_are_paired(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", reduced_motion="no-preference")
    [ana] = await company(1)
    group, seen = zoe.get_by_role("group", name="Your hand"), []
    for cards in ("R1/G2 G2/B3 B3/Y4", "G2/G2 B3/B3 R1/Y4"):
        car.lay_out(cards, "RF/Y1 R2/Y2 R3/Y3", turn="B", preset="day_and_night", top="R5/B5")
        await expect(button(zoe, "Red 1")).to_be_visible()
        by_day = await group.inner_html()
        buttons = await group.evaluate_handle("(hand) => [...hand.children]")
        await moves(ana, "play RF")
        await expect(button(zoe, "Yellow 4")).to_be_visible()
        assert not await buttons.evaluate("(cards) => cards.some((card) => card.isConnected)")
        seen.append((by_day, await group.inner_html()))
    assert seen[0] == seen[1]


async def test_a_new_card_explains_itself_once_to_each_player(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", prepare=stop_clock)
    await add_player(zoe, "Kid")
    [ana] = await company(1)
    tip = zoe.locator(".tip")
    car.lay_out("R1 RS GE GD W10", "R2 YE Y2", "B1 B2 B3", preset="ruthless")
    await button(zoe, "Show Zoe's cards").click()
    await expect(tip).to_have_text(WORDS["kind.W10"])
    await expect(zoe.get_by_role("note").locator("p")).to_have_count(2)
    for step in range(11):  # short ones, as the page's checks need time to be answered
        await zoe.clock.run_for(500)
        await accepted(ana, "set_name", name=f"Ana{step}")
        await expect_text(zoe, f"Ana{step}")
    await expect(tip).to_have_text(WORDS["kind.E"])
    await button(zoe, "Red 1").click()
    await button(zoe, "Show Kid's cards").click()
    await expect(tip).to_have_text(WORDS["kind.E"])
    await button(zoe, "Red 2").press("Enter")
    await moves(ana, "play B2")
    await expect(button(zoe, "Show Zoe's cards")).to_be_visible()
    await zoe.reload()
    await button(zoe, "Show Zoe's cards").click()
    await expect(hand(zoe)).to_have_count(4)
    await expect(tip).to_have_count(0)


# The controls that a tip overlaps, and whether it is whole on the screen.
IN_THE_WAY = """(tip) => {
    const { left, right, top, bottom } = tip.getBoundingClientRect();
    const under = [...document.querySelectorAll("button")].filter((control) => {
        const box = control.getBoundingClientRect();
        return box.left < right && left < box.right && box.top < bottom && top < box.bottom;
    });
    const whole = tip.scrollWidth <= tip.clientWidth && right <= innerWidth && bottom <= innerHeight;
    return [under.map((control) => control.ariaLabel ?? control.textContent), whole];
}"""


async def test_the_longest_tip_covers_no_control_in_any_language(car, zoe, company):
    await company(1)
    car.lay_out("R1 R2 G3 B4 Y5 Y6 WR4", "Y1 Y2", draw="RA", deck="ruthless")
    for language in reversed(LANGUAGES):
        await zoe.locator("header button").last.click()
        await zoe.get_by_role("combobox").select_option(language)
        await button(zoe, messages(language, "phone")["close"]).click()
        for size in ((320, 568), (568, 320)):
            await resize(zoe, *size)
            assert await zoe.locator(".tip").evaluate(IN_THE_WAY) == [[], True], (language, size)
    await button(zoe, "Draw").click()
    await expect(button(zoe, "Pass")).to_be_visible()
    await expect(zoe.locator(".tip")).to_have_text(WORDS["kind.A"])
    assert await zoe.locator(".tip").evaluate(IN_THE_WAY) == [[], True]


async def test_the_tutorial_follows_the_deck(car, zoe):
    await button(zoe, "How to play").click()
    for preset, own in (("ruthless", {"A", "E", "WC", "WR4"}), ("day_and_night", {"E", "F", "WX"})):
        car.set_table(rules=Rules.preset(preset))
        await expect(zoe.locator(".tile.rules")).to_contain_text(WORDS[f"preset.{preset}"])
        onward, said = button(zoe, "Next" if preset == "ruthless" else "Back"), set()
        for _ in range(await zoe.locator(".dots i").count() - 1):
            await onward.dispatch_event("click")
            said.add(await zoe.locator(".caption").inner_text())
        assert {key[5:] for key, text in WORDS.items() if key.startswith("kind.") and text in said} == own
        assert ("At 25 cards, you are out of the round." in said) == (preset == "ruthless")
