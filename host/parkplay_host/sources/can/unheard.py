"""Why a profile's signals haven't come, for the owner. It has no say in the verdict."""

from collections.abc import Iterable

from .frame import CanFrame, CanId, show_id
from .signals import CanSignal

MOST_SAMPLES = 4096  # twice as many as there are standard ids


class Unheard:
    """True for as long as any signal has given no reading."""

    def __init__(self, signals: Iterable[CanSignal]) -> None:
        self.frames = 0
        self.samples: dict[CanId, bytes] = {}  # the latest data of each id, which may show what car this is
        self._problems = {signal.name: (signal, "never appeared") for signal in signals}

    def __bool__(self) -> bool:
        return bool(self._problems)

    def sample(self, frame: CanFrame) -> None:
        self.frames += 1
        id = (frame.id, frame.extended)
        if self and (len(self.samples) < MOST_SAMPLES or id in self.samples):
            self.samples[id] = frame.data

    def heard(self, signal: CanSignal) -> None:
        self._problems.pop(signal.name, None)

    def missed(self, signal: CanSignal, problem: str) -> None:
        if signal.name in self._problems:
            self._problems[signal.name] = signal, problem

    def advice(self, if_silent: str = "Check the ignition, the bus and the bitrate.") -> str | None:
        """Safe on any thread."""
        problems = "; ".join(
            f"id {show_id(signal.field.id, signal.field.extended)} ({signal.name}) {problem}"
            for signal, problem in self._problems.copy().values()
        )
        if not problems:
            return None
        if not self.frames:
            return f"No frames at all: {problems}. {if_silent}"
        return f"In {self.frames} frames, {problems}. The vehicle or the bus is probably wrong."
