"""What a source tells the gate, and what each signal must say for the car to count as parked."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .verdict import Objection

STANDSTILL_KMH = 0.5  # wheel sensors jitter by a step or two at rest

# A flag about another signal's quality locks as "invalid", and a speed of unknown scale as "moving".
PositionKind = Literal["gear", "brake", "invalid", "moving"]


class Reading(NamedTuple):
    """What the car said about one signal, such as the gear or the speed."""

    at: float  # the earliest time at which the car can have said it
    value: float  # the number of a position, a speed in km/h, or an engine's in rpm
    name: str | None = None  # of a position, such as "P", if the source knows one
    invalid: str | None = None  # a sentence that says why the value can't be trusted, if it can't
    off: bool = False  # it is a value that the car sends as it switches off
    stuck: str = ""  # the name of its counter, if that hasn't moved: it may be an old reading, repeated


def stuck_reason(signal: str, counter: str) -> str:
    return f"the {signal} signal has a stuck counter, {counter}; a gateway may be repeating an old frame"


class Finding(NamedTuple):
    """A reading that has been judged."""

    at: float
    shown: str  # the value for a person: "P", "12.5 km/h"
    objection: Objection | None  # None if the reading fits a parked car
    off: bool = False  # it objects only because the car is switched off


@dataclass(frozen=True)
class Requirement(ABC):
    name: str  # of the signal, as the reasons for a lock call it
    timeout: float  # seconds for which a reading counts
    polled: bool = field(default=False, kw_only=True)  # the car says it only when asked
    patience: float = field(default=0.0, kw_only=True)  # seconds that a slow source may add to the timeout

    def judge(self, reading: Reading) -> Finding:
        finding = self._judge_any(reading)
        if reading.off and finding.objection:
            if reading.stuck:
                return finding._replace(
                    objection=(finding.objection[0], stuck_reason(self.name, reading.stuck))
                )
            reason = f"the {self.name} signal says that the car is switched off"
            return Finding(reading.at, "off", (finding.objection[0], reason), off=True)
        return finding

    def _judge_any(self, reading: Reading) -> Finding:
        if reading.invalid is not None:
            return Finding(reading.at, "invalid", ("invalid", reading.invalid))
        return self._judge_valid(reading)

    @abstractmethod
    def _judge_valid(self, reading: Reading) -> Finding: ...


@dataclass(frozen=True)
class InPosition(Requirement):
    """A gear, a parking brake, a quality flag or an unscaled speed must have one of the accepted values."""

    kind: PositionKind
    accepted: frozenset[int]

    def _judge_valid(self, reading: Reading) -> Finding:
        shown = str(reading.value) if reading.name is None else reading.name
        if reading.value in self.accepted:
            return Finding(reading.at, shown, None)
        if self.kind == "brake":
            reason = f"the parking brake is not on: it reads {shown}"
        elif self.kind == "moving":
            reason = f"moving: the speed reads {shown}, which is not one of its values at rest"
        elif self.kind == "invalid":
            reason = f"{self.name} reads {shown}, which the profile doesn't accept"
        elif reading.name is None:
            reason = f"the gear reads {shown}, an unlisted value that is not Park"
        else:
            reason = f"the gear is {shown}, not Park"
        return Finding(reading.at, shown, (self.kind, reason))


@dataclass(frozen=True)
class Standstill(Requirement):
    """The car must not roll, forwards or backwards."""

    def _judge_valid(self, reading: Reading) -> Finding:
        shown = f"{reading.value:.1f} km/h"
        if abs(reading.value) < STANDSTILL_KMH:
            return Finding(reading.at, shown, None)
        return Finding(reading.at, shown, ("moving", f"moving at a speed of {shown}"))


@dataclass(frozen=True)
class EngineStopped(Requirement):
    """One sign that a car is switched off. By itself it proves nothing: engines also stop at red lights."""

    def _judge_valid(self, reading: Reading) -> Finding:
        shown = f"{reading.value:.0f} rpm"
        return Finding(reading.at, shown, ("running", "the engine runs") if reading.value else None)
