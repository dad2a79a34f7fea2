"""What the phone makes prominent, judged by pixels and geometry. Zoe has seat A."""

import io
from urllib.parse import unquote

import pytest
from PIL import Image, ImageStat
from playwright.async_api import expect

from parkplay_host.art import all_art, prize_art
from parkplay_host.common.catalog import LANGUAGES, messages
from parkplay_host.protocol.views import HAND_OVERS
from tests.browser.tour import SEVEN
from tests.support.browser import button, expect_text, hand, resize
from tests.support.phones import accepted, moves

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = [(320, 568), (568, 320), (390, 760)]

# Whether a card is on top at each corner of its big numeral.
NUMERALS_SHOW = """(cards) => cards.map((card) => {
    const box = card.querySelector("img").getBoundingClientRect();
    return [[0.3, 0.45], [0.68, 0.45], [0.3, 0.76], [0.68, 0.76]].every(([x, y]) =>
        card.contains(document.elementFromPoint(box.x + x * box.width, box.y + y * box.height)));
})"""
# Noted as they are made, since the browser forgets an animation that has ended.
NOTE_LATEST_END = """() => {
    window.latestEnd = 0;
    new MutationObserver(() => {
        const ends = document.getAnimations().map((each) => each.effect.getComputedTiming().endTime);
        window.latestEnd = Math.max(window.latestEnd, ...ends);
    }).observe(document.body, { childList: true, subtree: true });
}"""


async def brightness(element):
    return ImageStat.Stat(Image.open(io.BytesIO(await element.screenshot())).convert("L")).mean[0]


async def art_in(element):
    """The names of the pictures in it."""
    names = {svg: name for name, svg in (all_art() | prize_art()).items()}
    drawings = []
    for source in await element.locator("img").evaluate_all("(all) => all.map((image) => image.src)"):
        if source.startswith("data:"):
            drawings.append(unquote(source.partition(",")[2]))
        else:
            drawings.append(await element.page.evaluate("async (url) => (await fetch(url)).text()", source))
    return [names[drawing] for drawing in drawings]


async def marked(page):
    return await page.locator(".hand [data-new]").evaluate_all("(all) => all.map((card) => card.ariaLabel)")


def overlap(one, other):
    return all(
        one[start] < other[start] + other[length] and other[start] < one[start] + one[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


async def test_the_turn_lights_up_the_screen_and_moves_no_card(car, zoe, company):
    [ana] = await company(1)
    car.lay_out(SEVEN, "R9 Y1 Y2", turn="B")
    await expect(hand(zoe)).to_have_count(7)
    parts = [zoe.locator(".app"), button(zoe, "Red 2"), button(zoe, "Yellow 5")]
    waiting, place = [await brightness(part) for part in parts], await parts[1].bounding_box()
    await moves(ana, "play R9")
    await expect_text(zoe, "Your turn")
    screen, fitting, other = [await brightness(part) / dim for part, dim in zip(parts, waiting, strict=True)]
    assert screen > 1.5 and fitting > 1.2 and fitting > other > 1
    assert await parts[1].bounding_box() == place  # or a shield would take the first tap

    for size in SIZES:
        await resize(zoe, *size)
        assert await hand(zoe).evaluate_all(NUMERALS_SHOW) == [True] * 7, size
        for card in ("Yellow 5", "Blue Draw Two"):
            await button(zoe, card).click(force=True)
            parts = (zoe.locator(".notice p"), button(zoe, card), zoe.locator(".seats"))
            bubble, box, seats = [await part.bounding_box() for part in parts]
            assert overlap(bubble, box | {"y": box["y"] - 16, "height": box["height"] + 32}), (size, card)
            assert not overlap(bubble, box) and not overlap(bubble, seats)
            await expect(zoe.locator(".notice p")).to_be_in_viewport(ratio=1)


async def test_the_pile_takes_the_middle_and_what_comes_from_it_is_marked(car, zoe, company):
    [ana] = await company(1)
    await resize(zoe, 320, 568)
    car.lay_out("G1 G2 Y7", "RD R1 Y2 Y3", draw="G2 R8 B4")
    await expect_text(zoe, "draw a card")
    pile, card = await button(zoe, "Draw").bounding_box(), await zoe.locator(".pile").bounding_box()
    assert abs(pile["x"] + pile["width"] / 2 - 160) < 2 and pile["height"] > max(120, 1.3 * card["height"])
    await button(zoe, "Draw").click()
    await expect(hand(zoe)).to_have_count(4)
    assert await marked(zoe) == ["Green 2"]  # one of the twins
    await moves(ana, "play RD")
    await expect(hand(zoe)).to_have_count(6)
    assert await marked(zoe) == ["Red 8", "Green 2", "Blue 4"]
    await expect(button(zoe, "Blue 4")).to_have_accessible_description("New card")

    car.set_table(paused="asked")
    for size in ((320, 460), (568, 320)):
        await resize(zoe, *size)
        await expect(zoe.locator(".message")).to_be_in_viewport(ratio=1)
        assert not overlap(*[await zoe.locator(part).bounding_box() for part in (".message", ".panel")])
    await button(zoe, "Resume").click()
    await moves(ana, "play R1")
    await button(zoe, "Red 8").click()
    await expect(hand(zoe)).to_have_count(5)
    assert await marked(zoe) == []


async def test_the_phone_says_you_and_shows_who_is_next(car, zoe, company):
    _, ben = await company(2)
    car.lay_out("RR G2 G3", "Y1 Y2", "R7 B1 B2", seven_zero=True)
    await expect(zoe.locator(".next")).to_have_text("Next Ana")
    await button(zoe, "Red Reverse").click()
    await expect(zoe.get_by_role("log")).to_contain_text("You play Red Reverse")
    await expect(zoe.locator(".next")).to_have_text("Next Ana")
    await expect(zoe.locator(".road span")).to_have_css("transform", "matrix(-1, 0, 0, 1, 0, 0)")
    await moves(ben, "play R7 A")
    await expect(zoe.get_by_role("log")).to_contain_text("Ben swaps hands with you")
    await expect(zoe.locator(".next")).to_have_text("Next You")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_line_that_names_someone_has_a_form_for_you(language):
    texts = messages(language, "phone")
    for key, line in messages(language, "game").items():
        for placeholder, prefix in (("{name}", "you."), ("{target}", "to_you.")):
            if (
                key.startswith("event.")
                and key[6:] not in (*HAND_OVERS, "jump_in")
                and placeholder in str(line)
            ):
                assert placeholder not in str(texts[key.replace("event.", prefix)])


async def test_bots_have_their_own_faces_and_a_match_ends_on_a_podium(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", size=(320, 568), reduced_motion="no-preference")
    [ana] = await company(1)
    for level in ("Easy", "Hard"):
        await button(zoe, f"Add bot: {level}").click()
    await expect(button(zoe, "Remove Blinker")).to_be_attached()
    assert (await art_in(zoe.get_by_role("list", name="Players")))[2:] == ["bot/Axle", "bot/Blinker"]

    async def win(**rules):
        car.lay_out("R1", "Y1", "Y3", "Y2", scores={"B": 5, "C": 20, "D": 20}, **rules)
        await expect(hand(zoe)).to_have_count(1)
        await zoe.evaluate(NOTE_LATEST_END)
        await button(zoe, "Red 1").press("Enter")
        await expect(zoe.get_by_role("heading", name="You win the")).to_be_visible()  # not the log's old line
        assert 1000 < await zoe.evaluate("latestEnd") <= 5000
        return await zoe.locator(".confetti img").count()

    car.lay_out("R1 R2", "Y1", "Y2", "Y3")
    await expect(hand(zoe)).to_have_count(2)
    await accepted(ana, "react", reaction="wow")
    await expect(zoe.locator("#seat-1 .art-reaction")).to_be_visible()
    assert await zoe.locator("[role=log] p, .message p").all_inner_texts() == []

    for_a_round = await win()
    assert await art_in(zoe.locator(".winners")) == ["cheer/0", "card/R1"]
    assert await win(target=0) > 2 * for_a_round
    assert await art_in(zoe.locator(".podium")) == ["cheer/0", "hat/cap", "trophy", "bot/Blinker", "bot/Axle"]


async def test_between_turns_the_horn_is_one_tap_away_until_the_host_switches_reactions_off(
    car, zoe, company
):
    [ana] = await company(1)
    car.lay_out("R1 R2", "G1 G2", turn="B")
    await button(zoe, "Honk!").click()
    await ana.until(lambda view: any(event.get("reaction") == "horn" for event in view["events"]))
    await button(zoe, "Menu").click()
    await zoe.get_by_role("switch", name="Reactions").click()
    await button(zoe, "Close").click()
    for name in ("Honk!", "React"):
        await expect(button(zoe, name)).to_have_count(0)


async def test_a_reaction_is_thrown_at_a_face_and_its_animal_answers(car, zoe, company):
    await company(2)
    car.lay_out("R1 R2", "G1 G2", "B1 B2", turn="B")
    await zoe.locator("#seat-2 .avatar").click()
    await button(zoe.get_by_role("dialog"), "Honk!").click()
    await expect(zoe.locator("#seat-2 .voice")).to_have_text("Ribbit!")
