"""A trace is all the frames of one message. A candidate is some of its bits that may be a signal."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby, pairwise
from operator import or_
from statistics import fmean

from ..can.field import Field
from ..can.frame import CanFrame
from ..profile_file import LONGEST_TIMEOUT
from .bits import Bits, differing
from .marks import Mark, standing

SHORTEST_TIMEOUT = 0.2  # seconds. Any less would lock whenever the head unit is busy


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
