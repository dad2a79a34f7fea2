"""What happens at the table. An event never names a hidden card, so anyone may be told of it."""

from typing import Literal, NamedTuple

from .cards import Card, Color

EventKind = Literal[
    "deal",  # seat dealt, and card was turned up
    "play",  # seat played card; color is the one now in force
    "jump_in",  # seat's play, which follows, was out of turn
    "color",  # seat named the color of a wild that was turned up, or of a Color Roulette
    "draw",  # seat chose to draw, and took `cards` of them
    "pass",
    "run",  # seat stays on turn, and may play another card of that number
    "penalty",  # seat had to take `cards`; with a color, they were taken until that came
    "pending",  # seat must answer a penalty that now stands at `cards`, or goes on until color comes
    "roulette",  # seat must name a color, and take cards until it comes
    "skip",  # seat lost its turn
    "skip_all",  # seat moves again
    "reverse",
    "discard_all",  # `cards` more of that color went under the card that seat played
    "flip",  # seat turned everything over; card is now on top
    "swap",  # seat and target exchanged hands
    "rotate",  # every hand moved on one seat
    "uno",
    "catch",  # seat caught target
    "forgot",  # seat didn't call, under the automatic penalty
    "challenge_won",  # seat challenged target, who had bluffed
    "challenge_lost",
    "reshuffle",  # the discards became a draw pile of `cards`
    "knockout",  # seat came to hold too many cards, and is out of the round
    "out",  # seat played its last card
    "last_left",  # seat wins, as all the others are knocked out
]


class Event(NamedTuple):
    kind: EventKind
    seat: int | None = None
    card: Card | None = None
    color: Color | None = None
    target: int | None = None
    cards: int | None = None
