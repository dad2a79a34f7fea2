"""The public events that screens show, and how the bots react to them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from parkplay_engine import Event

from ..protocol.choices import Reaction
from ..protocol.views import EventView, PlayerEventKind
from .roster import Player

KEPT = 32


class PlayerEvent(NamedTuple):
    """Something that a person did apart from the game. `player` is their id, as they may have no seat."""

    kind: PlayerEventKind
    player: int
    reaction: Reaction | None = None
    at: int | None = None  # the id of the player whom it is thrown at


class Feed:
    """The latest public events, numbered so that each screen can tell which it has shown."""

    def __init__(self) -> None:
        self.events: deque[EventView] = deque(maxlen=KEPT)
        self.count = 0

    def add(self, events: Iterable[Event | PlayerEvent]) -> None:
        for event in events:
            self.count += 1
            fields = {name: value for name, value in event._asdict().items() if value is not None}
            self.events.append(cast(EventView, {"n": self.count, **fields}))


class Temperament(NamedTuple):
    """How a bot reacts. It sees public events alone, so a reaction gives no card away."""

    hurt: Reaction  # it is skipped, or has to take cards
    gloating: Reaction  # it does that to someone else, or wins
    alarmed: Reaction  # the player before or after it calls
    one_in: int  # of its chances to react, it takes about one in this many


TEMPERAMENTS = {
    "Axle": Temperament("wow", "clap", "wow", 3),
    "Blinker": Temperament("cry", "wow", "hurry", 2),
    "Clutch": Temperament("cool", "cool", "cool", 4),
    "Dash": Temperament("hurry", "laugh", "hurry", 2),
    "Fender": Temperament("laugh", "cool", "clap", 3),
    "Gasket": Temperament("cry", "clap", "cry", 3),
    "Hubcap": Temperament("wow", "cool", "clap", 4),
    "Piston": Temperament("hurry", "clap", "wow", 3),
    "Spark": Temperament("wow", "laugh", "wow", 2),
    "Turbo": Temperament("cry", "cool", "hurry", 3),
}


def bot_reactions(seated: list[Player], mover: int, events: Sequence[Event], step: int) -> list[PlayerEvent]:
    """At most one for a move."""
    for seat, feeling in _feelings(len(seated), mover, events):
        player = seated[seat]
        temperament = TEMPERAMENTS.get(player.name) if player.bot else None
        if temperament and (step + seat) % temperament.one_in == 0:
            return [PlayerEvent("react", player.id, getattr(temperament, feeling))]
    return []


def _feelings(seats: int, mover: int, events: Sequence[Event]) -> Iterator[tuple[int, str]]:
    for event in events:
        if event.kind in ("skip", "penalty") and event.seat is not None:
            yield event.seat, "hurt"
            if event.seat != mover:
                yield mover, "gloating"
        elif event.kind in ("out", "last_left") and event.seat is not None:
            yield event.seat, "gloating"
        elif event.kind == "uno":
            yield from (((mover + side) % seats, "alarmed") for side in (1, -1))
