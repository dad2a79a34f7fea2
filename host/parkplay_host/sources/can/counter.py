"""A rolling counter, which tells a new frame from one that a frozen gateway repeats."""

from dataclasses import dataclass


@dataclass
class RollingCounter:
    """What one signal's counter has done on one bus.

    Any change counts as moving on, since frames get lost and cars count in steps of their own.
    """

    _last: float | None = None
    _ever_moved: bool = False
    _moved_since_reading: bool = False

    def see(self, value: float | None) -> None:
        """For each frame of the message, whatever its multiplexer value. None if it lacks the counter."""
        if value is None:
            return
        if self._last is not None and value != self._last:
            self._ever_moved = self._moved_since_reading = True
        self._last = value

    def take_reading(self) -> bool:
        """Returns whether the reading is new. A counter that never moved may be wrong, and is ignored."""
        is_new = self._moved_since_reading or not self._ever_moved
        self._moved_since_reading = False
        return is_new
