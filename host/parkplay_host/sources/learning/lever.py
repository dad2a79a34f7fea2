"""Finding the lever, which is the gear or the parking brake."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from .marks import GEARS, Mark, is_manual, moving, standing
from .traces import Bits, Candidate, Trace, differing, each_bit, has

SAME_MOMENT = 0.15  # seconds: signals that change within this of each other tell of one event


@dataclass(frozen=True, eq=False)
class Lever(Candidate):
    """A candidate for the lever, and what it did during the marks."""

    @cached_property
    def held(self) -> dict[Mark, int]:
        """Its value during each mark in which the car stands. Only meaningful if it holds steady."""
        return {mark: self.bits.read(self.trace.during[mark][0]) for mark in standing(self.trace.marks)}

    @cached_property
    def positions(self) -> dict[str, set[int]]:
        return {
            mark.name: {self.held[each] for each in self.held if each.name == mark.name} for mark in self.held
        }

    @cached_property
    def parked(self) -> set[int]:
        return {value for mark, value in self.held.items() if mark.parked}

    @cached_property
    def changes(self) -> list[tuple[float, int]]:
        return self.runs(self.trace.marked)

    @property
    def tells_positions_apart(self) -> bool:
        """R, N and D must differ too: "not D" would do for the marks, and call Reverse parked on the road."""
        others = {mark.name: value for mark, value in self.held.items() if not mark.parked}
        gears = [others[name] for name in GEARS if name in others]
        return (
            len(set(gears)) == len(gears)
            and all(len(self.positions[name]) == 1 for name in others)
            and not self.parked & (set(others.values()) | self.values(*moving(self.trace.marks)))
        )

    @property
    def ticks(self) -> bool:
        """Whether it changes at an even pace from beginning to end, as a slow counter does."""
        times = [at for at, _ in self.runs(slice(None))] + self.trace.times[-1:]
        first, *lengths, last = (later - earlier for earlier, later in pairwise(times))
        # The marks may be evenly spaced too, so there must be more changes than they can explain.
        return len(lengths) >= len(self.trace.marks) - 1 and max(first, *lengths, last) < 1.2 * min(lengths)

    @cached_property
    def shifts(self) -> list[float]:
        """For each change of position: when it left Park or, from any other, when it reached the next."""
        times = []
        for earlier, later in pairwise(self.held):
            if earlier.name != later.name:
                changed = [at for at, _ in self.changes if earlier.end < at <= later.end]
                times.append((changed or [later.start])[0 if earlier.parked else -1])
        return times

    @cached_property
    def delay(self) -> float:
        """How late it may tell of leaving Park, at most. The lever stays there until its mark ends."""
        shifts = [(earlier, later) for earlier, later in pairwise(self.held) if earlier.name != later.name]
        delays = (at - mark.end for (mark, _), at in zip(shifts, self.shifts, strict=True) if mark.parked)
        return min(delays, default=math.inf)

    def is_ever_ahead_of(self, other: "Lever") -> bool:
        return any(
            mine < theirs - SAME_MOMENT for mine, theirs in zip(self.shifts, other.shifts, strict=True)
        )

    @property
    def times_in_park(self) -> int:
        return sum(value in self.parked for _, value in self.changes)

    @property
    def moves_in_a_known_position(self) -> bool:
        return self.values(*moving(self.trace.marks)) <= set(self.held.values())

    @property
    def is_called_park(self) -> bool:
        """By the value table in the owner's DBC."""
        names = self.field.names if self.field else {}
        return any(re.search(r"(?i)(?<![a-z])p(ark\w*)?(?![a-z])", names.get(raw, "")) for raw in self.parked)


# Finding all the bits of one message that follow the lever

WIDEST_GEAR = 8  # bits
USUAL_GEAR = 4
BETWEEN_POSITIONS = 0.5  # seconds for which a lever may have left one, and not reached the next


def levers_in(trace: Trace, named: Sequence[Candidate]) -> list[Lever]:
    """`named` are the message's signals in the owner's DBC. Its other bits are searched all the same."""
    own = [Lever(each.trace, each.bits, each.name, each.field) for each in named]
    levers = [each for each in own if not each.bits.mask & ~each.trace.steady and _follows(each)]
    levers += [each for each in _search(trace) if not any(map(each.overlaps, levers))]
    widened = (each if each.field else _widened(each) for each in _without_checksums(levers))
    return list({(lever.name, lever.bits.mask): lever for lever in widened}.values())


def _search(trace: Trace) -> list[Lever]:
    telling = trace.steady & differing(trace.during[mark][0] for mark in standing(trace.marks))
    cores = {core.bits.mask: core for core in _narrowest(trace, telling)}
    # A run of bits that contains a shorter one that follows the lever says nothing more.
    return [core for mask, core in cores.items() if not any(mask | each == mask != each for each in cores)]


def _narrowest(trace: Trace, telling: int) -> Iterator[Lever]:
    widest = 1 if is_manual(trace.marks) else WIDEST_GEAR
    for lowest, big_endian in product(each_bit(telling), (True, False)):
        bits = Bits(lowest, 1, big_endian)
        while not (found := _follows(lever := Lever(trace, bits))) and bits.width < widest:
            if not has(trace.steady, bits.above):
                break
            bits = bits.grown_up()
        if found:
            yield lever


def _follows(lever: Lever) -> bool:
    if not lever.tells_positions_apart or lever.ticks or _carries(lever):
        return False
    return len(lever.parked) == 1 or _is_vouched_for(lever)


def _carries(lever: Lever) -> bool:
    """Whether it is the low end of something that only rises or falls, and came round to Park's value."""
    trace, bits = lever.trace, lever.bits
    if not has(trace.all_bits, bits.above):
        return False
    wider = Lever(trace, bits.grown_up())
    steps = {(later - earlier) % (2 << bits.width) for (_, earlier), (_, later) in pairwise(wider.changes)}
    return len(steps) == 1 and len(wider.parked) > len(lever.parked)


def _is_vouched_for(lever: Lever) -> bool:
    """Whether several values may all mean Park, as a Leaf's is 0 at first and 1 later.

    A drifting temperature has new values each time too. So another bit of the message must say just "in Park
    or not", and change when these bits do.
    """
    trace = lever.trace
    for bit in each_bit(trace.steady & ~lever.bits.mask):
        flag = Lever(trace, Bits(bit))
        if len(flag.parked) == 1 and all(
            (raw in flag.parked) == mark.parked for mark, raw in flag.held.items()
        ):
            shifts = [pair for pair in pairwise(lever.held) if pair[0].name != pair[1].name]
            if all(
                abs(mine - theirs) <= SAME_MOMENT
                for (earlier, later), mine, theirs in zip(shifts, lever.shifts, flag.shifts, strict=True)
                if earlier.parked or later.parked
            ):
                return True
    return False


def _widened(core: Lever) -> Lever:
    """A position that wasn't shown may differ from Park only in a neighboring bit, so those are taken in.

    Only bits that never change by themselves can be, or a door or a brake light would lock the game.
    """
    trace, bits = core.trace, core.bits
    frames = trace.frames[trace.marked]
    varying = differing(frames)
    varying_in_park = differing(each for each in frames if bits.read(each) in core.parked)
    with_lever = sum(1 << bit for bit in each_bit(varying & ~varying_in_park) if _changes_with(core, bit))
    quiet = with_lever | trace.all_bits & ~varying
    byte = bits.lowest // 8 * 8
    top_of_byte = (with_lever >> byte & 0xFF).bit_length() + byte
    # First those that are seen to move with the lever.
    while has(quiet, bits.above) and (byte <= bits.above < top_of_byte or has(with_lever, bits.above)):
        bits = bits.grown_up()
    while has(quiet, bits.lowest - 1) and with_lever >> byte & (1 << bits.lowest - byte) - 1:
        bits = bits.grown_down()
    # Then those that never moved: up to a gear's usual width, and down to the edge of the half-byte.
    if not is_manual(trace.marks):
        while bits.width < USUAL_GEAR and has(quiet, bits.above):
            bits = bits.grown_up()
        while bits.lowest % 4 and has(quiet, bits.lowest - 1):
            bits = bits.grown_down()
    return Lever(trace, bits)


def _changes_with(core: Lever, bit: int) -> bool:
    own = Lever(core.trace, Bits(bit)).changes
    return all(any(abs(at - shift) <= BETWEEN_POSITIONS for shift, _ in core.changes) for at, _ in own)


def _without_checksums(levers: list[Lever]) -> list[Lever]:
    """In a message without a counter, the checksum follows the lever as well as the gear does."""
    if sound := [lever for lever in levers if not lever.may_be_checksum]:
        return sound
    if len({lever.bits.span.start for lever in levers}) < 2:
        return [lever for lever in levers if not lever.is_in_outer_byte or _has_likelier_checksum(lever)]
    # If only the gear's byte and the checksum ever change, each follows from the other.
    likeliest = min(levers, key=_likeness_to_checksum)
    return [lever for lever in levers if lever.bits.span == likeliest.bits.span]


def _has_likelier_checksum(lever: Lever) -> bool:
    trace = lever.trace
    outer = (Candidate(trace, Bits(8 * byte, 8)) for byte in (0, len(trace.frames[0]) - 1))
    return any(
        each.may_be_checksum and _likeness_to_checksum(each) > _likeness_to_checksum(lever) for each in outer
    )


def _likeness_to_checksum(candidate: Candidate) -> tuple[int, ...]:
    """A checksum stirs more bits, and comes last, or else first."""
    span, trace = candidate.bits.span, candidate.trace
    stirred = differing(data[span] for data in trace.frames).bit_count()
    return stirred, span.stop == len(trace.frames[0]), span.start == 0


# Choosing among all that follows the lever. Where the frames can't decide, every rival must say Park.

NOISIER = 3  # times as many changes as the calmest candidate: that is a sensor, not a lever


def choose_levers(candidates: Sequence[Lever]) -> list[Lever]:
    """The likeliest comes first."""
    ranked = sorted(candidates, key=_rank)
    kept: list[Lever] = []
    for lever in ranked:  # those that are the first to tell of some shift
        if all(lever.is_ever_ahead_of(each) for each in kept):
            kept = [each for each in kept if each.is_ever_ahead_of(lever)] + [lever]
    for lever in ranked:  # and the others, since something else may have been ahead of the lever by chance
        if not any(lever.overlaps(each) or _echoes(lever, each) for each in kept):
            kept.append(lever)
    # A brake light beside a reversing light can tell the positions apart, until the foot leaves the brake.
    known = [lever for lever in kept if lever.moves_in_a_known_position]
    kept = [
        lever for lever in kept if lever in known or not any(each.is_ever_ahead_of(lever) for each in known)
    ]
    fewest = min((len(lever.changes) for lever in kept), default=0)
    return [lever for lever in kept if len(lever.changes) <= NOISIER * fewest]


def _echoes(lever: Lever, other: Lever) -> bool:
    """Whether it tells of each shift when the other does, or always equally late, as a parking pawl may."""
    delays = [mine - theirs for mine, theirs in zip(lever.shifts, other.shifts, strict=True)]
    slack, marks = SAME_MOMENT + lever.trace.period, lever.trace.marks
    # With only a few shifts to go by, equal delays prove nothing.
    scant = is_manual(marks) or sum(mark.parked for mark in marks) < 2
    return min(delays) >= -SAME_MOMENT and max(delays) - (0 if scant else max(0, min(delays))) <= slack


def _rank(lever: Lever) -> tuple[float, ...]:
    """A sort key that puts the likeliest first."""
    return (
        not lever.is_called_park,
        not lever.name,
        lever.times_in_park,  # more often means that it reads as Park between other positions
        len(lever.changes),
        len(lever.parked),
        sum(lever.shifts),
        -lever.bits.width,
    )
