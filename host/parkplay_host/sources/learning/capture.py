"""Getting the frames to learn from, out of a recording or from an adapter."""

import math
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple, Self

from ...common.errors import BadInput, Failure
from ..by_name import AdapterSettings
from ..can.frame import CanFrame
from ..can.tap import Tap
from ..frames import recorded_frames
from .marks import Mark

MOST_FRAMES = 2_000_000  # they are held in memory. That is eight minutes of the busiest bus
MARGIN = 10.0  # seconds of a recording that are kept before the first mark and after the last
FIRST_FRAME_WITHIN = 3.0


class Shown(NamedTuple):
    """What the car said, and what its driver did meanwhile."""

    frames: list[CanFrame]
    marks: list[Mark]


def frames_around(signal: str, adapter: AdapterSettings, marks: Sequence[Mark]) -> Shown:
    """Of a recording. Raises BadInput."""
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
    return Shown(frames, list(marks))


class Listening:
    """Keeps an adapter's frames, on a thread of its own. A context manager; raises Failure."""

    def __init__(self, signal: str, adapter: AdapterSettings) -> None:
        self.shown = Shown([], [])  # from the first mark on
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
        """Waits, while the driver holds what the mark is named for. `count` is told 3, 2 and 1 on the way."""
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
