"""The manual's scripted phone, against the real command."""

import asyncio

import pytest

from parkplay_host.rig.phone import NotAdmitted, ScriptedPhone
from tests.support.command import head_unit
from tests.support.phones import accepted, in_step, play_one, play_until

FIELDS = {
    "view": "phase lock signal paused turn room table events me",
    "room": "code players waiting host claims closed rules preset timer kiosk nicknames",
    "player": "id name avatar bot away covered leaving team",
    "table": "round counts scores top color turn direction draw_pile penalty called exposed time_left "
    "outcome",
    "outcome": "winner gains match_winners",
    "me": "id seat hand moves",
}


@pytest.mark.slow
async def test_the_scripted_phone_plays_a_round_with_the_real_command(tmp_path):
    with head_unit(tmp_path, "--seed", 1) as unit:
        phones = ana, ben, _ = [ScriptedPhone(unit.url) for _ in range(3)]
        for phone, name in zip(phones, ("Ana", "Ben", "Cleo"), strict=True):
            await phone.join(name)
        with pytest.raises(NotAdmitted, match="wrong_code"):
            await ScriptedPhone(unit.url[:-1] + "A").connect()
        assert (await ben.send("start"))["reason"] == "host_only"
        assert await ana.send("start") == {"ok": True, "saved": True}
        await play_one(phones)

        await in_step(phones)
        hand = ben.view["me"]["hand"]
        await ben.close()
        await ben.connect()
        assert ben.view["me"]["hand"] == hand

        await play_until(phones, "round_over")
        view, table = ana.view, ana.view["table"]
        assert (
            table["counts"][table["outcome"]["winner"]] == 0 and table["scores"] == table["outcome"]["gains"]
        )
        parts = view, view["room"], view["room"]["players"][0], table, table["outcome"], view["me"]
        for (name, fields), part in zip(FIELDS.items(), parts, strict=True):
            assert set(fields.split()) <= set(part), name
        await accepted(ben, "next_round")
        await ana.until(lambda view: view["table"]["round"] == 2)
        await asyncio.gather(*(phone.close() for phone in phones))


async def test_a_wait_ends_after_the_patience_that_it_is_given():
    with pytest.raises(TimeoutError):
        await ScriptedPhone("http://127.0.0.1/AAAAA").until(lambda view: False, patience=0)
