"""Programs written against release 1 go on working."""

import asyncio
import inspect

import pytest

import parkplay_engine
from parkplay_host.rig import phone as current_phone
from tests.protocol import release_1_phone
from tests.protocol.release_1_phone import NotAdmitted, ScriptedPhone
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
ENGINE = """
    COLORS DECK BadRecord BadRules Bot Event IllegalMove Move Outcome Record Round Rules View color_of points
    read_record
"""


async def test_its_scripted_phone_plays_a_round_with_the_real_command(tmp_path):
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


def test_todays_scripted_phone_takes_the_same_calls():
    assert current_phone.DEALS == release_1_phone.DEALS
    assert issubclass(current_phone.NotAdmitted, Exception)
    for name, method in inspect.getmembers(ScriptedPhone, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            then = list(inspect.signature(method).parameters)
            now = list(inspect.signature(getattr(current_phone.ScriptedPhone, name)).parameters)
            assert now[: len(then)] == then


def test_the_engine_still_has_its_names():
    assert [name for name in ENGINE.split() if not hasattr(parkplay_engine, name)] == []
