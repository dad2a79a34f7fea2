"""Finding the speed: bits that rest while the car stands, vary while it moves, and aren't the accelerator."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise, product
from statistics import correlation, median

from ..profiles.keys import speed_unit
from .marks import Mark, coasting, moving, standing
from .traces import Bits, Candidate, Trace, differing, each_bit, has

WIDEST = 16  # bits
JITTER = 6  # steps by which a sensor may wander at rest
ABOVE_JITTER = 8  # times as far as that, a speed must rise
RIPPLE = 1 / 16  # of its highest value: by so much, a speed may waver on the move
# Shares of a mark's frames. A car may begin to roll before its D mark ends, or stop within its moving one.
MOSTLY_STILL, MOSTLY_MOVING = 0.75, 0.5
MOSTLY_COASTING = 0.75  # more, so that a pedal can't pass for having been let go a little late


@dataclass(frozen=True, eq=False)
class Speed(Candidate):
    """A candidate for the speed, and what it did while the car stood and while it moved."""

    @cached_property
    def still(self) -> set[int]:
        """Its values at rest, or none if it doesn't rest. Only in Park is the car sure to stand."""
        marks = standing(self.trace.marks)
        parked = self.values(*(mark for mark in marks if mark.parked))
        if len(parked) > 1 and _is_at_rest(anywhere := self.values(*marks), self.bits.width):
            return anywhere  # it jitters, and may have shown more of that in another position
        return parked if _is_at_rest(parked, self.bits.width) else set()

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
            and not _never_repeats(self.bits, self.trace.parked)
        )

    def share_still(self, mark: Mark) -> float:
        frames = self.trace.during[mark]
        return sum(self.bits.read(data) in self.still for data in frames) / len(frames)

    @cached_property
    def course(self) -> list[tuple[float, int]]:
        """Each value in turn around the movement, as steps away from rest, with the time at which it came."""
        rest, width = min(self.still), self.bits.width
        runs = self.runs(_around_movement(self.trace))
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


def _is_at_rest(values: Collection[int], width: int) -> bool:
    """Whether these raw values are one, but for a sensor's jitter."""
    return len(values) <= JITTER + 1 and all(
        _steps(*pair, width) <= JITTER for pair in combinations(values, 2)
    )


def _steps(one: int, other: int, width: int) -> int:
    """The short way round, so that a signed number's -1 is next to its 0."""
    count = 1 << width
    return min((one - other) % count, (other - one) % count)


def _steps_one_way(number: Candidate) -> bool:
    raws = [raw for _, raw in number.runs(_around_movement(number.trace))]
    count = 1 << number.bits.width
    upward = [(later - earlier) % count < count / 2 for earlier, later in pairwise(raws)]
    return len(upward) > 1 and len(set(upward)) == 1


def _never_repeats(bits: Bits, frames: Sequence[bytes]) -> bool:
    """Whether they change in nearly every frame, as a counter and its checksum do, and jitter doesn't."""
    changes = [earlier != later for earlier, later in pairwise(map(bits.read, frames))]
    return sum(changes) > 0.9 * len(changes)


def _around_movement(trace: Trace) -> slice:
    """From the mark before the movement to the one after, with a frame to each side that shows rest."""
    marks = trace.marks
    first, last = moving(marks)[0], moving(marks)[-1]
    start = max((mark.end for mark in marks if mark.end <= first.start), default=first.start)
    end = min((mark.start for mark in marks if mark.start >= last.end), default=math.inf)
    part = trace.between(start, end)
    return slice(max(0, part.start - 1), part.stop + 1)


# Finding all the bits of one message that follow the movement

NARROWEST = 4  # bits
ENOUGH_VALUES = 12  # to take something for a speed although it doesn't rest at zero


def speeds_in(trace: Trace, named: Sequence[Candidate]) -> list[Speed]:
    """`named` are the message's signals in the owner's DBC. Its other bits are searched all the same."""
    own = [Speed(each.trace, each.bits, each.name, each.field) for each in named]
    speeds = [each for each in own if each.follows_movement and (each.has_speed_unit or _measures(each))]
    return speeds + [each for each in _Search(trace).speeds() if not any(map(each.overlaps, speeds))]


def other_high_byte(speed: Speed) -> list[Speed]:
    """If a creep filled only one byte, the byte order is unknown, so both neighbors must be at rest."""
    bits, trace = speed.bits, speed.trace
    varying = differing(trace.frames[trace.marked])
    low_byte = bits.lowest // 8
    if speed.field or bits.mask & varying & ~(0xFF << 8 * low_byte):
        return []
    side = low_byte + (1 if bits.big_endian else -1)
    other = Bits(8 * side, 0)
    spare = _spare_bits(trace, speed.rests_at_zero)
    while other.width < 8 and bits.width + bits.lowest % 8 >= 8 and has(spare, other.above):
        other = other.grown_up()
    return [Speed(trace, other)] if other.width else []


class _Search:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._restless = differing(trace.parked)
        self._varying_at_rest = differing(
            data for mark in standing(trace.marks) for data in trace.during[mark]
        )
        halves = (Bits(lowest, 4) for lowest in range(0, self._restless.bit_length(), 4))
        self._counters = self._restless & sum(
            half.mask for half in halves if _never_repeats(half, trace.parked)
        )
        self._flips: Counter[int] = Counter()  # by bit
        for mask, times in Counter(map(differing, pairwise(trace.frames[_around_movement(trace)]))).items():
            self._flips.update(dict.fromkeys(each_bit(mask), times))
        self._flipped = sum(1 << bit for bit in self._flips)
        # A flag for movement flips just twice.
        self._stirring = sum(1 << bit for bit, flips in self._flips.items() if flips > 2)

    def speeds(self) -> list[Speed]:
        found = list(self._candidates())
        return [speed for speed in found if not any(_is_upper_part(speed, other) for other in found)]

    def _candidates(self) -> Iterator[Speed]:
        moved = differing([self._trace.parked[0], *self._trace.during[moving(self._trace.marks)[0]]])
        for lowest, big_endian in product(each_bit(moved & ~self._counters), (False, True)):
            if lowest % 4 and has(self._restless, lowest) and has(self._restless, lowest - 1):
                continue  # the middle of something that never rests
            bits = self._grown(Bits(lowest, 1, big_endian))
            if bits.width >= NARROWEST and self._begins_a_number(bits):
                speed = Speed(self._trace, self._aligned(bits))
                if speed.follows_movement and _measures(speed) and not self._is_top_of_another(speed):
                    yield speed

    def _grown(self, bits: Bits) -> Bits:
        """As far up as could be the same number: a creep leaves the high bits of a speed unused."""
        while bits.width + bits.lowest % 4 < WIDEST and has(self._trace.all_bits, bits.above):
            bits = bits.grown_up()
        raws = set(map(bits.read, set(self._trace.parked)))
        for width in range(1, bits.width):
            narrow, wider = ({raw % 2**each for raw in raws} for each in (width, width + 1))
            # A speed that rests at zero has no bit that is 1 at rest, so such a bit is another signal's.
            if not _is_at_rest(wider, width + 1) or (0 in narrow and 0 not in wider and width >= 8):
                return replace(bits, width=width)
        return bits

    def _begins_a_number(self, bits: Bits) -> bool:
        """A number's lowest bit flips about the most, and a flag below it far less."""
        return 2 * self._flips[bits.lowest] >= max(self._flips[bit] for bit in each_bit(bits.mask))

    def _aligned(self, bits: Bits) -> Bits:
        """Down to the edge of its half-byte, or of its byte if those bits stir too, but not over a flag."""
        at_rest = self._trace.parked[0]
        ones = 0 if bits.read(at_rest) else int.from_bytes(at_rest, "little")
        others = self._varying_at_rest | ones & ~self._stirring
        edge = 8 if (self._stirring & ~others) >> bits.lowest // 8 * 8 & 0xF else 4
        while bits.lowest % edge and not has(others, bits.lowest - 1):
            bits = bits.grown_down()
        return bits

    def _is_top_of_another(self, speed: Speed) -> bool:
        """The upper bits of a number may rest by chance, but the lower ones give it away."""
        byte, bit = divmod(speed.bits.lowest, 8)
        below = (1 << bit) - 1 << 8 * byte
        if speed.is_constant and self._flipped & below & ~self._varying_at_rest:
            return True  # one value can't show that those bits are a flag, and not the speed's own
        if not self._flipped & speed.bits.mask & ~(0xFF << 8 * byte):
            if self._restless & below and self._trace.follows_from_the_rest(byte):
                return True  # a checksum
            below |= 0xFF00FF << 8 * byte >> 8  # if it is a high byte, the low one is on either side
        noise = self._restless if len(speed.still) > 1 else self._restless & ~self._counters
        return not speed.rests_at_zero and bool(noise & below)  # an idling engine


def _is_upper_part(speed: Speed, other: Speed) -> bool:
    """Without its lowest bits, a number would pass for still at values that were never seen at rest."""
    own, lower = speed.bits.lowest, other.bits.lowest
    same_number = own // 8 == lower // 8 and speed.rests_at_zero == other.rests_at_zero
    return own != lower and has(other.bits.mask, own) and (same_number or len(other.still) > 1)


def _measures(speed: Speed) -> bool:
    """Whether it is a quantity: a flag has one other value, and an odometer returns only by wrapping."""
    values, comes_back = set(speed.speeds), speed.course[-1][1] == 0
    if comes_back and speed.only_counts:
        return False
    if speed.rests_at_zero:
        # What passes for jitter may be another flag below, so those bits don't count.
        upper = {steps >> (len(speed.still) - 1).bit_length() for steps in values}
        return len(upper) > 1 or max(upper).bit_count() > 1
    return len(values) >= ENOUGH_VALUES and comes_back


def _spare_bits(trace: Trace, only_zeros: bool) -> int:
    """Those that change at most while the car moves, so that requiring them can't lock a parked car."""
    marked, movement = trace.marked, _around_movement(trace)
    at_rest = trace.frames[marked.start : movement.start] + trace.frames[movement.stop : marked.stop]
    ones = int.from_bytes(trace.parked[0], "little") if only_zeros else 0
    return trace.all_bits & ~differing(at_rest + trace.parked) & ~ones


# Choosing among all that follows the movement. Where the frames can't decide, each must be at rest.

MOST_SPEEDS = 3
SMOOTH = 6.0  # the most roughness of a creep that speeds up and slows down a few times
ALIKE = 0.9  # the correlation of two signals for one quantity
WHEELS_AGREE = 0.05  # of their top speed, in a creep straight ahead
# Seconds
ROLLS_ON = 0.2
SLOWS_DOWN = 1.0  # at least, from a creep's top speed to rest. A pedal springs back sooner


def choose_speeds(candidates: Sequence[Speed], bus: str) -> list[Speed]:
    """The likeliest comes first. None at all unless one of them is known not to be the accelerator."""
    ranked = sorted(candidates, key=lambda speed: _rank(speed, bus))
    proven = [speed for speed in ranked if _is_no_pedal(speed, ranked)]
    if not proven:
        return []
    kept = ranked[:1]
    for speed in ranked[1:]:
        if _rivals(speed, kept[0]) and not any(_repeats(speed, each) for each in kept):
            kept.append(speed)
    kept = kept[:MOST_SPEEDS]
    if any(speed in proven for speed in kept):
        return kept
    return [proven[0], *(speed for speed in kept[: MOST_SPEEDS - 1] if not speed.overlaps(proven[0]))]


def _is_no_pedal(speed: Speed, candidates: Sequence[Speed]) -> bool:
    """An accelerator also rests while the car stands, and rises and falls while it moves."""
    if speed.has_speed_unit:
        return True
    if coasting(speed.trace.marks):  # every candidate kept moving then, with the pedal let go
        return not speed.only_counts
    return any(_are_wheels(speed, other) for other in candidates)


def _are_wheels(one: Speed, other: Speed) -> bool:
    """Two numbers in one message that are measured apart, yet agree closely, and come slowly to rest."""
    if one.trace is not other.trace or one.overlaps(other) or not one.still == other.still == {0}:
        return False
    top_at, top = max(one.course, key=lambda change: change[1])
    frames = [data for mark in moving(one.trace.marks) for data in one.trace.during[mark]]
    gaps = [abs(one.bits.read(data) - other.bits.read(data)) for data in frames]
    return (
        len(set(one.speeds)) >= ENOUGH_VALUES
        and 0 < median(gaps) <= max(gaps) <= WHEELS_AGREE * top
        and top_at + SLOWS_DOWN <= one.stops_at < math.inf
    )


def _rivals(speed: Speed, best: Speed) -> bool:
    if best.has_speed_unit or speed.trace.bus != best.trace.bus or _flaws(speed) > _flaws(best):
        return False
    if speed.trace.message == best.trace.message and speed.is_in_outer_byte and speed.may_be_checksum:
        return False
    # What rests elsewhere than at zero, such as a limit on torque, may have another value tomorrow, and lock
    # for good. So it counts only if it shows that the car rolled on after the other had come to rest.
    return speed.still == {0} or _outlasts(speed, best)


def _outlasts(speed: Speed, other: Speed) -> bool:
    return other.stops_at + ROLLS_ON < speed.stops_at < math.inf


def _flaws(speed: Speed) -> tuple[bool, ...]:
    return (
        speed.only_counts,
        speed.is_constant,
        speed.roughness > SMOOTH,
        len(speed.still) > 1 and not speed.rests_at_zero,
    )


def _rank(speed: Speed, bus: str) -> tuple[float, ...]:
    """A sort key that puts the likeliest first."""
    return (
        speed.trace.bus != bus,  # an adapter hears one bus, which must have the lever too
        not speed.has_speed_unit,
        *_flaws(speed),
        any(speed.share_still(mark) > 0.1 for mark in moving(speed.trace.marks)),
        not speed.rests_at_zero,
        any(speed.share_still(mark) < 1 for mark in standing(speed.trace.marks)),
        len(speed.still) > 1,
        not speed.name,
        -round(speed.stops_at, 1),  # a car rolls on after the foot has left the pedal
        -round(math.log2(len(set(speed.speeds)))),  # the finer one
        round(speed.roughness, 1),
        speed.trace.period,
        -speed.bits.width,
        speed.bits.span.start % 2,  # numbers of two bytes mostly begin at an even one
    )


def _repeats(one: Speed, other: Speed) -> bool:
    """Whether it says nothing that the other doesn't."""
    if one.overlaps(other) or _outlasts(one, other):
        return one.overlaps(other)
    times = [at for at, _ in one.course + other.course]
    return correlation([0, *map(one.steps_at, times)], [0, *map(other.steps_at, times)]) > ALIKE
