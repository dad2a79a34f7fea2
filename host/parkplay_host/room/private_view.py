"""A phone's own part of the view. It has the cards of one seat at most, and never their hidden faces."""

from collections.abc import Sequence
from random import Random

from parkplay_engine import Move, Round, View
from parkplay_engine.for_host import BOTS, Card, little_penalty, take_turn, unplayable_cards

from ..protocol.replies import Reason
from ..protocol.views import MessageView, PrivateView, SharedView, SharerView
from .messages import OF_THE_HAND
from .roster import Key, Player
from .state import RoomState


def private_view(state: RoomState, key: Key, *, dealt: bool) -> PrivateView:
    """`dealt` says that the public view has a table, which a locked one hasn't."""
    table, roster = state.table, state.table.roster
    round = table.match.round if table.match and dealt else None
    players, holder = roster.players_of(key), state.sharing.holders.get(key)
    me: PrivateView = {}
    if players:
        me = _player_part(state, holder.player if holder else players[0], round)
    elif movable := state.movable:
        me["movable"] = [player.id for player in movable]
    if messages := _messages(state, players):
        me["messages"] = messages
    if holder:
        me["shared"] = _shared_view(state, key, round)
    if (claim := roster.claimed_by(key)) is not None:
        me["claim"] = claim
        me["approvers"] = [
            player.id
            for player in roster.people
            if player.key in state.presence.connected and state.may_approve(player.key, claim)
        ]
    if claims := state.claims_for(key):
        me["claims"] = claims
    if taken := roster.taken_from(key):
        me["taken"] = [player.id for player in taken]
    return me


def _messages(state: RoomState, players: list[Player]) -> list[MessageView]:
    """On a shared phone, one about a player's cards waits until they look at them. A lock hides all."""
    table = state.table
    looking = [player.id for player in players if state.sharing.in_sight(table, player)]
    unread = table.messages.of(players) if state.verdict.parked else []
    return [one for one in unread if one["player"] in looking or one["kind"] not in OF_THE_HAND]


def _player_part(state: RoomState, player: Player, round: Round | None) -> PrivateView:
    me: PrivateView = {"id": player.id}
    if player.covered_moves:
        me["covered_moves"] = player.covered_moves
    if player.timed_out_moves:
        me["timed_out_moves"] = player.timed_out_moves
    if (seat := state.table.roster.seat_of(player)) is not None:
        me["seat"] = seat
        if round and state.sharing.in_sight(state.table, player):
            me |= _hand_view(state, round, seat, look=state.sharing.may_look(state.table, player))
            if round.hidden:
                me["backs"] = _backs(state, round, player, seat)
    elif round and (bots := state.free_seats(player)):
        me["free_seats"] = [bot.id for bot in bots]
    return me


def _shared_view(state: RoomState, key: Key, round: Round | None) -> SharedView:
    table, roster = state.table, state.table.roster
    holder = state.sharing.holders[key]
    has_cards = table.phase == "playing" and holder.player in roster.seated
    return {
        "players": [_sharer_view(state, player, round) for player in roster.players_of(key)],
        "cover": key not in roster.cover_off,
        "handing_over": has_cards and not state.sharing.in_sight(table, holder.player),
        "looking": holder.looking,
        "claims": [id for id, claim in roster.claims.items() if claim.approver == key],
    }


def _sharer_view(state: RoomState, player: Player, round: Round | None) -> SharerView:
    seat = state.table.roster.seat_of(player)
    calls: list[Move] = []
    if round and seat is not None:
        calls = [move for move in round.legal_moves(seat) if state.referee.needs_no_cards(round, move)]
    return {
        "id": player.id,
        "calls": [_without_seat(move) for move in _open_now(state, calls)],
        "covered_moves": player.covered_moves,
        "timed_out_moves": player.timed_out_moves,
    }


def _hand_view(state: RoomState, round: Round, seat: int, *, look: bool) -> PrivateView:
    view, referee = round.view(seat), state.referee
    held = referee.held if referee.held and referee.held.move.seat == seat else None
    moves = _open_now(state, view.legal_moves)
    me: PrivateView = {"hand": list(view.hand), "moves": [_without_seat(move) for move in moves]}
    playable = {move.card for move in moves}
    if others := [card for card in dict.fromkeys(view.hand) if card not in playable]:
        me["unplayable"] = _by_reason(state, round, seat, others)
    if view.turn == seat and (good := _hint(view)) in moves:
        me["hint"] = _without_seat(good)
    if view.turn == seat and seat in view.little and view.penalty:
        me["takes"] = little_penalty(view.penalty)
    if view.drawn:
        me["drawn"] = view.drawn
    if held:
        me["held"] = _without_seat(held.move)
    if view.revealed and look:
        me["revealed"] = {"seat": view.revealed.seat, "hand": list(view.revealed.hand)}
    return me


def _backs(state: RoomState, round: Round, player: Player, seat: int) -> list[list[Card]]:
    """All its players watch a shared phone that has no cover, so it shows none of their hidden faces."""
    roster = state.table.roster
    watching = roster.players_of(player.key) if player.key in roster.cover_off else []
    backs = zip(roster.seated, round.view(seat).backs, strict=True)
    return [[] if other in watching else list(faces) for other, faces in backs]


def _open_now(state: RoomState, legal: Sequence[Move]) -> list[Move]:
    if state.table.paused:
        return []
    return [move for move in legal if not state.referee.why_not_yet(move, state.stopwatch.now)]


def _by_reason(state: RoomState, round: Round, seat: int, cards: list[Card]) -> dict[Reason, list[Card]]:
    """Why each of these cards can't be played now. One that the rules allow must wait for a held move."""
    by_the_rules = unplayable_cards(round, seat)
    grouped: dict[Reason, list[Card]] = {}
    for card in cards:
        reason: Reason = "paused" if state.table.paused else by_the_rules.get(card) or "move_on_its_way"
        grouped.setdefault(reason, []).append(card)
    return grouped


def _without_seat(move: Move) -> str:
    """A phone leaves out the seat, so that it has no way to name another."""
    return str(move)[2:]


class _NoChance(Random):
    """So that a hint doesn't change from one view to the next, and never gambles on a challenge."""

    def random(self) -> float:
        return 1.0


_ADVISER = BOTS["normal"](_NoChance())  # `hard` draws to save a wild, which would puzzle a child


def _hint(view: View) -> Move:
    """A good move for the seat on turn. It knows no more than that seat does."""
    return take_turn(_ADVISER, view)[-1]
