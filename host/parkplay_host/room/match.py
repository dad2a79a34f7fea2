"""The match in play: its current round, and the record that rebuilds it."""

from dataclasses import dataclass, field, replace

from parkplay_engine import Event, Move, Record, Round, Rules
from parkplay_engine.for_host import Deal, leaders

from ..protocol.views import Phase
from .awards import Deeds


@dataclass
class Course:
    """What a match carries from round to round, beside the scores."""

    seconds_left: float | None = None  # of game time, in a timed match
    last_round: bool = False
    deeds: Deeds = field(default_factory=dict)  # in the rounds that have ended
    left: frozenset[int] = frozenset()  # the seats that had been given up when it ended

    def is_over(self, round: Round) -> bool:
        return round.outcome is not None and (self.last_round or bool(round.outcome.match_winners))

    def winners(self, round: Round) -> tuple[int, ...]:
        """Empty until the match is over. Whoever has left can't win it, so then the best of the rest does."""
        if round.outcome is None or not self.is_over(round):
            return ()
        if stayed := tuple(seat for seat in round.outcome.match_winners if seat not in self.left):
            return stayed
        seats = [seat for seat in range(len(round.scores)) if seat not in self.left]
        return tuple(seats[best] for best in leaders([round.scores[seat] for seat in seats], round.rules))

    def phase(self, round: Round) -> Phase:
        return "playing" if round.outcome is None else "match_over" if self.is_over(round) else "round_over"


@dataclass
class Match:
    number: int  # of the round
    start: Record  # without its moves
    round: Round
    moves: list[str]
    course: Course = field(default_factory=Course)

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
