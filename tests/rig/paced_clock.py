"""A clock for `gate test` that waits for a busy machine.

On the real clock, a thread that is kept waiting for a signal's timeout makes the gate lock, and rightly so.
A test that breaks the gate in one way would then see it fail in another.
"""

import threading
import time

from parkplay_host.display.room_link import RoomLink
from parkplay_host.rig import car, run, stage, trial, viewers
from parkplay_host.rig.car import PretendCar
from parkplay_host.room.room import Room
from parkplay_host.sources.can.adapter import Adapter


class PacedClock:
    """Runs like the real one, but never far ahead of any thread that has work to do."""

    def __init__(self):
        self._now, self._real = 1000.0, time.monotonic()
        self._limits = {}
        self._mutex = threading.RLock()

    def __call__(self):
        with self._mutex:
            before, self._real = self._real, time.monotonic()
            self._now = max(self._now, min([self._now + self._real - before, *self._limits.values()]))
            return self._now

    def allow(self, who, seconds):
        """The clock may run this much longer before it must hear from `who` again."""
        with self._mutex:
            self._limits[who] = self() + seconds
            return self._now


def pace_the_rig(patch):
    """Puts the pretend car, the adapter's gate and the scenarios on a PacedClock."""
    clock = PacedClock()

    def wait_for(owner, name, seconds, is_done=lambda result: True):
        method = getattr(owner, name)

        def reporting(*arguments):
            result = method(*arguments)
            if is_done(result):
                clock.allow(owner, seconds)
            return result

        patch(owner, name, reporting)
        clock.allow(owner, seconds)

    # Each is a little longer than that thread's usual rest.
    wait_for(PretendCar, "write", 0.03)
    wait_for(Adapter, "waiting", 0.03, is_done=lambda message: message is None)
    wait_for(RoomLink, "shown", 0.1)
    wait_for(Room, "tick", 0.1)
    for module in (stage, trial):
        patch(module, "now", lambda: clock.allow("the scenario", 0.03))
    for module in (car, run, viewers):
        patch(module, "now", clock)
