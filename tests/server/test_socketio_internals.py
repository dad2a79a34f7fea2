"""The undocumented parts of python-socketio and python-engineio are where the server expects them."""

import asyncio
import json
from random import Random

import aiohttp
import pytest
import socketio
from aiohttp import web
from aiohttp.test_utils import TestServer

from parkplay_host.server import socketio_internals as internals
from parkplay_host.server import wire
from tests.support.raw_phone import RawPhone, socket_address
from tests.support.waiting import eventually


class Connection:
    """A bare Socket.IO server, whose three Engine.IO handlers have been taken over, and one phone."""

    def __init__(self):
        self.server, self.seen, self.sid = socketio.AsyncServer(async_mode="aiohttp"), [], asyncio.Future()
        self.server.on("connect", lambda sid, environ: self.sid.set_result(sid))
        internals.take_shortcuts(self.server)
        for event in ("connect", "message", "disconnect"):
            self._note(event)

    def _note(self, event):
        async def ours(link, detail):
            self.seen.append((event, link))
            return await theirs(link, detail)

        theirs = internals.take_over(self.server, event, ours)


@pytest.fixture
async def connection():
    connection, app = Connection(), web.Application()
    connection.server.attach(app)
    async with (
        TestServer(app, host="127.0.0.1") as site,
        aiohttp.ClientSession() as http,
        http.ws_connect(socket_address(str(site.make_url("/")))) as socket,
    ):
        connection.phone = RawPhone(socket)
        await socket.send_str("40")
        assert await connection.phone.hear("40")
        connection.link = internals.link_of(connection.server, await connection.sid)
        yield connection


async def test_our_handlers_come_first_and_a_link_can_be_cut_off(connection):
    link = connection.link
    assert connection.seen == [("connect", link), ("message", link)]
    await internals.cut_off(connection.server, link)
    assert await connection.phone.hear("never") is None
    assert connection.seen[2:] == [("disconnect", link)]


async def test_a_message_skips_the_queue_but_never_one_that_is_in_it(connection):
    server, link, unsent = connection.server, connection.link, []
    await eventually(lambda: server.eio.sockets[link].queue._writer_waits)
    for number, padding in enumerate([0, 20_000, 0]):
        await internals.send_text(server, link, f'2["view",{number}]' + " " * padding)
        unsent.append(internals.unsent(server, link))
    assert unsent == [0, 1, 2]
    assert [(await connection.phone.hear('42["view",')).strip() for _ in range(3)] == ["0]", "1]", "2]"]
    assert (internals.unsent(server, link), internals.unsent(server, "nobody")) == (0, None)


async def test_messages_keep_their_order_whenever_the_writer_gets_its_turn(connection):
    random = Random(1)
    for number in range(200):
        padding = " " * random.choice([0, 0, 0, 9000])
        await internals.send_text(connection.server, connection.link, f'2["view",{number}]{padding}')
        for _ in range(random.randrange(6)):
            await asyncio.sleep(0)
    heard = [await connection.phone.hear('42["view",') for _ in range(200)]
    assert [int(text.partition("]")[0]) for text in heard] == list(range(200))


async def test_an_event_that_is_passed_on_is_handled_and_answered(connection):
    connection.server.on("check", lambda sid, number: number + 1)
    await internals.pass_on_event(connection.server, connection.link, internals.parse_packet('27["check",1]'))
    assert await connection.phone.hear("437") == "[2]"


def test_packets_are_parsed_and_numbered_as_the_wire_expects():
    assert internals.parse_packet('217["check"]') == (wire.EVENT, ["check"], None, 17)
    assert internals.parse_packet("0" + json.dumps({"room": "A"}))[:2] == (wire.CONNECT, {"room": "A"})
    assert internals.parse_packet("1")[:2] == (wire.DISCONNECT, None)
    with pytest.raises(ValueError):
        internals.parse_packet("2[{")
