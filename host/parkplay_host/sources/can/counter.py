"""A rolling counter, which tells a new frame from one that a frozen gateway repeats."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class RollingCounter:
    """What one signal's counter has done on one bus.

    Any change counts as moving on, since frames get lost and cars count in steps of their own.
    """

    _last: float | None = None
    _moved_since_reading: bool = False
    _readings: int = 0

    def see(self, value: float | None) -> None:
        """For each frame of the message, whatever its multiplexer value. None if it lacks the counter."""
        if value is None:
            return
        if self._last is not None and value != self._last:
            self._moved_since_reading = True
        self._last = value

    def take_reading(self) -> Literal["new", "stuck", "first"]:
        """The first has nothing to be compared with, and the gateway may have frozen before it."""
        is_new, self._moved_since_reading = self._moved_since_reading, False
        self._readings += 1
        return "new" if is_new else "first" if self._readings == 1 else "stuck"
