import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from parkplay_engine.rules import CHOICES, PRESETS, Rules
from parkplay_host.common.catalog import messages
from parkplay_host.protocol.choices import GAMES
from tests.support.browser import button, expect_hand, expect_text, from_menu, hand, resize
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

LENGTH_WORDS = re.compile("round|points")


def room(car):
    return car.room_link.look()["room"]


async def test_the_host_adds_and_removes_players(car, handsets, zoe):
    await expect(button(zoe, "Start")).to_be_disabled()
    ben = await handsets.join(car.url, "Ben")
    for level in ("Easy", "Normal", "Hard"):
        await button(zoe, f"Add bot: {level}").click()
    await button(zoe, "Remove Blinker").click()
    await button(zoe, "Remove Ben").click()
    await button(zoe, "Remove?").click()
    await expect_text(ben, "You were removed from the game.")
    assert [player["bot"] for player in room(car)["players"]] == [None, "easy", "hard"]


async def choose_preset(page, preset):
    """The games are in the lobby, and the others behind Rules."""
    if preset not in GAMES:
        await button(page, "Rules").click()
    choice = page.get_by_role("radio", name=messages("en", "game")[f"preset.{preset}"])
    await expect(choice).not_to_have_accessible_description(LENGTH_WORDS)
    await choice.click()
    if preset not in GAMES:
        await button(page, "Close").click()
    await expect(page.locator(".tile.rules")).to_contain_text(messages("en", "game")[f"preset.{preset}"])


async def test_the_games_come_first_in_the_hosts_lobby_and_a_guest_sees_which_is_chosen(car, handsets, zoe):
    guest = await handsets.join(car.url, "Ben")
    await resize(zoe, 320, 568)
    games = zoe.get_by_role("radiogroup", name="Pick a game").get_by_role("radio")
    for at, name in enumerate(("Classic", "Junior", "Party", "Ruthless", "Day and Night")):
        await expect(games.nth(at)).to_be_in_viewport(ratio=1)
        await games.nth(at).tap()
        await expect(guest.get_by_role("heading", name=name)).to_be_in_viewport()
    await expect(guest.get_by_role("radio")).to_have_count(0)
    await button(zoe, "Rules").click()
    await zoe.get_by_text("Single rules").click()
    await expect(zoe.get_by_role("combobox", name="Knockout").locator("option")).to_have_text(
        ["Off", "15", "20", "25"]
    )


async def test_every_preset_and_option_can_be_chosen(car, handsets, zoe):
    for preset in reversed(PRESETS):
        await choose_preset(zoe, preset)
        assert room(car)["preset"] == preset
    await button(zoe, "Rules").click()
    await expect(zoe.get_by_role("dialog").get_by_role("switch")).to_have_count(0)
    await zoe.get_by_text("Single rules").click()
    for option, values in CHOICES.items():
        control = zoe.locator(f'select[id="rule.{option}"], input[aria-labelledby="rule.{option}"]')
        usual, stacking_came_with_it = getattr(Rules(), option), option == "answers"
        for value in sorted(values, key=lambda value: value == usual):
            await (control.click() if isinstance(value, bool) else control.select_option(str(value)))
            await eventually(lambda option=option, value=value: room(car)["rules"][option] == value)
            marked = zoe.locator(".setting").filter(has=zoe.get_by_text("Changed", exact=True))
            await expect(marked).to_have_count(int(value != usual) + stacking_came_with_it)
            await expect(marked.filter(has=control)).to_have_count(int(value != usual))
        if stacking_came_with_it:
            await zoe.get_by_role("switch", name="Stacking").click()

    await zoe.get_by_role("combobox", name="Turn timer").select_option(label="30 seconds")
    await zoe.get_by_role("switch", name="Partners").click()
    await zoe.get_by_role("combobox", name="Scoring").select_option(label="Lowest wins")
    await expect_text(zoe, "don’t go together")
    await expect(zoe.get_by_role("combobox", name="Scoring")).to_have_value("winner_collects")

    guest = await handsets.join(car.url, "Ben")
    await button(guest, "Rules").click()
    for line in ("20 min or 500 points", "First to 500 wins.", "30 seconds", "Opposite seats are a team"):
        await expect(guest.get_by_role("dialog")).to_contain_text(line)
    await expect(guest.get_by_role("dialog").locator("input, select")).to_have_count(0)


async def test_a_preset_keeps_a_target_that_was_chosen(car, zoe):
    lengths = zoe.get_by_role("radiogroup", name="How long?")
    await choose_preset(zoe, "party")
    await expect(lengths.get_by_role("radio", checked=True)).to_have_accessible_name("20 min or 200 points")
    await lengths.get_by_role("radio").last.click()
    await expect(lengths.get_by_role("radio").last).to_be_checked()
    await choose_preset(zoe, "draw_to_match")
    await expect(lengths.get_by_role("radio", checked=True)).to_have_accessible_name(
        re.compile("^500 points")
    )


async def test_a_name_can_be_changed(car, zoe, company):
    await company(1)
    car.lay_out("R1 R2", "Y1 Y2")
    await expect(hand(zoe)).to_have_count(2)
    await from_menu(zoe, "Name and animal")
    field = zoe.get_by_role("textbox", name="Name")
    await expect(field).to_have_value("Zoe")
    await field.fill(" ")
    await button(zoe, "Save").click()
    await expect(zoe.get_by_role("alert")).to_have_text("Type a name first.")
    await field.fill("Ana")
    await field.press("Enter")
    await expect(zoe.get_by_role("dialog")).to_have_count(0)
    assert car.names == ["Ana 2", "Ana"]


async def test_back_closes_a_sheet_or_a_picker_and_only_then_leaves(car, zoe, company):
    await company(1)
    car.lay_out("W R2 R3", "Y1 Y2")
    await expect(hand(zoe)).to_have_count(3)
    for opener in ("Menu", "Wild"):
        await button(zoe, opener).click()
        await expect(zoe.get_by_role("dialog")).to_be_visible()
        await zoe.evaluate("history.back()")
        await expect(zoe.get_by_role("dialog")).to_have_count(0)
        await expect(hand(zoe)).to_have_count(3)
    await from_menu(zoe, "Players")
    await button(zoe, "Remove Ana").click()
    await zoe.evaluate("history.back()")
    await from_menu(zoe, "Players")
    await expect(button(zoe, "Remove Ana")).to_be_visible()  # the question went with its sheet
    await button(zoe, "Close").click()
    await zoe.evaluate("history.back()")
    await expect(zoe).to_have_url("about:blank")


async def test_pause_new_match_rematch_and_end(car, zoe, company):
    await company(1)
    car.lay_out("R1 R2", "Y1 Y2")
    await expect(hand(zoe)).to_have_count(2)
    await from_menu(zoe, "Pause")
    await expect(button(zoe, "Draw")).to_be_disabled()
    await expect(button(zoe, "Resume")).to_be_visible()
    await expect(button(zoe, "New match")).to_have_count(0)
    car.set_table(paused="restarted")
    await expect(zoe.get_by_role("dialog").get_by_role("button")).to_have_text(["Resume", "New match"])
    await button(zoe, "New match").click()
    await button(zoe, "Cancel").click()
    assert car.hands[0] == ["R1", "R2"]
    await button(zoe, "New match").click()
    await button(zoe, "Start a new match").click()
    await expect(hand(zoe).nth(6)).to_be_visible()
    car.lay_out("R1", "Y1 Y2", target=0)
    await expect_hand(zoe, "Red 1")
    await button(zoe, "Red 1").click()
    await expect_text(zoe, "You win the match!")
    await button(zoe, "Rematch").click()
    await expect(hand(zoe).nth(6)).to_be_visible()
    await from_menu(zoe, "End match")
    await button(zoe, "End it for everyone").click()
    await expect(button(zoe, "Start")).to_be_visible()


async def test_the_invitation_scans_as_the_join_address(car, zoe):
    await button(zoe, "Invite").click()
    picture = await zoe.get_by_role("img", name="QR code").screenshot()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    assert code.text.lower() == car.url.lower()


async def test_reactions_and_avatars_reach_the_table(car, zoe):
    await button(zoe, "React").click()
    await button(zoe, "Well played!").click()
    await eventually(lambda: car.room_link.look()["events"][-1].get("reaction") == "clap")
    await from_menu(zoe, "Name and animal")
    await zoe.get_by_role("radio", name="Octopus").click()
    await eventually(lambda: room(car)["players"][0]["avatar"] == 11)


async def test_a_failing_disk_gets_a_warning(car, zoe, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("parkplay_host.storage.store.Store.write", full)
    await button(zoe, "Add bot: Easy").click()
    await expect_text(zoe, "The car can’t save just now")
    await expect(button(zoe, "Start")).to_be_enabled()
