"""Every use of parts of python-socketio and python-engineio that their manuals don't promise.

A test for each fails if it moves. A "link" is the Engine.IO session that carries a Socket.IO one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from aiohttp import WSMsgType, web
from engineio.async_drivers.aiohttp import WebSocket
from engineio.packet import MESSAGE
from engineio.packet import Packet as LinkPacket
from socketio import AsyncServer
from socketio.packet import Packet

Handler = Callable[[str, Any], Awaitable[object]]  # takes a link, and what came with the event

_EVENT = "42"  # an Engine.IO message that holds a Socket.IO event
_LARGEST_AT_ONCE = 16 * 1024  # bytes. aiohttp compresses a larger message on another thread, and waits


def take_over(
    server: AsyncServer, event: Literal["connect", "message", "disconnect"], ours: Handler
) -> Handler:
    """Puts our handler of an Engine.IO event in place of Socket.IO's, and returns that one to be called."""
    theirs: Handler = server.eio.handlers[event]
    server.eio.on(event, ours)
    return theirs


class _Outbox(asyncio.Queue[Any]):
    """A link's queue. A message skips it, if nothing is ahead of it and the WebSocket can take it at once.

    Waking the link's writer for each message would take as long as making the views does.
    """

    way_out: tuple[web.WebSocketResponse, web.Request] | None = None
    _writer_waits = False

    async def get(self) -> Any:
        self._writer_waits = True
        try:
            return await super().get()
        finally:
            self._writer_waits = False

    async def put(self, packet: Any) -> None:
        # Pings take the long way, as the writer gives up on a queue that stays empty.
        is_text = packet and packet.packet_type == MESSAGE and not packet.binary
        if is_text and self.way_out and self._writer_waits and self.empty():
            (websocket, request), data = self.way_out, packet.encode().encode()
            if _takes_at_once(request.transport, len(data)):
                with suppress(ConnectionError):  # the writer will notice that, too
                    await websocket.send_frame(data, WSMsgType.TEXT)
                    return
        self.put_nowait(packet)


def _takes_at_once(transport: asyncio.Transport | None, size: int) -> bool:
    if transport is None or transport.get_write_buffer_size():
        return False
    return size < min(transport.get_write_buffer_limits()[1], _LARGEST_AT_ONCE) // 2


class _WebSocket(WebSocket):  # type: ignore[misc]
    async def send(self, message: str | bytes) -> None:
        """Whichever socket the link's writer uses is its outbox's way out."""
        link = self.handler.__self__
        if link.upgraded:
            link.queue.way_out = self._sock, self.environ["aiohttp.request"]
        await super().send(message)

    async def wait(self) -> str | bytes:
        """An event is handed to the link here. Returning it would take three more turns of the event loop."""
        link = self.handler.__self__
        while True:
            data: str | bytes = await super().wait()
            if not (link.upgraded and isinstance(data, str) and data.startswith(_EVENT)):
                return data
            await link.receive(LinkPacket(MESSAGE, data[1:]))
            await asyncio.sleep(0)  # so that one phone's flood can't keep the others waiting


def take_shortcuts(server: AsyncServer) -> None:
    """For messages in and out, wherever that changes nothing but the time that they take."""
    server.eio._async = server.eio._async | {"websocket": _WebSocket}
    server.eio.create_queue = _Outbox


def link_of(server: AsyncServer, sid: str) -> str:
    return str(server.manager.eio_sid_from_sid(sid, "/"))


async def send_text(server: AsyncServer, link: str, text: str) -> None:
    """Sends or queues an encoded Socket.IO packet. Unlike `emit`, it never yields to other tasks."""
    await server.eio.send(link, text)


def unsent(server: AsyncServer, link: str) -> int | None:
    """How many messages are queued for the link, or None if it is gone."""
    socket = server.eio.sockets.get(link)
    return None if socket is None else int(socket.queue.qsize())


async def cut_off(server: AsyncServer, link: str) -> None:
    """The library's own disconnect waits for the queue to empty, which a hostile phone can prevent."""
    socket = server.eio.sockets[link]
    await socket.close(wait=False)
    socket.queue.put_nowait(None)  # ends the link's writer, which closes the WebSocket


class Parsed(NamedTuple):
    kind: int
    data: object
    namespace: str | None
    reply_id: int | None


def parse_packet(text: str) -> Parsed:
    """As the library would read it. Raises ValueError or RecursionError."""
    packet = Packet(encoded_packet=text)
    return Parsed(packet.packet_type, packet.data, packet.namespace, packet.id)


async def pass_on_event(server: AsyncServer, link: str, event: Parsed) -> None:
    """As its handler of messages would, but without parsing the text a second time."""
    await server._handle_event(link, event.namespace, event.reply_id, event.data)
