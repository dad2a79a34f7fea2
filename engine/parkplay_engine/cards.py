"""Every card of every deck, written as in a game record: R7, GS, Y+4, W, W4."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Card = str  # on a two-sided deck, one face
Color = Literal["red", "yellow", "green", "blue"]
Effect = Literal[
    "skip", "skip_all", "reverse", "draw", "reverse_draw", "draw_color", "roulette", "discard_all", "flip"
]

COLORS: tuple[Color, ...] = ("red", "yellow", "green", "blue")
SKIP, REVERSE, DRAW_TWO = "S", "R", "D"
WILD, WILD_DRAW_FOUR = "W", "W4"


class Kind(NamedTuple):
    """What a rank does, in any color and any deck. effects.py has a function for each effect."""

    name: str
    effect: Effect | None = None
    draws: int = 0  # a card with a number to draw is a draw card, and can be stacked
    restricted: bool = False  # by the option wild_draw_four


# By rank, in the order in which a hand is sorted.
COLORED_KINDS = {digit: Kind(digit) for digit in "0123456789"} | {
    SKIP: Kind("Skip", "skip"),
    "E": Kind("Skip Everyone", "skip_all"),
    REVERSE: Kind("Reverse", "reverse"),
    "+1": Kind("Draw One", "draw", 1),
    DRAW_TWO: Kind("Draw Two", "draw", 2),
    "+4": Kind("Draw Four", "draw", 4),
    "+5": Kind("Draw Five", "draw", 5),
    "A": Kind("Discard All", "discard_all"),
    "F": Kind("Flip", "flip"),
}
# A wild's rank is the whole card, so that a 4 never matches a Wild Draw Four.
WILD_KINDS = {
    WILD: Kind("Wild"),
    "W2": Kind("Wild Draw Two", "draw", 2, restricted=True),
    WILD_DRAW_FOUR: Kind("Wild Draw Four", "draw", 4, restricted=True),
    "WR4": Kind("Wild Reverse Draw Four", "reverse_draw", 4),
    "W6": Kind("Wild Draw Six", "draw", 6),
    "W10": Kind("Wild Draw Ten", "draw", 10),
    "WX": Kind("Wild Draw Color", "draw_color", restricted=True),
    "WC": Kind("Color Roulette", "roulette"),
}
KINDS = COLORED_KINDS | WILD_KINDS

COLOR_OF: dict[Card, Color | None] = {
    color[0].upper() + rank: color for color in COLORS for rank in COLORED_KINDS
}
COLOR_OF |= dict.fromkeys(WILD_KINDS)
RANK_OF: dict[Card, str] = {card: card[1:] if color else card for card, color in COLOR_OF.items()}
KIND_OF: dict[Card, Kind] = {card: KINDS[rank] for card, rank in RANK_OF.items()}

NUMBERS = frozenset(card for card in COLOR_OF if RANK_OF[card].isdigit())
RESTRICTED = frozenset(card for card in COLOR_OF if KIND_OF[card].restricted)
DISCARD_ALLS = frozenset(card for card in COLOR_OF if KIND_OF[card].effect == "discard_all")
NAMES_A_COLOR = frozenset(card for card, kind in WILD_KINDS.items() if kind.effect != "roulette")

OF_RANK = {rank: frozenset(card for card in RANK_OF if RANK_OF[card] == rank) for rank in KINDS}
_OF_COLOR = {color: frozenset(card for card in COLOR_OF if COLOR_OF[card] == color) for color in COLORS}

# What may follow a top card under a color in force.
FOLLOWERS: dict[Color, dict[Card, frozenset[Card]]] = {
    color: {top: _OF_COLOR[color].union(OF_RANK[rank], WILD_KINDS) for top, rank in RANK_OF.items()}
    for color in COLORS
}

_PLACE = {card: place for place, card in enumerate(COLOR_OF)}


def color_of(card: Card) -> Color | None:
    """The card's color, or None for a wild."""
    return COLOR_OF[card]


def card_name(card: Card) -> str:
    return f"{(COLOR_OF[card] or '').title()} {KIND_OF[card].name}".lstrip()


def sort_hand(hand: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=_PLACE.__getitem__))


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The hand less one copy of the card."""
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


def left_after(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """What playing the card leaves of the hand."""
    if card in DISCARD_ALLS:
        return tuple(other for other in hand if COLOR_OF[other] != COLOR_OF[card])
    return without(hand, card)
