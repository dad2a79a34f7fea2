"""Rounds between bots, and what a bot does in a position."""

from collections import Counter
from random import Random

from parkplay_engine import Round, Rules
from parkplay_engine.bots import BOTS, next_moves, take_turn


def finish(round, names, seed):
    random = Random(seed)
    bots = [BOTS[names[seat % len(names)]](random) for seat in range(len(round.hands))]
    for _ in range(5000):
        for move in next_moves(round, bots, random):
            round, _events = round.apply(move)
        if round.outcome:
            return round
    raise AssertionError("the round didn't end")


def win_rate(name, other, rounds, preset="standard"):
    deals = (Round.deal(2, Rules.preset(preset), seed=seed, dealer=seed % 2) for seed in range(rounds))
    ends = (finish(deal, (name, other), seed) for seed, deal in enumerate(deals))
    return sum(end.outcome.winner == 0 for end in ends) / rounds


def habits(name, round, seat=None, ask=take_turn):
    """What the bot does in 200 tries, and how often."""
    view = round.view(round.turn if seat is None else seat)
    return Counter(", ".join(map(str, ask(BOTS[name](Random(seed)), view))) for seed in range(200))
