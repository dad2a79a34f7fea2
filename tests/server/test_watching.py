"""Who may watch the table, what a watcher can do, and what it is sent. Over real sockets."""

import asyncio
import json
import pickle
import signal
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

from parkplay_host.display.remote.process import DrawingProcess
from parkplay_host.rig.phone import NotAdmitted, ScriptedPhone
from parkplay_host.server import limits
from parkplay_host.storage.snapshot import snapshot
from tests.support.car import OPEN_WINDOWS, parked_car
from tests.support.command import head_unit
from tests.support.phones import accepted, joined, moves
from tests.support.waiting import FakeClock, eventually
from tests.support.watching import drawing_processes, watching

CHECK = {"asked": 7, "width": 640, "height": 400}


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as http:
        yield http


def with_code(url, code):
    return f"{url.rpartition('/')[0]}/{code}"


async def first_answer(socket):
    await socket.send_json(CHECK)
    return await socket.receive_json()


@pytest.mark.parametrize(
    ("accepted", "language"), [("de-CH", "de"), ("it, FR;q=0.9, en;q=0.8", "fr"), ("ja,fry,*;q=0.5", "nl")]
)
async def test_the_page_is_in_the_browsers_language_or_else_the_tables(tmp_path, http, accepted, language):
    with parked_car(tmp_path, language="nl") as car:
        async with http.get(f"{car.url}/table", headers={"Accept-Language": accepted}) as response:
            assert f'<html lang="{language}"' in await response.text()


@pytest.mark.parametrize("path", ["{}/table", "{}/table/", "{}/TABLE"])
async def test_the_page_is_served_in_the_tables_language(tmp_path, http, path):
    with parked_car(tmp_path, language="de") as car:
        async with http.get(path.format(car.url.lower())) as response:
            page = await response.text()
    assert response.status == 200 and "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert '<html lang="de"' in page and 'aria-label="Vollbild"' in page and "{" not in page


async def test_wrong_codes_are_refused_and_count_against_phones_guesses_too(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        for _ in range(limits.WRONG_CODE_BURST):
            async with watching(with_code(car.url, "AAAAA")) as watcher:
                await eventually(lambda: watcher.socket.closed)
            assert watcher.heard == [{"type": "turned_away", "reason": "wrong_code"}]
        async with watching(car.url) as watcher:
            assert await eventually(lambda: watcher.turned_away) == "too_many_guesses"
        with pytest.raises(NotAdmitted, match="too_many_guesses"):
            await ScriptedPhone(car.url).connect()


@pytest.fixture
async def browser():
    """It keeps cookies."""
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        yield browser


async def why_turned_away(browser, url, **options):
    async with browser.ws_connect(f"{url}/table/socket", **options) as socket:
        await socket.send_json({"received": 0})  # with no size, nothing is drawn and the socket is closed
        message = await socket.receive()
        return message.json()["reason"] if message.type == aiohttp.WSMsgType.TEXT else None


async def test_only_a_kiosks_own_tables_need_no_code_and_only_there(tmp_path, browser, http):
    with parked_car(tmp_path, kiosk=True) as car:
        stale, port = with_code(car.url, "AAAAA"), urlsplit(car.url).port
        assert await why_turned_away(browser, stale) == "wrong_code"
        assert await why_turned_away(browser, car.url) is None
        assert await why_turned_away(browser, stale) is None
        [kiosks] = browser.cookie_jar
    with parked_car(tmp_path, port=port) as car:
        assert await why_turned_away(browser, car.url) is None
        assert await why_turned_away(browser, stale) == "wrong_code"
        [familys] = [cookie for cookie in browser.cookie_jar if cookie.key != kiosks.key]
        car.in_room(lambda room: setattr(room.state.table.roster, "closed", True))
        swapped = {"Cookie": f"{familys.key}={kiosks.value}"}
        assert await why_turned_away(http, car.url, headers=swapped) == "room_closed"
    with parked_car(tmp_path, kiosk=True, port=port) as car:
        assert car.url != stale
        assert await why_turned_away(browser, stale) is None
        assert await why_turned_away(http, stale) == "wrong_code"
        with pytest.raises(NotAdmitted, match="wrong_code"):
            await ScriptedPhone(stale, token=kiosks.value).connect()
    (tmp_path / "kiosk-pass").write_text(kiosks.value[0])
    with parked_car(tmp_path, kiosk=True, port=port) as car:
        assert car.url != stale
        assert await why_turned_away(browser, stale) == "wrong_code"
        cut_short = {"Cookie": f"{kiosks.key}={kiosks.value[0]}"}
        assert await why_turned_away(http, stale, headers=cut_short) == "wrong_code"


async def test_a_page_from_another_site_cannot_watch(car, http):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await http.ws_connect(f"{car.url}/table/socket", origin="http://elsewhere.test")


async def test_a_fourth_watcher_is_turned_away_until_one_leaves_or_falls_silent(car, http, monkeypatch):
    async with AsyncExitStack() as stack:

        async def connect():
            return await stack.enter_async_context(http.ws_connect(f"{car.url}/table/socket"))

        first, second, _ = [await connect() for _ in range(3)]
        assert await (await connect()).receive_json() == {
            "type": "turned_away",
            "reason": "too_many_watchers",
        }
        await first.close()
        assert await first_answer(await connect()) == {"type": "checked", "asked": 7}

        monkeypatch.setattr(limits, "WATCHER_SILENCE", 0.05)
        await first_answer(second)
        assert (await second.receive()).type == aiohttp.WSMsgType.CLOSE
        assert (await first_answer(await connect()))["type"] == "checked"
    await eventually(lambda: not drawing_processes())


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"type": "start", "id": "a", "turn": 0}),
        '42["command",{"type":"join","id":"a","name":"Eve"}]',
        json.dumps(CHECK | {"width": 0}),
        json.dumps(CHECK | {"height": 10**9}),
        json.dumps(CHECK | {"asked": "7"}),
        json.dumps(CHECK) + " " * limits.MESSAGE_BYTES,
        "[" * 2000,
    ],
    ids=lambda text: text[:45],
)
async def test_a_watcher_that_says_anything_else_is_cut_off_and_changes_nothing(car, http, text):
    before = car.in_room(lambda room: (snapshot(room.state.table), set(room.state.presence.connected)))
    async with http.ws_connect(f"{car.url}/table/socket") as socket:
        await socket.send_str(text)
        assert [message async for message in socket] == []
    assert car.in_room(lambda room: (snapshot(room.state.table), room.state.presence.connected)) == before


async def test_a_flood_is_cut_off(tmp_path, http):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        async with http.ws_connect(f"{car.url}/table/socket") as socket:
            for _ in range(limits.MESSAGE_BURST + 1):
                await socket.send_json(CHECK)
            answers = [message async for message in socket if "checked" in str(message.data)]
    assert len(answers) == limits.MESSAGE_BURST


async def test_a_watcher_is_no_player_and_does_not_keep_a_dongle_awake(car, monkeypatch):
    async with joined(car.url, 2) as phones:
        await accepted(phones[0], "start")
    await eventually(lambda: car.room_link.look()["paused"] == "empty")
    noticed = []
    monkeypatch.setattr(car.lever, "notice_person", lambda: noticed.append(True))
    async with watching(car.url) as watcher:
        await watcher.says("Waiting for a player to come back.")
        assert "Resume" not in watcher.look["words"]
        assert (car.names, car.room_link.look()["paused"], noticed) == (["Ana", "Ben"], "empty", [])


async def test_a_lock_clears_the_browser_even_if_its_drawing_has_hung(car):
    async with joined(car.url, 2) as phones, watching(car.url) as watcher:
        await watcher.says("Ben")
        await accepted(phones[0], "start")
        await eventually(lambda: len(watcher.of_type("frame")) > 10)  # the deal is under way
        (process,) = drawing_processes()
        process.suspend()
        car.lever.shift(False)
        await eventually(lambda: watcher.of_type("clear"))
        del watcher.heard[: watcher.heard.index({"type": "clear"})]

        process.resume()
        await watcher.says("The car must be parked")
        (frame,) = watcher.of_type("frame")
        assert frame["look"]["silent"] and not watcher.holds_game
        assert {int.from_bytes(picture[:4]) for picture in watcher.pictures} == {
            sprite[0] for sprite in frame["sprites"]
        }
        assert not {"Ana", "Ben", "Press P to park, or D to drive."} & set(frame["look"]["words"])

        car.lever.shift(True)
        await watcher.says("Parked again.")
        process.kill()
        await eventually(lambda: watcher.socket.closed)  # so that the browser covers itself


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["full", "two_sided"])
async def test_what_a_watcher_is_sent_does_not_depend_on_hidden_cards(tmp_path, monkeypatch, deck):
    """Through a draw, a challenger's look and a swap. Its drawing process is told no more than that."""
    orders, order = [], DrawingProcess.order

    async def noting(process, told):
        orders.append(told)
        await order(process, told)

    monkeypatch.setattr(DrawingProcess, "order", noting)

    wild = "W4" if deck == "full" else "W2"

    def backed(cards, backs):
        return cards if deck == "full" else " ".join(f"{card}/{next(backs)}" for card in cards.split())

    async def sent(folder, ana, ben, draw, night):
        with parked_car(folder, timing=OPEN_WINDOWS) as car:
            car.set_table(code="KWXTB")
            await eventually(lambda: car.url.endswith("KWXTB"))
            async with joined(car.url, 2) as phones:
                rules = {"wild_draw_four": "challenge", "seven_zero": True, "deck": deck}
                own, public = iter(night.split()), iter(["R2", "R2", "R3", "R3", "R4", "R4"])
                hands = backed(f"{wild} R1 {ana}", own), backed(f"B7 {ben}", own)
                car.lay_out(*hands, top=backed("R5", public), draw=backed(draw, public), **rules)
                async with watching(car.url) as live:
                    await eventually(lambda: live.of_type("checked"))
                    for seat, move in (
                        (0, f"play {wild} blue"),
                        (1, "challenge"),
                        (1, "play B7 A"),
                        (0, "draw"),
                    ):
                        await moves(phones[seat], move)
                    await eventually(
                        lambda: orders and orders[-1].view["turn"] == car.room_link.look()["turn"]
                    )
                async with watching(car.url) as watcher:
                    await watcher.says("Ana draws")
                assert len(watcher.pictures) > 20
                hidden = f"R1 {ana} {ben} {draw} {night}".split()
                told = b"".join(pickle.dumps(each.view, protocol=0) for each in orders)
                assert b"VB7\n" in told and not [card for card in hidden if f"V{card}\n".encode() in told]
                return watcher.pictures, watcher.of_type("frame")[0]

    one = await sent(tmp_path / "one", "G2 G3", "Y1 Y2", "G4 G5 G6 G8 Y9", "WX RE BE YE R+5 B+5 Y+5")
    assert one == await sent(tmp_path / "other", "YS RS", "GR R9", "W Y8 G1 Y7 G9", "Y3 Y4 Y5 Y6 GE G+5 GF")


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
async def test_the_command_prints_the_address_and_leaves_no_drawing_process_behind(tmp_path, how):
    with head_unit(tmp_path) as unit:
        url = await asyncio.to_thread(lambda: unit.url)
        async with watching(url) as watcher:
            await watcher.says(url.removeprefix("http://"))
            (process,) = drawing_processes(unit.process.pid)
            await asyncio.to_thread(unit.stop, how)  # which waits for the child's stderr too
    assert unit.out == [f"Join: {url}\n", f"Table: {url}/table\n"] and "Traceback" not in unit.stderr
    await eventually(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
