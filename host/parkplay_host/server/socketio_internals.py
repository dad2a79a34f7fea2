"""Every use of parts of python-socketio and python-engineio that their manuals don't promise.

A test for each fails if it moves. A "link" is the Engine.IO session that carries a Socket.IO one.
"""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from socketio import AsyncServer
from socketio.packet import Packet

Handler = Callable[[str, Any], Awaitable[object]]  # takes a link, and what came with the event


def take_over(
    server: AsyncServer, event: Literal["connect", "message", "disconnect"], ours: Handler
) -> Handler:
    """Puts our handler of an Engine.IO event in place of Socket.IO's, and returns that one to be called."""
    theirs: Handler = server.eio.handlers[event]
    server.eio.on(event, ours)
    return theirs


def link_of(server: AsyncServer, sid: str) -> str:
    return str(server.manager.eio_sid_from_sid(sid, "/"))


async def send_text(server: AsyncServer, link: str, text: str) -> None:
    """Queues a Socket.IO packet that is already encoded. Unlike `emit`, it never yields to other tasks."""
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


def parse_packet(text: str) -> tuple[int, object]:
    """The type and the data, as the library will read them. Raises ValueError or RecursionError."""
    packet = Packet(encoded_packet=text)
    return packet.packet_type, packet.data
