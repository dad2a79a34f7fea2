import asyncio
import json
import socket
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random
from urllib.parse import urlsplit

import aiohttp
import pytest
from aiohttp import web

from parkplay_host.server import limits
from parkplay_host.server.socketio_internals import unsent
from parkplay_host.storage.snapshot import snapshot
from tests.support.car import parked_car
from tests.support.phones import accepted, in_step, joined, play_one
from tests.support.raw_phone import raw_phone, socket_address
from tests.support.waiting import FakeClock, eventually

STALLED_LAPS = 50  # out of Park and back, while a phone's queue stays full


@pytest.fixture
def car(tmp_path):
    """On a fake clock, an allowance refills only when a test says so."""
    with parked_car(tmp_path, clock=FakeClock()) as car:
        yield car


@pytest.fixture
async def players(car):
    """Two people in a match, who must be able to play on after whatever a test does."""
    async with joined(car.url, 2) as phones:
        await accepted(phones[0], "start")
        await in_step(phones)
        yield phones
        await play_one(phones)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (json.dumps(["command", {"type": "join", "id": "1", "name": "x" * 3000}]), "too_big"),
        ('["command",' + "[" * 7 + "]" * 7 + "]", "too_deep"),
        ('["command",' + "[" * 1000 + "]" * 1000 + "]", "too_deep"),
        ('["command",{"type":"join","name":"no id"}]', "malformed"),
        ('["command",{"type":"shift","id":"1","parked":true}]', "malformed"),
        ('["shift"]', "malformed"),
        ('["disconnect"]', "malformed"),
        ('["command",1,2]', "malformed"),
        ("[]", "malformed"),
        ("[{", "malformed"),
    ],
    ids=range(10),
)
async def test_a_bad_message_gets_a_reason(car, players, text, reason):
    async with raw_phone(car.url) as phone:
        reply = await phone.ask_text(text)
        assert (reply["reason"], bool(reply["message"])) == (reason, True)
        assert await phone.ask("check") == {"ok": True}


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ("x" * 70_000, "malformed"),
        ("", "malformed"),
        ("x", "malformed"),
        ("4" + "[" * 5000, "too_big"),
        (b"\x00", "malformed"),
    ],
    ids=range(5),
)
async def test_a_broken_frame_harms_nobody_else(car, players, frame, reason):
    async with raw_phone(car.url) as phone:
        await (phone.socket.send_bytes if isinstance(frame, bytes) else phone.socket.send_str)(frame)
        told = await phone.hear('42["refused"')
        assert told is None or reason in told  # closed, or told why


async def test_too_many_messages_are_refused_and_a_flood_is_dropped(car, players):
    async with raw_phone(car.url) as phone:
        replies = [await phone.ask("check") for _ in range(limits.MESSAGE_BURST)]
        assert [reply["ok"] for reply in replies] == [True] * (limits.MESSAGE_BURST - 1) + [False]
        assert replies[-1]["reason"] == "too_fast"
        car.unit.room.state.clock.advance(1)
        assert (await phone.ask("check"))["ok"]
        with suppress(ConnectionError):
            for _ in range(300):
                await phone.socket.send_str('42["check"]')
        assert await phone.hear("never") is None


async def test_one_address_cannot_take_every_session(car, players):
    async with aiohttp.ClientSession() as http, AsyncExitStack() as held:
        for _ in range(limits.SESSIONS_AN_ADDRESS - len(players)):
            await held.enter_async_context(http.ws_connect(socket_address(car.url)))
        refused = await http.get(
            socket_address(car.url).replace("ws:", "http:").replace("websocket", "polling")
        )
        assert (refused.status, (await refused.json())["reason"]) == (401, "too_many_phones")
        async with raw_phone(car.url, connector=aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))) as other:
            assert (await other.ask("check"))["ok"]


async def test_one_address_cannot_take_every_connection(car, players):
    address = urlsplit(car.url)
    links = [
        await asyncio.open_connection(address.hostname, address.port)
        for _ in range(limits.SOCKETS_AN_ADDRESS)
    ]
    assert (await links[-1][0].read()).startswith(b"HTTP/1.1 503")
    for _, writer in links:
        writer.close()


@pytest.fixture
def endless_patience(monkeypatch):
    """However slow the machine, neither a missed ping nor the kernel gives up on a phone."""
    monkeypatch.setattr("parkplay_host.server.wire.PING_INTERVAL", 3600)
    monkeypatch.setattr("parkplay_host.server.http_server.UNREAD_MILLISECONDS", 0)


async def test_a_stalled_phone_holds_only_its_latest_view(endless_patience, car, players, monkeypatch):
    # Every buffer on the way to this phone is small, so that a few views fill them on any machine.
    small_writer = partial(web.WebSocketResponse, writer_limit=2048)
    monkeypatch.setattr("engineio.async_drivers.aiohttp.WebSocketResponse", small_writer)

    def small_window(info):
        link = socket.socket(*info[:3])
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        return link

    async with raw_phone(car.url, connector=aiohttp.TCPConnector(socket_factory=small_window)) as phone:
        await phone.ask("command", {"type": "join", "id": "1", "name": "Slow"})
        link = phone.socket._response.connection.transport
        link.pause_reading()
        publisher = car.unit._publisher
        wire, [http_server] = car.unit._server_side._wire, car.unit._server_side._servers
        server, slow = wire._server, list(wire._sessions)[-1]
        for transport in list(http_server._open):
            if transport.get_extra_info("peername") == link.get_extra_info("sockname"):
                transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
                transport.set_write_buffer_limits(2048)

        async def leave_park_and_return():
            for parked in (False, True):
                car.lever.shift(parked)
                car.unit.room.tick()
                await publisher.publish()
            return unsent(server, slow)

        queued = []
        while queued[-STALLED_LAPS:] != [limits.QUEUED_MESSAGES + 1] * STALLED_LAPS:
            assert len(queued) < 2000, "the phone never stalled"
            lap = asyncio.run_coroutine_threadsafe(leave_park_and_return(), car.unit._loop)
            queued.append(await asyncio.wrap_future(lap))
            assert queued[-1] <= limits.QUEUED_MESSAGES + 1
        await accepted(players[0], "resume")
        for player in players:
            await player.until(lambda view: view["phase"] == "playing" and not view["paused"])
        phone.heard.clear()
        link.resume_reading()
        while '"paused":null' not in (view := await phone.hear('42["view",')) or '"locked"' in view:
            pass
        views = sum(message.startswith('42["view",') for message in phone.heard)
        assert views <= 2 * (len(queued) - STALLED_LAPS + 1) + 1  # those before it stalled, and the latest


def mangled(random, value):
    """The value with one part replaced, dropped or added."""
    junk = random.choice([None, True, -1, 1.5, 10**30, "", "\ud800", "x" * 99, [], {}, [{"a": [None]}]])
    command = dict(value)
    key = random.choice([*command, "seat", "token"])
    if random.random() < 0.3:
        command.pop(key, None)
    else:
        command[key] = junk
    return random.choice([command, command, command, junk, [command]])


@pytest.mark.parametrize("seed", range(3))
async def test_malformed_repeated_stale_and_disordered_messages_change_nothing(car, players, seed):
    random, sent = Random(seed), {phone: [] for phone in players}
    for step in range(12):
        await in_step(players)
        phone = next(phone for phone in players if phone.next_move())
        sent[phone].append(
            {"type": "move", "id": f"m{step}", "turn": phone.view["turn"], "move": phone.next_move()}
        )
        assert (await phone.client.call("command", sent[phone][-1]))["ok"]
    await in_step(players)
    before = car.in_room(lambda room: snapshot(room.state.table))
    for step in range(400):
        car.unit.room.state.clock.advance(0.1)
        phone = random.choice(players)
        earlier = random.choice(sent[phone])
        message = random.choice(
            [
                earlier,
                earlier | {"id": f"stale{step}"},
                earlier | {"id": f"early{step}", "turn": before["turn"] + random.randint(1, 9)},
                mangled(random, earlier | {"id": f"mangled{step}"}),
            ]
        )
        reply = await phone.client.call("command", (message,))
        assert not reply["ok"] or message == earlier, message  # a repeat may get its first reply
    assert car.in_room(lambda room: snapshot(room.state.table)) == before


async def test_random_frames_change_nothing(car, players):
    random = Random(4)
    pieces = [
        "4",
        "0",
        "1",
        "2",
        "3",
        "5",
        "6",
        "-",
        "/x,",
        "[",
        "]",
        "{",
        "}",
        '"command"',
        ",",
        "null",
        "b",
        "٣",
    ]
    before = car.in_room(lambda room: snapshot(room.state.table))
    for _ in range(20):
        async with raw_phone(car.url) as phone:
            with suppress(ConnectionError):
                for _ in range(30):
                    await phone.socket.send_str("4" + "".join(random.choices(pieces, k=random.randint(0, 6))))
    await eventually(lambda: len(car.unit._server_side.phones) == 2)
    assert car.in_room(lambda room: snapshot(room.state.table)) == before
