"""Holding up the head unit's reader while its other threads go on: the worst way for a stall to end."""

import threading

from ..common.clock import Clock
from ..sources.can.reader import Reader


class Stall:
    """Give the source its `clock`. The reader looks at that before each frame, and is held there."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._has_caught_reader = clock, False
        self._over = threading.Event()
        self._over.set()

    @property
    def holds_reader(self) -> bool:
        return self._has_caught_reader and not self._over.is_set()

    def clock(self) -> float:
        if not self._over.is_set() and isinstance(threading.current_thread(), Reader):
            self._has_caught_reader = True
            self._over.wait()
        return self._clock()

    def begin(self) -> None:
        self._has_caught_reader = self.holds_reader
        self._over.clear()

    def end(self) -> None:
        self._over.set()
