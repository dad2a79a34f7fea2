"""What was learned, in words: for the owner, and as the evidence in the profile."""

from collections.abc import Iterable

from ..can.frame import show_id
from .lesson import Lesson
from .lever import Lever
from .marks import lever_name
from .speed import Speed
from .traces import Candidate


def findings(lesson: Lesson) -> dict[Candidate, str]:
    """A sentence or two for each signal."""
    lever = lever_name(lesson.marks)
    told: dict[Candidate, str] = {}
    for rival, each in enumerate(lesson.levers):
        subject = f"This may be the {lever} too, so it must agree:" if rival else f"The {lever} is"
        told[each] = f"{subject} {_where(each)}. It read {_positions(each)}."
    for rival, speed in enumerate(lesson.speeds):
        subject = "This may be the speed too, so it must be at rest:" if rival else "The speed is"
        told[speed] = f"{subject} {_where(speed)}. It read {_movement(speed)}."
    return told


def cautions(lesson: Lesson) -> list[str]:
    """What the frames couldn't show, although a profile can be written."""
    told = []
    if sum(mark.parked for mark in lesson.marks) < 2:
        told.append("Park was marked only once, so nothing shows that the signals come back to these values.")
    if len({each.trace.bus for each in (*lesson.levers, *lesson.speeds)}) > 1:
        told.append("These signals are on different buses, and an adapter hears only one.")
    return told


def _where(candidate: Candidate) -> str:
    trace = candidate.trace
    place = f"id {show_id(trace.id, trace.extended)}, bits {candidate.bits.layout}"
    named = f"{candidate.name} ({place})" if candidate.name else place
    return f"{named}, sent every {trace.period * 1000:.0f} ms"


def _positions(lever: Lever) -> str:
    return ", ".join(f"{_either(values)} for {name}" for name, values in lever.positions.items())


def _movement(speed: Speed) -> str:
    others = len(set(speed.speeds))
    if not others:
        return f"{_either(speed.still)} throughout, and may hold the speed's higher bits"
    return f"{_either(speed.still)} at rest, and {others} other value{'s' * (others > 1)} on the move"


def _either(values: Iterable[int]) -> str:
    return " or ".join(map(str, sorted(values)))
