"""The decks, as tables: how many of each rank there are, and what each counts."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import COLOR_OF, RANK_OF, Card

Table = dict[str, tuple[int, int]]  # by rank: copies (of each color, unless it is wild), and points


class Deck(NamedTuple):
    cards: tuple[Card, ...]  # seeded deals start from this order, so stored records depend on it
    night: tuple[Card, ...]  # the other faces of a two-sided deck, which each deal pairs anew with `cards`
    points: dict[Card, int]
    openers: frozenset[Card]  # any other that is turned up at the deal goes under the draw pile


def _deck(day: Table, night: Table | None = None, opens_with: Iterable[str] = "0123456789") -> Deck:
    def cards(table: Table) -> tuple[Card, ...]:
        return tuple(card for card, rank in RANK_OF.items() for _ in range(table.get(rank, (0, 0))[0]))

    both = day | (night or {})
    points = {card: both[RANK_OF[card]][1] for card in cards(both)}
    openers = frozenset(card for card in COLOR_OF if RANK_OF[card] in set(opens_with))
    return Deck(cards(day), cards(night or {}), points, openers)


_ONE_TO_NINE: Table = {str(number): (2, number) for number in range(1, 10)}

_NUMBERS = _ONE_TO_NINE | {"0": (1, 0), "W": (4, 50)}
_FULL = _NUMBERS | {"S": (2, 20), "R": (2, 20), "D": (2, 20), "W4": (4, 50)}

_RUTHLESS = _ONE_TO_NINE | {
    "0": (2, 0), "S": (3, 20), "R": (3, 20), "D": (3, 20), "+4": (2, 20), "E": (2, 20), "A": (3, 20),
    "W6": (4, 50), "W10": (4, 50), "WR4": (8, 50), "WC": (8, 50),
}  # fmt: skip

_EITHER_SIDE = _ONE_TO_NINE | {"R": (2, 20), "F": (2, 20), "W": (4, 40)}
_DAY = _EITHER_SIDE | {"S": (2, 20), "+1": (2, 10), "W2": (4, 50)}
_NIGHT = _EITHER_SIDE | {"E": (2, 30), "+5": (2, 20), "WX": (4, 60)}

DECKS = {
    "full": _deck(_FULL, opens_with=_FULL.keys() - {"W4"}),
    "numbers": _deck(_NUMBERS, opens_with=_NUMBERS),
    "ruthless": _deck(_RUTHLESS),
    "two_sided": _deck(_DAY, _NIGHT),
}
DECK = DECKS["full"].cards

_USUAL_POINTS = {card: worth for deck in reversed(DECKS.values()) for card, worth in deck.points.items()}


def points(card: Card, deck: str | None = None) -> int:
    """What the card counts when a round ends: in the deck that is named, or else in the first that has it."""
    return (DECKS[deck].points if deck else _USUAL_POINTS)[card]
