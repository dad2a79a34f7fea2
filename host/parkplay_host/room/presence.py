"""Whose phone is connected, and what follows when it isn't."""

from .roster import Key, Player, Roster
from .timing import Timing


class Presence:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.connected: set[Key] = set()
        self.covered: set[Player] = set()  # away so long that a bot plays for them
        self.long_away: set[Player] = set()  # for longer than a reload takes
        self.gone: set[Player] = set()  # those, and the unseen
        self._seen: set[Player] = set()  # connected at some time since the head unit started
        self._away_since: dict[Player, tuple[float, float]] = {}  # in real time and game time

    def absent(self, roster: Roster) -> set[Player]:
        return {player for player in roster.people if player.key not in self.connected}

    def anyone(self, roster: Roster) -> bool:
        return any(player.key in self.connected for player in roster.everyone)

    def unseen(self, roster: Roster) -> set[Player]:
        """People known only from a saved game, who may not be in the car at all."""
        return set(roster.people) - self._seen

    def connect(self, key: Key) -> None:
        """Their absence ends here, since nothing is reviewed during a lock."""
        self.connected.add(key)
        self._away_since = {player: since for player, since in self._away_since.items() if player.key != key}

    def review(self, roster: Roster, now: float, game_time: float) -> bool:
        """Work out who is covered and who is gone. True if that changed anything."""
        absent = self.absent(roster)
        self._seen = {player for player in roster.people if player in self._seen or player not in absent}
        self._away_since = {player: self._away_since.get(player, (now, game_time)) for player in absent}
        before, timing, away = (self.covered, self.long_away, self.gone), self._timing, self._away_since
        self.covered = {player for player in absent if game_time - away[player][1] >= timing.cover_after}
        self.long_away = {player for player in absent if now - away[player][0] >= timing.host_after}
        self.gone = self.long_away | (absent - self._seen)
        return (self.covered, self.long_away, self.gone) != before

    def rightful_host(self, roster: Roster) -> Player | None:
        """The host keeps the role through a reload; then it goes to whoever here joined first.

        A newcomer has it only until one of the others is back.
        """
        host, present = roster.host, [player for player in roster.people if player.key in self.connected]
        first = min(present, key=lambda player: (player.newcomer, player.id), default=host)
        if host is None or host in self.long_away or (host.newcomer and first and not first.newcomer):
            return first
        return host

    def accept_newcomers(self, roster: Roster) -> bool:
        """They are like anyone else once one of the others is back, or none is left. True if any was."""
        newcomers = [player for player in roster.people if player.newcomer]
        others = [player for player in roster.people if not player.newcomer]
        if others and not any(player.key in self.connected for player in others):
            return False
        for player in newcomers:
            player.newcomer = False
        return bool(newcomers)
