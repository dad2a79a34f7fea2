"""The real commands, on the real clock, with a dongle on a pseudo-terminal."""

import asyncio
import json
import os
import re

import pytest

from parkplay_host.rig.phone import ScriptedPhone
from tests.support.command import Running, head_unit, run
from tests.support.obd import ANY_CAR, Clone, over_wifi, patient_profile, standard_answers
from tests.support.phones import accepted, joined, play_one
from tests.support.waiting import eventually, wait_for


@pytest.fixture
def dongle(tmp_path):
    with Clone(tmp_path, delay=0.005) as dongle:
        yield dongle


@pytest.fixture
def start(tmp_path, dongle):
    def start(*flags, settings="", **options):
        (tmp_path / "settings.toml").write_text(settings)
        flags += ("--config", tmp_path / "settings.toml", "--vehicle", patient_profile(tmp_path))
        return head_unit(tmp_path / "state", *flags, "--seed", 1, signal=dongle.signal, **options)

    return start


async def test_a_family_plays_on_with_the_car_off_until_it_is_driven(dongle, start, tmp_path):
    with start("--stay-parked", 30) as command:
        async with joined(await asyncio.to_thread(lambda: command.url), 2) as phones:
            await accepted(phones[0], "start")
            await play_one(phones)
            assert [phones[0].view[key] for key in ("signal", "simulated", "car_off")] == [
                "can",
                False,
                False,
            ]

            dongle.shift(0xFF)
            for phone in phones:
                await phone.until(lambda view: view["car_off"])
            await play_one(phones)
            await eventually(lambda: "Parked. The car is off." in command.stderr)

            dongle.shift("R")
            for phone in phones:
                await phone.until(lambda view: view["lock"] == "gear" and not view["car_off"])
                assert phone.view["table"] is None and "hand" not in phone.view["me"]
            assert (await phones[0].send("resume"))["reason"] == "locked"
        assert await asyncio.to_thread(command.stop) == 0
    assert "parked: switched off in Park" in (tmp_path / "state" / "gate.log").read_text()


def test_out_of_park_it_refuses_to_start(dongle, start):
    dongle.shift(0x0001)  # an older BMW
    with start() as command:
        assert command.wait() == 3
    assert "not parked: the gear reads 1" in command.stderr and command.out == []


@pytest.mark.parametrize("name", ["play", "demo"])
async def test_a_headless_unit_rests_and_a_key_a_phone_or_the_car_wakes_it(dongle, start, name):
    async def rests_then_wakes(wake):
        told = command.stderr.count("Parkplay is resting")
        await eventually(lambda: command.stderr.count("Parkplay is resting") > told)
        asked, measured = len(dongle.requests), dongle.sent.count("ATRV")
        await eventually(lambda: dongle.sent.count("ATRV") > measured + 1)
        assert len(dongle.requests) == asked
        await wake()
        await eventually(lambda: len(dongle.requests) > asked)

    async def press_enter():
        os.write(keyboard, b"\n")

    async def connect():
        await (phone := ScriptedPhone(command.url)).connect()
        await phone.close()

    async def start_the_car():
        dongle.volts = 14.2

    keyboard, terminal = os.openpty()
    with start(settings="obd_idle_minutes = 0.07", command=name, stdin=terminal) as command:
        for wake in (press_enter, connect, start_the_car) if name == "play" else (connect,):
            await rests_then_wakes(wake)
    os.close(keyboard)
    os.close(terminal)


def test_gate_watch_follows_a_wifi_dongle(dongle, tmp_path):
    with over_wifi(dongle) as (signal, _):
        flags = ["--signal", signal, "--vehicle", patient_profile(tmp_path), "--json"]
        with Running("gate", "watch", *flags) as watching:
            wait_for(lambda: any(json.loads(line)["parked"] for line in watching.out))
            assert next(line["t"] for line in map(json.loads, watching.out) if line["parked"]) > 0.8
            dongle.shift("P", 123)
            wait_for(lambda: json.loads(watching.out[-1])["reason"] == "moving at a speed of 12.3 km/h")
            assert watching.stop() == 0


@pytest.mark.parametrize(
    ("lacks", "line"),
    [
        ((), "ok   signal   parked and standing still"),
        (("ATCRA",), "lacks the command ATCRA, which this car"),
    ],
)
def test_doctor_checks_the_dongle(dongle, tmp_path, lacks, line):
    dongle.lacks = lacks
    flags = ["--headless", "--bind", "127.0.0.1", "--port", 0, "--state-dir", tmp_path / "state"]
    result = run("doctor", *flags, "--signal", dongle.signal, "--vehicle", patient_profile(tmp_path))
    assert line in result.stdout and result.returncode == bool(lacks)


@pytest.mark.parametrize(("vehicle", "hint"), [(ANY_CAR, False), ("stellantis-obd", True)])
def test_detect_gives_any_car_only_if_no_other_fits(tmp_path, vehicle, hint):
    with Clone(tmp_path, vehicle) as dongle:
        dongle.answer(standard_answers() | (dongle.car.answers() if dongle.car else {}))
        found, said = (run("gate", "detect", "--signal", dongle.signal, *flag) for flag in (["--json"], []))
    assert (found.returncode, json.loads(found.stdout)) == (0, {"vehicles": [vehicle]})
    assert ("If the lock doesn't follow" in said.stdout) == hint


def test_a_dongle_that_is_too_slow_is_refused_with_its_time(tmp_path):
    with Clone(tmp_path, "ford-obd", answer_seconds=0.5) as dongle:
        flags = ["--signal", dongle.signal, "--vehicle", "ford-obd", "--state-dir", tmp_path / "state"]
        result = run("play", "--headless", "--bind", "127.0.0.1", "--port", 0, *flags)
    assert result.returncode == 3 and re.search(r"too slow .* takes 5\d\d ms over an answer", result.stderr)


def test_doctor_is_content_with_any_car_that_stands_switched_on(tmp_path):
    with Clone(tmp_path, ANY_CAR) as dongle:
        flags = ["--signal", dongle.signal, "--vehicle", ANY_CAR, "--state-dir", tmp_path / "state"]
        result = run("doctor", "--headless", "--bind", "127.0.0.1", "--port", 0, *flags)
    assert result.returncode == 0 and "switch it off to play" in result.stdout, result.stdout
