"""Playing a record back, up to its first illegal move."""

from typing import Any, NamedTuple

from parkplay_engine import Event, IllegalMove, Record, Round
from parkplay_engine.for_host import DIRECTIONS, SEAT_LETTERS


class Replay(NamedTuple):
    record: Record
    first_round: Round
    events: list[list[Event]]  # of each legal move
    round: Round  # as the last legal move left it
    refusal: IllegalMove | None

    def as_json(self) -> dict[str, Any]:
        round, outcome = self.round, self.round.outcome
        return {
            "hands": dict(zip(SEAT_LETTERS, map(list, round.hands), strict=False)),
            "top": round.top,
            "color": round.color,
            "turn": None if round.turn is None else SEAT_LETTERS[round.turn],
            "direction": DIRECTIONS[round.direction],
            "draw_pile": len(round.draw_pile),
            "scores": dict(zip(SEAT_LETTERS, round.scores, strict=False)),
            "round_winner": SEAT_LETTERS[outcome.winner] if outcome else None,
            "match_winners": [SEAT_LETTERS[seat] for seat in outcome.match_winners] if outcome else [],
            "refused": {"move": len(self.events) + 1, "reason": str(self.refusal)} if self.refusal else None,
        }


def play_back(record: Record) -> Replay:
    round = first_round = record.opening()
    events: list[list[Event]] = []
    for move in record.moves:
        try:
            round, happened = round.apply(move)
        except IllegalMove as refusal:
            return Replay(record, first_round, events, round, refusal)
        events.append(happened)
    return Replay(record, first_round, events, round, None)
