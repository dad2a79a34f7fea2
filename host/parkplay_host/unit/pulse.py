"""Whether the screen's loop and the room's are both still going round."""

from ..common.clock import Clock

STOPPED_AFTER = 5.0  # seconds; half of what systemd allows, so that a hang can be seen before the restart


class Pulse:
    """Safe on any thread. Both loops go round several times a second, also at rest and while locked."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._frame_at = self._tick_at = float("-inf")
        self.ticks = 0
        self.has_drawn = False

    def start(self) -> None:
        self._frame_at = self._tick_at = self._clock()

    def frame_drawn(self) -> None:
        self._frame_at, self.has_drawn = self._clock(), True

    def room_ticked(self) -> None:
        self._tick_at = self._clock()
        self.ticks += 1

    def alive(self) -> bool:
        return self._clock() - min(self._frame_at, self._tick_at) < STOPPED_AFTER
