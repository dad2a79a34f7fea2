"""Whose phone is connected, and what follows when it isn't."""

from .roster import Key, Player, Roster
from .timing import Timing


class Presence:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.connected: set[Key] = set()
        self.covered: set[Player] = set()  # away so long that a bot plays for them
        self._seen: set[Player] = set()  # connected at some time since the head unit started
        self._gone_since: dict[Player, tuple[float, float]] = {}  # in real time and game time

    def absent(self, roster: Roster) -> set[Player]:
        return {player for player in roster.people if player.key not in self.connected}

    def anyone(self, roster: Roster) -> bool:
        return any(player.key in self.connected for player in roster.everyone)

    def unseen(self, roster: Roster) -> set[Player]:
        """People known only from a saved game, who may not be in the car at all."""
        return set(roster.people) - self._seen

    def review(self, roster: Roster, now: float, game_time: float) -> bool:
        """Cover absent seats and hand them back. True if that changed anything."""
        absent = self.absent(roster)
        self._seen = {player for player in roster.people if player in self._seen or player not in absent}
        self._gone_since = {player: self._gone_since.get(player, (now, game_time)) for player in absent}
        before, grace = self.covered, self._timing.cover_after
        self.covered = {
            player for player, (_, since) in self._gone_since.items() if game_time - since >= grace
        }
        return self.covered != before

    def rightful_host(self, roster: Roster, now: float) -> Player | None:
        """The host keeps the role through a reload; then it goes to whoever here joined first."""
        host = roster.host
        gone = self._gone_since.get(host) if host else None
        if host and (gone is None or now - gone[0] < self._timing.host_after):
            return host
        present = [player for player in roster.people if player.key in self.connected]
        return min(present, key=lambda player: player.id, default=host)
