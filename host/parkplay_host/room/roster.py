"""Who is in the room: seated, waiting for a seat, or asking for one back."""

from dataclasses import dataclass, field

from parkplay_engine.for_host import MAX_SEATS, MIN_SEATS

from ..protocol.choices import AVATARS, BotLevel
from ..protocol.refusals import Refused
from .names import BOT_NAMES, distinct

MAX_WAITING = 10

Key = str  # the hash of a phone's token; the room never sees a token


@dataclass(eq=False)
class Player:
    id: int
    name: str
    avatar: int
    key: Key | None = None
    bot: BotLevel | None = None
    leaving: bool = False  # a bot plays the seat until it can be removed
    reacted_at: float = float("-inf")


Lineup = list[tuple[Player, int | None]]  # each seat's player, and the earlier seat whose score they carry


@dataclass
class Roster:
    seated: list[Player] = field(default_factory=list)
    waiting: list[Player] = field(default_factory=list)
    host: Player | None = None
    closed: bool = False
    next_id: int = 1
    claims: dict[int, Key] = field(default_factory=dict)  # by the id of the player whose place is asked for

    @property
    def everyone(self) -> list[Player]:
        return self.seated + self.waiting

    @property
    def people(self) -> list[Player]:
        return [player for player in self.everyone if player.key]

    def holder(self, key: Key) -> Player | None:
        return next((player for player in self.everyone if player.key == key), None)

    def claimed_by(self, key: Key) -> int | None:
        return next((id for id, claimant in self.claims.items() if claimant == key), None)

    def find(self, id: int) -> Player:
        for player in self.everyone:
            if player.id == id:
                return player
        raise Refused("no_such_player")

    def seat_of(self, player: Player | None) -> int | None:
        return self.seated.index(player) if player in self.seated else None

    def admit(self, key: Key, name: str, avatar: int | None) -> Player:
        """Everyone starts out waiting; `lineup` seats them."""
        if self.closed:
            raise Refused("room_closed")
        if len(self.waiting) >= MAX_WAITING:
            raise Refused("room_full")
        self.drop_claim(key)
        self.waiting.append(self._new_player(name, avatar, key, None))
        return self.waiting[-1]

    def add_bot(self, level: BotLevel) -> None:
        if sum(not player.leaving for player in self.everyone) >= MAX_SEATS:
            raise Refused("table_full")
        self.waiting.append(self.new_bot(level))

    def new_bot(self, level: BotLevel) -> Player:
        taken = [player.name for player in self.everyone]
        return self._new_player(next((n for n in BOT_NAMES if n not in taken), "Bot"), None, None, level)

    def remove(self, player: Player) -> None:
        """A seat can't leave in mid-round, so it passes to a bot until the next `lineup`."""
        self.claims.pop(player.id, None)
        if player is self.host:
            self.host = None
        if player in self.waiting:
            self.waiting.remove(player)
        player.key, player.bot, player.leaving = None, player.bot or "normal", True

    def take_seat(self, player: Player, bot: Player) -> None:
        if player not in self.waiting:
            raise Refused("already_seated")
        if not bot.bot or bot not in self.seated:
            raise Refused("not_a_bot")
        self.waiting.remove(player)
        self.seated[self.seated.index(bot)] = player

    def drop_claim(self, key: Key) -> None:
        self.claims = {id: claimant for id, claimant in self.claims.items() if claimant != key}

    def lineup(self, absent: set[Player], *, resize: bool = True, mid_match: bool = False) -> Lineup:
        """Who would sit where at the next deal. People come before bots; the absent go on waiting.

        Without `resize` the number of seats stays, and a waiting person can only replace a bot.
        """
        seats: Lineup = [(p, seat) for seat, p in enumerate(self.seated) if not (resize and p.leaving)]
        for player in self.waiting:
            if player in absent:
                continue
            bots = sorted((p.leaving, place) for place, (p, _) in enumerate(seats) if p.bot)
            if resize and len(seats) < MAX_SEATS:
                seats.append((player, None))
            elif bots and not player.bot:
                _, place = bots[-1]
                seats[place] = (player, seats[place][1])
        if mid_match and len(seats) < MIN_SEATS:
            return self.lineup(absent, resize=False)
        return seats

    def seat(self, players: list[Player]) -> None:
        """Seat these. Other people wait; bots that lost their seat go."""
        benched = [player for player in self.seated if player.key]
        self.waiting = [player for player in self.waiting + benched if player not in players]
        self.seated = players

    def _new_player(self, name: str, avatar: int | None, key: Key | None, bot: BotLevel | None) -> Player:
        if avatar is None:
            worn = [player.avatar for player in self.everyone]
            avatar = min(range(AVATARS), key=worn.count)
        player = Player(self.next_id, distinct(name, (p.name for p in self.everyone)), avatar, key, bot)
        self.next_id += 1
        return player
