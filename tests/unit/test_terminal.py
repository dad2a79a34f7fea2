"""A head unit without a screen, answered at its terminal."""

import os

from parkplay_host.rig.phone import ScriptedPhone
from parkplay_host.unit.terminal import _ClaimQuestion
from tests.support.command import head_unit
from tests.support.phones import accepted, joined
from tests.support.waiting import eventually

QUESTION = "A phone asks for Ana’s seat and cards. Type Y to approve or N to deny"


async def test_the_only_player_gets_their_seat_back_when_the_terminal_approves(tmp_path):
    keyboard, terminal = os.openpty()
    with head_unit(tmp_path, "--bots", 1, "--seed", 1, stdin=terminal) as unit:
        async with joined(unit.url, 1) as [ana]:
            await accepted(ana, "start")
            await accepted(ana, "pause")
        phone = ScriptedPhone(unit.url)
        await phone.connect()
        await phone.until(lambda view: any(player["away"] for player in view["room"]["players"]))
        for asked, (key, hand) in enumerate([(b"n\n", None), (b"Y\n", ana.view["me"]["hand"])], 1):
            await accepted(phone, "claim", player=ana.view["me"]["id"])
            await eventually(lambda asked=asked: unit.stderr.count(QUESTION) == asked)
            assert "hand" not in phone.view["me"]
            os.write(keyboard, key)
            await phone.until(lambda view: "claim" not in view["me"])
            assert phone.view["me"].get("hand") == hand
        await phone.close()
    os.close(keyboard)
    os.close(terminal)


async def test_a_claim_that_is_made_again_between_two_looks_is_asked_about_again(car, capsys):
    question = _ClaimQuestion(car.console, "en")
    async with joined(car.url, 1) as [ana]:
        await accepted(ana, "add_bot")
        await accepted(ana, "start")
    phone = ScriptedPhone(car.url)
    await phone.connect()
    await phone.until(lambda view: any(player["away"] for player in view["room"]["players"]))
    for _ in range(2):
        await accepted(phone, "claim", player=ana.view["me"]["id"])
        question.ask()
        question.ask()
        assert capsys.readouterr().err.count(QUESTION) == 1
        question.answer(approve=False)
        await eventually(question._answer.done)
    await phone.close()
