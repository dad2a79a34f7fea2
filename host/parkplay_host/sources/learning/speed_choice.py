"""Choosing among all that follows the movement. Where the frames can't decide, each must be at rest."""

import math
from collections.abc import Sequence
from statistics import correlation

from .marks import moving, standing
from .speed import Speed

MOST_SPEEDS = 3
SMOOTH = 6.0  # the most roughness of a creep that speeds up and slows down a few times
ALIKE = 0.9  # the correlation of two signals for one quantity
ROLLS_ON = 0.2  # seconds


def choose_speeds(candidates: Sequence[Speed], bus: str) -> list[Speed]:
    """The likeliest comes first. The accelerator, for one, looks much like it, and can't be ruled out."""
    ranked = sorted(candidates, key=lambda speed: _doubts(speed, bus))
    kept = ranked[:1]
    for speed in ranked[1:]:
        if _rivals(speed, kept[0]) and not any(_repeats(speed, each) for each in kept):
            kept.append(speed)
    return kept[:MOST_SPEEDS]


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
