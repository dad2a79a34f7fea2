"""Fairness on a network: the moments that calls and catches need, which the engine has no clock for."""

from typing import NamedTuple

from parkplay_engine import Move, Round
from parkplay_engine.for_host import ASIDES, exchanges_hands, why_not

from ..protocol.refusals import Reason, Refused
from ..protocol.replies import Reply
from .timing import Timing


class Held(NamedTuple):
    """A legal move that waits until others have had their chance to catch, or its maker to call."""

    move: Move
    since: float


class Referee:
    """All times are game time."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.played_at = 0.0
        self.held: Held | None = None
        self._catchable = False

    def review(self, round: Round | None, now: float) -> bool:
        """Notes whether someone can be caught. True if that has only now become so."""
        before = self._catchable
        self._catchable = round is not None and round.exposed is not None and self.catches_count(now)
        return self._catchable and not before

    def drop_held(self, reason: Reason) -> Reply | None:
        """Forgets the held move, if there is one, and returns the reply for its sender."""
        held, self.held = self.held, None
        return {"ok": False, "reason": reason} if held else None

    def check(self, round: Round, move: Move, now: float) -> None:
        if reason := why_not(round, move) or self.why_not_yet(move, now):
            raise Refused(reason)

    def why_not_yet(self, move: Move, now: float) -> Reason | None:
        if move.action == "catch" and not self.catches_count(now):
            return "too_early"
        if self.held and move.action not in ASIDES:
            return "move_on_its_way"
        return None

    def needs_no_cards(self, round: Round, move: Move) -> bool:
        """A catch, or the call for a card that is already played. Neither depends on what is in the hand."""
        waiting = self.held is not None and self.held.move.seat == move.seat
        has_played = round.exposed == move.seat or move.seat in round.called or waiting
        return move.action == "catch" or (move.action == "uno" and has_played)

    def catches_count(self, now: float) -> bool:
        return now >= self.played_at + self._timing.catch_from

    def catch_window_end(self, round: Round) -> float:
        return 0.0 if round.exposed is None else self.played_at + self._timing.catch_until

    def due(self, round: Round, move: Move, asked_at: float) -> float:
        """When a legal move may take effect. Calls and catches never wait."""
        if move.action in ASIDES:
            return asked_at
        if _invites_penalty(round, move):
            return asked_at + self._timing.call_grace
        return self.catch_window_end(round)


def _invites_penalty(round: Round, move: Move) -> bool:
    return (
        round.rules.uno_penalty == "automatic"
        and move.card is not None
        and len(round.hands[move.seat]) == 2
        and move.seat not in round.called
        and not exchanges_hands(round, move.seat, move.card)
    )
