"""Counting the cards when a round ends."""

from collections.abc import Sequence

from .decks import DECKS
from .rules import Rules
from .state import Outcome, RoundState

KNOCKED_OUT_POINTS = 250


def partner_of(seat: int, seats: int, rules: Rules) -> int | None:
    return (seat + seats // 2) % seats if rules.partners else None


def team(round: RoundState, seat: int) -> tuple[int, ...]:
    partner = partner_of(seat, len(round.hands), round.rules)
    return (seat,) if partner is None else tuple(sorted((seat, partner)))


def leaders(scores: Sequence[int], rules: Rules) -> tuple[int, ...]:
    """The seats with the best score."""
    best = min(scores) if rules.scoring == "lowest_wins" else max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def points_left(round: RoundState) -> tuple[int, ...]:
    """What each seat's hand counts."""
    worth = DECKS[round.rules.deck].points.__getitem__
    return tuple(
        KNOCKED_OUT_POINTS if seat in round.out else sum(map(worth, hand))
        for seat, hand in enumerate(round.hands)
    )


def settle(round: RoundState, winner: int) -> tuple[tuple[int, ...], Outcome]:
    """The new totals, and the outcome."""
    rules, winners = round.rules, team(round, winner)
    gains = points_left(round)
    if rules.scoring == "winner_collects":
        pot = sum(left for seat, left in enumerate(gains) if seat not in winners)
        gains = tuple(pot if seat in winners else 0 for seat in range(len(gains)))
    scores = tuple(score + gain for score, gain in zip(round.scores, gains, strict=True))
    if max(scores) < rules.target:
        winners = ()
    elif rules.target and rules.scoring == "lowest_wins":
        winners = leaders(scores, rules)
    return scores, Outcome(winner, gains, winners)
