"""Trains the hard bot by policy gradient, and writes its weights into the engine.

    .venv/bin/python scripts/train_hard_bot.py

It is seeded, and its deals come from seeds that `parkplay simulate` never uses.
"""

from collections.abc import Hashable
from math import exp, sqrt
from operator import mul
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
from tqdm import trange

from parkplay_engine import Bot, Move, Round, Rules, View, color_of
from parkplay_engine.bots import weights as shipped
from parkplay_engine.bots.bot import next_moves
from parkplay_engine.bots.hard import HardBot
from parkplay_engine.bots.plans import Plan
from parkplay_engine.bots.traits import SITUATIONS, TRAITS, situations
from parkplay_engine.bots.yardsticks import BaselineBot, RandomBot
from parkplay_engine.rules import CHOICES
from parkplay_engine.scoring import team

Weights = dict[str, list[float]]  # by trait, then by situation

BATCH = 100  # rounds between two steps
STEP = 0.12  # of RMSprop, at first; it shrinks to nothing
SITUATION_STEP = 0.4  # a single situation sees fewer decisions, so its weights move more slowly
TRACE = 0.85  # the lambda of TD(lambda)
FIRST_SEED = 1 << 64  # above every seed that a tournament deals from

# None is self-play under random options. The yardsticks play two seats under the standard rules.
OPPONENTS = (BaselineBot,) * 5 + (RandomBot,) * 3 + (None,) * 3

# Common sense to start from: shed cards, save wilds, stay in a color that you hold.
START = {
    "numbers": -2.0, "skips": -1.0, "draw_twos": -1.0, "wilds": 1.0, "draw_fours": 1.0, "draws": -2.0,
    "color_share": 1.0, "next_blocked": 1.0, "next_near_out": -1.0, "victim_near_out": 1.0,
    "exchange_gain": 8.0, "wilds_given_away": -4.0,
}  # fmt: skip


class Choice(NamedTuple):
    situations: list[bool]
    slope: list[float]  # of the log chance of the move, by trait


class Pupil(HardBot):
    """Tries each plan with a chance that grows with its worth, and notes what set its choice apart."""

    def __init__(self, random: Random, weights: Weights) -> None:
        super().__init__(random)
        self.weights = weights
        self.choice: Choice | None = None

    def weigh(self, view: View, plans: list[Plan]) -> Move:
        worths, traits = self.appraise(view, plans)
        best = max(worths)
        odds = [exp(worth - best) for worth in worths]
        move = self.random.choices(plans, odds)[0].move
        own = [odd * (plan.move == move) for odd, plan in zip(odds, plans, strict=True)]
        all_odds, own_odds = sum(odds), sum(own)
        shares = [mine / own_odds - odd / all_odds for mine, odd in zip(own, odds, strict=True)]
        slope = [sum(map(mul, shares, trait)) for trait in zip(*traits, strict=True)]
        self.choice = Choice(situations(view), slope)
        return move


class Critic:
    """The chance of winning from a position, to tell good moves from luck. It sees all hands."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[float, int]] = {}

    @staticmethod
    def position(round: Round, seat: int) -> Hashable:
        rival = min((hand for other, hand in enumerate(round.hands) if other != seat), key=len)
        can_play = any(move.card for move in round.legal_moves(seat))
        return _outline(round.hands[seat]), _outline(rival), len(round.hands) > 2, can_play

    def surprises(self, positions: list[Hashable], won: bool) -> list[float]:
        """How much better than expected things went after each position. Learns from them too."""
        surprises, outlook = [], float(won)
        for position in reversed(positions):
            expected, seen = self._known.get(position, (outlook, 0))
            surprises.append(outlook - expected)
            self._known[position] = (expected + (outlook - expected) / min(seen + 1, 500), seen + 1)
            outlook = TRACE * outlook + (1 - TRACE) * expected
        return surprises[::-1]


def _outline(hand: tuple[str, ...]) -> tuple[int, int]:
    wilds = sum(color_of(card) is None for card in hand)
    return min(len(hand), 8), min(wilds, 2)


def starting_table(number: int, weights: Weights, random: Random) -> tuple[Round, list[Bot]]:
    opponent = OPPONENTS[number % len(OPPONENTS)]
    seats = 2 if opponent else random.choice((2, 3, 4, 4))
    rules = Rules() if opponent else _house_rules(seats, random)
    bots: list[Bot] = [Pupil(random, weights) for _ in range(seats)]
    if opponent:
        bots[1] = opponent(random)
    return Round.deal(seats, rules, seed=FIRST_SEED + number, dealer=random.randrange(seats)), bots


def _house_rules(seats: int, random: Random) -> Rules:
    varied = ("wild_draw_four", "stacking", "jump_in", "seven_zero")
    options = {option: random.choice(CHOICES[option]) for option in varied}
    return Rules.preset(**options, partners=seats == 4 and random.random() < 0.3)


def practice(round: Round, bots: list[Bot], critic: Critic, gradient: Weights, random: Random) -> None:
    """Play a round, and add what it teaches to the gradient."""
    turns: dict[int, list[tuple[Hashable, Choice | None]]] = {}
    while round.outcome is None:
        moves = next_moves(round, bots, random)
        seat = moves[0].seat
        if isinstance(pupil := bots[seat], Pupil):
            turns.setdefault(seat, []).append((critic.position(round, seat), pupil.choice))
            pupil.choice = None
        for move in moves:
            round, _ = round.apply(move)
    for seat, taken in turns.items():
        won = seat in team(round, round.outcome.winner)
        for (_, choice), surprise in zip(taken, critic.surprises([at for at, _ in taken], won), strict=True):
            if choice:
                _add(gradient, choice, surprise)


def _add(gradient: Weights, choice: Choice, surprise: float) -> None:
    holding = [situation for situation, holds in enumerate(choice.situations) if holds]
    for row, slope in zip(gradient.values(), choice.slope, strict=True):
        if abs(slope) > 1e-9:
            for situation in holding:
                row[situation] += surprise * slope


def train(rounds: int) -> Weights:
    random, critic, steps = Random(0), Critic(), rounds // BATCH
    weights, squares = _zeros(), _zeros()
    for trait, weight in START.items():
        weights[trait][0] = weight
    for step in trange(steps, unit="batch", mininterval=5):
        gradient = _zeros()
        for number in range(step * BATCH, (step + 1) * BATCH):
            practice(*starting_table(number, weights, random), critic, gradient, random)
        size = STEP * (1 - step / steps)
        for trait in TRAITS:
            for situation, slope in enumerate(gradient[trait]):
                squares[trait][situation] += (slope**2 - squares[trait][situation]) / min(step + 1, 100)
                scale = size * (SITUATION_STEP if situation else 1) / (sqrt(squares[trait][situation]) + 1e-3)
                weights[trait][situation] += scale * slope
    return weights


def _zeros() -> Weights:
    return {trait: [0.0] * len(SITUATIONS) for trait in TRAITS}


def as_module(weights: Weights, rounds: int) -> str:
    rows = (f'    "{trait}": ({", ".join(f"{w:.2f}" for w in row)}),\n' for trait, row in weights.items())
    return (
        f'"""Written by scripts/train_hard_bot.py from {rounds:,} rounds, and not to be edited."""\n\n'
        f"# {', '.join(SITUATIONS)}\n"
        f"WEIGHTS: dict[str, tuple[float, ...]] = {{\n{''.join(rows)}}}\n"
    )


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(BATCH), default=120_000, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), default=shipped.__file__, help="The module to write.")
def main(rounds: int, out: Path) -> None:
    out.write_text(as_module(train(rounds), rounds), encoding="utf-8")


if __name__ == "__main__":
    main()
