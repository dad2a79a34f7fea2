"""How long a person waits for their phone, in Chromium on a slow link: to join, and for a card to go.

The present code takes turns with the latest release. Each list of sides has the present code first.
"""

import asyncio
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median
from urllib.parse import urlsplit

import aiohttp

from tests.support.browser import chromium, enter_name, hand, insecure, new_phone

from .figure import Figure, Yardstick, percentile
from .release import RELEASE, release
from .tables import PEERS, Parkplay, parkplay_at_1080p, peer

ROUND_TRIP, BITS_A_SECOND = 0.04, 5e6
SLOWER = 4  # times, for the phone's processor
PHONES, CROWDS = 10, 5
TAPS, THINKING = 60, 0.8  # seconds
FLIPS = 8  # few, as the phone must wait to be dealt each
MOST_MOVES = 10_000

# `whenPainted` settles with the time at which the first frame in which `isSo` holds has been painted.
WHEN_PAINTED = """window.afterThisFrame = (done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(0);
};
window.whenPainted = (isSo) => new Promise((done) => {
    const observer = new MutationObserver(() => {
        if (!isSo()) return;
        observer.disconnect();
        requestAnimationFrame(() => afterThisFrame(done));
    });
    observer.observe(document, { childList: true, subtree: true });
});
window.usable = whenPainted(() => document.querySelector("[role=radiogroup]"));"""
WATCH_CARD = """(card) => {
    const lifted = new Promise((done) => card.addEventListener("pointerup", (up) => done(up.timeStamp)));
    const confirmed = whenPainted(() => !card.isConnected);
    const unseen = new Promise(function look(done) {
        const gone = () => !card.isConnected || getComputedStyle(card.firstChild).opacity === "0";
        requestAnimationFrame(() => (gone() ? afterThisFrame(done) : look(done)));
    });
    window.took = Promise.all([lifted, unseen, confirmed]).then(([at, ...ends]) => ends.map((t) => t - at));
}"""
# The latest view is read, and a move that isn't timed is sent, on the page's own socket.
WATCH_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...where) {
        super(...where);
        window.socket = this;
        this.addEventListener("message", ({ data }) => {
            if (data.startsWith('42["view"')) window.latest = data;
        });
    }
};
window.latestView = () => JSON.parse(latest.slice(2))[1];"""
OWN_PART = """async (step) => {
    while (latestView().turn < step) await new Promise((done) => setTimeout(done, 20));
    return latestView().me;
}"""
MOVE = """async (move) => {
    const before = latest;
    const command = { type: "move", id: String(performance.now()), move, turn: latestView().turn };
    socket.send(`42${JSON.stringify(["command", command])}`);
    while (latest === before) await new Promise((done) => setTimeout(done, 20));
}"""


@contextmanager
def over_wifi(url):
    address = urlsplit(url)
    link = (address.port, ROUND_TRIP, BITS_A_SECOND)
    with peer(sys.executable, PEERS / "slow_link.py", *map(str, link)) as relay:
        yield insecure(f"http://127.0.0.1:{relay.port}{address.path}")


@contextmanager
def head_units(sides):
    """Each side's join address: direct, and over the slow link."""
    with ExitStack() as stack:
        units = [stack.enter_context(parkplay_at_1080p(env=side)) for side in sides]
        yield [(unit.url, stack.enter_context(over_wifi(unit.url))) for unit in units]


async def new_page(browser):
    context = await new_phone(browser)
    await context.add_init_script(WHEN_PAINTED)
    await context.add_init_script(WATCH_SOCKET)
    return await context.new_page()


async def slowest_of_a_crowd(browser, url):
    """Milliseconds. Each phone has an empty cache."""

    async def visit(page):
        await page.goto(url, wait_until="commit")
        await asyncio.sleep(3)  # asking costs the browser time, and all ten share this machine's cores
        return await page.evaluate("usable")

    pages = [await new_page(browser) for _ in range(PHONES)]
    await asyncio.sleep(2)  # until their processes have started
    times = await asyncio.gather(*map(visit, pages))
    for page in pages:
        await page.context.close()
    return max(times)


async def joining(browser, sides):
    crowds, yardstick = [[] for _ in sides], Yardstick()
    with head_units(sides) as addresses:
        for _ in range(CROWDS):
            for times, (_, url) in zip(crowds, addresses, strict=True):
                times.append(await slowest_of_a_crowd(browser, url))
                yardstick.take()
    what = "Address to a usable join screen, the last of ten phones"
    detail = f"worst of {CROWDS} crowds {max(crowds[0]):.0f} ms"
    return [yardstick.figure(what, median(crowds[0]), 2000, detail), *against_release(crowds, median, 0.5)]


async def take_turn(page, step, rank):
    """If a tap on a card (of `rank`, if given) is a whole move: the ms until it was unseen, and confirmed."""
    me = await page.evaluate(OWN_PART, step)
    plain = [move.split()[1] for move in me["moves"] if move.startswith("play") and len(move.split()) == 2]
    single = [card for card in plain if me["hand"].count(card) == 1]  # of twins, it is the last that goes
    single = [card for card in single if rank in (None, card[1:])]
    if "uno" in me["moves"] or not single:
        await page.evaluate(MOVE, "uno" if "uno" in me["moves"] else me["moves"][0])
        return None
    await asyncio.sleep(THINKING)
    card = hand(page).nth(me["hand"].index(single[0]))
    await card.evaluate(WATCH_CARD)
    await card.tap()
    return await asyncio.wait_for(page.evaluate("took"), 10)


async def taps(browser, http, direct, url, preset=None, rank=None):
    """Plays at a table of ten, and yields the times of each tap."""
    page = await new_page(browser)
    devtools = await page.context.new_cdp_session(page)

    async def sit_down():
        await page.goto(url)
        await enter_name(page, "Zoe")
        if preset:
            await table.command(table.links[0], "set_rules", preset=preset)

    table = Parkplay()
    await table.open(http, direct, PHONES - 1, before_start=sit_down)
    try:
        for _ in range(MOST_MOVES):
            view = table.links[0].view
            if view["phase"] == "round_over":
                await table.command(table.links[0], "next_round")
            elif view["table"]["turn"] < len(table.links):
                await table.move()
            else:
                await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
                times = await take_turn(page, view["turn"], rank)
                # A slowed page spins even at rest, which would take a core from the other side.
                await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                if times:
                    yield times
                table.catch_up()
    finally:
        await page.context.close()


async def tapping(browser, sides):
    gone, answered, yardstick = [[] for _ in sides], [[] for _ in sides], Yardstick()
    with head_units(sides) as addresses:
        async with aiohttp.ClientSession() as http:
            games = [taps(browser, http, *address) for address in addresses]
            for _ in range(TAPS):
                for side, game in enumerate(games):
                    yardstick.take()
                    unseen, confirmed = await anext(game)
                    gone[side].append(unseen)
                    answered[side].append(confirmed)
            for game in games:
                await game.aclose()

    def figures(what, times, yardsticks, ratio):
        p95 = partial(percentile, share=0.95)
        detail = f"p50 {median(times[0]):.0f} ms of {TAPS} taps"
        return yardstick.figure(what, p95(times[0]), yardsticks, detail), *against_release(times, p95, ratio)

    return [
        *figures(f"Tap to the card gone from the screen, slowed {SLOWER} times: p95", gone, 150, 0.5),
        *figures("Tap to the head unit's answer painted, with the card on the pile", answered, None, None),
    ]


async def flipping(browser):
    """A Flip changes every card on the page, and the sky. The release has none to compare with."""
    times, yardstick = [], Yardstick()
    with head_units([{}]) as [address]:
        async with aiohttp.ClientSession() as http:
            game = taps(browser, http, *address, preset="day_and_night", rank="F")
            for _ in range(FLIPS):
                yardstick.take()
                times.append(await anext(game))
            await game.aclose()
    gone, turned = zip(*times, strict=True)
    return [
        yardstick.figure(what, percentile(each, 0.95), bound, f"p50 {median(each):.0f} ms of {FLIPS} taps")
        for what, each, bound in (
            (f"Tap on a Flip with ten seats to the card gone, slowed {SLOWER} times: p95", gone, 150),
            ("Tap on that Flip to the other side painted", turned, None),
        )
    ]


def against_release(times, statistic, at_most):
    ours, *others = times
    for theirs in others:
        detail = f"{statistic(ours):.0f} ms against {statistic(theirs):.0f} ms"
        detail += f"; p50 {median(ours):.0f} against {median(theirs):.0f}" * (statistic is not median)
        ratio = statistic(ours) / statistic(theirs)
        yield Figure(f"  Against the release {RELEASE}", ratio, "x", at_most, detail=detail)


def measure():
    async def run(sides):
        async with chromium() as browser:
            return [*await tapping(browser, sides), *await flipping(browser), *await joining(browser, sides)]

    with release() as released:
        return asyncio.run(run([{}, released] if released else [{}]))
