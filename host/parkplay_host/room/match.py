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

    def winners(self, round: Round) -> tuple[int, ...]:
        """Empty until the match is over."""
        if round.outcome is None:
            return ()
        if self.last_round and not round.outcome.match_winners:
            return leaders(round.scores, round.rules)
        return round.outcome.match_winners

    def phase(self, round: Round) -> Phase:
        return "playing" if round.outcome is None else "match_over" if self.winners(round) else "round_over"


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
