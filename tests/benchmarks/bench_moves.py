"""From one phone's emit to the tenth phone's new view, with the table animating and storage on."""

import asyncio
from contextlib import ExitStack
from random import Random
from statistics import median

import aiohttp

from .figure import Figure, percentile
from .tables import Bare, Boardgame, Parkplay, bare_server, boardgame_server, parkplay_at_1080p

MOVES = 500
WARM_UP = 30
GAP = 0.017  # between taps; with three servers in turn, the table gets a move every 60 ms and never settles


async def interleaved(tables, moves):
    """Milliseconds for each move, by table. The order varies, so that none always meets a busy frame."""
    times, random = {name: [] for name in tables}, Random(1)
    for _ in range(WARM_UP + moves):
        for name, table in random.sample(list(tables.items()), len(tables)):
            times[name].append(1000 * await table.move())
            await asyncio.sleep(GAP)
    return {name: samples[WARM_UP:] for name, samples in times.items()}


def ratio(what, ours, theirs, at_most=None):
    detail = f"{median(ours):.2f} ms against {median(theirs):.2f} ms"
    return Figure(what, median(ours) / median(theirs), "x", at_most, detail=detail)


async def against_peers(http):
    with ExitStack() as servers:
        node = boardgame_server()  # first: installing it takes longer than phones may stay silent
        ours = await Parkplay().open(http, servers.enter_context(parkplay_at_1080p()).url, 10)
        await ours.move()
        tables = {
            "ours": ours,
            "bare": await Bare().open(http, servers.enter_context(bare_server(ours.typical)).port, 10),
        }
        if node:
            tables["node"] = await Boardgame().open(http, servers.enter_context(node).port, 10)
        times = await interleaved(tables, MOVES)
    slow, bare = percentile(times["ours"], 0.99), median(times["bare"])
    figures = [
        ratio("Move to the tenth phone, p50, against bare python-socketio", times["ours"], times["bare"], 2),
        Figure(
            "  Its p99, against that same median",
            slow / bare,
            "x",
            20,
            detail=f"{slow:.1f} ms against {bare:.2f} ms",
        ),
        Figure(
            "A view with ten seats, median",
            median(ours.sizes),
            "bytes",
            1024,
            detail=f"largest {max(ours.sizes)}",
        ),
    ]
    if node:
        figures.insert(
            2, ratio("Move to the tenth phone, p50, against boardgame.io", times["ours"], times["node"], 1.25)
        )
    return figures


async def ten_against_two(http):
    with parkplay_at_1080p() as ten, parkplay_at_1080p() as two:
        tables = {10: await Parkplay().open(http, ten.url, 10), 2: await Parkplay().open(http, two.url, 2)}
        times = await interleaved(tables, MOVES // 3)
    return [ratio("Move to the last phone, ten phones against two", times[10], times[2], 5)]


def measure():
    async def run():
        async with aiohttp.ClientSession() as http:
            return await against_peers(http) + await ten_against_two(http)

    return asyncio.run(run())
