"""What came of a scenario or of a recording, and the limits that it is held to. Times are in seconds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..gate.verdict import Verdict
from ..sources.frames import CanFrame, CanId
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import CanSignal

# The limits. They are not imported from the gate, so that a gate that is made laxer fails.

HOLD = 1.0
LOCK_WITHIN = 0.5  # well over the usual, so that a busy machine doesn't fail a sound gate
DEADLINE = 5.5  # for any lock, whatever the profile's timeouts, unless --deadline gives another
BETWEEN_POLLS = 0.4  # the longest that a dongle may leave a parked car unasked
OPEN_WITHIN = 8.0
WATCH_A_LOCK = 0.15  # how long a lock must be seen to last, unless a step says otherwise


def lock_within(profile: Profile) -> float:
    """The limit for a lock after a value that isn't parked. For a silence, add the signal's timeout."""
    return LOCK_WITHIN + BETWEEN_POLLS * profile.polled


# The trace: what the signals said and the gate did over time, with the frames that decided each change

MOST_STRETCHES = 1000  # of one signal. Past this, the short ones are joined
RECENT = 1.5  # seconds: a little more than the hold, so that an opening shows the frame that began it
MOST_REASONS = 1000  # changes from one reason for a lock to another. Every opening and closing is kept


class DecodedFrame(NamedTuple):
    frame: CanFrame
    says: str  # "gear P, speed 12.5 km/h"
    fits: bool  # whether it fits a parked car


class Stretch(NamedTuple):
    """A time in which a signal kept coming, and said the same."""

    start: float
    end: float
    shown: str
    value: float
    fits: bool
    is_valid: bool  # neither invalid nor switched off


class GateChange(NamedTuple):
    at: float
    verdict: Verdict
    frames: list[DecodedFrame]


class Lane:
    """One signal's stretches. A long trace joins short ones, and keeps the value that is least like Park."""

    def __init__(self, signal: CanSignal) -> None:
        self.signal = signal
        self.stretches: list[Stretch] = []
        self._finest = 0.0  # seconds that may be joined

    def hear(self, frame: CanFrame) -> tuple[str, bool] | None:
        """What a frame with the signal's id says of it, if anything, and whether that fits a parked car."""
        signal = self.signal
        if not (frame.bus == str(signal.question) if signal.question else signal.listens_on(frame.bus)):
            return None
        if not (reading := signal.read(frame.data, frame.at)):
            return ("cut off", False) if signal.field.is_cut_off(frame.data) else None
        finding, is_valid = signal.requirement.judge(reading), not (reading.invalid or reading.off)
        fits = finding.objection is None
        self._add(
            Stretch(frame.at, frame.at, finding.shown, reading.value if is_valid else 0.0, fits, is_valid)
        )
        return finding.shown, fits

    def _add(self, new: Stretch) -> None:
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
            self._add(stretch)


class GateTrace:
    """Give it frames and verdicts in the order in which they came."""

    def __init__(self, signals: Sequence[CanSignal], start: float = 0.0) -> None:
        self.start = self.end = start
        self.lanes = [Lane(signal) for signal in signals]
        self.changes: list[GateChange] = []
        self._by_id: dict[CanId, list[Lane]] = {}
        for lane in self.lanes:
            self._by_id.setdefault((lane.signal.field.id, lane.signal.field.extended), []).append(lane)
        self._latest: dict[tuple[str, ...], DecodedFrame] = {}  # by its bus, and the signals that it carries
        # The frames on both sides of the latest change for or against Park
        self._turn: Sequence[DecodedFrame] = ()

    def hear(self, frame: CanFrame) -> None:
        lanes = self._by_id.get((frame.id, frame.extended), ())
        if heard := {lane.signal.name: each for lane in lanes if (each := lane.hear(frame))}:
            says = ", ".join(f"{name} {shown}" for name, (shown, _) in heard.items())
            fits = all(fits for _, fits in heard.values())
            self._keep((frame.bus, *heard), DecodedFrame(frame, says, fits))

    def note(self, at: float, verdict: Verdict) -> None:
        self.end = at
        last = self.changes[-1].verdict if self.changes else None
        if last and (last.lock == verdict.lock or self._is_too_many(last, verdict)):
            return
        self.changes.append(GateChange(at, verdict, self.deciding_frames(at)))

    def deciding_frames(self, now: float) -> list[DecodedFrame]:
        """The latest of each signal, and the two between which one has just turned for or against Park."""
        turn = self._turn if self._turn and now - self._turn[-1].frame.at <= RECENT else ()
        return sorted(dict.fromkeys([*turn, *self._latest.values()]), key=lambda decoded: decoded.frame.at)

    def verdicts(self) -> list[tuple[float, float, Verdict]]:
        """Each with the times at which it began and ended."""
        ends = [change.at for change in self.changes[1:]] + [self.end]
        return [(change.at, end, change.verdict) for change, end in zip(self.changes, ends, strict=False)]

    def open_spans(self) -> list[tuple[float, float]]:
        return [(start, end) for start, end, verdict in self.verdicts() if verdict.parked]

    def _is_too_many(self, last: Verdict, verdict: Verdict) -> bool:
        return len(self.changes) >= MOST_REASONS and not (last.parked or verdict.parked)

    def _keep(self, key: tuple[str, ...], decoded: DecodedFrame) -> None:
        before, self._latest[key] = self._latest.get(key), decoded
        if before and before.fits != decoded.fits:
            self._turn = (before, decoded)
        elif not before and decoded.frame.at >= self.start:
            self._turn = (decoded,)


# The results

Span = tuple[float, float]
Delay = Literal["refused", "hidden", "told", "browser", "quiet"]

DELAYS: dict[Delay, str] = {
    "refused": "Moves refused",
    "hidden": "Table hidden",
    "told": "Phones told",
    "browser": "Browser dark",
    "quiet": "Sound off",
}


@dataclass
class Result:
    name: str
    failure: str | None = None
    took: float = 0.0
    trace: GateTrace | None = None  # None if it was never run

    @property
    def passed(self) -> bool:
        return self.failure is None


class TimedLock(NamedTuple):
    """The delays count from its cause: a contrary frame, or the start of a silence."""

    cause_at: float
    limit: float
    delays: dict[Delay, float]


class Picture(NamedTuple):
    caption: str
    jpeg: bytes


@dataclass
class ScenarioResult(Result):
    """Times count from its first step."""

    steps: list[tuple[float, str]] = field(default_factory=list)  # those that were begun, and when
    locks: list[TimedLock] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)

    def worst(self, delay: Delay) -> float | None:
        return max((lock.delays[delay] for lock in self.locks if delay in lock.delays), default=None)


class Difference(NamedTuple):
    """A time in which the gate was open and shouldn't have been, or the other way round."""

    end: float
    began: GateChange

    def __str__(self) -> str:
        at, verdict, _ = self.began
        when = f"from {at:.3f} to {self.end:.3f} s"
        if verdict.parked:
            return f"open {when}, but should be locked"
        if verdict.lock == "ended":
            return f"should be open at {self.end:.3f} s, but {verdict.reason}"
        return f"locked {when}, but should be open: {verdict.reason}"


@dataclass(kw_only=True)
class CaseResult(Result):
    profile: Profile
    recording: str
    slack: float
    expected: list[Span] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    more_differences: int = 0  # that were only counted
    cautions: list[str] = field(default_factory=list)  # what makes a pass say less
