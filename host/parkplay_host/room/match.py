"""The match in play: its current round, and the record that rebuilds it."""

from dataclasses import dataclass, replace

from parkplay_engine import Event, Move, Record, Round, Rules
from parkplay_engine.for_host import Deal


@dataclass
class Match:
    number: int  # of the round
    start: Record  # without its moves
    round: Round
    moves: list[str]

    @classmethod
    def deal(
        cls, number: int, names: list[str], rules: Rules, scores: list[int], dealer: int, seed: int
    ) -> "Match":
        start = Record(tuple(names), rules, tuple(scores), seed, Deal(dealer))
        return cls(number, start, start.opening(), [])

    @classmethod
    def restore(cls, number: int, record: Record) -> "Match":
        return cls(number, replace(record, moves=()), record.replay(), [str(move) for move in record.moves])

    @property
    def dealer(self) -> int:
        return self.start.start.dealer if isinstance(self.start.start, Deal) else 0

    def play(self, move: Move) -> list[Event]:
        self.round, events = self.round.apply(move)
        self.moves.append(str(move))
        return events

    def record(self, names: list[str]) -> dict[str, object]:
        """The round so far as a record's JSON object. Seats may have changed hands since the deal."""
        return self.start.as_json() | {"players": names, "moves": self.moves.copy()}
