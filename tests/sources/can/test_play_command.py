"""The real `parkplay play`, gated by slcan on a pseudo-terminal."""

import asyncio
import re

import psutil
import pytest

from parkplay_host.rig.encoding import encode
from parkplay_host.rig.phone import ScriptedPhone
from parkplay_host.sources.profiles.profile import load_profile
from parkplay_host.storage.gate_log import MAX_BYTES
from tests.support.can_logs import PARK, STILL, candump, patient_profile
from tests.support.command import head_unit
from tests.support.phones import accepted, in_step, joined, play_one
from tests.support.waiting import eventually, wait_for

pytestmark = pytest.mark.slow

IN_PARK, IN_DRIVE = (encode(load_profile("hyundai-ev"), {"gear": raw}) for raw in (0, 5))


@pytest.fixture
def play(tmp_path, car):
    flags = ["--vehicle", patient_profile(tmp_path), "--adapter", "sleep_after_open=0", "--seed", 1]
    return lambda *more: head_unit(tmp_path / "state", *flags, *more, signal=car.signal)


def ports(command):
    try:
        return psutil.Process(command.process.pid).net_connections("inet")
    except psutil.Error:  # it has just ended
        return []


def test_in_drive_it_refuses_to_start_and_opens_no_port(car, play):
    car.send(IN_DRIVE)
    with play() as command:
        wait_for(lambda: ports(command) or command.process.poll() is not None)
        assert not ports(command)
        assert command.wait() == 3
    assert "not parked: the gear is D, not Park" in command.stderr
    assert command.out == []
    assert set(car.commands.split()) <= {b"L", b"C"} and b"L" in car.commands


async def test_it_starts_in_park_locks_in_mid_game_and_resumes(car, play, tmp_path):
    (log := tmp_path / "state" / "gate.log").parent.mkdir()
    log.write_text("an earlier drive\n" * (MAX_BYTES // 17))
    car.send(IN_PARK)
    with play() as command:
        async with joined(await asyncio.to_thread(lambda: command.url), 2) as phones:
            await accepted(phones[0], "start")
            await play_one(phones)
            await in_step(phones)
            before = [(phone.view["table"], phone.view["me"]["hand"]) for phone in phones]
            mover = next(phone for phone in phones if phone.next_move())
            move = mover.next_move()

            car.send(IN_DRIVE)
            for phone in phones:
                await phone.until(lambda view: view["lock"] == "gear")
                assert phone.view["table"] is None and "hand" not in phone.view["me"]
            assert (await mover.send("move", move=move))["reason"] == "locked"
            assert (await mover.send("resume"))["reason"] == "locked"

            car.send(IN_PARK)
            for phone in phones:
                await phone.until(lambda view: view["lock"] is None)
            assert (await mover.send("move", move=move))["reason"] == "paused"
            await accepted(phones[1], "resume")
            assert [(phone.view["table"], phone.view["me"]["hand"]) for phone in phones] == before
            await accepted(mover, "move", move=move)
        assert await asyncio.to_thread(command.stop) == 0
    assert re.search(
        r"(?s):\d\d,\d+ parked: .* locked: the gear is D, not Park\n.* parked: ", log.read_text()
    )
    assert (
        "an earlier drive" not in log.read_text() and log.with_name("gate.log.1").stat().st_size <= MAX_BYTES
    )


def test_with_wait_it_shows_the_lock_and_opens_the_port_once_parked(car, play):
    car.send(IN_DRIVE)
    with play("--wait") as command:
        wait_for(lambda: "The gear is not in Park" in command.stderr)
        assert not ports(command) and not command.out
        car.send(IN_PARK)
        assert command.url and ports(command)


async def test_a_recording_is_labeled_and_locks_at_its_end(tmp_path):
    (tmp_path / "short.log").write_text(candump((3, PARK, STILL)))
    flags = ["--vehicle", patient_profile(tmp_path)]
    with head_unit(tmp_path / "state", *flags, signal=f"log:{tmp_path}/short.log") as command:
        await eventually(lambda: "The recording has ended" in command.stderr)
        phone = ScriptedPhone(command.url)
        await phone.connect()
        await phone.close()
    assert (phone.view["signal"], phone.view["lock"]) == ("log", "ended")
