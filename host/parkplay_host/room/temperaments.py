"""How each bot takes what happens. It sees public events alone, so a reaction gives no card away."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parkplay_engine import Event

from ..protocol.choices import Reaction
from .feed import PlayerEvent
from .roster import Player


class Temperament(NamedTuple):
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
        elif event.kind == "out":
            yield mover, "gloating"
        elif event.kind == "uno":
            yield from (((mover + side) % seats, "alarmed") for side in (1, -1))
