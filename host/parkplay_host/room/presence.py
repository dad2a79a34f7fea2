"""Whose phone is connected, and what follows when it isn't."""

from .roster import Key, Player, Roster
from .timing import Timing


class Presence:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.connected: set[Key] = set()
        self.covered: set[Player] = set()  # away so long that a bot plays for them
        self.gone: set[Player] = set()  # unseen, or away for longer than a reload takes
        self._seen: set[Player] = set()  # connected at some time since the head unit started
        self._away_since: dict[Player, tuple[float, float]] = {}  # in real time and game time

    def absent(self, roster: Roster) -> set[Player]:
        return {player for player in roster.people if player.key not in self.connected}

    def anyone(self, roster: Roster) -> bool:
        return any(player.key in self.connected for player in roster.everyone)

    def unseen(self, roster: Roster) -> set[Player]:
        """People known only from a saved game, who may not be in the car at all."""
        return set(roster.people) - self._seen

    def review(self, roster: Roster, now: float, game_time: float) -> bool:
        """Work out who is covered and who is gone. True if that changed anything."""
        absent = self.absent(roster)
        self._seen = {player for player in roster.people if player in self._seen or player not in absent}
        self._away_since = {player: self._away_since.get(player, (now, game_time)) for player in absent}
        before, grace = (self.covered, self.gone), self._timing.cover_after
        self.covered = {
            player for player, (_, since) in self._away_since.items() if game_time - since >= grace
        }
        self.gone = {player for player in absent if player not in self._seen or self._long_away(player, now)}
        return (self.covered, self.gone) != before

    def rightful_host(self, roster: Roster, now: float) -> Player | None:
        """The host keeps the role through a reload; then it goes to whoever here joined first."""
        host = roster.host
        if host and not self._long_away(host, now):
            return host
        present = [player for player in roster.people if player.key in self.connected]
        return min(present, key=lambda player: player.id, default=host)

    def _long_away(self, player: Player, now: float) -> bool:
        return player in self._away_since and now - self._away_since[player][0] >= self._timing.host_after
