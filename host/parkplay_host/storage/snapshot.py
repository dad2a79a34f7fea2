"""A table as JSON and back. Released formats stay readable: tests/storage/samples holds one of each."""

from collections import Counter
from typing import Any, cast

from pydantic import BaseModel, ConfigDict

from parkplay_engine import Rules, read_record

from ..protocol.choices import Avatar, BotLevel, Pace
from ..protocol.views import CupView, Deed, MessageView
from ..room.messages import Messages
from ..room.roster import Player, Roster
from ..room.table import Course, Match, Table, Trip


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _StoredPlayer(_Stored):
    id: int
    name: str
    avatar: Avatar
    key: str | None
    bot: BotLevel | None
    leaving: bool
    covered_moves: int = 0  # fields with defaults are missing from earlier releases' snapshots
    timed_out_moves: int = 0
    newcomer: bool = False
    little: bool = False
    former_keys: list[str] = []


class _StoredMatch(_Stored):
    round: int
    record: dict[str, Any]
    seconds_left: float | None = None
    last_round: bool = False
    deeds: dict[str, dict[Deed, int]] = {}  # by player id
    left: list[int] = []
    finished_now: bool = False


class _StoredRow(_Stored):
    name: str
    avatar: Avatar
    wins: int
    player: int | None = None
    points: int | None = None
    gained: int = 0
    awards: dict[Deed, int] = {}


class _StoredTable(_Stored):
    code: str
    turn: int  # the table's step
    rules: dict[str, Any]
    target_chosen: bool = False
    timer: int
    minutes: int = 0
    pace: Pace = "normal"
    reactions: bool = True
    tally: list[_StoredRow] = []
    stops: list[Avatar | None] = []
    champions: list[_StoredRow] = []
    seated: list[_StoredPlayer]
    waiting: list[_StoredPlayer]
    host: int | None
    closed: bool
    next_id: int
    cover_off: list[str] = []
    messages: list[MessageView] = []
    match: _StoredMatch | None


def snapshot(table: Table) -> dict[str, Any]:
    """Shares nothing that the room goes on to change, so another thread may write it out."""
    roster = table.roster
    return {
        "code": table.code,
        "turn": table.step,
        "rules": table.rules.options(),
        "target_chosen": table.target_chosen,
        "timer": table.timer,
        "minutes": table.minutes,
        "pace": table.pace,
        "reactions": table.reactions,
        "tally": table.trip.tally,
        "stops": table.trip.stops,
        "champions": table.trip.champions,
        "seated": [_player(player) for player in roster.seated],
        "waiting": [_player(player) for player in roster.waiting],
        "host": roster.host.id if roster.host else None,
        "closed": roster.closed,
        "next_id": roster.next_id,
        "cover_off": sorted(roster.cover_off),
        "messages": table.messages.unread.copy(),
        "match": _match(table.match, table.record()) if table.match else None,
    }


def restore(data: object) -> Table:
    """Raises ValueError if the snapshot is damaged. A match comes back paused."""
    stored = _StoredTable.model_validate(data)
    roster = Roster(
        seated=[*map(_restored, stored.seated)],
        waiting=[*map(_restored, stored.waiting)],
        closed=stored.closed,
        next_id=stored.next_id,
        cover_off=set(stored.cover_off),
    )
    roster.host = next((player for player in roster.people if player.id == stored.host), None)
    rules = Rules.preset(**stored.rules)
    table = Table(
        stored.code, roster, rules, stored.timer, step=stored.turn, target_chosen=stored.target_chosen
    )
    table.minutes, table.pace, table.reactions = stored.minutes, stored.pace, stored.reactions
    stops = stored.stops or [row.avatar for row in stored.tally[:1]]  # an older tally counts as one stop
    table.trip = Trip([*map(_row, stored.tally)], stops, [*map(_row, stored.champions)])
    table.messages = Messages(stored.messages, max((message["n"] for message in stored.messages), default=0))
    if match := stored.match:
        table.match = Match.restore(match.round, read_record(match.record))
        deeds = {int(id): Counter(counts) for id, counts in match.deeds.items()}
        left = frozenset(match.left)
        table.match.course = Course(match.seconds_left, match.last_round, deeds, left, match.finished_now)
        if match.finished_now and not table.match.round.outcome:
            table.match.break_off()
        if not len(table.match.round.hands) == len(roster.seated) > len(match.left):
            raise ValueError("the seats don't fit the match")
    table.paused = "restarted" if table.mid_match else None
    return table


def _match(match: Match, record: dict[str, object]) -> dict[str, Any]:
    return {
        "round": match.number,
        "record": record,
        "seconds_left": match.course.seconds_left,
        "last_round": match.course.last_round,
        "deeds": {str(id): dict(counts) for id, counts in match.course.deeds.items()},
        "left": sorted(match.course.left),
        "finished_now": match.course.finished_now,
    }


def _row(stored: _StoredRow) -> CupView:
    """A win from before the cup counts as one at a table of two."""
    points = 2 * stored.wins if stored.points is None else stored.points
    return cast(CupView, stored.model_dump() | {"points": points})


def _player(player: Player) -> dict[str, Any]:
    stored = {field: getattr(player, field) for field in _StoredPlayer.model_fields}
    return stored | {"former_keys": list(player.former_keys)}


def _restored(stored: _StoredPlayer) -> Player:
    return Player(**stored.model_dump(exclude={"former_keys"}), former_keys=tuple(stored.former_keys))
