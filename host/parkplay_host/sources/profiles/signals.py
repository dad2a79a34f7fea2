"""The signals of a vehicle profile: where each is in a frame or an answer, and the readings that it gives."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import cast

from cantools.database import Message, Signal

from ...gate.policy import EngineStopped, InPosition, Reading, Requirement, Standstill

CLASSIC_FRAME = 8  # bytes; anything longer is CAN FD
REMEMBERED = 256  # different frames. A car says the same again and again, but for a counter and a checksum
KMH_PER_UNIT = {"km/h": 1.0, "mph": 1.609344, "m/s": 3.6}

# The services that read and change nothing, each with the length of its whole request in hex digits.
READ_SERVICES = {"01": 4, "21": 4, "22": 6}
BMW_TESTER = "6F1"  # one header for every control unit, whose own address leads the frame
BROADCASTS = ("7DF", "18DB33F1")  # the headers that every control unit of the drivetrain listens to
# The ids that are set aside for diagnosis: 11-bit ones, the standard's 29-bit ones, and Volkswagen's.
_DIAGNOSTIC = re.compile(
    rf"{BMW_TESTER}|7[0-9A-F]{{2}}|1[048C]D[AB][0-9A-F]{{2}}F[0-9A-F]|17FC00[0-9A-F]{{2}}"
)


@dataclass(frozen=True)
class Field:
    """One signal's place in a frame."""

    id: int
    extended: bool
    frame_length: int  # as the DBC declares it; real frames are often shorter
    codec: Message  # holds this signal alone, and ends with its last byte
    names: Mapping[int, str]
    selectors: tuple[tuple["Field", tuple[range, ...]], ...]  # multiplexers, with the values that select it
    dbc_name: str = ""  # MESSAGE.SIGNAL, if it comes from a DBC

    @cached_property
    def signal(self) -> Signal:
        return self.codec.signals[0]

    @property
    def raw_values(self) -> range:
        count = 1 << self.signal.length
        return range(-count // 2, count // 2) if self.signal.is_signed else range(count)

    @property
    def needs_can_fd(self) -> bool:
        return max(self.frame_length, self.codec.length) > CLASSIC_FRAME

    def read(self, data: bytes) -> float | None:
        """The raw value, or None if the frame doesn't carry it.

        A short frame is never filled up with zeros, since 0 means Park on some cars.
        """
        return self._remembered(data)

    def as_read(self, typed: float, called: str = "signal") -> int:
        """A raw value that a person typed, as `read` gives it. Raises ValueError if it doesn't fit."""
        possible, count = self.raw_values, 1 << self.signal.length
        if not (isinstance(typed, int) and possible.start <= typed < count):
            raise ValueError(
                f"{typed} doesn't fit the {called}, which holds {possible.start} to {possible[-1]}"
            )
        # People write a signed signal's all-ones as 4095, not as -1.
        return typed if typed in possible else typed - count

    def is_cut_off(self, data: bytes) -> bool:
        """Whether the frame is too short, and not just about another multiplexer value."""
        values = ((selector.read(data), spans) for selector, spans in self.selectors)
        return len(data) < self.codec.length and all(
            value is None or any(value in span for span in spans) for value, spans in values
        )

    def name_of(self, raw: float) -> str | None:
        return self.names.get(cast(int, raw))  # 3.0 finds 3

    def scaled(self, raw: float) -> float:
        return round(raw * self.signal.scale + self.signal.offset, 6) or 0.0  # 3 x 0.1 is 0.3, and never -0

    def in_range(self, value: float) -> bool:
        low, high = self.signal.minimum, self.signal.maximum
        return low is None or high is None or low >= high or low <= value <= high

    @cached_property
    def _remembered(self) -> Callable[[bytes], float | None]:
        return lru_cache(REMEMBERED)(self._decode)

    def _decode(self, data: bytes) -> float | None:
        if len(data) < self.codec.length:
            return None
        for selector, spans in self.selectors:
            value = selector.read(data)
            if value is None or not any(value in span for span in spans):
                return None
        decoded = self.codec.decode_simple(data, decode_choices=False, scaling=False)
        return cast(float, decoded[self.signal.name])


@dataclass(frozen=True)
class Question:
    """A request that a dongle sends to a car, in upper-case hex. Only one that reads can be made.

    Making any other raises ValueError, which names the profile's key.
    """

    request: str
    header: str  # the CAN id that the request goes to
    answer: str  # the id that the answer comes from. After a broadcast, an X stands for any digit
    address: str = ""  # the control unit, as an ISO-TP extended address
    lengths: frozenset[int] = field(default=frozenset(), compare=False)  # after the echoed request; none: any
    otherwise: "Question | None" = field(default=None, compare=False)  # for cars that don't answer this one

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9A-F]+", self.request):
            raise ValueError(
                f'request can\'t be {self.request!r}; write a read request in hex, such as "22F40D". '
                "A profile can't give the dongle commands"
            )
        service = self.request[:2]
        if service not in READ_SERVICES:
            raise ValueError(
                f"request has service {service}, but only 01, 21 and 22 are sent: they only read"
            )
        if len(self.request) != READ_SERVICES[service]:
            digits = READ_SERVICES[service]
            raise ValueError(
                f"request can't be {self.request!r}; with service {service} it has {digits} digits"
            )
        if not _DIAGNOSTIC.fullmatch(self.header):
            raise ValueError(
                f"header can't be {self.header!r}; use {BMW_TESTER}, or 700 to 7FF, or a 29-bit diagnostic "
                "id such as 18DA10F1. Other ids may belong to the car's own messages"
            )
        digit = "[0-9A-FX]" if self.header in BROADCASTS else "[0-9A-F]"
        if not re.fullmatch(f"[01]{digit}{{7}}" if self.extended else f"[0-7]{digit}{{2}}", self.answer):
            example = "18DAF110" if self.extended else "7E8"
            raise ValueError(
                f'answer can\'t be {self.answer!r}; write a CAN id as long as the header, such as "{example}"'
            )
        if not re.fullmatch(r"[0-9A-F]{2}" if self.header == BMW_TESTER else "", self.address):
            raise ValueError(
                f'address goes with header {BMW_TESTER} and no other, and is one byte, such as "18"'
            )

    def __str__(self) -> str:
        return f"{self.request} to {self.header}" + (f", unit {self.address}" if self.address else "")

    @property
    def extended(self) -> bool:
        """Whether its ids have 29 bits."""
        return len(self.header) == 8

    @property
    def answer_id(self) -> int:
        """Where several units may answer, one of them."""
        return int(self.answer.replace("X", "8"), 16)

    def has_length_of(self, answer: bytes) -> bool:
        return not self.lengths or len(answer) in self.lengths

    @property
    def echo(self) -> bytes:
        """What an answer begins with: the request, with 0x40 added to its service."""
        service, *rest = bytes.fromhex(self.request)
        return bytes([service + 0x40, *rest])

    @property
    def frame_start(self) -> bytes:
        """What each frame of an answer begins with: under extended addressing, our own address."""
        return bytes.fromhex(self.header[1:]) if self.address else b""


@dataclass(frozen=True)
class CanSignal(ABC):
    """Turns the frames or answers that carry one of a profile's signals into readings."""

    requirement: Requirement  # what the gate demands of its readings
    field: Field
    invalid: frozenset[int]  # raw values with which the car says that it doesn't know
    off: frozenset[int]  # raw values that the car sends as it switches off
    bus: str | None
    question: Question | None  # if the car must be asked for it
    counter: Field | None  # a rolling counter in the same message

    @cached_property
    def name(self) -> str:
        return self.requirement.name

    def listens_on(self, bus: str) -> bool:
        """Bus "1" is also candump's can1."""
        return self.bus is None or self.bus in (bus, bus.removeprefix("v").removeprefix("can"))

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


@dataclass(frozen=True)
class EngineSignal(CanSignal):
    requirement: EngineStopped

    def _reading(self, at: float, raw: float) -> Reading:
        return Reading(at, self.field.scaled(raw))
