"""The undocumented parts of python-socketio and python-engineio are where the server expects them."""

import asyncio
import json

import aiohttp
import pytest
import socketio
from aiohttp import web
from aiohttp.test_utils import TestServer

from parkplay_host.server import socketio_internals as internals
from parkplay_host.server import wire
from tests.support.raw_phone import RawPhone, socket_address


class Connection:
    """A bare Socket.IO server, whose three Engine.IO handlers have been taken over, and one phone."""

    def __init__(self):
        self.server, self.seen, self.sid = socketio.AsyncServer(async_mode="aiohttp"), [], asyncio.Future()
        self.server.on("connect", lambda sid, environ: self.sid.set_result(sid))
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


async def test_sending_only_queues_and_the_queue_can_be_counted(connection):
    server, link = connection.server, connection.link
    for number in range(3):
        await internals.send_text(server, link, f'2["view",{number}]')
    assert (internals.unsent(server, link), internals.unsent(server, "nobody")) == (3, None)
    assert [await connection.phone.hear('42["view",') for _ in range(3)] == ["0]", "1]", "2]"]
    assert internals.unsent(server, link) == 0


def test_packets_are_parsed_and_numbered_as_the_wire_expects():
    assert internals.parse_packet('217["check"]') == (wire.EVENT, ["check"])
    assert internals.parse_packet("0" + json.dumps({"room": "A"})) == (wire.CONNECT, {"room": "A"})
    assert internals.parse_packet("1") == (wire.DISCONNECT, None)
    with pytest.raises(ValueError):
        internals.parse_packet("2[{")
