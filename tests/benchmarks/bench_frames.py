"""Frame time in the busiest animation, against one full-screen blit.

Ten seats play party rules, with a move and a reaction every half second: faster than bots or people do.
The frames are those of a real round from its deal on, with every cache cold at the start.
"""

import time
from random import Random
from statistics import median

from parkplay_engine import Round, Rules
from parkplay_host.display.still import view_of
from parkplay_host.protocol.choices import Reaction
from parkplay_host.room.feed import Feed, PlayerEvent
from tests.benchmarks.figure import Figure, percentile
from tests.display.scenes import Bench
from tests.support.phones import NAMES

FRAMES, FRAMES_A_MOVE, FRAMES_A_DEAL = 2400, 30, 90


def busy_views():
    """For each frame, what the room shows."""
    random, feed = Random(1), Feed()

    def view(round, told):
        feed.add(told)
        feed.add([PlayerEvent("react", random.randrange(10), random.choice(Reaction.__args__))])
        return view_of(round, NAMES[:10]) | {"events": list(feed.events)}

    while True:
        round = Round.deal(10, Rules.preset("party"), seed=feed.count)
        yield from [view(round, round.history)] * FRAMES_A_DEAL
        while not round.outcome:
            moves = round.legal_moves(round.turn)
            round, told = round.apply(
                random.choice([move for move in moves if move.action == "play"] or moves)
            )
            yield from [view(round, told)] * FRAMES_A_MOVE
        yield from [view(round, [])] * 2 * FRAMES_A_DEAL


def frame_times(shape):
    bench = Bench(shape)
    source, target = bench.panel.copy(), bench.panel.copy()
    source.fill("navy")
    frames, blits = [], []
    for _, view in zip(range(FRAMES), busy_views(), strict=False):
        began = time.perf_counter()
        painted = bench.show(view, after=1 / 60)
        drawn = time.perf_counter()
        target.blit(source)
        blits.append((time.perf_counter() - drawn) * 1000)
        if painted:
            frames.append((drawn - began) * 1000)
    return frames, median(blits)


def measure():
    figures = []
    for shape in ("1920x1080", "round:1600"):
        frames, blit = frame_times(shape)
        detail = f"{median(frames):.2f} ms a frame, {blit:.2f} ms a blit"
        figures += [
            Figure(f"Frame time, ten seats, {shape}: median", median(frames) / blit, "x", 10, detail=detail),
            Figure(f"Frame time, ten seats, {shape}: p99", percentile(frames, 0.99), "ms", 16),
        ]
    return figures
