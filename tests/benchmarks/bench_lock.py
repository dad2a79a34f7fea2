"""From a contrary CAN frame to the lock screen's pixels, silence and ten covered phones, at 4,000 a second.

The head unit runs in a process of its own, drawing at 1080p and reading slcan from a pseudo-terminal. The car
and the phones are in this one, and both read the same system clock. Each lock comes just after a move, while
the table animates. The hold before play goes on is shortened to fit in more locks; it has no part in locking.
For a lock in mid-flip, the phones play Day and Night until someone flips.
"""

import asyncio
import math
import multiprocessing
import os
import threading
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from parkplay_host.app.head_unit import HeadUnit
from parkplay_host.gate import gate
from parkplay_host.rig.car import SETTINGS
from parkplay_host.rig.phone import DEALS
from parkplay_host.rig.viewers import Sightings
from parkplay_host.room.timing import Timing
from parkplay_host.settings import Screen, Settings
from parkplay_host.sources.opening import open_source
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import BUSY_PROCESSES, VEHICLE, busy_bus, busy_processes
from tests.support.phones import joined
from tests.support.waiting import TIMEOUT

LOCKS = 120
SHORT_HOLD = 0.08
FLIPS = {f"play {color}F" for color in "RYGB"}
MOST_MOVES = 2000


def run_head_unit(signal, vehicle, folder, pipe):
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    from parkplay_host.rig.viewers import WatchedWindow

    gate.HOLD_SECONDS = SHORT_HOLD
    settings = Settings(bind="127.0.0.1", port=0, state_dir=folder, seed=1, screen=Screen(1920, 1080))
    source = open_source(signal, vehicle, SETTINGS)
    timing = Timing(catch_from=0, catch_until=0)
    with (
        HeadUnit(settings, source, timing=timing, on_url=pipe.send) as unit,
        WatchedWindow(settings) as window,
    ):
        threading.Thread(target=lambda: (pipe.poll(None), unit.room_link.quit()), daemon=True).start()
        source.start()
        unit.start()
        window.run(unit.room_link)
        source.stop()
    pipe.send((window.table, window.sound))


async def lock_again_and_again(url, leave_park, park, seconds_locked, flipping):
    screens, shifts = [Sightings() for _ in range(10)], []

    async def all_see(condition):
        for phone in phones:
            await phone.until(condition)

    async def play(host):
        """Makes one move, and returns it."""
        if deal := DEALS.get(host.view["phase"]):
            await host.send(deal)
        await all_see(lambda view: view["lock"] or (view["phase"] == "playing" and not view["paused"]))
        if mover := next((phone for phone in phones if phone.next_move()), None):
            move = next(filter(FLIPS.__contains__, mover.moves), mover.next_move())
            step = mover.view["turn"]
            if (await mover.send("move", move=move))["ok"] and flipping and move != "uno":
                await all_see(lambda view: view["lock"] or view["turn"] > step)
            return move
        return None

    async with joined(url, len(screens)) as phones:
        if flipping:
            await all_see(lambda view: not view["lock"])
            assert (await phones[0].send("set_rules", preset="day_and_night"))["ok"]
        for phone, screen in zip(phones, screens, strict=True):
            phone.on_view = screen.see
        for _ in range(LOCKS):
            host = phones[len(shifts) % len(phones)]
            await all_see(lambda view: not view["lock"])
            await host.send("resume")
            for _ in range(MOST_MOVES):
                if await play(host) in FLIPS or not flipping or host.view["lock"] or host.view["paused"]:
                    break
            else:
                raise AssertionError("nobody flipped")
            shifts.append(await leave_park())
            await all_see(lambda view: view["lock"] == "gear")
            await asyncio.sleep(seconds_locked)  # a screen that takes longer counts as never covered
            park()
    return screens, shifts


@contextmanager
def locking(signal, vehicle):
    """Starts a head unit. Gives a function that locks it again and again, and returns what was seen when."""

    def run(leave_park, park, seconds_locked=0.04, flipping=False):
        assert ours.poll(TIMEOUT), "the head unit never opened its port"
        phones, shifts = asyncio.run(
            lock_again_and_again(ours.recv(), leave_park, park, seconds_locked, flipping)
        )
        ours.send("stop")
        assert ours.poll(TIMEOUT), "the head unit never stopped"
        return *ours.recv(), phones, shifts

    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with TemporaryDirectory() as folder:
        unit = context.Process(
            target=run_head_unit, args=(signal, vehicle, Path(folder), theirs), daemon=True
        )
        unit.start()
        try:
            yield run
        finally:
            unit.kill()
            unit.join()


def delays(shifts, *screens):
    """A screen that a lock never covered takes for ever, and not just until the next lock."""

    def delay(screen, at, next_at):
        hidden_at = screen.hidden_at(at)
        return math.inf if hidden_at is None or hidden_at >= next_at else 1000 * (hidden_at - at)

    return [max(delay(screen, *lock) for screen in screens) for lock in pairwise([*shifts, math.inf])]


def spread(samples):
    return f"p50 {percentile(samples, 0.5):.1f} ms, p99 {percentile(samples, 0.99):.1f} ms"


def locks_beside(processes, at_most, flipping=False):
    async def leave_park():
        point = next(locks) % 17  # at every point of a frame being drawn, and of a Flip's sweep
        await asyncio.sleep(0.55 + point * 0.051 if flipping else 0.04 + point / 1000)
        return bus.shift(bus.drive)

    locks = count()
    with busy_bus() as bus, locking(bus.signal, VEHICLE) as run, busy_processes(processes):
        panel, sound, phones, shifts = run(
            leave_park, lambda: bus.shift(bus.park), 2 * at_most / 1000, flipping
        )

    both, third = delays(shifts, panel, sound, *phones), LOCKS // 3
    growth = percentile(both[-third:], 0.5) - percentile(both[:third], 0.5)
    behind = sum(
        seen.lock in ("silent", "hung", "garbled") for seen in panel.since(shifts[0]) if seen.at < shifts[-1]
    )
    on_the_bus = f"{bus.sent} frames; the longest gap on the bus itself was {1000 * bus.longest_gap:.0f} ms"
    beside = f", beside {processes} busy processes" if processes else ", in mid-flip" * flipping
    return [
        Figure(
            f"Contrary frame to dark pixels, silence and ten covered phones{beside}: p99",
            percentile(both, 0.99),
            "ms",
            at_most,
            detail=f"{LOCKS} locks, worst {max(both):.1f} ms; table {spread(delays(shifts, panel))}; "
            f"sound {spread(delays(shifts, sound))}; phones {spread(delays(shifts, *phones))}",
        ),
        Figure("  Locks that left the game showing or sounding", both.count(math.inf), "locks", 0),
        Figure("  Growth of the median, first third of the run to last", growth, "ms", at_most / 3),
        Figure("  Locks from late or lost frames", behind, "locks", 0, detail=on_the_bus),
    ]


def measure():
    quiet = locks_beside(0, at_most=30) + locks_beside(0, at_most=30, flipping=True)
    return quiet + locks_beside(BUSY_PROCESSES, at_most=200)
