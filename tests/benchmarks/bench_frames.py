"""Frame time in the busiest animation, against one full-screen blit.

Ten seats play party rules, with a move and a reaction every half second: faster than bots or people do.
The frames are those of real rounds, with every cache cold at the start of the visit. As in the window, time
to spare goes to rehearsing, and that counts towards the worst frame.
"""

import gc
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from random import Random
from statistics import median

from parkplay_engine import Round, Rules
from parkplay_host.display.frames import FRAME_SECONDS
from parkplay_host.display.still import view_of
from parkplay_host.display.window import SPARE_UNTIL
from parkplay_host.protocol.choices import Reaction
from parkplay_host.room.feed import Feed, PlayerEvent
from tests.benchmarks.figure import Figure, percentile
from tests.display.scenes import Bench, finished, lobby, locked, playing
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


def a_whole_visit():
    """From the wait for Park, through the lobby and the busy rounds, to a pause and a podium."""
    yield from [locked(lobby(0), "starting")] * 60
    for seats in range(11):
        yield from [lobby(seats)] * 60
    yield from islice(busy_views(), FRAMES)
    later = 10 * FRAMES  # than any event so far
    table = playing(10, first=later)
    for view, frames in [(locked(table), 60), (table | {"paused": "locked"}, 60), (table, 60)]:
        yield from [view] * frames
    yield from [finished(10, first=later + 1)] * 400 + [playing(10, first=later + 2)] * 60
    yield from [finished(10, winners=[0], first=later + 3)] * 400


def milliseconds(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - began), result


def table_straight_after_the_lobby(shape):
    bench = Bench(shape)
    bench.show(lobby(10))
    return milliseconds(bench.show, next(busy_views()))[0]


def frame_figures(shape, median_at_most, worst_at_most):
    bench = Bench(shape)
    source, target = bench.panel.copy(), bench.panel.copy()
    source.fill("navy")
    bench.show(locked(lobby(0), "starting"))  # the very first frame is part of starting
    busy, passes, blits = [], [], []
    for view in a_whole_visit():
        began = time.perf_counter()
        drawing, painted = milliseconds(bench.show, view, FRAME_SECONDS)
        bench.dashboard.rehearse(lambda began=began: time.perf_counter() > began + SPARE_UNTIL)
        passes.append(1000 * (time.perf_counter() - began))
        blits.append(milliseconds(target.blit, source)[0])
        if painted and view["signal"] == "can":  # one of the busy views
            busy.append(drawing)
    detail = f"{median(busy):.2f} ms a frame, {median(blits):.2f} ms a blit"
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        unforeseen = fresh.submit(table_straight_after_the_lobby, shape).result()
    return [
        Figure(
            f"Busiest frames, {shape}: median",
            median(busy) / median(blits),
            "x",
            median_at_most,
            detail=detail,
        ),
        Figure("  p99", percentile(busy, 0.99), "ms", 16),
        Figure(
            "  The worst frame of a visit, each screen's first included", max(passes), "ms", worst_at_most
        ),
        Figure("  A table's first frame, with no time to draw its art ahead", unforeseen, "ms"),
    ]


def measure():
    gc.freeze()  # as the head unit does once it has started
    return frame_figures("1920x1080", 6, 33) + frame_figures("round:1600", 8, 50)
