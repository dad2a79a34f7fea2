"""Simulates matches between normal bots, and writes their mean lengths for the lobby's estimates.

    .venv/bin/python scripts/measure_lengths.py

It is seeded. Run it with --only-new after adding a preset or an option, and in full if `normal` changes.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import click
from tqdm import tqdm

from parkplay_engine import BadRules, Round, Rules
from parkplay_engine.for_host import ASIDES, BOTS, CHOICES, MAX_SEATS, MIN_SEATS, PRESETS, next_moves
from parkplay_host.protocol.choices import TARGETS
from parkplay_host.room.lengths import DATA_FILE, GAMES, OVERRUN, Means, game_of, live_options

MATCHES = 2000  # for each figure, put together from the rounds that were played
TIME_LIMITS = (150, 450)  # turns; about 10 to 30 minutes
SEATS = range(MIN_SEATS, MAX_SEATS + 1)
FEW_SEATS = (2, 4, 8)


class Variant(NamedTuple):
    rules: Rules
    seats: Sequence[int] = SEATS
    rounds: int = 800  # at each table


class Played(NamedTuple):
    turns: int
    gains: tuple[int, ...]


def variants() -> dict[str, Variant]:
    """The further games' rounds are slow to play, so their options get fewer, and the game itself more."""
    found = {name: Variant(Rules.preset(name)) for name in PRESETS}
    for game, rules in GAMES.items():
        if game == "standard":
            found |= {name: Variant(changed) for name, changed in _changes(game)}
        else:
            found[game] = Variant(rules, rounds=1200)
            found |= {name: Variant(changed, FEW_SEATS, 300) for name, changed in _changes(game)}
    return found


def _changes(game: str) -> Iterator[tuple[str, Rules]]:
    for option, values in CHOICES.items():
        usual = replace(GAMES[game], stacking=True) if option == "answers" else GAMES[game]
        for value in values:
            with suppress(BadRules):
                changed = Rules.preset(**usual.options() | {option: value})
                if changed != usual and game_of(changed) == game and option in live_options(changed):
                    yield f"{game},{option}={value}", changed


def play_round(rules: Rules, seats: int, random: Random) -> Played:
    round = Round.deal(seats, rules, seed=random.getrandbits(53), dealer=random.randrange(seats))
    bots, turns = [BOTS["normal"](random)] * seats, 0
    while round.outcome is None:
        for move in next_moves(round, bots, random):
            turns += move.action not in ASIDES and not round.drawn  # playing a drawn card is the same turn
            round, _ = round.apply(move)
    return Played(turns, round.outcome.gains)


def match_turns(next_round: Callable[[], Played], target: int) -> int:
    turns, scores = next_round()
    while max(scores) < target:
        played = next_round()
        turns, scores = turns + played.turns, tuple(map(sum, zip(scores, played.gains, strict=True)))
    return turns


def overrun(rounds: Sequence[Played], random: Random) -> int:
    left = random.randint(*TIME_LIMITS)
    while left > 0:
        left -= random.choice(rounds).turns
    return -left


def measure(table: tuple[str, Variant, int]) -> dict[str, float]:
    _, (rules, _, rounds), seats = table
    random = Random(seats)  # the same deals under all rules, so that chance cancels where they play alike
    played = [play_round(rules, seats, Random(f"{seats} {number}")) for number in range(rounds)]
    any_round = partial(random.choice, played)
    samples = {str(target): [match_turns(any_round, target) for _ in range(MATCHES)] for target in TARGETS}
    samples[OVERRUN] = [overrun(played, random) for _ in range(MATCHES)]
    return {column: round(fmean(sample), 1) for column, sample in samples.items()}


@click.command(help=__doc__)
@click.option("--only-new", is_flag=True, help="Keep the figures that the file has.")
@click.option(
    "--out", type=click.Path(path_type=Path), default=Path(__file__).parents[1] / "assets" / DATA_FILE
)
def main(only_new: bool, out: Path) -> None:
    known: Means = json.loads(out.read_bytes()) if only_new else {}
    means = {name: known.get(name, {}) for name in variants()}
    tables = []
    for name, variant in variants().items():
        for seats in () if means[name] else variant.seats:
            with suppress(BadRules):
                variant.rules.check_seats(seats)
                tables.append((name, variant, seats))
    with ProcessPoolExecutor() as pool:
        rows = tqdm(pool.map(measure, tables), total=len(tables), mininterval=5)
        for (name, _, seats), row in zip(tables, rows, strict=True):
            means[name][str(seats)] = row
    lines = (f'"{name}":{json.dumps(rows, separators=(",", ":"))}' for name, rows in means.items())
    out.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
