"""What one seat may know."""

from typing import NamedTuple

from .cards import Card, Color
from .events import Event
from .moves import Move
from .rules import Rules
from .scoring import partner_of
from .state import Outcome, Side


class Reveal(NamedTuple):
    """The cards that `seat` held beside a challenged wild."""

    seat: int
    hand: tuple[Card, ...]


class View(NamedTuple):
    """Lists run by seat. Cards are the faces that are up.

    drawn: the playable card that this seat has just drawn. revealed: the hand that it has challenged.
    backs: the hidden faces of the others' cards, sorted. next_back: that of the draw pile's top card.
    discard: ends with the top card. draw_pile: a count. direction: 1 is clockwise, else -1.
    penalty: the cards that the seat on turn must answer. facing: the rank behind that, such as D. WX and WC
    have a penalty of 0. run: the seat on turn may only add to its run, or pass.
    called: the seats whose call stands. exposed: the one that can be caught. out: those knocked out.
    history: every event of the round.
    """

    # This seat's alone
    seat: int
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    drawn: Card | None
    revealed: Reveal | None
    # Known to the whole table
    rules: Rules
    counts: tuple[int, ...]
    scores: tuple[int, ...]
    discard: tuple[Card, ...]
    color: Color | None
    turn: int | None
    direction: int
    draw_pile: int
    penalty: int
    called: frozenset[int]
    exposed: int | None
    outcome: Outcome | None
    history: tuple[Event, ...]
    run: bool = False
    facing: str | None = None
    out: frozenset[int] = frozenset()
    side: Side = "day"
    next_back: Card | None = None
    # This seat's alone again: by seat, the hidden faces of the others' cards
    backs: tuple[tuple[Card, ...], ...] = ()
    little: frozenset[int] = frozenset()  # the little ones' seats, which the whole table knows

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def plays(self) -> list[Move]:
        """The legal moves that put a card down."""
        return [move for move in self.legal_moves if move.action == "play"]

    @property
    def partner(self) -> int | None:
        """The seat opposite, under the partners rule."""
        return partner_of(self.seat, len(self.counts), self.rules)

    def seat_after(self, steps: int = 1) -> int:
        """That many seats on from this one, of those in play; -1 is the one before."""
        seats = [seat for seat in range(len(self.counts)) if seat == self.seat or seat not in self.out]
        return seats[(seats.index(self.seat) + steps * self.direction) % len(seats)]
