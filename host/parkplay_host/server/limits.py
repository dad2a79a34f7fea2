"""How much one phone or browser table may ask. Each is far above real play."""

from ..common.clock import Clock

MESSAGE_BYTES = 2048
TRANSPORT_BYTES = 64 * 1024  # past this the connection is closed unread
NESTING = 6
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 60
REFUSALS_BEFORE_DROP = 100  # in a row, for too many messages
SESSIONS_AN_ADDRESS, SESSIONS = 32, 128
SOCKETS_AN_ADDRESS, SOCKETS = 128, 512  # a browser opens up to six to load the page
WRONG_CODES_A_SECOND, WRONG_CODE_BURST = 1 / 6, 10
QUEUED_MESSAGES = 4  # with more than this unfetched, a phone that polls counts as stalled
WATCHERS = 3  # browser tables at once; each has a process that draws for it
WATCHER_MESSAGES_A_SECOND = 60
WATCHER_SILENCE = 5.0  # seconds, after which its place is free again
LATE_AFTER = 2.3  # seconds from the last thing that a phone heard; at 2.5 it gives up, and hides the game


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, burst: int, clock: Clock) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._left, self._counted_at = float(burst), clock()

    @property
    def left(self) -> float:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    def spend(self) -> bool:
        allowed = self.left >= 1
        self._left -= allowed
        return allowed

    def refund(self) -> None:
        self._left += 1
