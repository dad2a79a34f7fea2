"""Noticing a kiosk's new visitors and games. It only reads the state, and tells nothing but numbers."""

from collections import Counter
from typing import NamedTuple

from .roster import Key, Player
from .state import RoomState


class Count(NamedTuple):
    visitors: int = 0
    games: int = 0

    def plus(self, more: "Count") -> "Count":
        return Count(self.visitors + more.visitors, self.games + more.games)


class Footfall:
    """A visitor is someone who joins. A game is a round in which a visitor holds cards."""

    def __init__(self) -> None:
        self._here: dict[Player, Key | None] = {}
        self._left: Counter[Key | None] = Counter()  # by phone, for as long as that stays connected
        self._in_game = False

    def take_new(self, state: RoomState) -> Count:
        """What has come since the last call. Call it after each change."""
        return Count(self._take_visitors(state), self._take_game(state))

    def _take_visitors(self, state: RoomState) -> int:
        """A reload keeps its player, and whoever leaves and joins again on one connection is known by it."""
        before, self._here = self._here, {player: player.key for player in state.table.roster.people}
        left = self._left + Counter(key for player, key in before.items() if player not in self._here)
        came = Counter(key for player, key in self._here.items() if player not in before)
        connected = state.presence.connected
        self._left = Counter({key: number for key, number in (left - came).items() if key in connected})
        return (came - left).total()

    def _take_game(self, state: RoomState) -> int:
        """Dealing again for a larger table never leaves the phase of play, and so is the same game."""
        keys = {player.key for player in state.table.roster.seated if player.key}
        if state.table.phase != "playing" or not keys:
            self._in_game = False
        elif not self._in_game and keys & state.presence.connected:
            self._in_game = True
            return 1
        return 0
