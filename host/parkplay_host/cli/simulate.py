"""`parkplay simulate`: a tournament between bots."""

import inspect
import json
import os
import secrets
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from math import sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple, TypeVar

import click

from parkplay_engine import BadRules, Bot, Move, Round, Rules, View
from parkplay_engine.for_host import BOTS, PRESETS, next_moves, team

from ..common.errors import BadInput, Failure
from .replay import describe_rules

T = TypeVar("T")


MOST_MOVES = 10_000  # in one round; far more than bots that try to go out ever need
BATCH = 20  # rounds that a worker takes at a time
BATCHES_AHEAD = 500  # bounds the memory of a very long tournament
CONFIDENCE = 0.95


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
    help=f"One of {', '.join(PRESETS)}. Options may follow: ruthless,knockout=15.",
)
@click.option("--little", is_flag=True, help="The first bot plays as a little one.")
@click.option("--seed", type=int, metavar="N", help="Repeat a tournament. [default: a new one, reported]")
@click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Processes. [default: one for each core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def simulate(
    bots: str, rounds: int, rules: Rules, little: bool, seed: int | None, workers: int | None, as_json: bool
) -> None:
    """Play a tournament between bots.

    Whoever goes out wins the round, or under a knockout the last one left; under partners, so does their
    partner. The deal rotates. A bot that crashes, moves illegally or never finishes gives exit status 1.

    --json has rounds, rules and seed, and in the order of --bots: bots, wins, intervals (Wilson's, at 95%)
    and points. With --workers 1, bots run in this process.
    """
    from tqdm import tqdm

    names = _entered(bots, rules)
    tournament = Tournament(names, rules, secrets.randbelow(10**9) if seed is None else seed, little)
    wins, points = [0] * len(names), [0] * len(names)
    results = tournament.play(rounds, workers or _usable_cores())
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
    } | ({"little": True} if little else {})
    click.echo(json.dumps(report) if as_json else "\n".join(_table(report, rules)))


def _entered(bots: str, rules: Rules) -> tuple[str, ...]:
    names = tuple(name.strip() for name in bots.split(",") if name.strip())
    with redirect_stdout(sys.stderr):
        for name in names:
            _find_bot(name)
    try:
        rules.check_seats(len(names))
    except BadRules as error:
        raise BadInput(f"--bots names one bot for each seat, and {error}") from None
    return names


def _table(report: dict[str, Any], rules: Rules) -> Iterator[str]:
    rounds, width = report["rounds"], max(map(len, report["bots"]))
    yield f"Rounds: {rounds:,}   Rules: {describe_rules(rules)}   Seed: {report['seed']}"
    yield f"{'Bot':{width}}     Wins    Rate    95% interval  Points a round"
    columns = (report[key] for key in ("bots", "wins", "intervals", "points"))
    for name, wins, (low, high), points in zip(*columns, strict=True):
        yield f"{name:{width}} {wins:8,} {wins / rounds:7.1%} {low:7.1%} -{high:6.1%} {points / rounds:15.1f}"
    if "little" in report:
        yield "The first bot plays as a little one."
    if rules.partners:
        yield "Opposite seats are partners, and a round counts as a win for both."
    if rules.scoring == "lowest_wins":
        yield "Wins are rounds won. Points are leftover cards, so fewer is better."


# The bots: finding them by name, and holding other people's code to the rules


class Foul(Failure):
    """A bot crashed, moved illegally or wouldn't finish."""


@cache
def _find_bot(name: str) -> type[Bot]:
    """A built-in name, or `module:Class` from the current folder or any installed module."""
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    module_name, _, class_name = name.partition(":")
    if not (module_name and class_name):
        raise BadInput(f"there is no bot {name!r}; choose from {', '.join(BOTS)}, or write module:Class")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name.removesuffix(".py"))
    except (Exception, SystemExit) as error:
        raise BadInput(f"can't import {name} from {here}: {_described(error)}") from None
    found = getattr(module, class_name, None)
    if found is None:
        raise BadInput(f"{name}: {module!r} has no {class_name}")
    if not (inspect.isclass(found) and issubclass(found, Bot)):
        raise BadInput(f"{name} must be a subclass of parkplay_engine.Bot")
    if inspect.isabstract(found):
        raise BadInput(f"{name} needs a method choose(self, view)")
    return found


class Entrant(Bot):
    """Plays as the named bot does, and raises Foul if that one misbehaves."""

    def __init__(self, name: str, random: Random) -> None:
        super().__init__(random)
        self._name = name
        self._bot = self._ask(_find_bot(name), random)

    def choose(self, view: View) -> Move:
        return self._legal(self._ask(self._bot.choose, view), view)

    def calls(self, view: View) -> bool:
        return self._ask(self._bot.calls, view)

    def react(self, view: View) -> Move | None:
        move = self._ask(self._bot.react, view)
        return None if move is None else self._legal(move, view)

    def _ask(self, method: Callable[[Any], T], argument: object) -> T:
        try:
            return method(argument)
        except (Exception, SystemExit) as error:
            raise Foul(f"{self._name} crashed: {_described(error)}") from None

    def _legal(self, move: object, view: View) -> Move:
        for legal in view.legal_moves:
            if move == legal:
                return legal
        choices = ", ".join(map(str, view.legal_moves))
        raise Foul(f"{self._name} chose {move!r}, which is not one of its legal moves: {choices}")


def _described(error: BaseException) -> str:
    """The error, and the last line of the bot's own that led to it."""
    calls = traceback.extract_tb(error.__traceback__)
    own = [call for call in calls if call.filename != __file__ and "importlib" not in call.filename]
    own = [call for call in own if call.filename == own[0].filename]
    return f"{type(error).__name__}: {error}" + (
        f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    )


# The rounds. Each has its own seed, so it doesn't matter which process plays it.


class RoundResult(NamedTuple):
    winners: tuple[int, ...]  # whoever won the round, and their partner
    gains: tuple[int, ...]


class Tournament(NamedTuple):
    bots: tuple[str, ...]  # by seat
    rules: Rules
    seed: int
    little: bool = False  # the first seat is a little one's

    def play(self, rounds: int, workers: int) -> Iterator[RoundResult]:
        """Each round's result, in order. Raises Foul."""
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        numbers = range(1, rounds + 1)
        if workers == 1 or rounds <= BATCH:
            yield from map(self.play_round, numbers)
            return
        pool = ProcessPoolExecutor(min(workers, rounds // BATCH + 1), initializer=_end_with_parent)
        try:
            for start in range(0, rounds, BATCH * BATCHES_AHEAD):
                ahead = numbers[start:][: BATCH * BATCHES_AHEAD]
                # With pool.map, Ctrl-C would cancel futures that are failing, and Python 3.11 raises.
                batches = [
                    pool.submit(self._play_batch, ahead[n:][:BATCH]) for n in range(0, len(ahead), BATCH)
                ]
                for batch in batches:
                    yield from batch.result()
        except BrokenProcessPool:
            raise Foul("a worker process died; --workers 1 may show why") from None
        finally:
            pool.shutdown(cancel_futures=True)

    def play_round(self, number: int) -> RoundResult:
        try:
            with redirect_stdout(sys.stderr):  # a bot's prints mustn't get into --json
                return self._play_round(number)
        except Foul as foul:
            raise Foul(f"round {number} of --seed {self.seed}: {foul}") from None

    def _play_batch(self, numbers: range) -> list[RoundResult]:
        return [self.play_round(number) for number in numbers]

    def _play_round(self, number: int) -> RoundResult:
        seats, random = len(self.bots), Random(f"{self.seed} {number}")
        seed, little = int(random.random() * 2**53), [0] if self.little else []
        round = Round.deal(seats, self.rules, seed=seed, dealer=number % seats, little=little)
        bots = [Entrant(name, Random(f"{self.seed} {number} {seat}")) for seat, name in enumerate(self.bots)]
        for _ in range(MOST_MOVES):
            for move in next_moves(round, bots, random):
                round, _events = round.apply(move)
            if round.outcome:
                return RoundResult(team(round, round.outcome.winner), round.outcome.gains)
        held = ", ".join(
            f"{name} holds {len(hand)}" for name, hand in zip(self.bots, round.hands, strict=True)
        )
        raise Foul(f"nobody went out in {MOST_MOVES:,} moves ({held}); a bot must play its cards")


def wilson_interval(wins: int, rounds: int) -> tuple[float, float]:
    """Where the true win rate lies. Unlike the usual plus-or-minus, it holds for few rounds too."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = wins + z * z / 2
    spread = z * sqrt(wins * (rounds - wins) / rounds + z * z / 4)
    return max(0.0, (middle - spread) / (rounds + z * z)), min(1.0, (middle + spread) / (rounds + z * z))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_parent() -> None:
    """Ctrl-C ends a worker silently, even in a bot's endless loop, and so does the parent's death."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
