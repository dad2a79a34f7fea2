"""Socket.IO's messages over Engine.IO, with the limits applied before anything is parsed.

python-engineio does the transport: WebSockets, polling and pings. Socket.IO only adds a digit and a reply
number to each message. python-socketio's server has no public way to refuse a message unread, or to send
without yielding to other tasks, so those few lines are here: https://socket.io/docs/v4/socket-io-protocol/
"""

import asyncio
import json
import logging
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol

import engineio
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic_core import to_json

from ..common.clock import Clock
from ..protocol.replies import Reason, Refused, refusal
from . import limits

# With 3 s and 3 s, a silent phone is noticed within six seconds.
PING_INTERVAL, PING_TIMEOUT = 3, 3

# A message is one of these digits, then a number if it wants a reply, then JSON.
CONNECT, DISCONNECT, EVENT, REPLY, CONNECT_ERROR = "01234"
_HEAD = re.compile(r"(.?)([0-9]{0,10})", re.DOTALL)

_PATH = "socket.io"
_WRITER_PASSES = 4  # of the event loop, from a message being queued until Engine.IO has written it

# Engine.IO logs a traceback for each malformed packet, and at lower levels whole hands.
_silent = logging.Logger("parkplay.wire", logging.CRITICAL)
log = logging.getLogger(__name__)


class Receiver(Protocol):
    """Whoever deals with the phones. Each is known by `sid`, the id of its connection."""

    @property
    def events(self) -> dict[str, Callable[[str, object], Awaitable[object]]]:
        """By name, what works out the reply to an event."""

    def connect(self, sid: str, address: str, auth: object) -> None:
        """Raises Refused."""

    def disconnect(self, sid: str) -> None: ...


@dataclass
class _Connection:
    address: str
    allowance: limits.Allowance
    websocket: web.Request | None  # None while it polls
    unfetched: int = 0  # messages since its last poll
    refusals: int = 0  # in a row
    admitted: bool = False


class Wire:
    def __init__(self, receiver: Receiver, clock: Clock) -> None:
        self._receiver, self._clock = receiver, clock
        self._connections: dict[str, _Connection] = {}
        # Each message gets a task, so a call can come through while the same phone's move is held. Commands
        # still take effect in order, because each reaches the room before its task first waits.
        self._server = engineio.AsyncServer(
            async_mode="aiohttp",
            async_handlers=True,
            ping_interval=PING_INTERVAL,
            ping_timeout=PING_TIMEOUT,
            max_http_buffer_size=limits.TRANSPORT_BYTES,
            logger=_silent,
        )
        self._server.on("connect", self._opened)
        self._server.on("message", self._received)
        self._server.on("disconnect", self._closed)

    def attach(self, app: web.Application) -> None:
        self._server.attach(app, _PATH)
        app.middlewares.append(self._around_request)

    async def send(self, sid: str, event: str, *data: object) -> None:
        """It never yields to other tasks, so views leave in order."""
        await self._send(sid, EVENT, [event, *data])

    async def flush(self) -> None:
        """Lets Engine.IO's writer tasks run, so that what was sent goes out now."""
        for _ in range(_WRITER_PASSES):
            await asyncio.sleep(0)

    async def send_away(self, sid: str) -> None:
        if connection := self._connections.get(sid):
            connection.admitted = False
            await self._server.send(sid, DISCONNECT)

    def stalled(self, sid: str) -> bool:
        """Whether it has stopped reading. Engine.IO would queue its messages without limit."""
        connection = self._connections.get(sid)
        if connection is None:
            return True
        if connection.websocket and self._server.transport(sid) == "websocket":
            transport = connection.websocket.transport
            return transport is None or transport.get_write_buffer_size() > 0
        return connection.unfetched > limits.QUEUED_MESSAGES

    def refund(self, sid: str) -> None:
        """Its last message doesn't count against its limit."""
        if connection := self._connections.get(sid):
            connection.allowance.refund()

    @web.middleware
    async def _around_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Notes how each connection is read, and catches the errors that Engine.IO lets escape."""
        if not request.path.startswith(f"/{_PATH}"):
            return await handler(request)
        connection = self._connections.get(request.query.get("sid", ""))
        if connection and request.method == "GET" and not connection.websocket:
            connection.websocket = _if_websocket(request)
            if not connection.websocket:
                connection.unfetched = 0
        try:
            response = await handler(request)
        except (ValueError, LookupError, RecursionError, OSError):  # a malformed packet, or a vanished phone
            response = None
        finally:
            if connection and connection.websocket is request:
                connection.websocket = None
        if isinstance(response, web.StreamResponse):
            return response
        if request.transport:
            request.transport.abort()
        return web.Response(status=400)

    def _opened(self, sid: str, environ: dict[str, Any]) -> object:
        request: web.Request = environ["aiohttp.request"]  # Engine.IO's own REMOTE_ADDR is always 127.0.0.1
        address = str(request.remote)
        held = Counter(connection.address for connection in self._connections.values())
        if held[address] >= limits.SESSIONS_AN_ADDRESS or held.total() >= limits.SESSIONS:
            return refusal("too_many_phones")
        allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST, self._clock)
        self._connections[sid] = _Connection(address, allowance, _if_websocket(request))
        return True

    def _closed(self, sid: str, reason: str) -> None:
        self._connections.pop(sid, None)
        self._receiver.disconnect(sid)

    async def _received(self, sid: str, message: object) -> None:
        connection = self._connections.get(sid)
        if connection is None:
            return
        head = _HEAD.match(message if isinstance(message, str) else "")
        assert head
        kind, number = head.groups()
        try:
            if not connection.allowance.spend():
                raise Refused("too_fast")
            await self._carry_out(sid, connection, kind, number, _parse(head.string, head.end()))
        except Refused as refused:
            connection.refusals += 1
            if connection.refusals <= limits.REFUSALS_BEFORE_DROP:
                await self._refuse(sid, kind, number, refused.reason)
            else:
                await self._cut_off(sid, connection)
        except Exception:  # a fault of ours, which Engine.IO would only tell its silenced logger
            log.exception("A phone's message could not be carried out.")

    async def _cut_off(self, sid: str, connection: _Connection) -> None:
        if connection.websocket and connection.websocket.transport:
            connection.websocket.transport.abort()  # a polite goodbye would wait for it to read
        await self._server.disconnect(sid)

    async def _carry_out(
        self, sid: str, connection: _Connection, kind: str, number: str, data: object
    ) -> None:
        events = self._receiver.events
        match data:
            case [str(name), *fields] if kind == EVENT and name in events and len(fields) <= 1:
                connection.refusals = 0
                reply = await events[name](sid, fields[0] if fields else None)
                if number:
                    await self._send(sid, REPLY + number, [reply])
            case _ if kind == CONNECT and not connection.admitted:
                self._receiver.connect(sid, connection.address, data)
                connection.admitted = True
                await self._send(sid, CONNECT, {"sid": sid})
            case _ if kind == DISCONNECT:
                connection.admitted = False
                self._receiver.disconnect(sid)
            case _:
                raise Refused("malformed")

    async def _refuse(self, sid: str, kind: str, number: str, reason: Reason) -> None:
        """Answers in the form that the sender awaits."""
        answer = refusal(reason)
        if kind == EVENT and number:
            await self._send(sid, REPLY + number, [answer])
        elif kind == CONNECT:
            await self._send(sid, CONNECT_ERROR, {"message": answer["message"], "data": answer})
        else:
            await self.send(sid, "refused", answer)

    async def _send(self, sid: str, head: str, data: object) -> None:
        if connection := self._connections.get(sid):
            connection.unfetched += 1
            await self._server.send(sid, head + to_json(data).decode())


def _if_websocket(request: web.Request) -> web.Request | None:
    return request if "Upgrade" in request.headers else None


def _parse(message: str, start: int) -> object:
    """The message's JSON, which begins at `start`. Raises Refused."""
    if len(message) > limits.MESSAGE_BYTES:
        raise Refused("too_big")
    try:
        data = json.loads(message[start:] or "null")
    except RecursionError:
        raise Refused("too_deep") from None
    except ValueError:
        raise Refused("malformed") from None
    if _deeper_than(data, limits.NESTING):
        raise Refused("too_deep")
    return data


def _deeper_than(value: object, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return inner is not None and (levels == 0 or any(_deeper_than(item, levels - 1) for item in inner))
