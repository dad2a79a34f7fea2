"""Phones and their players: who is connected, who has sat where, and who holds a shared phone."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from .roster import Key, Player, Roster
from .table import Course, Match, Table
from .timing import Timing


class Presence:
    """Whose phone is connected, and what follows when it isn't."""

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


class SeatHistory:
    """Which phones have sat where, and since when. It decides who may vouch for whom, and take which seat.

    Its times are only a count of changes. None is saved: after a restart, all the seated sat from the start.
    """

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


# Phones that several players share: who has each, and whether that player's cards are in sight


class TurnAtStep(NamedTuple):
    step: int
    on_turn: Player  # it changes within a step when someone takes over a bot's seat


@dataclass
class Holder:
    """The player who has a shared phone, or to whom it is being handed."""

    player: Player
    uncovered: bool = False  # they have asked to see their cards
    looking: bool = False  # at new cards, or a hand that they challenged. The phone stays until they are done
    look_ended_at: int | None = None  # the step at which a look was closed
    followed: TurnAtStep | None = None  # the last turn that moved it; between turns it can be borrowed

    def hand_to(self, player: Player) -> None:
        if player is not self.player:
            self.player, self.uncovered, self.looking = player, False, False

    def cover(self) -> None:
        """For when nobody can tell who is holding the phone now."""
        self.uncovered, self.looking, self.followed = False, False, None

    def end_look(self, step: int) -> None:
        if self.looking:
            self.looking, self.look_ended_at = False, step


class Sharing:
    """None of this is saved, so that after a restart every phone starts covered."""

    def __init__(self) -> None:
        self.holders: dict[Key, Holder] = {}
        self._match: Match | None = None

    def review(self, table: Table) -> None:
        """Passes each phone on as the turn does. Between two deals it may have gone to anyone."""
        before, same_deal = self.holders, table.match is self._match
        self.holders, self._match = {}, table.match
        for key, players in table.roster.shared_phones().items():
            holder = before.get(key) if same_deal else None
            if holder is None or holder.player not in players:
                holder = Holder(_next_to_move(table, players))
            self.holders[key] = holder
            _follow(table, holder)
        # Whoever has just gone from a phone may still be holding it. So the last one must tap too.
        for key in before.keys() - self.holders.keys() if table.mid_match else ():
            for player in table.roster.players_of(key):
                if not (before[key].player is player and _shows_cards(table, before[key])):
                    self.holders[key] = Holder(player)

    def in_sight(self, table: Table, player: Player) -> bool:
        """Whether this player's phone may be sent their cards."""
        holder = self.holders.get(player.key or "")
        return holder is None or (holder.player is player and _shows_cards(table, holder))

    def may_look(self, table: Table, player: Player) -> bool:
        """A look that was closed isn't sent again, since anyone can turn a shared phone to that player."""
        holder = self.holders.get(player.key or "")
        return holder is None or holder.look_ended_at != table.step


def current_turn(table: Table) -> TurnAtStep | None:
    """None unless a round is in play."""
    turn = table.match.round.turn if table.match else None
    return None if turn is None else TurnAtStep(table.step, table.roster.seated[turn])


def _shows_cards(table: Table, holder: Holder) -> bool:
    return table.phase == "playing" and (holder.uncovered or holder.player.key in table.roster.cover_off)


def _follow(table: Table, holder: Holder) -> None:
    now, challenger = current_turn(table), None
    if table.match is None or now is None:
        return
    if (revealed := table.match.round.revealed) and holder.look_ended_at != now.step:
        challenger = table.roster.seated[revealed[0]]
    if holder.followed != now and not holder.looking:
        holder.followed = now
        due = [player for player in (challenger, now.on_turn) if player and player.key == holder.player.key]
        holder.hand_to(due[0] if due else holder.player)
    holder.looking |= holder.player is challenger and _shows_cards(table, holder)


def _next_to_move(table: Table, players: list[Player]) -> Player:
    if table.match is None or (round := table.match.round).turn is None:
        return players[0]
    seated = table.roster.seated
    in_order = (seated[(round.turn + steps * round.direction) % len(seated)] for steps in range(len(seated)))
    return next((player for player in in_order if player in players), players[0])
