"""What the head unit needs of the engine beyond its public API. Other programs must not rely on these."""

from .bots import BOTS, interject, next_moves, take_turn
from .cards import COLOR_OF, KIND_OF, RANK_OF, Card, Color, card_name, left_after, sort_hand
from .decks import DECKS
from .events import EventKind
from .legality import exchanges_hands
from .moves import ASIDES, SEAT_LETTERS
from .record import DIRECTIONS, Deal
from .refusals import Reason
from .round import broken_off
from .rules import CHOICES, MAX_SEATS, MAX_TARGET, MIN_SEATS, PRESETS, little_penalty, most_seats
from .scoring import points_left, team
from .state import Side
from .suggestions import did_you_mean, suggest
from .why_not import unplayable_cards, why_not

__all__ = [
    "ASIDES", "BOTS", "CHOICES", "COLOR_OF", "DECKS", "DIRECTIONS", "KIND_OF", "MAX_SEATS", "MAX_TARGET",
    "MIN_SEATS", "PRESETS", "RANK_OF", "SEAT_LETTERS", "Card", "Color", "Deal", "EventKind", "Reason", "Side",
    "broken_off", "card_name", "did_you_mean", "exchanges_hands", "interject", "left_after", "little_penalty",
    "most_seats", "next_moves", "points_left", "sort_hand", "suggest", "take_turn", "team",
    "unplayable_cards", "why_not",
]  # fmt: skip
