"""A parked car on a bus of 4,000 frames a second: what listening costs, and whether the gate stays open."""

import asyncio
import sys
import time
from contextlib import ExitStack

import aiohttp
import psutil

from .figure import Figure
from .load import BUSY_PROCESSES, busy_bus, busy_processes, parkplay_on
from .tables import PEERS, Parkplay, peer

# Seconds
SETTLE, IDLE = 4, 20
PLAY, BETWEEN_MOVES = 120, 0.4  # so the table never stops animating
BURST = 0.1


def idle_lobby():
    """Side by side, so that both meet the same machine."""
    with ExitStack() as stack:
        ours, theirs = stack.enter_context(busy_bus()), stack.enter_context(busy_bus())
        unit = stack.enter_context(parkplay_on(ours))
        assert unit.url
        reader = stack.enter_context(peer(sys.executable, PEERS / "bare_reader.py", theirs.device))
        time.sleep(SETTLE)
        processes = [psutil.Process(unit.process.pid), psutil.Process(reader.pid)]
        for process in processes:
            process.cpu_percent()
        time.sleep(IDLE)
        share, reference = (process.cpu_percent() for process in processes)
        assert not locks_of(unit), "a locked head unit is not an idle lobby"
    detail = f"python-can only receiving them takes {reference:.1f}%"
    return Figure("Idle lobby on 4,000 frames a second over slcan", share, "% of a core", 6, detail=detail)


def locks_of(unit):
    """From the head unit's own log, which has every lock, however brief."""
    return (unit.state_dir / "gate.log").read_text().count(" parked: ") - 1


async def play(unit):
    """The number of moves."""
    async with aiohttp.ClientSession() as http:
        table = await Parkplay().open(http, unit.url, 10)
        before = table.moves
        with busy_processes():
            end = time.monotonic() + PLAY
            while time.monotonic() < end:
                await asyncio.sleep(BETWEEN_MOVES)
                await table.move()
        await asyncio.sleep(SETTLE)  # so that the last lock has ended, and is counted
        return table.moves - before


def false_locks(how, **bus_options):
    with busy_bus(**bus_options) as bus, parkplay_on(bus) as unit:
        moves = asyncio.run(play(unit))
        locks = locks_of(unit)
    what = f"False locks in {PLAY} s of play beside {BUSY_PROCESSES} busy processes, {how}"
    detail = f"{moves} moves; the longest gap on the bus itself was {1000 * bus.longest_gap:.0f} ms"
    return Figure(what, locks, "locks", 0, detail=detail)


def measure():
    return [idle_lobby(), false_locks("steady frames"), false_locks("100 ms bursts", every=BURST)]
