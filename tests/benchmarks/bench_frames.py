"""Frame times, against one full-screen blit: in the busiest animation, and for each screen's first frame.

Ten seats play with a move and a reaction every half second: faster than bots or people do. Of Day and Night,
only the frames of a Flip count. First frames are drawn in a new process, in the order in which a match meets
the screens.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from random import Random
from statistics import median

from parkplay_engine import Round, Rules
from parkplay_engine.for_host import KIND_OF
from parkplay_host.display.frame_maker import FRAME_SECONDS
from parkplay_host.display.still import view_of
from parkplay_host.protocol.choices import Reaction
from parkplay_host.room.feed import Feed, PlayerEvent
from tests.benchmarks.figure import Figure, percentile
from tests.display.scenes import Bench, finished, game, lobby, locked, playing
from tests.support.phones import NAMES

FRAMES, FRAMES_A_MOVE, FRAMES_A_DEAL = 2400, 30, 90
SCREENS = {
    "lock": locked(lobby(0)),
    "lobby": lobby(10),
    "table": playing(10),
    "pause": playing(10) | {"paused": "locked"},
    "results": finished(10) | {"events": []},  # with no last move to show first
    "podium": finished(10, winners=[0]) | {"events": []},
}
TWO_SIDED_SCREENS = {
    "lock": SCREENS["lock"],
    "lobby by day": lobby(10, **game("day_and_night")),
    "table by day": (BY_DAY := playing(10, room=game("day_and_night"))),
    "deal, which readies the night": BY_DAY,
}


def busy_views(preset="party"):
    """For each frame, what the room shows. Whoever can play a Flip does."""
    random, feed = Random(1), Feed()

    def view(round, told):
        feed.add(told)
        feed.add([PlayerEvent("react", random.randrange(10), random.choice(Reaction.__args__))])
        return view_of(round, NAMES[:10]) | {"events": list(feed.events)}

    while True:
        round = Round.deal(10, Rules.preset(preset), seed=feed.count)
        yield from [view(round, round.history)] * FRAMES_A_DEAL
        while not round.outcome:
            moves = round.legal_moves(round.turn)
            plays = [move for move in moves if move.action == "play"]
            flips = [move for move in plays if KIND_OF[move.card].effect == "flip"]
            round, told = round.apply(random.choice(flips or plays or moves))
            yield from [view(round, told)] * FRAMES_A_MOVE
        yield from [view(round, [])] * 2 * FRAMES_A_DEAL


def milliseconds(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - began), result


def blit_timer(bench):
    source, target = bench.panel.copy(), bench.panel.copy()
    source.fill("navy")
    return lambda: milliseconds(target.blit, source)[0]


def busy_figures(what, preset, shape, median_at_most, p99_at_most, moment=None):
    """With a `moment`, of its frames alone."""
    bench, frames, blits = Bench(shape), [], []
    time_a_blit = blit_timer(bench)
    for view in islice(busy_views(preset), FRAMES * (3 if moment else 1)):
        drawing, painted = milliseconds(bench.show, view, FRAME_SECONDS)
        blits.append(time_a_blit())
        running = [cue.kind for cue in bench.dashboard.timeline.running(bench.now)]
        if painted and (not moment or moment in running):
            frames.append(drawing)
    usual, slow, blit = median(frames), percentile(frames, 0.99), median(blits)
    detail = f"{usual:.2f} ms a frame, {blit:.2f} ms a blit"
    return [
        Figure(f"{what}, {shape}: median", usual / blit, "x", median_at_most, detail=detail),
        Figure("  p99", slow / blit, "x", p99_at_most, detail=f"{slow:.1f} ms; worst {max(frames):.1f} ms"),
    ]


def first_frames(shape, screens):
    bench = Bench(shape)
    frames = {screen: milliseconds(bench.show, view)[0] for screen, view in screens.items()}
    time_a_blit = blit_timer(bench)
    blit = median(time_a_blit() for _ in range(200))
    return [
        Figure(f"  The first frame of the {screen}", frame / blit, "x", 250, detail=f"{frame:.0f} ms")
        for screen, frame in frames.items()
    ]


def measure():
    figures = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as new_processes:
        for shape, *bounds in (("1920x1080", 6, 35), ("round:1600", 8, 25)):
            figures += busy_figures("Busiest frames", "party", shape, *bounds)
            figures += new_processes.submit(first_frames, shape, SCREENS).result()
            figures += busy_figures("Frames of Ruthless", "ruthless", shape, *bounds)
            figures += busy_figures("Frames of a Flip", "day_and_night", shape, *bounds, moment="flip")
            figures += new_processes.submit(first_frames, shape, TWO_SIDED_SCREENS).result()
    return figures
