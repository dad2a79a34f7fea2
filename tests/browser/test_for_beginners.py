"""The page for someone who can't read yet."""

import re

import pytest
from playwright.async_api import expect

from parkplay_engine import Rules
from tests.support.browser import add_player, button, expect_hand, expect_text, from_menu, hand
from tests.support.phones import moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


def voices(*listed):
    """Stand-ins, as a test machine's browser has no voice. Each is (name, language, whether it is local)."""
    return f"""{{
        const listed = {[[name, language, int(local)] for name, language, local in listed]};
        window.spoken = [];
        window.speaking = false;
        window.SpeechSynthesisUtterance = function (text) {{ this.text = text }};
        Object.assign(speechSynthesis, {{
            getVoices: () => listed.map(([name, lang, localService]) => ({{ name, lang, localService }})),
            speak({{ voice, text }}) {{ spoken.push(`${{voice.name}}: ${{text}}`); speaking = true }},
            cancel() {{ speaking = false }},
        }});
    }}"""


async def switch_on(page, name):
    await button(page, "Menu").click()
    await page.get_by_role("switch", name=name).click()
    await button(page, "Close").click()


@pytest.mark.parametrize(("locale", "name"), [("en", "Frog"), ("de", "Frosch")])
async def test_one_tap_on_an_animal_joins(car, handsets, locale, name):
    page = await handsets.open(car.url, locale=locale)
    await page.get_by_role("radio").nth(2).tap()
    await expect(page.locator(".lobby")).to_be_visible()
    assert [(one["name"], one["avatar"]) for one in car.room_link.look()["room"]["players"]] == [(name, 2)]


async def test_an_animal_picked_by_arrow_keys_or_after_typing_waits_for_join(car, handsets):
    page = await handsets.open(car.url)
    await page.get_by_role("radio").first.press("ArrowRight")
    await expect(page.get_by_role("radio").nth(1)).to_be_checked()
    await page.get_by_role("textbox", name="Name").fill("Zo")
    await page.get_by_role("radio").nth(4).tap()
    await page.get_by_role("textbox", name="Name").fill("Zoe")
    await button(page, "Join").click()
    await expect(page.locator(".lobby")).to_be_visible()
    assert [(one["name"], one["avatar"]) for one in car.room_link.look()["room"]["players"]] == [("Zoe", 4)]


async def test_the_lobby_has_one_way_to_a_tutorial_that_follows_the_rules(car, zoe):
    async def lessons(count):
        await zoe.get_by_role("button", name=re.compile("how to play", re.I)).click()
        seen = {}
        for onward in ["Next"] * (count - 1) + ["Let’s play"]:
            await expect(button(zoe, onward)).to_be_visible()
            seen[await zoe.locator(".lesson").screenshot()] = await zoe.locator(".caption").inner_text()
            await button(zoe, onward).click()
        assert len(seen) == count
        return " ".join(seen.values())

    assert "second-to-last card? Call UNO!" in await lessons(5)
    car.set_table(rules=Rules.preset("junior"))
    await expect_text(zoe, "Junior")
    assert "UNO" not in await lessons(4)


async def test_an_animal_that_someone_has_is_named_but_cannot_be_picked(car, handsets, zoe):
    page = await handsets.open(car.url)
    await expect(page.get_by_role("radio", name="Fox")).to_be_disabled()
    await expect(page.get_by_role("radio", name="Panda")).to_be_checked()
    await page.get_by_role("radio", name="Owl").tap()
    await from_menu(zoe, "Name and animal")
    await expect(zoe.get_by_role("radio", disabled=True)).to_have_accessible_name("Owl")


async def test_a_lock_takes_the_tutorial_away(car, zoe):
    await from_menu(zoe, "How to play")
    await expect(zoe.locator(".lesson")).to_be_visible()
    car.lever.shift(False)
    await expect_text(zoe, "The car must be parked")
    await expect(zoe.locator("img")).to_have_count(0)


async def test_a_hint_points_at_a_card_then_its_color_or_else_at_the_pile(car, zoe, company):
    [ana] = await company(1)
    hinted = zoe.locator("[data-hint]")
    car.lay_out("G1 G2 B1 W", "G7 Y1 Y2")
    await expect(hand(zoe)).to_have_count(4)
    plain = await zoe.get_by_role("group", name="Your hand").screenshot()
    await expect(hinted).to_have_count(0)
    await switch_on(zoe, "Hints")
    await expect(hinted).to_have_accessible_name("Wild")
    await expect(hinted).to_have_accessible_description("A good move")
    assert await zoe.get_by_role("group", name="Your hand").screenshot() != plain
    await hinted.click()
    await expect(hinted).to_have_accessible_name("Green")
    await hinted.click()
    await expect(hinted).to_have_count(0)
    car.lay_out("G1 B2", "R7 Y1 Y2", turn="B")
    await moves(ana, "play R7")
    await zoe.reload()
    await expect(hinted).to_have_accessible_name("Draw")


async def test_prompts_are_said_by_a_local_voice_name_no_card_and_stop_at_a_lock(car, handsets, company):
    script = voices(("Cloud", "en-US", False), ("Anna", "de-DE", True), ("Own", "en-GB", True))
    zoe = await handsets.join(car.url, "Zoe", script=script)
    [ana] = await company(1)
    car.lay_out("G1 B2 Y3", "R7 Y1 Y2")
    await expect_text(zoe, "Your turn")
    assert await zoe.evaluate("spoken") == []
    await switch_on(zoe, "Read aloud")
    for cards in ("R1 W Y3 Y4", "G1 B2 Y3 Y4 Y6"):  # with something to play, and without
        car.lay_out(cards, "R7 Y1 Y2", turn="B")
        await expect(hand(zoe)).to_have_count(len(cards.split()))
        await zoe.evaluate("spoken = []")
        await moves(ana, "play R7")
        await zoe.wait_for_function("() => speaking")
        assert await zoe.evaluate("spoken") == ["Own: Your turn. Play a card, or draw one."]
    car.lever.shift(False)
    await expect_text(zoe, "The car must be parked")
    assert await zoe.evaluate("speaking") is False


async def test_a_spoken_prompt_does_not_tell_whether_a_last_card_is_a_number(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", script=voices(("Own", "en-GB", True)))
    await company(1)
    await switch_on(zoe, "Read aloud")
    heard = []
    for card, name in (("G1", "Green 1"), ("GS", "Green Skip")):  # only with the Skip may she pass
        car.lay_out(card, "Y1 Y2", draw="R9", plain_finish=True, force_play=True)
        await expect_hand(zoe, name)
        await button(zoe, "Draw").click()
        await expect(hand(zoe)).to_have_count(2)
        await expect(button(zoe, "Pass")).to_have_count(int(card == "GS"))
        heard.append(await zoe.evaluate("spoken.at(-1)"))
    assert heard[0] == heard[1]


async def test_a_browser_with_only_an_online_voice_says_so_and_stays_silent(car, handsets):
    zoe = await handsets.join(car.url, "Zoe", script=voices(("Cloud", "en-US", False)))
    await from_menu(zoe, "How to play")
    await zoe.get_by_role("switch", name="Read aloud").click()
    await expect_text(zoe, "This browser has no voice of its own")
    await button(zoe, "Next").click()
    assert await zoe.evaluate("spoken") == []


async def test_on_a_shared_phone_hints_and_speech_come_on_for_the_little_one_alone(car, handsets):
    page = await handsets.join(car.url, "Zoe", script=voices(("Ava", "en-US", True)))
    await add_player(page, "Kid")
    await button(page, "Kid is a little one").click()
    await expect(button(page, "Kid is a little one")).to_have_attribute("aria-pressed", "true")
    car.lay_out("R1 R2 R3", "R4 G7 G8", little=["B"])
    await button(page, "Show Zoe's cards").click()
    await expect(hand(page)).to_have_count(3)
    await expect(page.locator("[data-hint]")).to_have_count(0)
    assert await page.evaluate("spoken") == []
    await button(page, "Red 1").click()
    await button(page, "Show Kid's cards").click()
    await expect(page.locator("[data-hint]")).to_have_accessible_name("Red 4")
    assert (await page.evaluate("spoken"))[-1] == "Ava: Kid – Your turn. Play a card, or draw one."
    await switch_on(page, "Hints")
    await expect(page.locator("[data-hint]")).to_have_count(0)
