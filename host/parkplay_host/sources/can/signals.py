"""The signals of a vehicle profile: each turns the frames or answers that carry it into readings."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from ...gate.policy import InPosition, Requirement, Standstill
from ...gate.reading import Reading
from ..question import Question
from .field import Field

KMH_PER_UNIT = {"km/h": 1.0, "mph": 1.609344, "m/s": 3.6}


@dataclass(frozen=True)
class CanSignal(ABC):
    requirement: Requirement  # what the gate demands of its readings
    field: Field
    invalid: frozenset[int]  # raw values with which the car says that it doesn't know
    off: frozenset[int]  # raw values that the car sends as it switches off
    bus: str | None
    question: Question | None  # if the car must be asked for it
    counter: Field | None  # a rolling counter in the same message

    @property
    def name(self) -> str:
        return self.requirement.name

    def listens_on(self, bus: str) -> bool:
        """Bus "1" is also candump's can1."""
        return self.bus in (None, bus, bus.removeprefix("v").removeprefix("can"))

    def read(self, data: bytes, at: float) -> Reading | None:
        """None if the data doesn't carry the signal."""
        raw = self.field.read(data)
        if raw is None:
            return None
        if raw in self.invalid or not math.isfinite(raw):
            name = self.field.name_of(raw)
            why = f"the {self.name} signal reads {raw if name is None else name}, which is invalid"
            return Reading(at, raw, invalid=why, off=raw in self.off)
        return self._reading(at, raw)

    @abstractmethod
    def _reading(self, at: float, raw: float) -> Reading: ...


@dataclass(frozen=True)
class PositionSignal(CanSignal):
    """Judged by its raw value, as a gear is. A DBC's ranges for these are often wrong, and go unused."""

    requirement: InPosition

    def _reading(self, at: float, raw: float) -> Reading:
        return Reading(at, raw, self.field.name_of(raw), off=raw in self.off)


@dataclass(frozen=True)
class SpeedSignal(CanSignal):
    requirement: Standstill
    unit: str

    def _reading(self, at: float, raw: float) -> Reading:
        value = self.field.scaled(raw)
        kmh = value * KMH_PER_UNIT[self.unit]
        if self.field.in_range(value):
            return Reading(at, kmh)
        return Reading(at, kmh, invalid=f"the speed reads {value:g} {self.unit}, outside the DBC's range")
