"""A MINI behind a dongle that takes 50 ms over every reply, those to its own settings included, and behind an
ordinary Bluetooth one: 90 ms, and a wait for more frames unless it is told their count.

Its gear and speed come from two units. The car gives the answer that was true when the request arrived, and
leaves Park at every point of a round.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import psutil

from tests.support.obd import LINGERING, Clone

from .bench_lock import delays, locking, spread
from .figure import Figure, percentile
from .tables import parkplay_at_1080p

VEHICLE = "bmw-mini-obd"
ANSWER_SECONDS = 0.05
COMMANDS_IN_A_ROUND = 4
SETTLE, WATCH, TURNS = 4, 10, 3  # seconds, seconds, and how often


def lock_delay(dongle, name, seconds, at_most):
    random = Random(1)

    async def leave_park():
        await asyncio.sleep(0.04 + random.random() * COMMANDS_IN_A_ROUND * seconds)
        return dongle.shift("D")

    with locking(dongle.signal, VEHICLE) as run:
        panel, sound, phones, shifts = run(leave_park, lambda: dongle.shift("P"))
    both = delays(shifts, panel, sound, *phones)
    return Figure(
        f"{name}: leaving Park to hidden table and ten covered phones, p99",
        percentile(both, 0.99),
        "ms",
        at_most=at_most,
        detail=f"{len(shifts)} locks; {spread(both)}, worst {max(both):.1f} ms",
    )


def polling_cost(dongle):
    """Two idle head units side by side, so that both meet the same machine."""
    with (
        parkplay_at_1080p("--vehicle", VEHICLE, signal=dongle.signal) as asking,
        parkplay_at_1080p() as simulated,
    ):
        assert asking.url and simulated.url
        time.sleep(SETTLE)
        processes = [psutil.Process(unit.process.pid) for unit in (asking, simulated)]
        shares, asked = [], len(dongle.requests)
        for _ in range(TURNS):
            for process in processes:
                process.cpu_percent()
            time.sleep(WATCH)
            shares.append([process.cpu_percent() for process in processes])
        rate = (len(dongle.requests) - asked) / (TURNS * WATCH)
    ours, reference = (median(column) for column in zip(*shares, strict=True))
    detail = f"{ours:.1f}% against {reference:.1f}%; {rate:.1f} requests a second"
    return Figure(
        "Dongle: polling, over an idle simulated signal", ours - reference, "% of a core", 2, None, detail
    )


def measure():
    with tempfile.TemporaryDirectory() as folder:
        with Clone(Path(folder), VEHICLE, ANSWER_SECONDS) as dongle:
            figures = [lock_delay(dongle, "Dongle", ANSWER_SECONDS, 300), polling_cost(dongle)]
        with Clone(Path(folder), VEHICLE, **LINGERING) as dongle:
            return [*figures, lock_delay(dongle, "Lingering dongle", dongle.command_seconds, 700)]
