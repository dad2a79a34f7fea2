"""Many separate rounds between bots. Each has its own seed, so it doesn't matter which process plays it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from parkplay_engine import Round, Rules
from parkplay_engine.for_host import next_moves, team

from .entrants import Entrant, Foul

MOST_MOVES = 10_000  # in one round; far more than bots that try to go out ever need
BATCH = 20  # rounds that a worker takes at a time
BATCHES_AHEAD = 500  # bounds the memory of a very long tournament
CONFIDENCE = 0.95


class RoundResult(NamedTuple):
    winners: tuple[int, ...]  # whoever went out, and their partner
    gains: tuple[int, ...]


class Tournament(NamedTuple):
    bots: tuple[str, ...]  # by seat
    rules: Rules
    seed: int

    def play(self, rounds: int, workers: int) -> Iterator[RoundResult]:
        """Each round's result, in order. Raises Foul."""
        numbers = range(1, rounds + 1)
        if workers == 1 or rounds <= BATCH:
            yield from map(self.play_round, numbers)
            return
        pool = ProcessPoolExecutor(min(workers, rounds // BATCH + 1), initializer=_end_with_parent)
        try:
            for start in range(0, rounds, BATCH * BATCHES_AHEAD):
                ahead = numbers[start:][: BATCH * BATCHES_AHEAD]
                # Not pool.map: on Ctrl-C it cancels futures that the pool is failing, and Python 3.11 raises.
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
        round = Round.deal(seats, self.rules, seed=int(random.random() * 2**53), dealer=number % seats)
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


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_parent() -> None:
    """Ctrl-C ends a worker silently, even in a bot's endless loop, and so does the parent's death."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
