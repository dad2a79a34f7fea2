"""A trace is all the frames of one message. A candidate is some of its bits that may be a signal."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import groupby, pairwise
from operator import or_
from pathlib import Path
from statistics import fmean

from cantools.database import Signal

from ...common.errors import BadInput
from ..frames import CanFrame
from ..profiles.dbc import Dbc
from ..profiles.keys import LONGEST_TIMEOUT
from ..profiles.signals import Field
from .marks import Mark, standing

SHORTEST_TIMEOUT = 0.2  # seconds. Any less would lock whenever the head unit is busy

# Of the signals in the owner's DBC
MOST_SIGNALS = 10_000  # in the messages that were heard; each takes a while to read
WIDEST = 32  # bits
_BOOKKEEPING = re.compile(r"checksum|chksum|crc|counter|alive", re.IGNORECASE)


@dataclass(frozen=True)
class Bits:
    """A run of bits in a frame, numbered as in a DBC: 0 is the lowest bit of the first byte."""

    lowest: int
    width: int = 1
    big_endian: bool = False  # past the top of a byte it goes on in the byte before, not in the one after

    @classmethod
    def of(cls, signal: Signal) -> "Bits":
        if signal.byte_order == "little_endian":
            return cls(signal.start, signal.length)
        return cls(((signal.start ^ 7) + signal.length - 1) ^ 7, signal.length, True)

    def number(self, index: int) -> int:
        """The frame's number for the bit that is `index` places above the lowest. It may lie outside."""
        return ((self.lowest ^ 7) - index) ^ 7 if self.big_endian else self.lowest + index

    @property
    def above(self) -> int:
        return self.number(self.width)

    @cached_property
    def mask(self) -> int:
        return sum(1 << self.number(index) for index in range(self.width))

    @cached_property
    def span(self) -> "slice[int, int, None]":
        """The bytes that it touches."""
        first, last = sorted((self.lowest // 8, self.number(self.width - 1) // 8))
        return slice(first, last + 1)

    @property
    def layout(self) -> str:
        """As a DBC writes it, which names the highest bit of a big-endian number."""
        if self.big_endian and self.span.stop - self.span.start > 1:
            return f"{self.number(self.width - 1)}|{self.width}@0"
        return f"{self.lowest}|{self.width}@1"

    def read(self, data: bytes) -> int:
        number = int.from_bytes(data[self.span], "big" if self.big_endian else "little")
        return number >> self.lowest % 8 & (1 << self.width) - 1

    def grown_up(self) -> "Bits":
        return replace(self, width=self.width + 1)

    def grown_down(self) -> "Bits":
        return replace(self, lowest=self.number(-1), width=self.width + 1)


def has(mask: int, bit: int) -> bool:
    return bit >= 0 and bool(mask >> bit & 1)


def each_bit(mask: int) -> Iterator[int]:
    return (bit for bit in range(mask.bit_length()) if has(mask, bit))


def differing(frames: Iterable[bytes]) -> int:
    """A mask of the bits that aren't the same in all of these."""
    in_any, in_all = 0, -1
    for data in set(frames):
        number = int.from_bytes(data, "little")
        in_any, in_all = in_any | number, in_all & number
    return in_any & ~in_all


@dataclass(frozen=True, eq=False)
class Trace:
    bus: str
    id: int
    extended: bool
    times: list[float]
    frames: list[bytes]  # all of one length
    marks: Sequence[Mark]

    @property
    def message(self) -> tuple[str, int, bool]:
        return self.bus, self.id, self.extended

    @property
    def all_bits(self) -> int:
        return (1 << 8 * len(self.frames[0])) - 1

    def between(self, start: float, end: float) -> slice:
        return slice(bisect_left(self.times, start), bisect_right(self.times, end))

    @cached_property
    def marked(self) -> slice:
        """From the first mark to the last. Before and after, the car may be waking up or switching off."""
        return self.between(self.marks[0].start, self.marks[-1].end)

    @cached_property
    def during(self) -> dict[Mark, list[bytes]]:
        """A slow message may skip a short mark. Then its latest frame since the mark before counts."""
        ends = [-math.inf, *(mark.end for mark in self.marks)]
        return {
            mark: self.frames[self.between(mark.start, mark.end)]
            or self.frames[self.between(math.nextafter(before, math.inf), mark.start)][-1:]
            for before, mark in zip(ends, self.marks, strict=False)
        }

    @cached_property
    def parked(self) -> list[bytes]:
        return [data for mark in self.marks if mark.parked for data in self.during[mark]]

    @cached_property
    def steady(self) -> int:
        """The bits that hold within each mark in which the car stands, unlike a counter and its checksum."""
        return self.all_bits & ~reduce(or_, (differing(self.during[mark]) for mark in standing(self.marks)))

    @cached_property
    def gaps(self) -> list[float]:
        """From one frame to the next, within the marks."""
        stretches = (self.times[self.between(mark.start, mark.end)] for mark in self.marks)
        return [later - earlier for times in stretches for earlier, later in pairwise(times)]

    @property
    def period(self) -> float:
        return fmean(self.gaps)

    @property
    def timeout(self) -> float:
        """Ten periods of a fast message and three of a slow one, and well over the longest gap."""
        seconds = max(SHORTEST_TIMEOUT, min(10 * self.period, 0.5), 3 * self.period, 2 * max(self.gaps))
        return round(seconds * 20) / 20

    @property
    def is_regular(self) -> bool:
        """Whether the gate could rely on it."""
        return bool(self.gaps) and all(self.during.values()) and self.timeout <= LONGEST_TIMEOUT / 1000

    def follows_from_the_rest(self, byte: int) -> bool:
        """Whether the other bytes settle this one's value, and it changes nearly whenever they do."""
        split = [(data[byte], data[:byte] + data[byte + 1 :]) for data in self.frames]
        changes = [before[0] != after[0] for before, after in pairwise(split) if before != after]
        return len(set(split)) == len({rest for _, rest in split}) and sum(changes) >= 0.9 * len(changes)


@dataclass(frozen=True, eq=False)
class Candidate:
    trace: Trace
    bits: Bits
    # If it comes from the owner's DBC: MESSAGE.SIGNAL, and the definition.
    name: str = ""
    field: Field | None = None

    def values(self, *marks: Mark) -> set[int]:
        return {self.bits.read(data) for mark in marks for data in set(self.trace.during[mark])}

    def runs(self, part: slice) -> list[tuple[float, int]]:
        """Each value in turn, with the time at which it first came."""
        timed = zip(self.trace.times[part], map(self.bits.read, self.trace.frames[part]), strict=True)
        return [next(same) for _, same in groupby(timed, key=lambda pair: pair[1])]

    @property
    def is_in_outer_byte(self) -> bool:
        """Where checksums usually are."""
        return self.bits.span.start == 0 or self.bits.span.stop == len(self.trace.frames[0])

    @property
    def may_be_checksum(self) -> bool:
        return any(map(self.trace.follows_from_the_rest, range(self.bits.span.start, self.bits.span.stop)))

    def overlaps(self, other: "Candidate") -> bool:
        return self.trace.message == other.trace.message and bool(self.bits.mask & other.bits.mask)


def traces_of(frames: Iterable[CanFrame], marks: Sequence[Mark]) -> list[Trace]:
    by_message = defaultdict(list)
    for frame in sorted(frames, key=lambda frame: frame.at):
        by_message[frame.bus, frame.id, frame.extended].append(frame)
    traces = []
    for message, own in sorted(by_message.items()):
        [(usual, _)] = Counter(len(frame.data) for frame in own).most_common(1)
        whole = [frame for frame in own if len(frame.data) >= usual]
        times, data = [frame.at for frame in whole], [frame.data[:usual] for frame in whole]
        traces.append(Trace(*message, times, data, marks))
    return [trace for trace in traces if trace.is_regular]


class NamedSignals:
    """Candidates from the owner's DBC: each of its signals that the car was heard to send."""

    def __init__(self, path: Path) -> None:
        """Raises BadInput."""
        self.path, self._dbc = path, Dbc(path)
        try:
            self._dbc.names(())
        except ValueError as mistake:
            raise BadInput(f"--dbc: {mistake}") from None

    def candidates(self, traces: Sequence[Trace]) -> Iterator[Candidate]:
        names = self._dbc.names({(trace.id, trace.extended) for trace in traces})
        if len(names) > MOST_SIGNALS:
            raise BadInput(f"{self.path}: it has more than {MOST_SIGNALS:,} signals in this car's frames")
        for name in names:
            if field := self._usable_field(name):
                for trace in traces:
                    is_its_message = (trace.id, trace.extended) == (field.id, field.extended)
                    is_long_enough = len(trace.frames[0]) >= field.codec.length
                    if is_its_message and is_long_enough and (page := _page(trace, field)).is_regular:
                        yield Candidate(page, Bits.of(field.signal), name, field)

    def _usable_field(self, name: str) -> Field | None:
        try:
            field = self._dbc.field(name)
        except ValueError:  # real files have faults, and most are in signals that don't matter here
            return None
        signal = field.signal
        unfit = _BOOKKEEPING.search(name.partition(".")[2]) or signal.is_float or signal.length > WIDEST
        return None if unfit else field


def _page(trace: Trace, field: Field) -> Trace:
    """Only those frames in which the multiplexers select this signal."""
    if not field.selectors:
        return trace
    kept = [index for index, data in enumerate(trace.frames) if field.read(data) is not None]
    return replace(trace, times=[trace.times[i] for i in kept], frames=[trace.frames[i] for i in kept])
