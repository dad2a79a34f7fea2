"""All that is true of a round at one moment. The rules are functions of this."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .cards import Card, Color
from .events import Event
from .rules import Rules

Side = Literal["day", "night"]


class Faces(NamedTuple):
    """One side of all the cards, place for place as a round has them."""

    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    discard: tuple[Card, ...] = ()
    aside: tuple[Card, ...] = ()

    def every_card(self) -> tuple[Card, ...]:
        return sum(self.hands, ()) + self.discard + self.draw_pile + self.aside


class Suspect(NamedTuple):
    """A wild that is open to challenge, with the rest of the hand as it was at the time."""

    seat: int
    hand: tuple[Card, ...]
    bluffed: bool


class Outcome(NamedTuple):
    """How a round ended. `gains` is what each seat added; `match_winners` is empty until it is won."""

    winner: int
    gains: tuple[int, ...]
    match_winners: tuple[int, ...]


@dataclass
class RoundState:
    """Successive rounds share the values that a move leaves alone, so each must be of an immutable type."""

    rules: Rules
    seed: int
    hands: tuple[tuple[Card, ...], ...]  # each with its oldest card first
    scores: tuple[int, ...]
    draw_pile: tuple[Card, ...]  # top first
    discard: tuple[Card, ...] = ()  # top last
    aside: tuple[Card, ...] = ()  # the cards of seats that are out, until the next reshuffle
    hidden: Faces | None = None  # the other side of a two-sided deck
    side: Side = "day"
    out: frozenset[int] = frozenset()  # the seats that are knocked out
    little: frozenset[int] = frozenset()  # the little ones' seats
    color: Color | None = None
    turn: int | None = None  # the seat that must move, or None once the round is over
    direction: int = 1  # clockwise, or -1
    penalty: int = 0  # cards that the seat on turn must answer
    facing: str | None = None  # the rank behind any pending penalty, even one without a number or deflected
    drawn: Card | None = None  # a playable card that the seat on turn just drew
    may_keep: bool = False  # that card, instead of playing it
    run: bool = False  # the seat on turn played the top card, and may add another of its number
    called: frozenset[int] = frozenset()
    exposed: int | None = None  # the seat that went down to one card without calling, and can be caught
    suspect: Suspect | None = None
    revealed: tuple[int, Suspect] | None = None  # with the challenger, who alone sees it
    reshuffles: int = 0
    outcome: Outcome | None = None
    # The history is in two parts, so that a move copies only the short one however long the round is.
    _older_events: tuple[Event, ...] = field(default=(), compare=False, repr=False)
    _recent_events: tuple[Event, ...] = field(default=(), compare=False, repr=False)

    @property
    def history(self) -> tuple[Event, ...]:
        return self._older_events + self._recent_events

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def in_play(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    @property
    def next_back(self) -> Card | None:
        """The hidden face of the draw pile's top card, which everyone may see."""
        return self.hidden.draw_pile[0] if self.hidden and self.draw_pile else None
