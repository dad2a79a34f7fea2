"""What a phone downloads, as Chromium counts it on the wire: compressed bodies and their headers."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import expect

from parkplay_host.common.catalog import LANGUAGES
from tests.benchmarks.figure import Figure
from tests.support.browser import chromium, insecure, new_phone
from tests.support.car import parked_car

FIRST_LOAD_KB, JOINED_KB = 45, 75  # of 1,000 bytes


async def visit(context, url, join=False):
    """The status and size of each response, up to the join form with its font, or on to the lobby."""
    page = await context.new_page()
    network = await context.new_cdp_session(page)
    statuses, sizes = {}, {}
    # Only this event has the status on the wire; the page is told 200 for a 304.
    network.on(
        "Network.responseReceivedExtraInfo", lambda e: statuses.update({e["requestId"]: e["statusCode"]})
    )
    network.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    await network.send("Network.enable")
    await page.goto(insecure(url))
    await expect(page.get_by_role("radiogroup")).to_be_visible()
    await page.wait_for_load_state("networkidle")
    if join:
        await page.get_by_role("textbox").fill("Zoe")
        await page.keyboard.press("Enter")
        await expect(page.locator(".lobby")).to_be_visible()
    await page.close()
    return [(status, sizes[request]) for request, status in statuses.items() if request in sizes]


async def two_visits(browser, url, language):
    context = await new_phone(browser, locale=language)
    try:
        return await visit(context, url), await visit(context, url)
    finally:
        await context.close()


def kilobytes(responses):
    return sum(size for _, size in responses) / 1000


async def _measure(url):
    async with chromium() as browser:
        visits = {language: await two_visits(browser, url, language) for language in LANGUAGES}
        language = max(visits, key=lambda language: kilobytes(visits[language][0]))
        joined = await visit(await new_phone(browser, locale=language), url, join=True)
    first, second = visits[language]
    return [
        Figure(
            "The phone's first load",
            kilobytes(first),
            "KB",
            at_most=FIRST_LOAD_KB,
            detail=f"{len(first)} files with their headers, in the largest language ({language})",
        ),
        Figure("All that a phone has loaded once it has joined", kilobytes(joined), "KB", at_most=JOINED_KB),
        Figure(
            "Files sent again on a second visit",
            sum(status != 304 for status, _ in second),
            "files",
            at_most=0,
            detail=f"{len(second)} revalidated in {kilobytes(second):.1f} KB",
        ),
    ]


def measure():
    with tempfile.TemporaryDirectory() as folder, parked_car(Path(folder)) as car:
        return asyncio.run(_measure(car.url))
