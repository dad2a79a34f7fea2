"""Marks: what the driver was doing during stretches of time, such as holding the lever in R."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...common.errors import BadInput

PARK, MOVING = "P", "moving"
COASTING = "coasting"  # moving, with no foot on the accelerator
BRAKE, RELEASED, FOOTBRAKE = "brake", "released", "footbrake"
GEARS = (PARK, "R", "N", "D")
BRAKES = (BRAKE, RELEASED, FOOTBRAKE)

MOST_MARKS = 100
EXAMPLE = "P=2-9.5,R=10-10.9,N=11.2-12,D=12.4-17,coasting=17.7-18.6,P=23-29"

_WORDS = {word: word for word in (MOVING, COASTING, *BRAKES)} | {
    "park": "P",
    "reverse": "R",
    "neutral": "N",
    "drive": "D",
}
_SECONDS = r"(\d{1,9}(?:\.\d*)?|\.\d+)\s*s?"
_MARK = re.compile(rf"(\w+)\s*=\s*{_SECONDS}\s*[-\N{{EN DASH}}]\s*{_SECONDS}", re.ASCII)


class Mark(NamedTuple):
    name: str  # a lever's position or one of BRAKES, in which the car stands still; or MOVING or COASTING
    start: float
    end: float

    @property
    def parked(self) -> bool:
        return self.name in (PARK, BRAKE)

    def __str__(self) -> str:
        return f"{self.name}={self.start:g}-{self.end:g}"


def parse_marks(text: str) -> list[Mark]:
    """In order of time. Raises BadInput."""
    typed = [" ".join(part.split()) for part in re.split(r"[,;\n]", text) if part.strip()]
    if not 0 < len(typed) <= MOST_MARKS:
        raise BadInput(f"--marks: give 1 to {MOST_MARKS} stretches, such as {EXAMPLE}")
    marks = sorted(map(_parse_mark, typed), key=lambda mark: mark.start)
    for earlier, later in pairwise(marks):
        if later.start < earlier.end:
            raise BadInput(f"--marks: {earlier} overlaps {later}; a car does one thing at a time")
    if is_manual(marks) and (
        gear := next((mark for mark in standing(marks) if mark.name not in BRAKES), None)
    ):
        raise BadInput(
            f"--marks: {gear} is a gear, but a manual car has only {', '.join(BRAKES)}, "
            f"{COASTING} and {MOVING}"
        )
    return marks


def is_manual(marks: Sequence[Mark]) -> bool:
    return any(mark.name in BRAKES for mark in marks)


def lever_name(marks: Sequence[Mark]) -> str:
    return "parking brake" if is_manual(marks) else "gear"


def standing(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.name not in (MOVING, COASTING)]


def moving(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.name in (MOVING, COASTING)]


def coasting(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.name == COASTING]


def missing_positions(marks: Sequence[Mark]) -> list[str]:
    shown = {mark.name for mark in marks}
    return [name for name in (BRAKES if is_manual(marks) else GEARS) if name not in shown]


def position_name(typed: str) -> str | None:
    """What a mark is called, or None. Other positions have short names, so that a mistyped word isn't one."""
    return _WORDS.get(typed.lower()) or (typed.upper() if re.fullmatch(r"[A-Za-z0-9]{1,2}", typed) else None)


def _parse_mark(text: str) -> Mark:
    if not (found := _MARK.fullmatch(text)):
        raise BadInput(f"--marks: {text[:40]!r} isn't NAME=FROM-TO in seconds, with a point for decimals")
    if not (name := position_name(found[1])):
        raise BadInput(
            f"--marks: {found[1][:40]!r} is unknown; write a gear's one or two letters, "
            f"{COASTING}, {MOVING}, or for a manual car {', '.join(BRAKES)}"
        )
    mark = Mark(name, float(found[2]), float(found[3]))
    if mark.end <= mark.start:
        raise BadInput(f"--marks: {mark} must end later than it starts")
    return mark
