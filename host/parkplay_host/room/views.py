"""Building views up from what each viewer may know. Only private_view.py touches a hand that is in play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from parkplay_engine import Round, Rules
from parkplay_engine.for_host import MIN_SEATS, PRESETS, points_left, sort_hand, team

from ..protocol.choices import OFFERED
from ..protocol.views import (
    LengthView,
    OutcomeView,
    PhoneView,
    PlayerView,
    PublicView,
    RoomView,
    TableView,
    TripView,
    Wait,
)
from .lengths import PERSON_SECONDS, lengths
from .private_view import private_view
from .roster import Key, Player
from .state import RoomState
from .table import Course, Match, Trip, awards
from .timing import PACES, THINK

_STOPS_SHOWN = 8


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


def table_view(
    round: Round, course: Course, players: Sequence[int], number: int = 1, time_left: float | None = None
) -> TableView:
    """`players` has each seat's id, for the awards."""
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
        "facing": round.facing,
        "out": sorted(round.out),
        "little": sorted(round.little),
        "side": round.side,
        "next_back": round.next_back,
        "run": round.run,
        "called": sorted(round.called),
        "exposed": round.exposed,
        "time_left": time_left,
        "seconds_left": None if course.seconds_left is None else ceil(course.seconds_left),
        "last_round": course.last_round,
        "outcome": _outcome_view(round, course, players),
    }


def _outcome_view(round: Round, course: Course, players: Sequence[int]) -> OutcomeView | None:
    if round.outcome is None:
        return None
    winners, winner = course.winners(round), round.outcome.winner
    played = (event.card for event in reversed(round.history) if event.kind == "play")
    if broken_off := len(round.in_play) > 1 and all(round.hands[seat] for seat in round.in_play):
        winner = winners[0]
    return {
        "winner": winner,
        "gains": list(round.outcome.gains),
        "match_winners": list(winners),
        "team": list(team(round, winner)),
        "last_card": None if broken_off or round.hands[winner] else next(played),
        "hands": [list(sort_hand(hand)) for hand in round.hands],
        "points": list(points_left(round)),
        "places": course.places(round) if winners else [],
        "awards": awards(course.deeds, players) if winners else [],
        "broken_off": broken_off,
    }


@lru_cache(maxsize=8)
def preset_of(rules: Rules) -> str | None:
    return next((name for name in PRESETS if replace(Rules.preset(name), target=rules.target) == rules), None)


def team_of(seat: int, seats: int, rules: Rules) -> int | None:
    """A lobby that can't yet be split into pairs has no teams."""
    return seat % (seats // 2) if rules.partners and seats >= 4 and seats % 2 == 0 else None


def _live_table_view(state: RoomState, match: Match) -> TableView:
    left = None if match.round.outcome else state.autoplay.time_left(state.table.timer, state.stopwatch.now)
    players = [player.id for player in state.table.roster.seated]
    return table_view(match.round, match.course, players, match.number, left and round(left, 1))


def _room_view(state: RoomState) -> RoomView:
    table, roster = state.table, state.table.roster
    rules, seats = table.rules_in_force, len(roster.seated)
    waits = table.prospects(state.presence.gone, state.presence.unseen(roster)) if roster.waiting else {}
    soonest = "next_round" if table.may_go_on else "next_match"
    return {
        "code": table.code,
        "players": [
            _player_view(state, p, team_of(seat, seats, rules)) for seat, p in enumerate(roster.seated)
        ],
        "waiting": [_player_view(state, player, None, waits.get(player)) for player in roster.waiting],
        "next_deal": [player.id for player, wait in waits.items() if wait == soonest],
        "host": roster.host.id if roster.host else None,
        "claims": state.claims_for(None),
        "returning": [
            [player.id for player in roster.returning(id)]
            for id, claim in roster.claims.items()
            if not claim.approver
        ],
        "closed": roster.closed,
        "newcomer_host": roster.host_is_newcomer,
        "controls": state.controls,
        "moves_lost": state.moves_lost,
        "rules": rules.options(),
        "preset": preset_of(rules),
        "target_chosen": table.target_chosen,
        "timer": table.timer,
        "minutes": table.time_limit,
        "lengths": [] if table.match else _lengths(state),
        "most_seats": table.most_seats,
        "pace": table.pace,
        "reactions": table.reactions,
        "tally": table.trip.tally,
        "trip": trip_view(table.trip),
        "kiosk": state.policy.kiosk,
        "nicknames": state.policy.nicknames,
    }


def trip_view(trip: Trip) -> TripView:
    return {
        "stop": trip.stop,
        "winners": trip.stops[-_STOPS_SHOWN:],
        "played_here": not trip.has_driven,
        "champions": trip.champions,
    }


def _lengths(state: RoomState) -> list[LengthView]:
    """Until two are seated, the missing ones are taken to be people."""
    table, seated = state.table, state.table.roster.seated
    seats, bots = max(MIN_SEATS, len(seated)), sum(bool(player.bot) for player in seated)
    bot_seconds = sum(THINK) / 2 * PACES[table.pace] * state.timing.bot_pace
    turn_seconds = (bots * bot_seconds + (seats - bots) * PERSON_SECONDS) / seats
    return lengths(table.rules, table.time_limit, seats, turn_seconds)


def _player_view(state: RoomState, player: Player, team: int | None, waits: Wait | None = None) -> PlayerView:
    view: PlayerView = {
        "id": player.id,
        "name": player.name,
        "avatar": player.avatar,
        "bot": player.bot,
        "away": player.key is not None and player.key not in state.presence.connected,
        "covered": player in state.presence.covered,
        "leaving": player.leaving,
        "team": team,
        "little": player.little,
        "wears": state.table.trip.worn_by(player),
    }
    if waits:
        view["waits"] = waits
    return view
