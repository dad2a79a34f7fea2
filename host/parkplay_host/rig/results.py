"""What came of a scenario or of a recording. Times are in seconds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..sources.profile import Profile
from .trace import GateChange, Trace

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
    trace: Trace | None = None  # None if it was never run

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
    """Moments count from its first step."""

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
