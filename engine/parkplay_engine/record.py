"""One round as data: how it started and every move. docs/engine.md gives the format."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .cards import Card, Color
from .dealing import lay_out
from .moves import SEAT_LETTERS, Move
from .round import Round
from .rules import Rules
from .state import Faces, Side

FORMAT = 1
DIRECTIONS = {1: "clockwise", -1: "counterclockwise"}


class Deal(NamedTuple):
    """A start from a deck: the named cards on top, the rest as the seed shuffles them."""

    dealer: int
    deck: tuple[Card, ...] = ()


class Position(NamedTuple):
    """A start in mid-round. The top card has taken effect, and nobody has called or is exposed."""

    hands: tuple[tuple[Card, ...], ...]
    discard: tuple[Card, ...]
    color: Color
    draw: tuple[Card, ...]
    turn: int
    direction: int
    side: Side = "day"


@dataclass(frozen=True, slots=True)
class Record:
    players: tuple[str, ...]
    rules: Rules
    scores: tuple[int, ...]
    seed: int
    start: Deal | Position
    moves: tuple[Move, ...] = ()
    little: frozenset[int] = frozenset()  # the little ones' seats

    def opening(self) -> Round:
        """The round before the first move."""
        start = self.start
        if isinstance(start, Deal):
            return Round.deal(
                len(self.players),
                self.rules,
                seed=self.seed,
                dealer=start.dealer,
                scores=self.scores,
                deck=start.deck,
                little=self.little,
            )
        named = Faces(start.hands, start.draw, start.discard)
        up, hidden = lay_out(self.rules, self.seed, named, start.side)
        return Round(
            rules=self.rules,
            seed=self.seed,
            scores=self.scores,
            **up._asdict(),
            hidden=hidden,
            side=start.side,
            little=self.little,
            color=start.color,
            turn=start.turn,
            direction=start.direction,
        )

    def replay(self) -> Round:
        """The round after the last move. Raises IllegalMove."""
        round = self.opening()
        for move in self.moves:
            round, _ = round.apply(move)
        return round

    def as_json(self) -> dict[str, Any]:
        """The record's JSON object, ready for json.dump."""
        return {
            "format": FORMAT,
            "players": list(self.players),
            "rules": self.rules.options(),
            "scores": dict(zip(SEAT_LETTERS, self.scores, strict=False)),
            **({"little": [SEAT_LETTERS[seat] for seat in sorted(self.little)]} if self.little else {}),
            "seed": self.seed,
            "start": _start_as_json(self.start),
            "moves": [str(move) for move in self.moves],
        }


def _start_as_json(start: Deal | Position) -> dict[str, Any]:
    if isinstance(start, Deal):
        return {"dealer": SEAT_LETTERS[start.dealer], "deck": list(start.deck)}
    return {
        "hands": {letter: list(hand) for letter, hand in zip(SEAT_LETTERS, start.hands, strict=False)},
        "discard": list(start.discard),
        "color": start.color,
        "draw": list(start.draw),
        "turn": SEAT_LETTERS[start.turn],
        "direction": DIRECTIONS[start.direction],
    } | ({"side": "night"} if start.side == "night" else {})
