"""The kiosk: how a stand that nobody attends differs from a family's room, and what it does as its host."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from parkplay_engine import Rules
from parkplay_engine.for_host import MAX_SEATS

from ..protocol.choices import BotLevel
from ..settings import Settings
from .lobby import remove, take_seat
from .matches import deal_first_round, next_round
from .roster import Key, Player
from .state import Change, OwnStep, RoomPolicy, RoomState
from .table import Table

POLICY = RoomPolicy(
    kiosk=True,
    has_host=False,
    waits_for_people=False,  # its bots are the show
    hurries_bots=False,
    pauses_at_a_lock=False,  # nobody is there to resume
    hands_over_seats=False,  # strangers can't vouch for each other
    keeps_tally=False,
)
RULES = Rules(target=200)  # those that every visitor knows, and a winner every few minutes
LEVELS: tuple[BotLevel, ...] = ("normal", "easy", "hard")
SEATS = 4
SPARE_SEATS = 2  # bots whose cards the next visitors can pick up without a new deal
TURN_SECONDS = 20
RESULT_SECONDS = 8.0  # time to stage a win, yet a visitor who arrives meanwhile has cards within ten


def kiosk_table(settings: Settings) -> Table:
    rules = Rules.preset(settings.rules) if settings.rules else RULES
    return Table(rules=rules, timer=TURN_SECONDS, minutes=0)


class Kiosk:
    """It only reads the state, and proposes steps for the room to take. All times are game time."""

    def __init__(self, idle_seconds: float, nicknames: bool, bots: int = 0) -> None:
        self.policy = replace(POLICY, nicknames=nicknames)
        self.reset_wanted = False  # set from any thread
        self._idle_seconds = idle_seconds
        self._seats = bots or SEATS
        self._visited = False
        self._have_played: set[Key] = set()  # of the phones that are still connected
        self._awaited_since: dict[Key, float] = {}  # from a visitor's turn until their next command
        self._results_since: float | None = None

    def heard_from(self, key: Key) -> None:
        self._awaited_since.pop(key, None)

    def due_steps(self, state: RoomState) -> Iterator[OwnStep]:
        """What is due now. The room carries out each one before it takes the next, and stops at a lock."""
        connected = state.presence.connected
        self._have_played = {key for key in connected if key in self._have_played or state.knows(key)}
        yield from self._see_off(state)
        visitors = state.table.roster.people
        if self.reset_wanted or (self._visited and not visitors):
            yield partial(_clear_table, state, set() if self.reset_wanted else connected - self._have_played)
            self.reset_wanted = self._visited = False
        else:
            self._visited = bool(visitors)
        yield from self._seat_arrivals(state)
        yield from self._move_on(state)

    def _see_off(self, state: RoomState) -> Iterator[OwnStep]:
        table, roster, now = state.table, state.table.roster, state.stopwatch.now
        keys = {player.key for player in roster.people}
        self._awaited_since = {key: since for key, since in self._awaited_since.items() if key in keys}
        turn = table.match.round.turn if table.match else None
        if turn is not None and (key := roster.seated[turn].key):
            self._awaited_since.setdefault(key, now)
        for player in roster.people:
            idle = now - self._awaited_since.get(player.key or "", now) >= self._idle_seconds
            if idle or player in state.presence.covered:
                yield partial(remove, state, player)
        for seat, player in enumerate(roster.seated):
            if player.leaving:  # so that a stranger's name goes now, not at the next deal
                yield partial(_seat_new_bot, state, seat)

    def _seat_arrivals(self, state: RoomState) -> Iterator[OwnStep]:
        roster = state.table.roster
        for visitor in _arrivals(state):
            bots = [player for player in roster.seated if player.bot]
            joins_others = any(player.key not in (None, visitor.key) for player in roster.seated)
            if bots and joins_others:
                if free := state.free_seats(visitor):  # none if their phone holds cards
                    yield partial(take_seat, state, visitor, free[0])
            elif bots or len(roster.seated) < MAX_SEATS:  # the first phone, or a visitor who needs a new seat
                yield self._new_match(state)
                return

    def _move_on(self, state: RoomState) -> Iterator[OwnStep]:
        phase, now = state.table.phase, state.stopwatch.now
        if phase == "lobby":
            yield self._new_match(state)
        elif phase == "playing":
            self._results_since = None
        elif self._results_since is None:
            self._results_since = now
        elif now - self._results_since >= RESULT_SECONDS:
            yield self._new_match(state) if phase == "match_over" else partial(next_round, state)

    def _new_match(self, state: RoomState) -> OwnStep:
        seated = [player for player in state.table.roster.seated if player.key]
        people = (seated + _arrivals(state))[:MAX_SEATS]
        seats = min(MAX_SEATS, max(self._seats, len(people) + SPARE_SEATS))
        return partial(_deal_match, state, people, seats)


def _arrivals(state: RoomState) -> list[Player]:
    return [player for player in state.table.roster.waiting if player.key in state.presence.connected]


def _seat_new_bot(state: RoomState, seat: int) -> Change:
    roster = state.table.roster
    roster.seated[seat] = roster.new_bot("normal")
    return Change()


def _deal_match(state: RoomState, people: list[Player], seats: int) -> Change:
    """Bots make up the number of seats."""
    roster = state.table.roster
    roster.seat(list(people), state.presence.absent(roster))
    for number in range(seats - len(people)):
        roster.seated.append(roster.new_bot(LEVELS[number % len(LEVELS)]))
    return deal_first_round(state)


def _clear_table(state: RoomState, newcomers: set[Key]) -> Change:
    """Forgets everyone, and takes a new room code. Only `newcomers`, who have yet to join, stay connected."""
    old = state.table
    state.table = Table(rules=old.rules, timer=old.timer, minutes=old.minutes, step=old.step)
    state.presence.connected &= newcomers  # the server dismisses every other phone
    return Change(forgets_events=True, held_reply=state.referee.drop_held("stale"))


# The daily count: numbers, and nothing of who played


class Count(NamedTuple):
    visitors: int = 0
    games: int = 0

    def plus(self, more: "Count") -> "Count":
        return Count(self.visitors + more.visitors, self.games + more.games)


class VisitorCounter:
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
