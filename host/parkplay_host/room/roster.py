"""Who is in the room: seated, waiting for a seat, or asking for one back."""

import unicodedata
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter
from random import Random
from typing import NamedTuple

import regex

from ..common.safe_text import without_controls
from ..protocol.choices import AVATARS, BotLevel
from ..protocol.replies import Refused

MAX_WAITING = 10
MAX_ON_A_PHONE = 4
MAX_FORMER_KEYS = 4

Key = str  # the hash of a phone's token; the room never sees a token. Players on one phone share it


@dataclass(frozen=True)
class FromPhone:
    key: Key


@dataclass(frozen=True)
class FromHeadUnit:
    """Someone at the car's own screen. They have the host's powers, but no seat."""


Sender = FromPhone | FromHeadUnit  # who a command comes from


@dataclass(eq=False)
class Player:
    id: int
    name: str
    avatar: int
    key: Key | None = None
    bot: BotLevel | None = None
    leaving: bool = False  # a bot plays the seat until it can be removed
    little: bool = False  # they are dealt in as a little one
    covered_moves: int = 0  # made by a bot while they were away
    timed_out_moves: int = 0  # made by a bot because their time ran out
    newcomer: bool = False  # they joined while everyone was away, and none of those has come back since
    former_keys: tuple[Key, ...] = ()  # phones that lost the place while they were away, earliest first
    reacted_at: float = float("-inf")


class SeatClaim(NamedTuple):
    claimant: Key
    approver: Key | None  # the shared phone that has the place now; None if others must approve


Lineup = list[tuple[Player, int | None]]  # each seat's player, and the earlier seat whose score they carry


@dataclass
class Roster:
    seated: list[Player] = field(default_factory=list)
    waiting: list[Player] = field(default_factory=list)
    host: Player | None = None
    closed: bool = False
    next_id: int = 1
    claims: dict[int, SeatClaim] = field(default_factory=dict)  # by the id of the player who is asked for
    cover_off: set[Key] = field(default_factory=set)  # shared phones that show each hand without a tap

    @property
    def everyone(self) -> list[Player]:
        return self.seated + self.waiting

    @property
    def people(self) -> list[Player]:
        return [player for player in self.everyone if player.key]

    @property
    def host_is_newcomer(self) -> bool:
        return self.host is not None and self.host.newcomer

    def players_of(self, key: Key) -> list[Player]:
        """In the order in which they came."""
        return sorted([player for player in self.everyone if player.key == key], key=attrgetter("id"))

    def shared_phones(self) -> dict[Key, list[Player]]:
        keys = [player.key for player in self.everyone if player.key]
        return {key: self.players_of(key) for key in dict.fromkeys(keys) if keys.count(key) > 1}

    def on_phone(self, key: Key, id: int | None) -> Player:
        """A phone with a single player needn't say which it means."""
        players = self.players_of(key)
        meant = [player for player in players if id in (None, player.id)]
        if len(meant) != 1:
            raise Refused("not_on_phone" if players else "not_joined")
        return meant[0]

    def check_room_on(self, key: Key) -> None:
        if len(self.players_of(key)) >= MAX_ON_A_PHONE:
            raise Refused("phone_full")

    def claimed_by(self, key: Key) -> int | None:
        return next((id for id, claim in self.claims.items() if claim.claimant == key), None)

    def taken_from(self, key: Key) -> list[Player]:
        return [player for player in self.everyone if key in player.former_keys]

    def find(self, id: int) -> Player:
        for player in self.everyone:
            if player.id == id:
                return player
        raise Refused("no_such_player")

    def seat_of(self, player: Player | None) -> int | None:
        return self.seated.index(player) if player in self.seated else None

    def admit(self, key: Key, name: str, avatar: int, absent: set[Player]) -> Player:
        """Everyone starts out waiting; `lineup` seats them."""
        self.check_room_on(key)
        if sum(player not in absent for player in self.waiting) >= MAX_WAITING:
            raise Refused("room_full")
        self._shorten_queue(MAX_WAITING - 1, absent)
        self.drop_claim(key)
        player = self._new_player(name, avatar, key, None)
        player.newcomer = bool(self.people) and all(one.newcomer or one in absent for one in self.people)
        self.waiting.append(player)
        self._free_names(self.seated)
        return player

    def free_avatar(self, wanted: int | None = None) -> int:
        """That one, if no person has it. Past twelve people, the animals are shared out evenly."""
        worn = [person.avatar for person in self.people]
        return min(range(AVATARS), key=lambda avatar: (worn.count(avatar), avatar != wanted))

    def add_bot(self, level: BotLevel, most_seats: int) -> None:
        if sum(not player.leaving for player in self.everyone) >= most_seats:
            raise Refused("table_full")
        self.waiting.append(self.new_bot(level))

    def new_bot(self, level: BotLevel) -> Player:
        return self._new_player(self._bot_name(), 0, None, level)

    def _bot_name(self) -> str:
        taken = [player.name for player in self.everyone]
        return next((name for name in BOT_NAMES if name not in taken), distinct("Bot", taken))

    def remove(self, player: Player) -> None:
        """A seat can't leave in mid-round, so it passes to a bot until the next `lineup`."""
        self.claims.pop(player.id, None)
        if player is self.host:
            self.host = None
        if player in self.waiting:
            self.waiting.remove(player)
        was_person = player.key is not None
        self._move(player, None)
        player.bot, player.leaving, player.former_keys = player.bot or "normal", True, ()
        self._free_names([player])
        if was_person and not self.people:
            self.closed = False

    def returning(self, id: int) -> list[Player]:
        """Whom the claim for this player is for. All who shared a lost phone come back on the new one."""
        player, (claimant, approver) = self.find(id), self.claims[id]
        sharers = [] if approver else self.players_of(player.key or "")
        others = [one for one in sharers if one.id not in self.claims]  # the rest have phones of their own
        return [player, *others[: max(0, MAX_ON_A_PHONE - 1 - len(self.players_of(claimant)))]]

    def hand_over(self, player: Player, key: Key, *, by_owner: bool) -> None:
        """Unless its owner gave it away, they can take it back."""
        if player.key and not by_owner:
            player.former_keys = (*player.former_keys, player.key)[:MAX_FORMER_KEYS]
        self._move(player, key)

    def take_back(self, player: Player, key: Key) -> None:
        """Phones that had it after this one lose their right to it."""
        self.check_room_on(key)
        self.drop_claim(key)
        self.claims.pop(player.id, None)
        player.former_keys = player.former_keys[: player.former_keys.index(key)]
        self._move(player, key)

    def _move(self, player: Player, key: Key | None) -> None:
        """To another phone, or to none."""
        old, player.key = player.key, key
        if old and len(self.players_of(old)) < 2:
            self.cover_off.discard(old)
            self.claims = {id: claim for id, claim in self.claims.items() if claim.approver != old}

    def rename(self, player: Player, name: str) -> None:
        player.name = distinct(name, (other.name for other in self.everyone if other is not player))
        self._free_names(self.seated)

    def _free_names(self, players: list[Player]) -> None:
        """Whoever has left gives their name to a namesake, so that there is no "Ben 2" without a Ben."""
        for gone in (player for player in players if player.leaving):
            for person in self.people:
                plain, _, number = person.name.rpartition(" ")
                if number.isdigit() and comparable(plain) == comparable(gone.name):
                    person.name, gone.name = plain, self._bot_name()
                    break

    def take_seat(self, player: Player, bot: Player) -> None:
        self.waiting.remove(player)
        self.seated[self.seated.index(bot)] = player

    def drop_claim(self, key: Key) -> None:
        self.claims = {id: claim for id, claim in self.claims.items() if claim.claimant != key}

    def lineup(
        self,
        most_seats: int,
        absent: set[Player],
        *,
        left_out: Container[Player] = (),
        giving_way: Container[Player] = (),
        resize: bool = True,
    ) -> Lineup:
        """Who would sit where at the next deal. The `absent` among the waiting go on waiting.

        At a full table, a waiting person replaces a bot, or else one of those `giving_way`. Without `resize`
        the number of seats stays. If new rules allow fewer seats, they go in that same order, latest first.
        """
        seats: Lineup = [
            (player, seat)
            for seat, player in enumerate(self.seated)
            if not (resize and player.leaving) and player not in left_out
        ]
        while len(seats) > most_seats:
            del seats[max((bool(p.bot), p in giving_way, at) for at, (p, _) in enumerate(seats))[-1]]
        for player in self.waiting:
            if player in absent:
                continue
            free = [
                (p.leaving, bool(p.bot), at) for at, (p, _) in enumerate(seats) if p.bot or p in giving_way
            ]
            if resize and len(seats) < most_seats:
                seats.append((player, None))
            elif free and not player.bot:
                *_, place = max(free)
                seats[place] = (player, seats[place][1])
        return seats

    def seat(self, players: list[Player], absent: set[Player]) -> None:
        """Seat these. Other people wait; bots that lost their seat go."""
        benched = [player for player in self.seated if player.key]
        self.waiting = [player for player in self.waiting + benched if player not in players]
        self.seated = players
        self._shorten_queue(MAX_WAITING, absent)

    def _shorten_queue(self, length: int, absent: set[Player]) -> None:
        excess = max(0, len(self.waiting) - length)
        for player in [player for player in self.waiting if player in absent][:excess]:
            self.remove(player)

    def _new_player(self, name: str, avatar: int, key: Key | None, bot: BotLevel | None) -> Player:
        player = Player(self.next_id, distinct(name, (p.name for p in self.everyone)), avatar, key, bot)
        self.next_id += 1
        return player


# Names: plain text, short, and told apart

MAX_NAME = 20  # characters as a reader counts them
_MAX_CLUSTER = 11  # code points; the longest emoji fits, a tower of accents doesn't
_MAX_CODE_POINTS = 60

BOT_NAMES = ("Axle", "Blinker", "Clutch", "Dash", "Fender", "Gasket", "Hubcap", "Piston", "Spark", "Turbo")

# For a kiosk: words that read much the same in all five languages.
NICKNAMES = (
    "Banjo", "Bongo", "Cactus", "Cobra", "Comet", "Disco", "Flamingo", "Gecko", "Igloo", "Kiwi", "Koala",
    "Lama", "Mango", "Nova", "Panda", "Papaya", "Pixel", "Puma", "Rodeo", "Salsa", "Tango", "Yeti", "Zebra",
)  # fmt: skip

_WITHOUT_BLANKS = str.maketrans("", "", "\u115f\u1160\u2800\u3164\uffa0")  # letters and signs with no ink
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")


def clean_name(typed: str) -> str:
    text = " ".join(without_controls(typed).translate(_WITHOUT_BLANKS).split())
    clusters = regex.findall(r"\X", unicodedata.normalize("NFC", text))[:MAX_NAME]
    name = "".join(cluster[:_MAX_CLUSTER] for cluster in clusters)[:_MAX_CODE_POINTS].strip()
    if not _VISIBLE.search(name):
        raise Refused("name_needed")
    return name


def nickname(random: Random, taken: Container[str]) -> str:
    return random.choice([name for name in NICKNAMES if name not in taken])


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if someone already has it."""
    taken_forms = {comparable(other) for other in taken}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if comparable(candidate) not in taken_forms)


def comparable(name: str) -> str:
    """The same for names that a reader would take to be the same."""
    return regex.sub(r"\p{Default_Ignorable_Code_Point}", "", unicodedata.normalize("NFKC", name)).casefold()
