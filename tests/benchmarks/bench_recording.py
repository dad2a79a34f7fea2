"""Time and memory to judge a recording, against a tenth of it, and against python-can only reading it."""

import time
import tracemalloc
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import can

from parkplay_host.cli.gate_watch import follow
from parkplay_host.sources.opening import open_source
from tests.benchmarks.figure import Figure
from tests.support.can_logs import DRIVE, PARK, STILL, UNCOUNTED, candump, changes

OTHERS = [f"{0x500 + n:03X}#0001020304050607" for n in range(8)]
DRIVE_OF_10_S = (8, PARK, STILL, *OTHERS), (2, DRIVE, STILL, *OTHERS)
FRAMES = 10_000  # in that drive
ROUNDS = 5
OTHER_FORMATS = ("asc", "blf", "trc", "csv")  # all that python-can both writes and reads


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def peak_kb(path):
    source = open_source(f"log:{path}", UNCOUNTED)  # reading the profile would dwarf the rest
    tracemalloc.start()
    try:
        assert list(follow(source))
        return tracemalloc.get_traced_memory()[1] / 1024
    finally:
        tracemalloc.stop()


def read(path):
    return sum(1 for _ in can.LogReader(path))


def in_another_format(original, suffix):
    with can.Logger(path := original.with_suffix(f".{suffix}")) as logger:
        for message in can.LogReader(original):
            logger(message)
    assert len(changes(path)) == len(changes(original))
    rounds = [(cpu_seconds(lambda: changes(path)), cpu_seconds(lambda: read(path))) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    detail = f"{ours:.2f} s and {theirs:.2f} s"
    return Figure(f"  The same as {suffix.upper()}", ours / theirs, "x", at_most=3, detail=detail)


def measure():
    with TemporaryDirectory() as folder:
        short, long = Path(folder, "short.log"), Path(folder, "long.log")
        short.write_text(candump(*DRIVE_OF_10_S, period=0.01))
        long.write_text(candump(*DRIVE_OF_10_S * 10, period=0.01))
        assert sum(lock is None for _, lock in changes(long)) == 10
        works = [
            lambda: [changes(short) for _ in range(10)],  # equal work, so that drift hits both alike
            lambda: changes(long),
            lambda: read(long),
        ]
        rounds = [[cpu_seconds(work) for work in works] for _ in range(ROUNDS)]
        ten_times, tenfold, reading = map(median, zip(*rounds, strict=True))
        once = ten_times / 10
        others = [in_another_format(long, suffix) for suffix in OTHER_FORMATS]
        small, large = peak_kb(short), peak_kb(long)
    return [
        Figure(
            "A recording ten times as long: time",
            tenfold / once,
            "x",
            at_most=12,
            detail=f"{once:.2f} s for {FRAMES} frames, {tenfold:.2f} s for {10 * FRAMES}",
        ),
        Figure(
            "A recording ten times as long: peak memory allocated",
            large / small,
            "x",
            at_most=1.5,
            detail=f"{small:.0f} KB and {large:.0f} KB",
        ),
        Figure(
            "Judging a recording, against python-can only reading it",
            tenfold / reading,
            "x",
            at_most=1.5,
            detail=f"candump, with one frame in five for the gate: {tenfold:.2f} s and {reading:.2f} s",
        ),
        *others,
    ]
