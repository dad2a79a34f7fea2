"""All that the room knows. Handlers change it; views and bots read it.

A handler is a function that takes the state and returns a `Change`. It makes all its checks first, so that
nothing has changed if it raises `Refused`.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from parkplay_engine import Event

from ..common.clock import Clock
from ..gate.verdict import Verdict
from ..protocol.replies import Reply
from ..protocol.views import Controls
from ..sources.source import SignalKind
from .feed import Feed, PlayerEvent
from .presence import Presence, SeatHistory, Sharing
from .roster import Key, Player
from .table import Table
from .timing import HURRIED, PACES, Autoplay, Referee, Stopwatch, Timing

SEED_BITS = 128  # too many to find a deal by trying seeds against one's own hand


@dataclass(frozen=True)
class RoomPolicy:
    """How a room is run. These are a family's ways; kiosk.py has the other set."""

    kiosk: bool = False  # only for views, so that screens can dress as a stand
    has_host: bool = True
    waits_for_people: bool = True  # no deal and no play while nobody is connected
    hurries_bots: bool = True  # while nobody who is here holds cards
    pauses_at_a_lock: bool = True
    hands_over_seats: bool = True  # of the absent, to another phone
    keeps_tally: bool = True
    nicknames: bool = False  # they are given out, and nobody types a name


class RoomState:
    """Only `table` is saved."""

    def __init__(
        self,
        table: Table,
        clock: Clock,
        timing: Timing,
        seed: int | None,
        *,
        verdict: Verdict,
        signal: SignalKind,
        simulated: bool,
        policy: RoomPolicy,
    ) -> None:
        self.table, self.clock, self.timing = table, clock, timing
        self.verdict = verdict  # the gate's latest answer, for views. Each command has it asked again
        self.signal, self.simulated = signal, simulated
        self.policy = policy
        self.controls: Controls | None = "screen"  # whoever shows the table sets it, before the room runs
        self._moves_lost_at: int | None = None  # the step at which a damaged store left off
        self._deals = secrets.SystemRandom() if seed is None else Random(seed)
        self.nickname_random = Random(seed)  # apart, so that a seed's deals don't depend on who joins

        self.stopwatch = Stopwatch(clock)
        self.presence = Presence(timing)
        self.referee = Referee(timing)
        self.autoplay = Autoplay(timing, Random(self.new_seed()))
        self.feed = Feed()
        self.sharing = Sharing()
        self.seat_history = SeatHistory()
        self.review()
        if table.match:
            self.autoplay.begin_turn(table.match.round, 0.0)

    @property
    def moves_lost(self) -> bool:
        return self._moves_lost_at == self.table.step

    def note_lost_moves(self) -> None:
        """The saved game was damaged. A paused match says so itself."""
        self._moves_lost_at = self.table.step
        if not self.table.mid_match:
            self.table.messages.tell_phones(self.table.roster.people, "moves_lost")

    @property
    def lacks_people(self) -> bool:
        return self.policy.waits_for_people and not self.presence.anyone(self.table.roster)

    @property
    def deserted(self) -> bool:
        """A match is on, but none of its people is connected."""
        return self.table.mid_match and self.lacks_people

    @property
    def running(self) -> bool:
        """Whether game time passes, and bots and timers may act."""
        return self.verdict.parked and not self.table.paused and not self.deserted

    @property
    def knocked_out(self) -> frozenset[int]:
        """The seats that are out of the round in play."""
        match = self.table.match
        return match.round.out if match and not match.round.outcome else frozenset()

    @property
    def bot_pace(self) -> float:
        pace = PACES[self.table.pace]
        seated, connected = self.table.roster.seated, self.presence.connected
        watching = {seat for seat, player in enumerate(seated) if player.key in connected}
        if self.policy.hurries_bots and watching <= self.knocked_out:
            pace = min(pace, PACES["fast"] if watching else HURRIED)
        return self.timing.bot_pace * pace

    @property
    def movable(self) -> list[Player]:
        """Those on a shared phone that is connected. It can let them move to a phone of their own."""
        shared = self.table.roster.shared_phones().keys() & self.presence.connected
        return [player for player in self.table.roster.people if player.key in shared]

    def free_seats(self, player: Player) -> list[Player]:
        """The bots that a waiting player could take over from now."""
        seats = enumerate(self.table.roster.seated)
        bots = {seat: bot for seat, bot in seats if bot.bot and seat not in self.knocked_out}
        return [bot for seat, bot in bots.items() if self.seat_history.may_take(self.table, player, seat)]

    def claims_for(self, key: Key | None) -> list[int]:
        """The players whose place this phone, or else the head unit, may give to the one that asks for it."""
        roster = self.table.roster
        return [id for id in roster.claims if self._is_due(id) and self.may_approve(key, id)]

    def may_approve(self, key: Key | None, id: int) -> bool:
        """Nobody gets a seat's cards on their own say-so, even with a second tab."""
        roster = self.table.roster
        claim, player = roster.claims[id], roster.find(id)
        if claim.approver or key is None:
            return claim.approver == key
        is_stranger = not player.newcomer and all(one.newcomer for one in roster.players_of(key))
        if is_stranger or key in (claim.claimant, player.key):
            return False
        return self.seat_history.sat_before(key, player, claim.claimant)

    def _is_due(self, id: int) -> bool:
        """In a match, a question about an absent player waits until that is more than a dropped link."""
        roster = self.table.roster
        holding = {
            player for player in roster.returning(id) if self.table.mid_match and player in roster.seated
        }
        return bool(roster.claims[id].approver) or holding <= self.presence.long_away

    def review(self) -> None:
        """Call it after every change."""
        self.table.trip.follow(self.table.roster.people)
        self.sharing.review(self.table)
        self.seat_history.review(self.table, self.presence.connected)

    def knows(self, key: Key) -> bool:
        return bool(self.table.roster.players_of(key))

    def new_seed(self) -> int:
        return self._deals.getrandbits(SEED_BITS)


class Change(NamedTuple):
    """What a handler returns. Every change is shown, and saved too unless the handler sees no need."""

    stored: bool = True
    events: Sequence[Event | PlayerEvent] = ()
    forgets_events: bool = False  # the earlier ones name seats of a deal that is gone
    record: dict[str, object] | None = None  # of a round that has just ended
    holds_move: bool = False  # the command's move has to wait, and so has its reply
    held_reply: Reply | None = None  # for the move that was waiting until now


# A handler with its arguments, for what bots, the turn timer and the kiosk do. No phone can send one.
OwnStep = Callable[[], Change]
