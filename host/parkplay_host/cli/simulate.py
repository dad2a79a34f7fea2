"""parkplay simulate"""

import json
import secrets
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import click

from parkplay_engine import BadRules, Rules
from parkplay_engine.for_host import PRESETS

from ..common.errors import BadInput


def _rules(ctx: click.Context, param: click.Parameter, text: str) -> Rules:
    words = [word.strip() for word in text.lower().split(",") if word.strip()]
    presets = [word for word in words if "=" not in word]
    if len(presets) > 1:
        raise click.BadParameter("write one preset, then OPTION=VALUE, such as party,partners=true")
    pairs = (word.partition("=") for word in words if "=" in word)
    try:
        return Rules.preset(*presets, **{name.strip(): _value(value.strip()) for name, _, value in pairs})
    except BadRules as error:
        raise click.BadParameter(str(error)) from None


def _value(word: str) -> object:
    return int(word) if word.isdecimal() else {"true": True, "false": False}.get(word, word)


@click.command()
@click.option(
    "--bots",
    required=True,
    metavar="A,B,...",
    help="One for each seat: easy, normal, hard, random, baseline, or your own as module:Class.",
)
@click.option("--rounds", type=click.IntRange(1), default=1000, metavar="N", help="[default: 1000]")
@click.option(
    "--rules",
    default="standard",
    metavar="PRESET",
    callback=_rules,
    help=f"One of {', '.join(PRESETS)}. Options may follow: party,partners=true.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat a tournament. [default: a new one, reported]")
@click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Processes. [default: one for each core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def simulate(
    bots: str, rounds: int, rules: Rules, seed: int | None, workers: int | None, as_json: bool
) -> None:
    """Play a tournament between bots.

    Whoever goes out wins the round; under partners, so does their partner. The deal rotates.
    """
    from tqdm import tqdm

    from ..tools.tournament import Tournament, usable_cores, wilson_interval

    names = _entered(bots, rules)
    tournament = Tournament(names, rules, secrets.randbelow(10**9) if seed is None else seed)
    wins, points = [0] * len(names), [0] * len(names)
    results = tournament.play(rounds, workers or usable_cores())
    tqdm.monitor_interval = 0  # its thread must not be running when the workers are forked
    for result in tqdm(results, total=rounds, unit="round", mininterval=0.1 if sys.stderr.isatty() else 5):
        for seat, gain in enumerate(result.gains):
            wins[seat] += seat in result.winners
            points[seat] += gain
    report = {
        "rounds": rounds,
        "wins": wins,
        "bots": names,
        "intervals": [[round(end, 4) for end in wilson_interval(won, rounds)] for won in wins],
        "points": points,
        "rules": rules.options(),
        "seed": tournament.seed,
    }
    click.echo(json.dumps(report) if as_json else "\n".join(_table(report, rules)))


def _entered(bots: str, rules: Rules) -> tuple[str, ...]:
    from ..tools.entrants import find_bot

    names = tuple(name.strip() for name in bots.split(",") if name.strip())
    with redirect_stdout(sys.stderr):
        for name in names:
            find_bot(name)
    try:
        rules.check_seats(len(names))
    except BadRules as error:
        raise BadInput(f"--bots names one bot for each seat, and {error}") from None
    return names


def _table(report: dict[str, Any], rules: Rules) -> Iterator[str]:
    from ..tools.replay_text import describe_rules

    rounds, width = report["rounds"], max(map(len, report["bots"]))
    yield f"Rounds: {rounds:,}   Rules: {describe_rules(rules)}   Seed: {report['seed']}"
    yield f"{'Bot':{width}}     Wins    Rate    95% interval  Points a round"
    columns = (report[key] for key in ("bots", "wins", "intervals", "points"))
    for name, wins, (low, high), points in zip(*columns, strict=True):
        yield f"{name:{width}} {wins:8,} {wins / rounds:7.1%} {low:7.1%} -{high:6.1%} {points / rounds:15.1f}"
    if rules.partners:
        yield "Opposite seats are partners, and a round counts as a win for both."
    if rules.scoring == "lowest_wins":
        yield "A win is going out. Points are leftover cards, so fewer is better."
