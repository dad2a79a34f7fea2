"""What there is to learn from: frames, and marks that say what the driver was doing meanwhile."""

import math
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import pairwise
from typing import NamedTuple, Self

from ...common.errors import BadInput, Failure
from ..frames import CanFrame
from ..listening import Tap, recorded_frames
from ..opening import AdapterSettings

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
    """What the driver was doing during a stretch of time, such as holding the lever in R."""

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
    gear = next((mark for mark in standing(marks) if mark.name not in BRAKES), None)
    if gear and is_manual(marks):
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
    """The mark's name, or None. Any one or two letters are a position, but a mistyped word is not."""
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


# The frames, from a recording or from an adapter

MOST_FRAMES = 2_000_000  # they are held in memory. That is eight minutes of the busiest bus
MARGIN = 10.0  # seconds of a recording that are kept before the first mark and after the last
FIRST_FRAME_WITHIN = 3.0  # seconds


class Demonstration(NamedTuple):
    """What the car said, and what its driver did meanwhile."""

    frames: list[CanFrame]
    marks: list[Mark]


def frames_around(signal: str, adapter: AdapterSettings, marks: Sequence[Mark]) -> Demonstration:
    """The frames of a recording from shortly before the marks to shortly after. Raises BadInput."""
    frames, latest = [], 0.0
    for frame in recorded_frames(signal, adapter):
        if (latest := max(latest, frame.at)) > marks[-1].end + MARGIN:
            break
        if frame.at >= marks[0].start - MARGIN:
            frames.append(frame)
            if len(frames) > MOST_FRAMES:
                raise BadInput(f"--marks: they span more than {MOST_FRAMES:,} frames; mark a shorter part")
    if late := next((mark for mark in marks if mark.start > latest), None):
        raise BadInput(
            f"--marks: {late} is past the recording's end, at {latest:.1f} s. "
            "Seconds count from its first frame, as gate watch counts them"
        )
    return Demonstration(frames, list(marks))


class Listening:
    """Keeps an adapter's frames, on a thread of its own. A context manager; raises Failure."""

    def __init__(self, signal: str, adapter: AdapterSettings) -> None:
        self.shown = Demonstration([], [])  # from the first mark on
        self._tap = Tap(signal, adapter)
        self._keeping = False
        self._heard, self._ended = threading.Event(), threading.Event()
        self._failure: Failure | None = None
        self._thread = threading.Thread(target=self._listen, name="listening", daemon=True)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self._tap)
            self._thread.start()
            stack.callback(self._thread.join)
            stack.callback(self._ended.set)
            if not self._heard.wait(FIRST_FRAME_WITHIN):
                raise self._failure or self._tap.silence()
            self._closing = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._closing.close()

    def mark(
        self, name: str, after: float, seconds: float, count: Callable[[int], None] = lambda _: None
    ) -> None:
        """Marks `seconds` that begin `after` seconds from now, and waits them out, counting 3, 2, 1."""
        self._keeping = True
        start = self._tap.seconds + after
        self._ended.wait(after)
        for left in (3, 2, 1):
            count(left)
            self._ended.wait(seconds / 3)
        if self._failure:
            raise self._failure
        if not self.shown.frames or self.shown.frames[-1].at < start:
            raise Failure("the car has gone silent; is the ignition still on?")
        # Rounded down, since the driver may move on at once.
        self.shown.marks.append(Mark(name, round(start, 2), math.floor((start + seconds) * 100) / 100))

    def _listen(self) -> None:
        try:
            for frame in self._tap.frames(self._ended.is_set):
                self._heard.set()
                if self._keeping:
                    self.shown.frames.append(frame)
                    if len(self.shown.frames) > MOST_FRAMES:
                        raise Failure(f"more than {MOST_FRAMES:,} frames came; go through the steps sooner")
        except Failure as failure:
            self._failure = failure
            self._ended.set()
