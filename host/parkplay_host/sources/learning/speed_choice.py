"""Choosing among all that follows the movement. Where the frames can't decide, each must be at rest."""

import math
from collections.abc import Sequence
from statistics import correlation, median

from .marks import coasting, moving, standing
from .speed import Speed
from .speed_search import ENOUGH_VALUES

MOST_SPEEDS = 3
SMOOTH = 6.0  # the most roughness of a creep that speeds up and slows down a few times
ALIKE = 0.9  # the correlation of two signals for one quantity
WHEELS_AGREE = 0.05  # of their top speed, in a creep straight ahead
# Seconds
ROLLS_ON = 0.2
SLOWS_DOWN = 1.0  # at least, from a creep's top speed to rest. A pedal springs back sooner


def choose_speeds(candidates: Sequence[Speed], bus: str) -> list[Speed]:
    """The likeliest comes first. None at all unless one of them is known not to be the accelerator."""
    ranked = sorted(candidates, key=lambda speed: _doubts(speed, bus))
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
    if coasting(speed.trace.marks):  # every candidate went on through those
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


def _doubts(speed: Speed, bus: str) -> tuple[float, ...]:
    """The less the better, and the earlier ones weigh more."""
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
