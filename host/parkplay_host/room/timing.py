"""How long the room waits for things, and the clock that stands still with the game."""

from dataclasses import dataclass

from ..common.clock import Clock


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    catch_from: float = 1.0  # a catch counts only this long after the play, so that lag doesn't punish
    catch_until: float = 3.0  # the next move waits this long after it, so that a catch is possible
    call_grace: float = 2.0  # under the automatic penalty, a play waits this long for its player's call
    cover_after: float = 20.0  # time to wake a phone, before a bot plays its seat
    host_after: float = 10.0  # longer than a reload. Then the absent lose the host's role, and count as gone
    react_every: float = 1.5
    bot_pace: float = 1.0  # multiplies the time that a bot takes to move


class Stopwatch:
    """Game time. Deadlines are read on it, so that a lock or a pause freezes them all."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._read_at = clock()
        self._running = False
        self.now = 0.0

    def advance(self, running: bool) -> None:
        """Adds the time since the last call, if the game was running both then and now."""
        at = self._clock()
        if running and self._running:
            self.now += at - self._read_at
        self._read_at, self._running = at, running
