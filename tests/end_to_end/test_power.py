"""Kills, stops, and disks that fail, against the real command."""

import asyncio
import os
import resource
import signal
import time
from contextlib import suppress
from random import Random
from urllib.parse import urlsplit

import pytest

from parkplay_engine import read_record
from parkplay_host.rig.phone import ScriptedPhone
from parkplay_host.storage.store import Store
from tests.storage.stores import LOG, flip, on_disk
from tests.support.command import head_unit
from tests.support.phones import accepted, in_step, joined, play_one, play_until
from tests.support.raw_phone import raw_phone

KILLS = int(os.environ.get("PARKPLAY_KILLS", "4"))


@pytest.mark.timeout(60 + 10 * KILLS)
async def test_no_accepted_move_is_lost_to_a_kill(tmp_path):
    random = Random(100)
    with head_unit(tmp_path) as unit:
        async with joined(unit.url, 3) as phones:
            await accepted(phones[0], "set_rules", preset="official", options={"target": 100_000})
            await accepted(phones[0], "start")
            await in_step(phones)
            code, confirmed = unit.url[-5:], phones[0].view["turn"]
            seen = [{confirmed: phone.view["me"]["hand"]} for phone in phones]
            unit.stop(signal.SIGKILL)

    async def play():
        nonlocal confirmed
        while True:
            await in_step(phones)
            assert (await play_one(phones))["saved"]
            confirmed = max(phone.view["turn"] for phone in phones)

    for _ in range(KILLS + 1):
        with head_unit(tmp_path) as unit:
            assert unit.url.endswith(code)
            phones = [ScriptedPhone(unit.url, phone.token) for phone in phones]
            for seat, (phone, hands) in enumerate(zip(phones, seen, strict=True)):
                await phone.connect()
                turn, me = phone.view["turn"], phone.view["me"]
                assert (phone.view["paused"], me["seat"]) == ("restarted", seat)
                assert turn in (
                    confirmed,
                    confirmed + 1,
                )  # the last move may be on disk, its reply not yet out
                assert hands.get(turn, me["hand"]) == me["hand"]
                hands.clear()
                phone.on_view = lambda news, hands=hands: hands.update({news["turn"]: news["me"]["hand"]})
            confirmed = turn
            await accepted(phones[2], "resume")
            for phone in phones:
                await phone.until(lambda view: not view["paused"])
            playing = asyncio.create_task(play())
            await asyncio.wait([playing], timeout=random.uniform(0, 0.4))  # the random moment
            assert not playing.done(), playing.exception()
            unit.stop(signal.SIGKILL)
            playing.cancel()
            await asyncio.gather(playing, *(phone.close() for phone in phones), return_exceptions=True)
            assert "damaged" not in unit.stderr
    assert confirmed > KILLS


async def test_a_log_damaged_after_a_kill_loses_no_move_and_the_next_is_saved(tmp_path):
    with head_unit(tmp_path) as unit:
        async with joined(unit.url, 2) as phones:
            await accepted(phones[0], "start")
            assert [(await play_one(phones))["saved"] for _ in range(5)] == [True] * 5
            await in_step(phones)
            unit.stop(signal.SIGKILL)
    confirmed = phones[0].view["turn"]
    flip(tmp_path / LOG, 100, bit=0)
    with head_unit(tmp_path) as unit:
        phones = [ScriptedPhone(unit.url, phone.token) for phone in phones]
        for phone in phones:
            await phone.connect()
        assert phones[0].view["turn"] == confirmed
        await accepted(phones[0], "resume")
        await phones[1].until(lambda view: not view["paused"])
        assert (await play_one(phones))["saved"]
        unit.stop(signal.SIGKILL)
        await asyncio.gather(*(phone.close() for phone in phones), return_exceptions=True)
    assert "damaged; no move was lost" in unit.stderr
    assert [state["turn"] for state in on_disk(tmp_path)] == [confirmed + 1] * 2


async def test_each_finished_round_leaves_a_record_that_replays_to_the_same_result(tmp_path):
    with head_unit(tmp_path, "--rules", "party", "--seed", 5) as unit:
        async with joined(unit.url, 4) as phones:
            await accepted(phones[0], "start")
            await play_until(phones, "round_over")
            round = read_record((tmp_path / "records" / "round-000001.json").read_bytes()).replay()
            assert list(round.scores) == phones[0].view["table"]["scores"]
            assert [sorted(hand) for hand in round.hands] == [sorted(p.view["me"]["hand"]) for p in phones]


async def test_a_saved_match_waits_for_park_and_outlives_a_demo(tmp_path):
    with head_unit(tmp_path) as unit:
        async with joined(unit.url, 2) as phones:
            await accepted(phones[0], "start")
        unit.stop()
    saved = (tmp_path / "game.sqlite").read_bytes()
    with head_unit(tmp_path, signal="sim:driving") as unit:
        assert (unit.wait(), unit.urls) == (3, [])
    with head_unit(tmp_path, command="demo") as unit:
        async with joined(unit.url, 1) as (visitor,):
            await visitor.until(lambda view: view["me"].get("hand"), patience=10)
        assert unit.stop() == 0
    assert (tmp_path / "game.sqlite").read_bytes() == saved
    assert Store(tmp_path).read().table.phase == "playing"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("headless", [True, False])
async def test_it_stops_cleanly_within_two_seconds_with_a_stalled_phone(tmp_path, how, headless):
    with head_unit(tmp_path, headless=headless) as unit, suppress(ConnectionError):
        async with raw_phone(unit.url) as phone:
            await phone.ask("command", {"type": "join", "id": "1", "name": "Ana"})
            link = phone.socket._response.connection.transport
            link.pause_reading()
            began = time.monotonic()
            status, took = unit.stop(how), time.monotonic() - began
            link.resume_reading()
    assert (status, "Traceback" in unit.stderr) == (0, False), unit.stderr
    assert took < 2


async def test_a_full_disk_warns_once_and_saving_resumes_when_there_is_room(tmp_path):
    with head_unit(tmp_path) as unit:
        async with joined(unit.url, 2) as phones:
            assert (await accepted(phones[0], "start"))["saved"]
            roomy = resource.prlimit(unit.process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(unit.process.pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
            assert [(await play_one(phones))["saved"] for _ in range(5)] == [False] * 5
            resource.prlimit(unit.process.pid, resource.RLIMIT_FSIZE, roomy)
            assert (await play_one(phones))["saved"]
            await in_step(phones)
            unit.stop(signal.SIGKILL)
    assert unit.stderr.count("can't be saved") == 1 and "Traceback" not in unit.stderr
    assert Store(tmp_path).read().table.step == phones[0].view["turn"]


async def test_a_folder_that_cannot_be_written_warns_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()  # nobody can make a folder in a file, not even root
    with head_unit(tmp_path / "file" / "state") as unit:
        async with joined(unit.url, 2) as phones:
            await accepted(phones[0], "start")
            await play_until(phones, "round_over")
        assert unit.stop() == 0
    assert "can't be saved" in unit.stderr and "Traceback" not in unit.stderr


def test_a_second_copy_on_the_same_folder_or_port_says_so(tmp_path):
    with head_unit(tmp_path / "one") as first:
        port = urlsplit(first.url).port
        with head_unit(tmp_path / "one") as second:
            assert (second.wait(), "another Parkplay is already using" in second.stderr) == (2, True)
        with head_unit(tmp_path / "two", port=port) as second:
            assert (second.wait(), f"port {port} is already in use" in second.stderr) == (2, True)
