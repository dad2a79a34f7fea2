"""The table in a browser, beside a 1080p window: how soon and how smoothly it shows a move, and its cost."""

import asyncio
import json
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from multiprocessing import get_context
from statistics import median

import aiohttp
from playwright.async_api import expect

from tests.support.browser import chromium, insecure
from tests.support.waiting import eventually
from tests.support.watching import drawing_processes, watching

from .bench_moves import ratio
from .figure import Figure, Yardstick, percentile
from .tables import Parkplay, parkplay_at_1080p

TABLET, DENSE = (1280, 800), (2560, 1600)
MOVES = 30
FLIGHT = 0.3  # seconds at the start of a move in which a card is always in the air
BRISK = 0.5  # seconds between moves, which is faster than people or bots play
BLOCKS, BLOCK_SECONDS, GAP = 4, 4, 0.06

# The time at which the browser has finished with each frame that painted on the canvas.
NOTE_PAINTS = """{
    window.paints = [];
    const request = requestAnimationFrame, { port1, port2 } = new MessageChannel();
    port1.onmessage = () => paints.push(Date.now() / 1000);
    window.requestAnimationFrame = (paint) => request(() => (paint(), port2.postMessage(0)));
}"""


async def in_chromium(table, url):
    delays, rates, yardstick = [], [], Yardstick()
    async with chromium() as browser:
        page = await browser.new_page(viewport=dict(zip(("width", "height"), TABLET, strict=True)))
        await page.add_init_script(NOTE_PAINTS)
        await page.goto(insecure(f"{url}/table"))
        await expect(page.locator("canvas")).to_be_visible()
        await asyncio.sleep(1)
        for _ in range(MOVES):
            sent = time.time()
            on_phones = sent + await table.move()
            await asyncio.sleep(2.2)  # until it rests, so that the next frame can only be the next move's
            yardstick.take()
            paints = [at for at in await page.evaluate("paints.splice(0)") if at > sent]
            if len(paints) > 1:  # a pass has no animation
                delays.append(1000 * (paints[0] - on_phones))
                rates.append(sum(at <= paints[0] + FLIGHT for at in paints[1:]) / FLIGHT)
    worst = f"worst {max(delays):.0f} ms"
    return [
        yardstick.figure("A move on a browser table after the tenth phone, p50", median(delays), 50, worst),
        Figure(
            "Its frame rate with a card in the air, in nine moves of ten",
            percentile(rates, 0.1),
            "fps",
            at_least=30,
            detail=f"median {median(rates):.0f}, least {min(rates):.0f}",
        ),
    ]


def kilobits(watcher):
    """Of all that it has heard since it was last asked."""
    texts = [each if isinstance(each, bytes) else json.dumps(each, separators=",:") for each in watcher.heard]
    watcher.heard.clear()
    return sum(map(len, texts)) * 8 / 1000


async def traffic(table, unit):
    async with watching(unit.url, TABLET) as tablet, watching(unit.url, DENSE) as dense:
        await eventually(lambda: tablet.look and dense.look)
        first = [kilobits(watcher) / 8 for watcher in (tablet, dense)]
        for _ in range(MOVES):
            await asyncio.gather(table.move(), asyncio.sleep(BRISK))
        in_play = [kilobits(watcher) / 1000 / (MOVES * BRISK) for watcher in (tablet, dense)]
        await asyncio.sleep(3)
        kilobits(tablet)
        await asyncio.sleep(10)
        memory = sorted(
            process.memory_full_info().uss / 2**20 for process in drawing_processes(unit.process.pid)
        )
        return [
            Figure(
                f"Sent in brisk play at {width}x{height}",
                rate,
                "Mbit/s",
                2,
                detail=f"after {kb:.0f} KB at first",
            )
            for (width, height), rate, kb in zip((TABLET, DENSE), in_play, first, strict=True)
        ] + [
            Figure("Sent at rest", kilobits(tablet) / 10, "kbit/s", 5),
            Figure("A drawing process's own memory", memory[0], "MB", detail=f"{memory[1]:.0f} MB if dense"),
        ]


def watch_twice(url, seconds):
    """In a process of its own, so that reading frames doesn't hold up the phones' stopwatch."""

    async def watch():
        async with AsyncExitStack() as stack:
            for _ in range(2):
                watcher = await stack.enter_async_context(watching(url, TABLET))
                await eventually(lambda watcher=watcher: watcher.look)
            await asyncio.sleep(seconds)
            return len(watcher.of_type("frame"))

    return asyncio.run(watch())


async def cost_to_phones(table, unit):
    async def block():
        times, end = [], time.monotonic() + BLOCK_SECONDS
        while time.monotonic() < end:
            times.append(1000 * await table.move())
            await asyncio.sleep(GAP)
        return times

    alone, watched = [], []
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        for _ in range(BLOCKS):
            await eventually(lambda: not drawing_processes(unit.process.pid))
            alone += await block()
            frames = asyncio.wrap_future(process.submit(watch_twice, unit.url, BLOCK_SECONDS + 3))
            await eventually(lambda: len(drawing_processes(unit.process.pid)) == 2)
            await asyncio.sleep(2.5)  # for their first frames
            watched += await block()
            assert await frames > 10 * BLOCK_SECONDS
    return [ratio("Move to the tenth phone, p50, two watching against none", watched, alone, 1.5)]


def measure():
    async def run():
        async with aiohttp.ClientSession() as http:
            with parkplay_at_1080p() as unit:
                table = await Parkplay().open(http, unit.url, 10)
                figures = await in_chromium(table, unit.url) + await traffic(table, unit)
                return figures + await cost_to_phones(table, unit)

    return asyncio.run(run())
