"""Keeping what a pretend car sends and what the gate says, to be traced once the timing no longer matters."""

import threading
from collections.abc import Sequence

from ..common.clock import now
from ..gate.verdict import Verdict
from ..sources.can.frame import CanFrame
from ..sources.can.signals import CanSignal
from ..sources.source import Source
from .trace import Trace

LEAD_IN = 0.5  # seconds before a scenario's first step


class Observer:
    def __init__(self, signals: Sequence[CanSignal], source: Source) -> None:
        self._signals, self._source = signals, source
        self._frames: list[tuple[float, CanFrame]] = []
        self._verdicts: list[tuple[float, Verdict]] = []
        self._in_order = threading.Lock()

    def note_frames(self, at: float, frames: Sequence[CanFrame]) -> None:
        """On the car's thread."""
        self._frames += [(at, frame) for frame in frames]

    def look(self) -> None:
        """Call it often, on any thread. A timeout comes with no hint."""
        with self._in_order:
            verdict = self._source.verdict()
            if not self._verdicts or self._verdicts[-1][1].lock != verdict.lock:
                self._verdicts.append((now(), verdict))

    def follow_hints(self) -> None:
        """Once the head unit has started. A change is then noted before anything acts on its hint."""
        wake = self._source.on_change

        def look_first() -> None:
            self.look()
            wake()

        self._source.on_change = look_first

    def opened_at(self, since: float) -> float | None:
        self.look()
        return next((at for at, verdict in self._verdicts if at >= since and verdict.parked), None)

    def trace(self, zero: float) -> Trace:
        """From a little before that moment until now, in seconds from it. Older frames are forgotten."""
        self.look()
        start, end = max(zero - LEAD_IN, self._verdicts[0][0]), now()
        frames = self._frames.copy()
        del self._frames[: sum(at < end - 2 * LEAD_IN for at, _ in frames)]
        first = [(start, verdict) for at, verdict in self._verdicts if at <= start][-1]
        verdicts = [
            first,
            *(each for each in self._verdicts if each[0] > start),
            (end, self._verdicts[-1][1]),
        ]
        trace = Trace(self._signals, start - zero)
        events: list[tuple[float, CanFrame | Verdict]] = [*frames, *verdicts]
        for at, event in sorted(events, key=lambda each: each[0]):
            if isinstance(event, Verdict):
                trace.note(at - zero, event)
            elif start - LEAD_IN <= at <= end:  # so that each signal has a value from the start
                trace.hear(event._replace(at=at - zero))
        return trace
