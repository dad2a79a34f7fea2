"""A candidate for the speed, and what it did while the car stood and while it moved."""

import math
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from ..profile_file import speed_unit
from .bits import Bits, has
from .marks import Mark, coasting, moving, standing
from .traces import Candidate, Trace

WIDEST = 16  # bits
JITTER = 6  # steps by which a sensor may wander at rest
ABOVE_JITTER = 8  # times as far as that, a speed must rise
RIPPLE = 1 / 16  # of its highest value: by so much, a speed may waver on the move
# Shares of a mark's frames. A car may begin to roll before its D mark ends, or stop within its moving one.
MOSTLY_STILL, MOSTLY_MOVING = 0.75, 0.5
MOSTLY_COASTING = 0.75  # more, so that a pedal can't pass for having been let go a little late


@dataclass(frozen=True, eq=False)
class Speed(Candidate):
    @cached_property
    def still(self) -> set[int]:
        """Its values at rest, or none if it doesn't rest. Only in Park is the car sure to stand."""
        marks = standing(self.trace.marks)
        parked = self.values(*(mark for mark in marks if mark.parked))
        if len(parked) > 1 and is_at_rest(anywhere := self.values(*marks), self.bits.width):
            return anywhere  # it jitters, and may have shown more of that in another position
        return parked if is_at_rest(parked, self.bits.width) else set()

    @property
    def rests_at_zero(self) -> bool:
        return 0 in self.still

    @property
    def follows_movement(self) -> bool:
        marks = self.trace.marks
        return (
            bool(self.still)
            and all(1 - self.share_still(mark) >= MOSTLY_MOVING for mark in moving(marks))
            and all(1 - self.share_still(mark) >= MOSTLY_COASTING for mark in coasting(marks))
            and all(self.share_still(mark) >= MOSTLY_STILL for mark in standing(marks))
            and max(self.speeds) >= ABOVE_JITTER * (len(self.still) - 1)
            and not never_repeats(self.bits, self.trace.parked)
        )

    def share_still(self, mark: Mark) -> float:
        frames = self.trace.during[mark]
        return sum(self.bits.read(data) in self.still for data in frames) / len(frames)

    @cached_property
    def course(self) -> list[tuple[float, int]]:
        """Each value in turn around the movement, as steps away from rest, with the time at which it came."""
        rest, width = min(self.still), self.bits.width
        runs = self.runs(around_movement(self.trace))
        return [(at, 0 if raw in self.still else _steps(rest, raw, width)) for at, raw in runs]

    @cached_property
    def speeds(self) -> list[int]:
        return [steps for _, steps in self.course if steps]

    @property
    def is_constant(self) -> bool:
        return len(set(self.speeds)) == 1

    @cached_property
    def roughness(self) -> float:
        """About 2 for a value that rises and falls once. A checksum, or a number's low byte, has more."""
        top = max(self.speeds)
        slack, level, travel = RIPPLE * top, 0.0, 0.0
        for steps in self.speeds:
            before, level = level, min(max(level, steps - slack), steps + slack)
            travel += abs(level - before)
        return travel / top

    @cached_property
    def only_counts(self) -> bool:
        """Whether it, or a number that it is part of, always steps one way, as an odometer does."""
        numbers = [self.bits, Bits(self.bits.lowest // 8 * 8, min(8, self.bits.lowest % 8 + self.bits.width))]
        bits = self.bits
        while bits.width < WIDEST and has(self.trace.steady, bits.above):
            numbers.append(bits := bits.grown_up())
        return any(_steps_one_way(Candidate(self.trace, each)) for each in numbers)

    @property
    def stops_at(self) -> float:
        """When it came back to rest for good."""
        at, steps = self.course[-1]
        return math.inf if steps else at

    @property
    def has_speed_unit(self) -> bool:
        return self.field is not None and bool(speed_unit(self.field.signal.unit or ""))

    def steps_at(self, time: float) -> int:
        return self.course[max(0, bisect_right(self.course, (time, math.inf)) - 1)][1]


def is_at_rest(values: Collection[int], width: int) -> bool:
    """Whether these raw values are one, but for a sensor's jitter."""
    return len(values) <= JITTER + 1 and all(
        _steps(*pair, width) <= JITTER for pair in combinations(values, 2)
    )


def _steps(one: int, other: int, width: int) -> int:
    """The short way round, so that a signed number's -1 is next to its 0."""
    count = 1 << width
    return min((one - other) % count, (other - one) % count)


def _steps_one_way(number: Candidate) -> bool:
    raws = [raw for _, raw in number.runs(around_movement(number.trace))]
    count = 1 << number.bits.width
    upward = [(later - earlier) % count < count / 2 for earlier, later in pairwise(raws)]
    return len(upward) > 1 and len(set(upward)) == 1


def never_repeats(bits: Bits, frames: Sequence[bytes]) -> bool:
    """Whether they change in nearly every frame, as a counter and its checksum do, and jitter doesn't."""
    changes = [earlier != later for earlier, later in pairwise(map(bits.read, frames))]
    return sum(changes) > 0.9 * len(changes)


def movement_span(marks: Sequence[Mark]) -> tuple[float, float]:
    """From the last time that the car was seen standing before it moved, to the first time afterwards."""
    first, last = moving(marks)[0], moving(marks)[-1]
    start = max((mark.end for mark in marks if mark.end <= first.start), default=first.start)
    return start, min((mark.start for mark in marks if mark.start >= last.end), default=math.inf)


def around_movement(trace: Trace) -> slice:
    """With the frames just before and just after, which show it at rest."""
    part = trace.between(*movement_span(trace.marks))
    return slice(max(0, part.start - 1), part.stop + 1)
