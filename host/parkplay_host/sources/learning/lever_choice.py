"""Choosing among all that follows the lever. Where the frames can't decide, every rival must say Park."""

from collections.abc import Sequence

from .lever import SAME_MOMENT, Lever
from .marks import is_manual

NOISIER = 3  # times as many changes as the calmest candidate: that is a sensor, not a lever


def choose_levers(candidates: Sequence[Lever]) -> list[Lever]:
    """The likeliest comes first."""
    ranked = sorted(candidates, key=_doubts)
    kept: list[Lever] = []
    for lever in ranked:  # those that are the first to tell of some shift
        if all(lever.is_ever_ahead_of(each) for each in kept):
            kept = [each for each in kept if each.is_ever_ahead_of(lever)] + [lever]
    for lever in ranked:  # and the others, since something else may have been ahead of the lever by chance
        if not any(lever.overlaps(each) or _echoes(lever, each) for each in kept):
            kept.append(lever)
    # A brake light beside a reversing light can tell the positions apart, until the foot leaves the brake.
    known = [lever for lever in kept if lever.moves_in_a_known_position]
    kept = [lever for lever in kept if lever in known or not any(map(lever.is_ever_behind, known))]
    fewest = min((len(lever.changes) for lever in kept), default=0)
    return [lever for lever in kept if len(lever.changes) <= NOISIER * fewest]


def _echoes(lever: Lever, other: Lever) -> bool:
    """Whether it tells of each shift when the other does, or always equally late, as a parking pawl may."""
    delays = [mine - theirs for mine, theirs in zip(lever.shifts, other.shifts, strict=True)]
    slack, marks = SAME_MOMENT + lever.trace.period, lever.trace.marks
    # With only a few shifts to go by, equal delays prove nothing.
    scant = is_manual(marks) or sum(mark.parked for mark in marks) < 2
    return min(delays) >= -SAME_MOMENT and max(delays) - (0 if scant else max(0, min(delays))) <= slack


def _doubts(lever: Lever) -> tuple[float, ...]:
    """The less the better, and the earlier ones weigh more."""
    return (
        not lever.is_called_park,
        not lever.name,
        lever.times_in_park,  # more often means that it reads as Park between other positions
        len(lever.changes),
        len(lever.parked),
        sum(lever.shifts),
        -lever.bits.width,
    )
