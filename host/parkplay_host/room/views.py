"""Building views up from what each viewer may know. Only private_view.py touches a hand."""

from dataclasses import replace
from functools import lru_cache

from parkplay_engine import Round, Rules
from parkplay_engine.for_host import PRESETS

from ..protocol.choices import OFFERED
from ..protocol.views import OutcomeView, PhoneView, PlayerView, PublicView, RoomView, TableView
from .match import Match
from .private_view import private_view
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
    me = private_view(state, key, dealt=public["table"] is not None)
    if "id" not in me:
        return {**public, "table": None, "events": [], "me": me, "choices": OFFERED}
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
        "claims": roster.claims_for(None),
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
