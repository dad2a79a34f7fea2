import asyncio
import json
import socket
from contextlib import AsyncExitStack, suppress
from random import Random
from urllib.parse import urlsplit

import aiohttp
import pytest
import socketio

from parkplay_host.server import limits
from parkplay_host.server.network import bind_port
from parkplay_host.storage.snapshot import snapshot
from tests.support.car import parked_car
from tests.support.phones import accepted, in_step, joined, play_one
from tests.support.raw_phone import raw_phone, socket_address
from tests.support.waiting import FakeClock, eventually

STALLED_LAPS = 200  # out of Park and back, while a phone reads nothing


@pytest.fixture
def car(tmp_path):
    """On a fake clock, an allowance refills only when a test says so."""
    with parked_car(tmp_path, clock=FakeClock()) as car:
        yield car


@pytest.fixture
async def players(car):
    """Two people in a match, who must be able to play on after whatever a test does."""
    async with joined(car.url, 2) as phones:
        await accepted(phones[0], "set_rules", minutes=0)  # so that nothing changes by itself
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
def nothing_times_out(monkeypatch):
    """However slow the machine, neither a missed ping nor the kernel gives up on a phone."""
    monkeypatch.setattr("parkplay_host.server.wire.PING_INTERVAL", 3600)
    monkeypatch.setattr("parkplay_host.server.http_server.UNREAD_MILLISECONDS", 0)

    def with_small_buffers(*place):
        """So that a few views fill them on any machine. Connections inherit the size."""
        listening = bind_port(*place)
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
        return listening

    monkeypatch.setattr("parkplay_host.app.head_unit.bind_port", with_small_buffers)


async def shift_to_and_fro(car, witness, laps):
    """Each lap gives every phone two views."""
    for _ in range(laps):
        for parked in (False, True):
            car.lever.shift(parked)
            await witness.until(lambda view, parked=parked: bool(view["lock"]) != parked)


async def test_a_stalled_phone_holds_only_its_latest_view(nothing_times_out, car, players):
    def small_window(info):
        link = socket.socket(*info[:3])
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        return link

    async with raw_phone(car.url, connector=aiohttp.TCPConnector(socket_factory=small_window)) as phone:
        await phone.ask("command", {"type": "join", "id": "1", "name": "Slow"})
        link = phone.socket._response.connection.transport  # aiohttp would go on reading into its own buffer
        link.pause_reading()
        await shift_to_and_fro(car, players[0], STALLED_LAPS)
        await accepted(players[0], "resume")
        phone.heard.clear()
        link.resume_reading()
        while '"paused":null' not in (view := await phone.hear('42["view",')) or '"locked"' in view:
            pass
        assert sum(message.startswith('42["view",') for message in phone.heard) < STALLED_LAPS


async def test_a_phone_that_stops_polling_holds_only_its_latest_view(nothing_times_out, car, players):
    async with aiohttp.ClientSession() as http:
        address = socket_address(car.url).replace("ws:", "http:").replace("websocket", "polling")

        async def poll():
            return (await (await http.get(address)).text()).split("\x1e")

        address += "&sid=" + json.loads((await poll())[0][1:])["sid"]
        await http.post(address, data="40" + json.dumps({"room": car.url.rpartition("/")[2]}))
        await shift_to_and_fro(car, players[0], 10)
        await accepted(players[0], "resume")
        assert len(await poll()) <= limits.QUEUED_MESSAGES + 2
        while not (views := [message for message in await poll() if message.startswith('42["view"')]):
            pass
        assert len(views) == 1 and '"paused":null' in views[0] and '"lock":null' in views[0]


async def test_a_client_may_begin_by_polling_and_move_to_a_websocket(car, players):
    client, views = socketio.AsyncClient(), []
    client.on("view", views.append)
    await client.connect(car.url, auth={"room": car.url.rpartition("/")[2]})
    assert client.transport() == "websocket"
    await shift_to_and_fro(car, players[0], 5)
    await accepted(players[0], "resume")
    await eventually(lambda: len(views) > 10 and views[-1]["paused"] is None and not views[-1]["lock"])
    await client.disconnect()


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
    pieces = [*"4012356-[]{},b٣", "/x,", '"command"', "null"]
    before = car.in_room(lambda room: snapshot(room.state.table))
    for _ in range(20):
        async with raw_phone(car.url) as phone:
            with suppress(ConnectionError):
                for _ in range(30):
                    await phone.socket.send_str("4" + "".join(random.choices(pieces, k=random.randint(0, 6))))
    await eventually(lambda: len(car.unit.phones) == 2)
    assert car.in_room(lambda room: snapshot(room.state.table)) == before
