"""A pretend car's frames, sent again and again as a real car's are."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from ..sources.can.field import Field
from ..sources.can.frame import CanFrame
from .encoding import counted

COUNTER_STEPS = 4  # counters start again after this many, so that their frames can be made in advance

OnFrames = Callable[[float, Sequence[CanFrame]], None]  # told what a pretend car has sent, and when


class Repeater(ABC):
    """Its methods return the time just before they acted. A subclass calls `repeat` from a thread."""

    def __init__(self, counters: Sequence[Field]) -> None:
        self.on_frames: OnFrames = lambda at, frames: None
        self._counters = counters
        self._rounds: list[list[CanFrame]] = [[]] * COUNTER_STEPS  # the frames for each step of the counters
        self._step, self._frozen = 0, False
        self._sending = threading.RLock()

    def send(self, frames: Sequence[CanFrame]) -> float:
        """What the car says from now on."""
        rounds = self._with_counters(frames)
        with self._sending:
            self._rounds, self._frozen = rounds, False
            return self.repeat()

    def send_once(self, frames: Sequence[CanFrame]) -> float:
        """What the car said before follows at once."""
        rounds = self._with_counters(frames)
        with self._sending:
            return self._tell(rounds[self._next_step()] + self._rounds[self._next_step()])

    def freeze(self) -> float:
        """Until the next `send`, it repeats its last frames as they were, like a frozen gateway."""
        with self._sending:
            self._frozen = True
            return self.repeat()

    def repeat(self) -> float:
        with self._sending:
            return self._tell(self._rounds[self._next_step()])

    @abstractmethod
    def _transmit(self, frames: Sequence[CanFrame]) -> float: ...

    def _tell(self, frames: Sequence[CanFrame]) -> float:
        at = self._transmit(frames)
        self.on_frames(at, frames)
        return at

    def _next_step(self) -> int:
        if not self._frozen:
            self._step = (self._step + 1) % COUNTER_STEPS
        return self._step

    def _with_counters(self, frames: Sequence[CanFrame]) -> list[list[CanFrame]]:
        return [[counted(frame, self._counters, step) for frame in frames] for step in range(COUNTER_STEPS)]
