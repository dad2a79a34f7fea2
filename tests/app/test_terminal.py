"""A head unit without a screen, answered at its terminal."""

import os
import threading

import pytest

from parkplay_host.app.terminal import OPEN_DESERTED_AFTER, ClaimQuestion, run_in_terminal
from parkplay_host.rig.phone import ScriptedPhone
from tests.support.command import head_unit
from tests.support.phones import accepted, joined
from tests.support.waiting import FakeClock, eventually

QUESTION = "A phone asks for Ana’s seat and cards. Type Y to approve or N to deny"


@pytest.mark.slow
async def test_the_only_player_gets_their_seat_back_when_the_terminal_approves(tmp_path):
    keyboard, terminal = os.openpty()
    with head_unit(tmp_path, "--bots", 1, "--seed", 1, stdin=terminal) as unit:
        async with joined(unit.url, 1) as [ana]:
            seat = ana.view["me"]["id"]
        phone = ScriptedPhone(unit.url)
        await phone.connect()
        await phone.until(lambda view: any(player["away"] for player in view["room"]["players"]))
        for asked, (key, id) in enumerate([(b"n\n", None), (b"Y\n", seat)], 1):
            await accepted(phone, "claim", player=seat)
            await eventually(lambda asked=asked: unit.stderr.count(QUESTION) == asked)
            assert "id" not in phone.view["me"] and phone.view["room"]["controls"] == "terminal"
            os.write(keyboard, key)
            await phone.until(lambda view: "claim" not in view["me"])
            assert phone.view["me"].get("id") == id
        await eventually(lambda: "Ana’s seat went to another phone." in unit.stderr)
        await accepted(phone, "close_room")
        await eventually(lambda: "Type O, then Enter, to open it." in unit.stderr)
        os.write(keyboard, b"o\n")
        await phone.until(lambda view: not view["room"]["closed"])
        await phone.close()
    os.close(keyboard)
    os.close(terminal)


async def test_a_claim_that_is_made_again_between_two_looks_is_asked_about_again(car, capsys):
    question = ClaimQuestion(car.room_link, "en")
    async with joined(car.url, 1) as [ana]:
        await accepted(ana, "add_bot")
    phone = ScriptedPhone(car.url)
    await phone.connect()
    await phone.until(lambda view: any(player["away"] for player in view["room"]["players"]))
    for _ in range(2):
        await accepted(phone, "claim", player=ana.view["me"]["id"])
        await eventually(lambda: question.ask() or QUESTION in capsys.readouterr().err)
        question.ask()
        assert QUESTION not in capsys.readouterr().err
        question.answer(approve=False)
        await eventually(lambda: not car.room_link.look()["room"]["claims"])
    await phone.close()


async def test_a_unit_with_no_screen_is_not_shut_for_good(car):
    clock, passes = FakeClock(), []
    car.room_link.on_frame = passes.append
    terminal = threading.Thread(target=run_in_terminal, args=(car.room_link, "en", clock))
    terminal.start()

    async def is_closed_after(seconds):
        for step in (0, seconds):
            clock.advance(step)
            passes.clear()
            await eventually(lambda: len(passes) > 2)
        return car.in_room(lambda room: room.state.table.roster.closed)

    async with joined(car.url, 1) as [ana]:
        await accepted(ana, "close_room")
        assert await is_closed_after(2 * OPEN_DESERTED_AFTER)
    await eventually(lambda: car.room_link.look()["room"]["players"][0]["away"])
    assert await is_closed_after(OPEN_DESERTED_AFTER - 1)
    clock.advance(1)
    await eventually(lambda: not car.room_link.look()["room"]["closed"])
    car.room_link.quit()
    terminal.join()
