"""Commands that bots, the turn timer and the kiosk send. They aren't in the protocol, so no phone can."""

from dataclasses import dataclass

from parkplay_engine import Move

from .roster import Key, Player


@dataclass(frozen=True)
class AutoMove:
    """A bot's move: for its own seat, for an absent player, or for one whose time has run out."""

    move: Move


@dataclass(frozen=True)
class SeeOff:
    visitor: Player


@dataclass(frozen=True)
class SeatNewBot:
    seat: int


@dataclass(frozen=True)
class SeatVisitor:
    visitor: Player
    in_place_of: Player


@dataclass(frozen=True)
class DealMatch:
    """For these people, with bots to make up the number of seats."""

    people: list[Player]
    seats: int


@dataclass(frozen=True)
class DealNextRound:
    pass


@dataclass(frozen=True)
class ClearTable:
    """Forget everyone, and take a new room code. Only `newcomers`, who have yet to join, stay connected."""

    newcomers: frozenset[Key] = frozenset()


OwnCommand = AutoMove | SeeOff | SeatNewBot | SeatVisitor | DealMatch | DealNextRound | ClearTable
