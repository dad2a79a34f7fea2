"""One round, from the deal until someone wins it."""

from collections.abc import Iterable, Sequence
from dataclasses import FrozenInstanceError, fields
from typing import Any, cast

from . import dealing, effects, legality
from .cards import Card, sort_hand
from .events import Event
from .moves import Move
from .refusals import IllegalMove
from .rules import Rules
from .state import Faces, Outcome, RoundState
from .view import Reveal, View
from .why_not import why_not

RECENT_EVENTS = 512  # more than most rounds have in all


class Round(RoundState):
    """The true state, hidden cards included. It never changes: a move returns a new Round.

    Start one with `Round.deal` or from a `Record`.
    """

    # The moves last listed. Nearly every move is picked from those, and then needn't be judged again.
    _listed: tuple[Move, ...] = ()

    def __init__(self, **values: Any) -> None:
        vars(self).update(vars(RoundState(**values)))  # which refuses a missing or an unknown one

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"a round's {name} can't be changed; apply a move instead")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"a round's {name} can't be deleted")

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_listed": ()}  # so that equal rounds are stored alike

    @classmethod
    def deal(
        cls,
        seats: int,
        rules: Rules = Rules(),  # noqa: B008 (frozen)
        *,
        seed: int,
        dealer: int = 0,
        scores: Sequence[int] = (),
        deck: Sequence[Card] = (),
        little: Iterable[int] = (),
    ) -> "Round":
        """Shuffle by `seed` and deal. Cards in `deck` are stacked on top, first card first.

        `little` has the seats of the little ones.
        """
        rules.check_seats(seats)
        if not 0 <= dealer < seats or len(scores) not in (0, seats):
            raise ValueError(f"the dealer and the scores must fit a table of {seats}")
        if not (little := frozenset(little)).issubset(range(seats)):
            raise ValueError(f"the little ones must have seats at a table of {seats}")
        up, hidden = dealing.lay_out(rules, seed, Faces(((),) * seats, tuple(deck)))
        draft = RoundState(rules, seed, up.hands, tuple(scores) or (0,) * seats, up.draw_pile, hidden=hidden)
        draft.little = little
        return _finish(draft, dealing.deal(draft, dealer))

    def legal_moves(self, seat: int) -> list[Move]:
        """All that the seat may do now, out of turn too."""
        moves = legality.legal_moves(self, seat)
        self.__dict__["_listed"] = tuple(moves)
        return moves

    def apply(self, move: Move) -> tuple["Round", list[Event]]:
        """The round after the move, and what happened. Raises IllegalMove."""
        if move not in self._listed and (reason := why_not(self, move)):
            raise IllegalMove(move, reason)
        draft = object.__new__(RoundState)  # a shallow copy, which the move may change
        draft.__dict__ = self.__dict__.copy()
        draft.__dict__["_listed"] = ()
        events: list[Event] = []
        effects.carry_out(draft, move, events)
        return _finish(draft, events), events

    def view(self, seat: int) -> View:
        """What the seat may know, and nothing else."""
        if not 0 <= seat < len(self.hands):  # or -1 would show the last seat's hand
            raise ValueError(f"there is no seat {seat} at a table of {len(self.hands)}")
        challenger, suspect = self.revealed or (None, None)
        return View(
            seat=seat,
            hand=sort_hand(self.hands[seat]),
            legal_moves=tuple(self.legal_moves(seat)),
            drawn=self.drawn if seat == self.turn else None,
            revealed=Reveal(suspect.seat, sort_hand(suspect.hand))
            if suspect and seat == challenger
            else None,
            rules=self.rules,
            counts=tuple(map(len, self.hands)),
            scores=self.scores,
            discard=self.discard,
            color=self.color,
            turn=self.turn,
            direction=self.direction,
            draw_pile=len(self.draw_pile),
            penalty=self.penalty,
            called=self.called,
            exposed=self.exposed,
            outcome=self.outcome,
            history=self.history,
            run=self.run,
            facing=self.facing,
            out=self.out,
            side=self.side,
            next_back=self.next_back,
            backs=_backs(self.hidden, seat) if self.hidden else ((),) * len(self.hands),
            little=self.little,
        )


def broken_off(round: Round, winner: int) -> Round:
    """The round ended where it stands, with nothing scored. No move does this, so no record shows it."""
    ended = {"turn": None, "outcome": Outcome(winner, (0,) * len(round.hands), (winner,))}
    dropped = dict.fromkeys(("facing", "drawn", "exposed", "suspect", "revealed")) | {"penalty": 0}
    kept = {field.name: getattr(round, field.name) for field in fields(RoundState)}
    return Round(**kept | dropped | ended)


def _backs(hidden: Faces, viewer: int) -> tuple[tuple[Card, ...], ...]:
    return tuple(() if seat == viewer else sort_hand(hand) for seat, hand in enumerate(hidden.hands))


def _finish(draft: RoundState, events: list[Event]) -> Round:
    draft._recent_events += tuple(events)
    if len(draft._recent_events) > RECENT_EVENTS:
        draft._older_events, draft._recent_events = draft.history, ()
    draft.__class__ = Round  # which makes it read-only
    return cast(Round, draft)
