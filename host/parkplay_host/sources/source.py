"""What every source of the parked signal can be asked, and the simplest one: a simulation."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, Literal

from ..gate.policy import Finding
from ..gate.verdict import LockKind, Verdict

SignalKind = Literal["sim", "can", "log"]

DRAIN_STEP = 0.0002  # seconds for which `drain` leaves the interpreter to the source's own thread


class Source(ABC):
    kind: ClassVar[SignalKind]  # its name in views
    simulated: ClassVar[bool]  # it doesn't come from the car that people are in, so screens must label it
    can_shift: ClassVar[bool] = False  # the head unit's keys move its lever, and nothing else does
    needs_switching_off = False  # it opens only after it has seen the car being switched off

    def __init__(self) -> None:
        self.opened = threading.Event()  # the first attempt to open is over, whether or not it worked
        self.on_change: Callable[[], None] = lambda: None  # a hint to ask again; called on any thread
        self._hinted: tuple[LockKind | None, bool] = ("starting", False)

    @abstractmethod
    def verdict(self) -> Verdict:
        """Worked out anew on each call. Safe on any thread."""

    def drain(self) -> None:
        """Waits until all that has already arrived from the car has been judged, or the gate has locked.

        After a stall, a frame that says Drive may still lie unread when a later move comes up. A source
        that hangs locks the gate, which ends the wait.
        """
        is_behind = self._backlog()
        while is_behind() and self.verdict().parked:
            time.sleep(DRAIN_STEP)

    def start(self) -> None:
        self.opened.set()

    def stop(self) -> None:  # noqa: B027 (a source without a thread has nothing to stop)
        pass

    def shift(self, parked: bool) -> None:  # noqa: B027 (no key may move a real car's lever)
        """Does nothing unless `can_shift`."""

    def notice_person(self) -> None:  # noqa: B027 (a source that only listens never rests)
        """Someone has touched the screen, pressed a key or used a phone. Safe on any thread."""

    def findings(self) -> dict[str, Finding | None]:
        """What each of its signals last said, or None for one that hasn't been heard."""
        return {}

    def advice(self) -> str | None:
        """What the owner should check, if the source knows why it hears too little."""
        return None

    def fast_forward(self) -> Iterator[tuple[float, Verdict]] | None:
        """Instead of `start`: run to the end at once, and give the verdict at each time when it may change.

        Times are seconds from the beginning. None if the source can only be followed as it happens.
        """
        return None

    def hint_if_changed(self) -> None:
        """Calls `on_change` if the kind of lock is another than at the last hint."""
        verdict = self.verdict()
        if (state := (verdict.lock, verdict.car_off)) != self._hinted:
            self._hinted = state
            self.on_change()

    def _backlog(self) -> Callable[[], bool]:
        """A function that says whether any of what has arrived by now is still unread."""
        return lambda: False


class Simulation(Source):
    """A pretend gear lever, which only the head unit's own keys can shift."""

    kind = "sim"
    simulated = True
    can_shift = True

    def __init__(self, parked: bool) -> None:
        super().__init__()
        self._parked = parked
        self._drives = 0

    def verdict(self) -> Verdict:
        if self._parked:
            return Verdict(None, "simulated: in Park", since=self._drives)
        return Verdict("gear", "simulated: the gear is Drive, not Park")

    def shift(self, parked: bool) -> None:
        self._parked = parked
        self._drives += not parked
        self.on_change()
