"""Phones that several players share: whom each is with, and whether that player's cards are in sight."""

from dataclasses import dataclass
from typing import NamedTuple

from .match import Match
from .roster import Key, Player
from .table import Table


class Moment(NamedTuple):
    step: int
    on_turn: Player  # it changes within a step when someone takes over a bot's seat


@dataclass
class Holder:
    """The player who has a shared phone, or to whom it is being handed."""

    player: Player
    uncovered: bool = False  # they have asked to see their cards
    looking: bool = False  # at a hand that they challenged. The phone stays with them until they are done
    look_ended_at: int | None = None  # the step at which a look was closed
    followed: Moment | None = None  # it follows each turn only once, so it can be borrowed in between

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


def moment(table: Table) -> Moment | None:
    """None unless a round is in play."""
    turn = table.match.round.turn if table.match else None
    return None if turn is None else Moment(table.step, table.roster.seated[turn])


def _shows_cards(table: Table, holder: Holder) -> bool:
    return table.phase == "playing" and (holder.uncovered or holder.player.key in table.roster.cover_off)


def _follow(table: Table, holder: Holder) -> None:
    now, challenger = moment(table), None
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
