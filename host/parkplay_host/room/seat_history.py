"""Which phones have sat where, and since when. It decides who may vouch for whom, and take which seat."""

import math

from .match import Course, Match
from .roster import Key, Player
from .table import Table


class SeatHistory:
    """Times only give an order. None is saved: after a restart, all who are seated sat from the start."""

    def __init__(self) -> None:
        self._now = 0
        self._came_at: dict[Key, int] = {}
        self._last_here: dict[Key, int] = {}
        self._seated_at: dict[Key, int] = {}  # 0 in the lobby, and for a match's first deal
        self._seats_held: dict[Key, set[int]] = {}  # since the last deal
        self._course: Course | None = None
        self._deal: Match | None = None

    def review(self, table: Table, connected: set[Key]) -> None:
        """Call it after every change."""
        now = self._now = self._now + 1
        phones = connected.union(player.key for player in table.roster.everyone if player.key)
        self._came_at = {key: self._came_at.get(key, now) for key in phones}
        self._last_here = {key: now if key in connected else self._last_here.get(key, 0) for key in phones}

        seats = [(player.key, seat) for seat, player in enumerate(table.roster.seated) if player.key]
        course = table.match.course if table.match and table.mid_match else None
        same_match = course is not None and course is self._course
        self._seated_at = {key: self._seated_at.get(key, now) if same_match else 0 for key, _ in seats}
        if table.match is not self._deal or course is None:
            self._seats_held = {}
        for key, seat in seats:
            self._seats_held.setdefault(key, set()).add(seat)
        self._course, self._deal = course, table.match

    def sat_before(self, key: Key, owner: Player, claimant: Key) -> bool:
        """Whether this phone had its seat while the owner was still here, and before the claimant came."""
        seated_at = self._seated_at.get(key, math.inf)
        knows_owner = seated_at <= self._last_here.get(owner.key or "", 0)
        return knows_owner and seated_at < self._came_at.get(claimant, math.inf)

    def may_take(self, table: Table, player: Player, seat: int) -> bool:
        """A phone gets one hand in a round by taking a seat, or it could look at every bot's cards."""
        return table.phase != "playing" or self._seats_held.get(player.key or "", set()) <= {seat}
