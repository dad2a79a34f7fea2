"""What the signals said and what the gate did, in time, with the frames that decided each change."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..gate.verdict import Verdict
from ..sources.can.frame import CanFrame
from ..sources.can.signals import CanSignal

MOST_STRETCHES = 1000  # of one signal. Past this, the short ones are joined
MOST_REASONS = 1000  # changes from one reason for a lock to another. Every opening and closing is kept


class Said(NamedTuple):
    """What one frame said of one signal."""

    frame: CanFrame
    signal: str
    shown: str  # "P", "12.5 km/h"
    fits: bool  # a parked car


class Stretch(NamedTuple):
    """A time in which a signal kept coming, and said the same."""

    start: float
    end: float
    shown: str
    value: float
    fits: bool
    is_valid: bool  # and so neither invalid nor switched off


class GateChange(NamedTuple):
    at: float
    verdict: Verdict
    frames: list[Said]


class Lane:
    """One signal's stretches. Where a long trace joins several, the one least like Park stands for all."""

    def __init__(self, signal: CanSignal) -> None:
        self.signal = signal
        self.stretches: list[Stretch] = []
        self._finest = 0.0  # seconds that may be joined

    def add(self, new: Stretch) -> None:
        last = self.stretches[-1] if self.stretches else None
        unbroken = last and new.start - last.end <= max(self.signal.requirement.timeout, self._finest)
        if last and unbroken and (new.shown == last.shown or new.end - last.start < self._finest):
            worst = max(last, new, key=lambda stretch: (not stretch.fits, abs(stretch.value)))
            self.stretches[-1] = worst._replace(start=last.start, end=max(last.end, new.end))
            return
        self.stretches.append(new)
        if len(self.stretches) > MOST_STRETCHES:
            self._coarsen()

    def _coarsen(self) -> None:
        fine, self.stretches = self.stretches, []
        self._finest = max(2 * self._finest, 4 * (fine[-1].end - fine[0].start) / MOST_STRETCHES, 0.001)
        for stretch in fine:
            self.add(stretch)


class Trace:
    """Give it frames and verdicts in the order in which they came."""

    def __init__(self, signals: Sequence[CanSignal], start: float = 0.0) -> None:
        self.start = self.end = start
        self.lanes = [Lane(signal) for signal in signals]
        self.changes: list[GateChange] = []
        self._by_id: dict[tuple[int, bool], list[Lane]] = {}
        for lane in self.lanes:
            self._by_id.setdefault((lane.signal.field.id, lane.signal.field.extended), []).append(lane)
        self._latest: dict[tuple[str, str], Said] = {}  # by signal and bus
        self._turn: Iterable[Said] = ()  # the frames on both sides of the latest change for or against Park

    def hear(self, frame: CanFrame) -> None:
        for lane in self._by_id.get((frame.id, frame.extended), ()):
            signal = lane.signal
            if not (frame.bus == str(signal.question) if signal.question else signal.listens_on(frame.bus)):
                continue
            if reading := signal.read(frame.data, frame.at):
                finding = signal.requirement.judge(reading)
                fits = finding.objection is None
                is_valid = not (reading.invalid or reading.off)
                lane.add(
                    Stretch(
                        frame.at, frame.at, finding.shown, reading.value if is_valid else 0.0, fits, is_valid
                    )
                )
                self._keep(Said(frame, signal.name, finding.shown, fits))
            elif signal.field.is_cut_off(frame.data):
                self._keep(Said(frame, signal.name, "too short", False))

    def note(self, at: float, verdict: Verdict) -> None:
        self.end = at
        last = self.changes[-1].verdict if self.changes else None
        if last and (last.lock == verdict.lock or self._is_too_many(last, verdict)):
            return
        self.changes.append(GateChange(at, verdict, self.deciding_frames()))

    def deciding_frames(self) -> list[Said]:
        """The latest of each signal, and the two between which a signal last turned for or against Park."""
        return sorted({*self._turn, *self._latest.values()}, key=lambda said: (said.frame.at, said.signal))

    def open_spans(self) -> list[tuple[float, float]]:
        ends = [change.at for change in self.changes[1:]] + [self.end]
        pairs = zip(self.changes, ends, strict=False)
        return [(change.at, end) for change, end in pairs if change.verdict.parked]

    def _is_too_many(self, last: Verdict, verdict: Verdict) -> bool:
        return len(self.changes) >= MOST_REASONS and not (last.parked or verdict.parked)

    def _keep(self, said: Said) -> None:
        before = self._latest.get((said.signal, said.frame.bus))
        if before is None or before.fits != said.fits:
            self._turn = (before, said) if before else (said,)
        self._latest[said.signal, said.frame.bus] = said
