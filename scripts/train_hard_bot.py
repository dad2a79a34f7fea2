"""Trains the hard bot by policy gradient, and writes its weights into the engine.

    .venv/bin/python scripts/train_hard_bot.py [PRESET]...

Each preset trains the weights for its deck, and the others start from those of `standard`. It is seeded, and
its deals come from seeds that `parkplay simulate` never uses.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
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
from parkplay_engine.bots.casual import NormalBot
from parkplay_engine.bots.hard import HardBot
from parkplay_engine.bots.plans import Plan
from parkplay_engine.bots.stakes import ALL_TRAITS
from parkplay_engine.bots.traits import SITUATIONS, TRAITS, situations
from parkplay_engine.bots.yardsticks import BaselineBot, RandomBot
from parkplay_engine.cards import RANK_OF
from parkplay_engine.rules import CHOICES
from parkplay_engine.scoring import team

Weights = dict[str, list[float]]  # by trait, then by situation

BATCH = 100  # rounds between two steps
STEP = 0.12  # of RMSprop, at first; it shrinks to nothing
SITUATION_STEP = 0.4  # a single situation sees fewer decisions, so its weights move more slowly
TRACE = 0.85  # the lambda of TD(lambda)
FIRST_SEED = 1 << 64  # above every seed that a tournament deals from


class Course(NamedTuple):
    rounds: int
    opponents: tuple[type[Bot] | None, ...]  # at two seats; None is self-play under random options


_MIXED = (NormalBot,) * 5 + (BaselineBot, RandomBot) + (None,) * 3
COURSES = {
    "standard": Course(120_000, (BaselineBot,) * 5 + (RandomBot,) * 3 + (None,) * 3),
    "ruthless": Course(24_000, _MIXED),
    "day_and_night": Course(30_000, _MIXED),
}

# Common sense to start from: shed cards, save wilds, stay in a color that you hold.
START = {
    "numbers": -2.0, "skips": -1.0, "colored_draws": -1.0, "wilds": 1.0, "wild_attacks": 1.0, "draws": -2.0,
    "color_share": 1.0, "next_blocked": 1.0, "next_near_out": -1.0, "victim_near_out": 1.0,
    "exchange_gain": 8.0, "wilds_given_away": -4.0,
}  # fmt: skip
STAKES_START = {"takes": -4.0, "knocked_out": -10.0, "knocks_out": 5.0, "comebacks": -2.0, "sheddable": 1.0}
CARRIED_OVER = 0.5  # of the classic weights, which in full would leave too little to try


class Choice(NamedTuple):
    situations: list[bool]
    slope: list[float]  # of the log chance of the move, by trait


class Pupil(HardBot):
    """Tries each plan with a chance that grows with its worth, and notes what set its choice apart."""

    def __init__(self, random: Random, weights: Weights) -> None:
        super().__init__(random)
        self._weights = weights
        self.choice: Choice | None = None

    def weights(self, view: View) -> Weights:
        return self._weights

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
        position = _outline(round.hands[seat]), _outline(rival), len(round.hands) > 2, can_play
        if not round.rules.knockout:
            return position
        return position, _danger(round.hands[seat]), _danger(rival), min(round.penalty // 4, 3)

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


def _danger(hand: tuple[str, ...]) -> tuple[int, bool]:
    """How long a hand is, and whether it could be swapped away."""
    return len(hand) // 6, any(RANK_OF[card] in ("7", "0") for card in hand)


def starting_table(preset: str, number: int, weights: Weights, random: Random) -> tuple[Round, list[Bot]]:
    opponents = COURSES[preset].opponents
    opponent = opponents[number % len(opponents)]
    seats = 2 if opponent else random.choice((2, 3, 4, 4))
    rules = Rules.preset(preset) if opponent else _house_rules(preset, seats, random)
    bots: list[Bot] = [Pupil(random, weights) for _ in range(seats)]
    if opponent:
        bots[1] = opponent(random)
    return Round.deal(seats, rules, seed=FIRST_SEED + number, dealer=random.randrange(seats)), bots


def _house_rules(preset: str, seats: int, random: Random) -> Rules:
    varied = ("wild_draw_four", "stacking", "jump_in", "seven_zero")
    options = {option: random.choice(CHOICES[option]) for option in varied}
    partners = seats == 4 and not Rules.preset(preset).knockout and random.random() < 0.3
    return Rules.preset(preset, **options, partners=partners)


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


def first_weights(preset: str, classic: Mapping[str, Sequence[float]]) -> Weights:
    weights = _zeros(TRAITS if preset == "standard" else ALL_TRAITS)
    for trait, weight in (START if preset == "standard" else STAKES_START).items():
        weights[trait][0] = weight
    if preset != "standard":
        weights |= {trait: [CARRIED_OVER * round(w, 2) for w in row] for trait, row in classic.items()}
    return weights


def train(preset: str, rounds: int, weights: Weights) -> Weights:
    random, critic, steps = Random(0), Critic(), rounds // BATCH
    squares = _zeros(weights)
    for step in trange(steps, desc=preset, unit="batch", mininterval=5):
        gradient = _zeros(weights)
        for number in range(step * BATCH, (step + 1) * BATCH):
            practice(*starting_table(preset, number, weights, random), critic, gradient, random)
        size = STEP * (1 - step / steps)
        for trait in weights:
            for situation, slope in enumerate(gradient[trait]):
                squares[trait][situation] += (slope**2 - squares[trait][situation]) / min(step + 1, 100)
                scale = size * (SITUATION_STEP if situation else 1) / (sqrt(squares[trait][situation]) + 1e-3)
                weights[trait][situation] += scale * slope
    return weights


def _zeros(traits: Iterable[str]) -> Weights:
    return {trait: [0.0] * len(SITUATIONS) for trait in traits}


def as_module(by_deck: Mapping[str, Mapping[str, Sequence[float]]]) -> str:
    lines = [
        '"""Written by scripts/train_hard_bot.py, and not to be edited."""\n',
        f"# {', '.join(SITUATIONS)}",
        "WEIGHTS: dict[str, dict[str, tuple[float, ...]]] = {",
    ]
    for deck, weights in by_deck.items():
        rows = (
            f'        "{trait}": ({", ".join(f"{w:.2f}" for w in row)}),' for trait, row in weights.items()
        )
        lines += [f'    "{deck}": {{', *rows, "    },"]
    return "\n".join([*lines, "}\n"])


@click.command(help=__doc__)
@click.argument("presets", nargs=-1, type=click.Choice(list(COURSES)))
@click.option("--rounds", type=click.IntRange(BATCH), help="For each preset, in place of its usual number.")
@click.option("--out", type=click.Path(path_type=Path), default=shipped.__file__, help="The module to write.")
def main(presets: tuple[str, ...], rounds: int | None, out: Path) -> None:
    by_deck: dict[str, Mapping[str, Sequence[float]]] = dict(shipped.WEIGHTS)
    for preset in presets or COURSES:
        start = first_weights(preset, by_deck[Rules().deck])
        by_deck[Rules.preset(preset).deck] = train(preset, rounds or COURSES[preset].rounds, start)
    out.write_text(as_module(by_deck), encoding="utf-8")


if __name__ == "__main__":
    main()
