"""The table in a browser, against a real head unit."""

import asyncio
import io
import json
import re
import wave
from importlib.resources import files
from urllib.parse import urlsplit

import pygame
import pytest
from axe_playwright_python.async_playwright import Axe
from PIL import Image, ImageChops
from playwright.async_api import expect

from parkplay_host.common.catalog import say
from parkplay_host.display.remote.process import DrawingProcess
from parkplay_host.room.timing import Timing
from tests.browser.relay import relayed
from tests.display.scenes import Bench, RemoteBench, as_image, codes_in, playing
from tests.support.browser import button, enter_name, expect_text, insecure, stop_clock
from tests.support.car import parked_car
from tests.support.phones import accepted, moves
from tests.support.waiting import eventually
from tests.support.watching import drawing_processes

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Notes the pictures that the page holds, and the sounds that it starts and stops.
SPY = """{
    Object.assign(window, { pictures: [], started: [], stopped: [], decoded: 0 });
    const decode = createImageBitmap;
    window.createImageBitmap = (png) => decode(png).then((picture) => (pictures.push(picture), picture));
    const { decodeAudioData } = AudioContext.prototype;
    AudioContext.prototype.decodeAudioData = function (file) {
        return decodeAudioData.call(this, file).finally(() => decoded++);
    };
    const { start, stop } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
        this.loop = true; // so that it is still playing, however slow the test
        started.push(this.buffer.duration);
        start.call(this);
    };
    AudioBufferSourceNode.prototype.stop = function () {
        stopped.push(this.buffer.duration);
        stop.call(this);
    };
}"""
HELD = "pictures.filter((picture) => picture.width).length"
NO_BUTTONS = "document.querySelector('.controls').style.visibility = 'hidden'"


def table(page):
    return page.get_by_role("img", name="The table")


async def says(page, words):
    await expect(page.locator("#words")).to_contain_text(words)


async def holds(page, condition):
    """Playwright's own wait evaluates text, which the page's policy forbids."""
    async with asyncio.timeout(15):
        while not await page.evaluate(condition):
            pass


async def picture_of(page):
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")


def codes_on(picture):
    return codes_in(pygame.image.frombytes(picture.tobytes(), picture.size, "RGB"))


def warm_pixels(picture):
    """Those of a red, yellow or green card. The lock screen's sign is blue, and its label small."""
    red, green, blue = picture.split()
    return sum(ImageChops.subtract(ImageChops.lighter(red, green), blue).histogram()[100:])


async def serious_findings(page):
    await page.evaluate(Axe().axe_script)
    violations = await page.evaluate("axe.run().then((all) => all.violations)")
    return [violation["id"] for violation in violations if violation["impact"] in ("serious", "critical")]


async def test_it_is_the_windows_picture_at_the_screens_own_pixels_and_follows_a_rotation(
    car, handsets, company
):
    await company(2)
    page = await handsets.open(f"{car.url}/table", size=(640, 400), device_scale_factor=2)
    await says(page, "Ben")
    assert await serious_findings(page) == []
    await page.evaluate(NO_BUTTONS)
    for width, height in ((640, 400), (400, 640)):
        await page.set_viewport_size({"width": width, "height": height})
        await expect(table(page)).to_have_js_property("width", 2 * width)
        window = Bench(f"{2 * width}x{2 * height}")
        window.status = car.room_link.status._replace(can_shift=False, watch_only=True)
        window.settle(car.room_link.look())
        ours, theirs = as_image(window.panel), await picture_of(page)
        assert codes_on(theirs) == [car.url]
        drifts = [ImageChops.offset(ours, x, y) for x in range(3) for y in range(3)]  # the saver's
        assert min(ImageChops.difference(each, theirs).convert("L").getextrema()[1] for each in drifts) < 12
    assert car.names == ["Ana", "Ben"]


@pytest.mark.slow
async def test_each_table_speaks_its_browsers_language_or_else_the_cars(tmp_path, handsets):
    with parked_car(tmp_path, language="nl") as car:
        pages = {
            language: await handsets.open(f"{car.url}/table", locale=locale)
            for locale, language in (("de-CH", "de"), ("ja", "nl"))
        }
        for language, page in pages.items():
            await says(page, say(language, "join.scan"))
            await expect(page.locator("html")).to_have_attribute("lang", language)
            await page.close()


@pytest.mark.slow
async def test_motion_is_reduced_if_the_browser_or_the_car_asks_for_it(car, handsets, monkeypatch):
    told, order = [], DrawingProcess.order
    monkeypatch.setattr(DrawingProcess, "order", lambda *call: told.append(call[1]) or order(*call))
    page = await handsets.open(f"{car.url}/table", reduced_motion="reduce")
    await eventually(lambda: told and told[-1].settings.reduced_motion)
    await page.emulate_media(reduced_motion="no-preference")
    await eventually(lambda: not told[-1].settings.reduced_motion)
    car.room_link.settings = car.room_link.settings.model_copy(update={"reduced_motion": True})
    await page.set_viewport_size({"width": 640, "height": 400})  # which makes it check at once
    await eventually(lambda: told[-1].settings.reduced_motion)


async def test_sound_needs_a_tap_and_a_lock_leaves_no_picture_word_or_sound(car, handsets, company):
    ana, ben = await company(2)
    car.lay_out("R1 R2 R3 R4 G9", "R6 R7 R8 G8")
    page = await handsets.open(f"{car.url}/table", size=(800, 480), script=SPY)
    await says(page, "Ana")
    await moves(ana, "play R1")
    await says(page, "Ana plays Red 1")
    assert await page.evaluate("started") == [] and warm_pixels(await picture_of(page)) > 4000

    await page.touchscreen.tap(400, 240)
    await expect(button(page, "Sound")).to_have_attribute("aria-pressed", "true")
    await holds(page, "decoded >= 12")
    await moves(ben, "play R6")
    await holds(page, "started.length")
    with wave.open(str(files("parkplay_assets") / "sounds" / "play.wav")) as sound:
        seconds = sound.getnframes() / sound.getframerate()
    assert await page.evaluate("started") == [pytest.approx(seconds, abs=0.001)]

    car.lever.shift(False)
    await says(page, "The car must be parked")
    assert await page.evaluate("stopped.length") >= 1 and await page.evaluate(HELD) <= 6
    assert warm_pixels(await picture_of(page)) < 500
    assert not re.search("Ana|Ben|Red", await page.content())

    car.lever.shift(True)
    await says(page, "Parked again")
    await button(page, "Sound").click()
    await accepted(ana, "resume")
    await moves(ana, "play R2")
    await says(page, "Ana plays Red 2")
    assert await page.evaluate("started.length") == 1

    await button(page, "Full screen").click()
    await expect(button(page, "Full screen")).to_have_attribute("aria-pressed", "true")
    assert await page.evaluate("document.fullscreenElement === document.documentElement")


async def test_cut_off_it_drops_the_game_and_comes_back_by_itself(car, handsets, company):
    await company(2)
    car.lay_out("R1 R2", "R6 R7")
    async with relayed(car.url) as wifi:
        page = await handsets.open(
            f"{wifi.url}/table", size=(800, 480), script=SPY, prepare=lambda page: page.clock.install()
        )
        await says(page, "Ana")
        wifi.stall()
        await page.clock.run_for(4000)
        await expect_text(page, "The table is hidden until the car answers.")
        assert warm_pixels(await picture_of(page)) == 0 and "Ana" not in await page.content()
        await holds(page, f"{HELD} === 0")
        wifi.release()
        await says(page, "Ana")
        await expect(page.get_by_text("Reconnecting…")).to_be_hidden()


async def test_it_is_covered_within_three_seconds_of_the_last_answered_check(car, handsets):
    """However much else arrives: on a link that crawls, a lock may be queued behind that."""
    links, checks = [], []

    async def own_link(page):
        await page.route_web_socket(
            "**/socket?*", lambda link: (links.append(link), link.on_message(checks.append))
        )
        await stop_clock(page)

    def answer(check):
        links[0].send(json.dumps({"type": "checked", "asked": json.loads(check)["asked"]}))

    async def appears():
        for _ in range(100):
            await page.clock.run_for(20)
            if await table(page).is_visible():
                return True
        return False

    page = await handsets.open(f"{car.url}/table", size=(800, 480), script=SPY, prepare=own_link)
    answer((await eventually(lambda: checks))[0])
    *pictures, frame = RemoteBench().show(playing())
    for message in (*pictures, frame):
        links[0].send(message)
    await holds(page, f"{HELD} === {len(pictures)}")
    assert await appears()
    since = await page.evaluate("performance.now()") - json.loads(checks[0])["asked"]
    await page.clock.run_for(round(2400 - since))
    assert warm_pixels(await picture_of(page)) > 4000
    answer(checks[0])
    links[0].send(frame)
    await page.clock.run_for(500)
    assert warm_pixels(await picture_of(page)) == 0

    await eventually(lambda: len(checks) >= 4)
    answer(checks[3])
    assert await appears() and len(links) == 1


async def test_it_follows_a_kiosks_code_through_a_reset_and_a_restart_but_a_stranger_is_asked(
    tmp_path, handsets
):
    with parked_car(tmp_path, kiosk=True, timing=Timing()) as car:
        first, sockets = car.url, []

        async def count_sockets(page):
            page.on("websocket", lambda socket: sockets.append(socket))

        page = await handsets.open(f"{first}/table", size=(1280, 720), prepare=count_sockets)
        await says(page, first[-5:])
        car.room_link.reset()
        second = await eventually(lambda: car.url != first and car.url)
        await says(page, second[-5:])
        assert codes_on(await picture_of(page)) == [second] and len(sockets) == 1
        await expect(page).to_have_url(insecure(f"{second}/table"))

    with parked_car(tmp_path, kiosk=True, timing=Timing(), port=urlsplit(first).port) as car:
        third = car.url
        await says(page, third[-5:])
        await expect(page).to_have_url(insecure(f"{third}/table"))
        assert [cookie["expires"] > 0 for cookie in await page.context.cookies()] == [True]  # kept on disk

        await page.context.clear_cookies()
        await page.goto(insecure(f"{first}/table"))
        await page.get_by_role("textbox", name="Room code").fill(f" {third[-5:].lower()} ")
        await eventually(lambda: not drawing_processes())
        assert await serious_findings(page) == []
        await button(page, "Continue").click()
        await says(page, third[-5:])


async def test_the_join_screen_and_the_invitation_lead_to_it(car, handsets):
    page = await handsets.open(car.url)
    await page.get_by_role("link", name="Just watch").click()
    await expect(table(page)).to_be_visible()
    assert page.url == f"{insecure(car.url)}/table" and car.names == []

    await page.goto(insecure(car.url))
    await enter_name(page, "Zoe")
    links = page.get_by_role("link", name="Table on another screen")
    await button(page, "Invite").click()
    await expect(links).to_have_attribute("href", urlsplit(car.url).path + "/table")
    async with page.context.expect_page() as opened:
        await page.get_by_role("dialog").locator(links).click()
    await expect(table(await opened.value)).to_be_visible()
    assert car.names == ["Zoe"]


async def test_a_closed_room_keeps_new_tables_out_and_lets_its_own_come_back(car, handsets, company):
    [ana] = await company(1)
    own = await handsets.open(f"{car.url}/table", size=(800, 480))
    await says(own, "Ana")
    await accepted(ana, "close_room")
    await own.reload()
    await says(own, "Ana")
    new = await handsets.open(f"{car.url}/table", size=(800, 480))
    await expect_text(new, "The host has closed the room.")
    await expect(table(new)).to_be_hidden()
    await accepted(ana, "close_room", closed=False)
    await says(new, "Ana")


@pytest.mark.parametrize("kiosk", [False, True])
async def test_it_is_not_shown_the_wifis_password(tmp_path, handsets, kiosk):
    with parked_car(tmp_path, wifi={"name": "Our car", "password": "secret-123"}, kiosk=kiosk) as car:
        page = await handsets.open(f"{car.url}/table", size=(1280, 720))
        await says(page, car.url[-5:])
        [code] = codes_on(await picture_of(page))
        assert (
            code.lower() == car.url.lower() and "Our car" not in await page.locator("#words").text_content()
        )
