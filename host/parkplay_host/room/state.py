"""All that the room knows. Handlers change it; views, bots and the kiosk read it."""

import secrets
from random import Random

from ..common.clock import Clock
from ..gate.verdict import Verdict
from ..sources.source import SignalKind
from .autoplay import HURRIED, PACES, Autoplay
from .feed import Feed
from .presence import Presence
from .referee import Referee
from .roster import Key, Player
from .sharing import Sharing
from .table import Table
from .timing import Stopwatch, Timing

SEED_BITS = 128  # too many to find a deal by trying seeds against one's own hand


class RoomState:
    """Only `table` is saved. In a `kiosk` there is no host, and with `nicknames` nobody types a name."""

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
        kiosk: bool,
        nicknames: bool,
    ) -> None:
        self.table, self.clock, self.timing = table, clock, timing
        self.verdict = verdict  # the gate's latest answer, for views. Each command has it asked again
        self.signal, self.simulated = signal, simulated
        self.kiosk, self.nicknames = kiosk, nicknames
        self._deals = secrets.SystemRandom() if seed is None else Random(seed)
        self.nickname_random = Random(seed)  # apart, so that a seed's deals don't depend on who joins

        self.stopwatch = Stopwatch(clock)
        self.presence = Presence(timing)
        self.referee = Referee(timing)
        self.autoplay = Autoplay(timing, Random(self.new_seed()))
        self.feed = Feed()
        self.sharing = Sharing()
        self.sharing.review(table)
        if table.match:
            self.autoplay.begin_turn(table.match.round, 0.0)

    @property
    def deserted(self) -> bool:
        """A match is on, but none of its people is connected. A kiosk's bots play on regardless."""
        return self.table.mid_match and not self.kiosk and not self.presence.anyone(self.table.roster)

    @property
    def running(self) -> bool:
        """Whether game time passes, and bots and timers may act."""
        return self.verdict.parked and not self.table.paused and not self.deserted

    @property
    def bot_pace(self) -> float:
        """They hurry while nobody who is here holds cards. A kiosk's bots are its show, so those don't."""
        pace = PACES[self.table.pace]
        watched = self.kiosk or any(
            player.key in self.presence.connected for player in self.table.roster.seated
        )
        return self.timing.bot_pace * (pace if watched else min(pace, HURRIED))

    @property
    def closed(self) -> bool:
        """A room is closed for the sake of its people, so that doesn't count while they are all gone."""
        roster = self.table.roster
        return roster.closed and not (roster.people and self.presence.gone.issuperset(roster.people))

    @property
    def movable(self) -> list[Player]:
        """Those on a shared phone that is connected. It can let them move to a phone of their own."""
        shared = self.sharing.holders.keys() & self.presence.connected
        return [player for player in self.table.roster.people if player.key in shared]

    def knows(self, key: Key) -> bool:
        return bool(self.table.roster.players_of(key))

    def new_seed(self) -> int:
        return self._deals.getrandbits(SEED_BITS)
