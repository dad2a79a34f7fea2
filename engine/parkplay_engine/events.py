"""What happens at the table. An event never names a hidden card, so anyone may be told of it."""

from typing import Literal, NamedTuple

from .cards import Card, Color

EventKind = Literal[
    "deal",  # seat dealt, and card was turned up
    "play",  # seat played card; color is the one now in force
    "jump_in",  # seat's play, which follows, was out of turn
    "color",  # seat named the color of an opening Wild
    "draw",  # seat chose to draw, and took `cards` of them
    "pass",
    "run",  # seat stays on turn, and may play another card of that number
    "penalty",  # seat had to take `cards`
    "pending",  # seat must answer a penalty that now stands at `cards`
    "skip",  # seat lost its turn
    "reverse",
    "swap",  # seat and target exchanged hands
    "rotate",  # every hand moved on one seat
    "uno",
    "catch",  # seat caught target
    "forgot",  # seat didn't call, under the automatic penalty
    "challenge_won",  # seat challenged target, who had bluffed
    "challenge_lost",
    "reshuffle",  # the discards became a draw pile of `cards`
    "out",  # seat played its last card
]


class Event(NamedTuple):
    kind: EventKind
    seat: int | None = None
    card: Card | None = None
    color: Color | None = None
    target: int | None = None
    cards: int | None = None
