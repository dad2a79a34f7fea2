"""Building views up from what each viewer may know. Only `phone_view` touches a hand, and only its own."""

from dataclasses import replace
from functools import lru_cache

from parkplay_engine import Move, Round, Rules
from parkplay_engine.for_host import PRESETS, Card, unplayable_cards

from ..protocol.choices import OFFERED
from ..protocol.refusals import Reason
from ..protocol.views import OutcomeView, PhoneView, PlayerView, PrivateView, PublicView, RoomView, TableView
from .match import Match
from .roster import Key, Player
from .state import RoomState


def public_view(state: RoomState) -> PublicView:
    table, lock = state.table, state.verdict.lock
    return {
        "phase": "locked" if lock else table.phase,
        "lock": lock,
        "car_off": state.verdict.car_off,
        "signal": state.signal,
        "simulated": state.simulated,
        "paused": None if lock else "empty" if state.deserted and not table.paused else table.paused,
        "turn": table.step,
        "room": _room_view(state),
        "table": _live_table_view(state, table.match) if table.match and not lock else None,
        "events": [] if lock else list(state.feed.events),
    }


def phone_view(state: RoomState, public: PublicView, key: Key) -> PhoneView:
    roster, match = state.table.roster, state.table.match
    player = roster.holder(key)
    if player is None:
        claim = roster.claimed_by(key)
        me: PrivateView = {} if claim is None else {"claim": claim}
        return {**public, "table": None, "events": [], "me": me, "choices": OFFERED}
    me = {"id": player.id}
    if player.covered_moves:
        me["covered_moves"] = player.covered_moves
    if player.timed_out_moves:
        me["timed_out_moves"] = player.timed_out_moves
    if (seat := roster.seat_of(player)) is not None:
        me["seat"] = seat
        if match and public["table"]:
            me |= _hand_view(state, match.round, seat)
    return {**public, "me": me, "choices": OFFERED}


def table_view(round: Round, number: int = 1, time_left: float | None = None) -> TableView:
    outcome: OutcomeView | None = None
    if ended := round.outcome:
        outcome = {"winner": ended.winner, "gains": [*ended.gains], "match_winners": [*ended.match_winners]}
    return {
        "round": number,
        "counts": [len(hand) for hand in round.hands],
        "scores": list(round.scores),
        "top": round.top,
        "color": round.color,
        "turn": round.turn,
        "direction": round.direction,
        "draw_pile": len(round.draw_pile),
        "penalty": round.penalty,
        "called": sorted(round.called),
        "exposed": round.exposed,
        "time_left": time_left,
        "outcome": outcome,
    }


@lru_cache(maxsize=8)
def preset_of(rules: Rules) -> str | None:
    return next((name for name in PRESETS if replace(Rules.preset(name), target=rules.target) == rules), None)


def team_of(seat: int, seats: int, rules: Rules) -> int | None:
    """A lobby that can't yet be split into pairs has no teams."""
    return seat % (seats // 2) if rules.partners and seats >= 4 and seats % 2 == 0 else None


def _live_table_view(state: RoomState, match: Match) -> TableView:
    left = None if match.round.outcome else state.autoplay.time_left(state.table.timer, state.stopwatch.now)
    return table_view(match.round, match.number, left and round(left, 1))


def _hand_view(state: RoomState, round: Round, seat: int) -> PrivateView:
    view, referee = round.view(seat), state.referee
    held = referee.held if referee.held and referee.held.move.seat == seat else None
    legal = () if state.table.paused else view.legal_moves
    moves = [move for move in legal if not referee.why_not_yet(move, state.stopwatch.now)]
    me: PrivateView = {"hand": list(view.hand), "moves": [_without_seat(move) for move in moves]}
    playable = {move.card for move in moves}
    if others := [card for card in dict.fromkeys(view.hand) if card not in playable]:
        me["unplayable"] = _by_reason(state, round, seat, others)
    if view.drawn:
        me["drawn"] = view.drawn
    if held:
        me["held"] = _without_seat(held.move)
    if view.revealed:
        me["revealed"] = {"seat": view.revealed.seat, "hand": list(view.revealed.hand)}
    return me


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


def _room_view(state: RoomState) -> RoomView:
    table, roster = state.table, state.table.roster
    rules, seats = table.rules_in_force, len(roster.seated)
    return {
        "code": table.code,
        "players": [
            _player_view(state, p, team_of(seat, seats, rules)) for seat, p in enumerate(roster.seated)
        ],
        "waiting": [_player_view(state, player, None) for player in roster.waiting],
        "next_deal": _seated_next(state) if roster.waiting else [],
        "host": roster.host.id if roster.host else None,
        "claims": list(roster.claims),
        "closed": state.closed,
        "rules": rules.options(),
        "preset": preset_of(rules),
        "target_chosen": table.target_chosen,
        "timer": table.timer,
        "kiosk": state.kiosk,
        "nicknames": state.nicknames,
    }


def _seated_next(state: RoomState) -> list[int]:
    roster, presence = state.table.roster, state.presence
    lineup = state.table.next_lineup(presence.absent(roster), presence.unseen(roster))
    return [player.id for player, _ in lineup if player in roster.waiting]


def _player_view(state: RoomState, player: Player, team: int | None) -> PlayerView:
    return {
        "id": player.id,
        "name": player.name,
        "avatar": player.avatar,
        "bot": player.bot,
        "away": player.key is not None and player.key not in state.presence.connected,
        "covered": player in state.presence.covered,
        "leaving": player.leaving,
        "team": team,
    }
