"""Finding all the bits of one message that rest while the car stands, and don't while it moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from .bits import Bits, differing, each_bit, has
from .marks import moving, standing
from .speed import WIDEST, Speed, around_movement, is_at_rest, never_repeats
from .traces import Candidate, Trace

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
            half.mask for half in halves if never_repeats(half, trace.parked)
        )
        self._flips: Counter[int] = Counter()  # by bit
        for mask, times in Counter(map(differing, pairwise(trace.frames[around_movement(trace)]))).items():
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
            if not is_at_rest(wider, width + 1) or (0 in narrow and 0 not in wider and width >= 8):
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
    """As against a flag, which has one other value, and an odometer, which returns only by wrapping round."""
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
    marked, movement = trace.marked, around_movement(trace)
    at_rest = trace.frames[marked.start : movement.start] + trace.frames[movement.stop : marked.stop]
    ones = int.from_bytes(trace.parked[0], "little") if only_zeros else 0
    return trace.all_bits & ~differing(at_rest + trace.parked) & ~ones
