"""How long a person waits for their phone, in Chromium on a slow link: to join, and for a card to go."""

import asyncio
import sys
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlsplit

import aiohttp

from tests.support.browser import chromium, enter_name, hand, insecure, new_phone

from .figure import Yardstick, percentile
from .tables import PEERS, Parkplay, parkplay_at_1080p, peer

ROUND_TRIP, BITS_A_SECOND = 0.04, 5e6
SLOWER = 4  # times, for the phone's processor
PHONES, CROWDS = 10, 5
TAPS, THINKING = 60, 0.8  # seconds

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


async def new_page(browser):
    context = await new_phone(browser)
    await context.add_init_script(WHEN_PAINTED)
    await context.add_init_script(WATCH_SOCKET)
    return await context.new_page()


async def slowest_of_a_crowd(browser, url):
    """Seconds. Each phone has an empty cache."""

    async def visit(page):
        await page.goto(url, wait_until="commit")
        await asyncio.sleep(3)  # asking costs the browser time, and all ten share this machine's cores
        return await page.evaluate("usable") / 1000

    pages = [await new_page(browser) for _ in range(PHONES)]
    await asyncio.sleep(2)  # until their processes have started
    times = await asyncio.gather(*map(visit, pages))
    for page in pages:
        await page.context.close()
    return max(times)


async def joining(browser):
    slow, direct, yardstick = [], [], Yardstick()
    with parkplay_at_1080p() as unit, over_wifi(unit.url) as url:
        for _ in range(CROWDS):
            slow.append(await slowest_of_a_crowd(browser, url))
            yardstick.take()
            direct.append(await slowest_of_a_crowd(browser, insecure(unit.url)))
    detail = f"worst of {CROWDS} crowds {max(slow):.2f} s; with no slow link {median(direct):.2f} s"
    what = "Address to a usable join screen, the last of ten phones"
    return yardstick.figure(what, 1000 * median(slow), 2000, detail)


async def take_turn(page, step):
    """If a tap on a card is a whole move: the milliseconds until it was unseen, and confirmed."""
    me = await page.evaluate(OWN_PART, step)
    plain = [move.split()[1] for move in me["moves"] if move.startswith("play") and len(move.split()) == 2]
    single = [card for card in plain if me["hand"].count(card) == 1]  # of twins, it is the last that goes
    if "uno" in me["moves"] or not single:
        await page.evaluate(MOVE, "uno" if "uno" in me["moves"] else me["moves"][0])
        return None
    await asyncio.sleep(THINKING)
    card = hand(page).nth(me["hand"].index(single[0]))
    await card.evaluate(WATCH_CARD)
    await card.tap()
    return await asyncio.wait_for(page.evaluate("took"), 10)


async def tapping(browser):
    times, yardstick, page = {1: [], SLOWER: []}, Yardstick(), await new_page(browser)
    devtools = await page.context.new_cdp_session(page)

    async def sit_down():
        await page.goto(url)
        await enter_name(page, "Zoe")

    with parkplay_at_1080p() as unit, over_wifi(unit.url) as url:
        async with aiohttp.ClientSession() as http:
            table = await Parkplay().open(http, unit.url, PHONES - 1, before_start=sit_down)
            while len(times[SLOWER]) < TAPS:
                view = table.links[0].view
                if view["phase"] == "round_over":
                    await table.command(table.links[0], "next_round")
                elif view["table"]["turn"] < len(table.links):
                    await table.move()
                else:
                    rate = 1 if len(times[1]) < len(times[SLOWER]) / 3 else SLOWER
                    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
                    yardstick.take()
                    times[rate] += filter(None, [await take_turn(page, view["turn"])])
                    table.catch_up()
    await page.context.close()

    def figure(what, part, at_most):
        ours, reference = ([tap[part] for tap in times[rate]] for rate in (SLOWER, 1))
        detail = f"p50 {median(ours):.0f} ms of {TAPS} taps; {median(reference):.0f} ms at full speed"
        return yardstick.figure(what, percentile(ours, 0.95), at_most, detail)

    return [
        figure(f"Tap to the card gone from the screen, slowed {SLOWER} times: p95", 0, 150),
        figure("  To the head unit's answer painted, with the card on the pile", 1, None),
    ]


def measure():
    async def run():
        async with chromium() as browser:
            return [*await tapping(browser), await joining(browser)]

    return asyncio.run(run())
