"""CAN frames and recordings for tests, made without the product's own encoder."""

import os
import re
import shutil
from pathlib import Path

import pytest

from parkplay_host.cli.gate_watch import follow
from parkplay_host.sources.opening import open_source
from parkplay_host.sources.profiles.profile import built_in_vehicles

# hyundai-ev, as candump writes frames
PARK, DRIVE, STILL, ROLLING = "372#0000000000000000", "372#0000050000000000", "386#00C0", "386#4001"
UNCOUNTED = str(Path(__file__).with_name("uncounted.toml"))


def real_data():
    """The folder with other people's recordings and DBC files. Skips the test without it."""
    if not os.environ.get("PARKPLAY_CAN_DATA"):
        pytest.skip("PARKPLAY_CAN_DATA is not set")
    return Path(os.environ["PARKPLAY_CAN_DATA"])


def pack(*signals, length=8):
    """Frame data in hex, from pairs like ("13:6B", 32): DBC numbering, L for Intel and B for Motorola."""
    data = bytearray(length)
    for place, raw in signals:
        bit, size = map(int, place[:-1].split(":"))
        for step in range(size):
            data[bit // 8] |= (raw >> (step if place[-1] == "L" else size - 1 - step) & 1) << bit % 8
            bit += 1 if place[-1] == "L" else -1 if bit % 8 else 15
    return data.hex().upper()


def timed(*spells, period=0.05):
    """(time, frame) pairs, from spells like (2.0, PARK, STILL): how long, and which frames repeat."""
    start = 0.0
    for seconds, *frames in spells:
        for step in range(round(seconds / period)):
            yield from ((round(start + step * period, 6), frame) for frame in frames)
        start += seconds


def candump(*spells, **options):
    """A frame may begin with its bus: "can1 372#00"."""
    return "".join(
        f"({1700000000 + at:.6f}) {frame if ' ' in frame else 'can0 ' + frame}\n"
        for at, frame in timed(*spells, **options)
    )


def changes(path, vehicle=UNCOUNTED):
    """What `gate watch` reports for a recording: (time, kind of lock) pairs."""
    return [
        (round(moment.t, 3), moment.verdict.lock)
        for moment in follow(open_source(f"log:{path}", str(vehicle)))
    ]


def open_spells(changes):
    """(from, to) pairs; `to` is None at the recording's end."""
    ends = [at for at, _ in changes[1:]] + [None]
    return [(at, end) for (at, lock), end in zip(changes, ends, strict=True) if lock is None]


def without_counters(vehicle, folder):
    """A copy of a built-in profile, for tests that repeat one frame."""
    built_in, copy = built_in_vehicles()[vehicle], folder / f"{vehicle}.toml"
    copy.write_text(re.sub(r"(?m)^counter = .*\n", "", built_in.read_text()))
    shutil.copy(built_in.with_suffix(".dbc"), folder)
    return str(copy)


def patient_profile(folder):
    """hyundai-ev with no counter, and timeouts that a busy machine can't trip, for the real clock."""
    text = Path(without_counters("hyundai-ev", folder)).read_text()
    (folder / "patient.toml").write_text(text.replace("timeout_ms = 200", "timeout_ms = 5000"))
    return str(folder / "patient.toml")
