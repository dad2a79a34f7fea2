"""The 108 cards, written as in a game record: R7, GS, W, W4."""

from collections.abc import Iterable
from typing import Literal

Card = str
Color = Literal["red", "yellow", "green", "blue"]

COLORS: tuple[Color, ...] = ("red", "yellow", "green", "blue")
SKIP, REVERSE, DRAW_TWO = "S", "R", "D"
WILD, WILD_DRAW_FOUR = "W", "W4"
RANKS = (*"0123456789", SKIP, REVERSE, DRAW_TWO)

COLOR_OF: dict[Card, Color | None] = {color[0].upper() + rank: color for color in COLORS for rank in RANKS}
COLOR_OF |= {WILD: None, WILD_DRAW_FOUR: None}

# A wild's rank is the whole card, so that a 4 never matches a Wild Draw Four.
RANK_OF: dict[Card, str] = {card: card[1] if color else card for card, color in COLOR_OF.items()}

# Seeded deals start from this order, so stored records depend on it.
DECK: tuple[Card, ...] = tuple(
    card
    for card, color in COLOR_OF.items()
    for _ in range(4 if color is None else 1 if RANK_OF[card] == "0" else 2)
)

NUMBERS = frozenset(card for card in COLOR_OF if RANK_OF[card].isdigit())
DECKS = {"full": DECK, "numbers": tuple(card for card in DECK if card in NUMBERS or card == WILD)}

# What may follow a top card under a color in force.
FOLLOWERS: dict[Color, dict[Card, frozenset[Card]]] = {
    color: {
        top: frozenset(c for c in COLOR_OF if COLOR_OF[c] in (color, None) or RANK_OF[c] == RANK_OF[top])
        for top in COLOR_OF
    }
    for color in COLORS
}

_PLACE = {card: place for place, card in enumerate(COLOR_OF)}
_RANK_NAMES = {SKIP: "Skip", REVERSE: "Reverse", DRAW_TWO: "Draw Two"}


def color_of(card: Card) -> Color | None:
    """The card's color, or None for a wild."""
    return COLOR_OF[card]


def points(card: Card) -> int:
    """What the card counts when a round ends."""
    if COLOR_OF[card] is None:
        return 50
    return int(card[1]) if card[1].isdigit() else 20


def card_name(card: Card) -> str:
    color = COLOR_OF[card]
    if color is None:
        return "Wild" if card == WILD else "Wild Draw Four"
    return f"{color.title()} {_RANK_NAMES.get(card[1], card[1])}"


def sort_hand(hand: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=_PLACE.__getitem__))


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The hand less one copy of the card."""
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
