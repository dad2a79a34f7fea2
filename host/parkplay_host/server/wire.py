"""Socket.IO, with the limits applied before it parses anything, and with sends that can't pile up."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

import socketio
from aiohttp import web
from pydantic_core import to_json

from ..common.clock import Clock
from ..protocol.replies import Reason, Refused, refusal
from . import limits
from . import socketio_internals as internals

# With 3 s and 3 s, a silent phone is noticed within six seconds.
PING_INTERVAL, PING_TIMEOUT = 3, 3

# The digit that a Socket.IO packet begins with
CONNECT, DISCONNECT, EVENT, ACK, CONNECT_ERROR = range(5)

_WRITER_PASSES = 3  # of the event loop

# Engine.IO logs a traceback for each malformed packet, and at lower levels whole hands.
_silent = logging.Logger("parkplay.wire", logging.CRITICAL)


def peer_address(environ: dict[str, Any]) -> str:
    """Engine.IO's own REMOTE_ADDR is always 127.0.0.1."""
    return str(environ["aiohttp.request"].remote)


class _Session:
    def __init__(self, address: str, clock: Clock) -> None:
        self.address = address
        self.allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST, clock)
        self.refusals = 0


class Wire:
    """Handlers know a phone by its Socket.IO `sid`. Sending goes by its `link`, the connection under that."""

    def __init__(self, clock: Clock) -> None:
        # A handler may wait for the disk or a held move while the same phone's call comes through. Commands
        # still take effect in order, because each reaches the room before its handler first waits.
        self._server = server = socketio.AsyncServer(
            async_mode="aiohttp",
            async_handlers=True,
            ping_interval=PING_INTERVAL,
            ping_timeout=PING_TIMEOUT,
            max_http_buffer_size=limits.TRANSPORT_BYTES,
            logger=_silent,
            engineio_logger=_silent,
        )
        internals.take_shortcuts(server)
        self._clock = clock
        self._sessions: dict[str, _Session] = {}
        self._pass_on_connect = internals.take_over(server, "connect", self._connect)
        self._pass_on_message = internals.take_over(server, "message", self._message)
        self._pass_on_disconnect = internals.take_over(server, "disconnect", self._disconnect)

    def attach(self, app: web.Application) -> None:
        self._server.attach(app)

    def on(self, event: str, handler: Callable[..., object]) -> None:
        self._server.on(event, handler)

    def link_of(self, sid: str) -> str:
        return internals.link_of(self._server, sid)

    def stalled(self, link: str) -> bool:
        unsent = internals.unsent(self._server, link)
        return unsent is None or unsent > limits.QUEUED_MESSAGES

    def refund(self, link: str) -> None:
        """The link's last message doesn't count against its limit."""
        if session := self._sessions.get(link):
            session.allowance.refund()

    async def tell(self, link: str, event: str, *data: object) -> None:
        """It never yields to other tasks, so views leave in order."""
        await self._send(link, f"{EVENT}", [event, *data])

    async def let_out(self) -> None:
        """Lets Engine.IO's writer tasks run, so that what is queued goes out now."""
        for _ in range(_WRITER_PASSES):
            await asyncio.sleep(0)

    async def disconnect(self, sid: str) -> None:
        await self._server.disconnect(sid)

    async def _connect(self, link: str, environ: dict[str, Any]) -> object:
        address = peer_address(environ)
        held = Counter(session.address for session in self._sessions.values())
        if held[address] >= limits.SESSIONS_AN_ADDRESS or held.total() >= limits.SESSIONS:
            return refusal("too_many_phones")
        self._sessions[link] = _Session(address, self._clock)
        return await self._pass_on_connect(link, environ)

    async def _disconnect(self, link: str, reason: str) -> None:
        self._sessions.pop(link, None)
        await self._pass_on_disconnect(link, reason)

    async def _message(self, link: str, data: object) -> None:
        session = self._sessions.get(link)
        if session is None:
            return
        try:
            if not session.allowance.spend():
                raise Refused("too_fast")
            packet = _checked(data)
        except Refused as refused:
            session.refusals += 1
            if session.refusals > limits.REFUSALS_BEFORE_DROP:
                await internals.cut_off(self._server, link)
            else:
                await self._refuse(link, data, refused.reason)
            return
        session.refusals = 0
        if packet.kind == EVENT:
            await internals.pass_on_event(self._server, link, packet)
        else:
            await self._pass_on_message(link, data)

    async def _refuse(self, link: str, data: object, reason: Reason) -> None:
        """Answers in the form that the sender awaits. An event with a number after its type wants a reply."""
        head, refused = data[:12].partition("[")[0] if isinstance(data, str) else "", refusal(reason)
        if head.startswith(str(EVENT)) and head[1:].isascii() and head[1:].isdigit():
            await self._send(link, f"{ACK}{head[1:]}", [refused])
        elif head.startswith(str(CONNECT)):
            await self._send(link, f"{CONNECT_ERROR}", {"message": refused["message"], "data": refused})
        else:
            await self.tell(link, "refused", refused)

    async def _send(self, link: str, head: str, data: object) -> None:
        text = to_json(data).decode()  # several times as fast as the json module
        await internals.send_text(self._server, link, head + text)


def _checked(text: object) -> internals.Parsed:
    """Raises Refused."""
    if not isinstance(text, str):
        raise Refused("malformed")
    if len(text) > limits.MESSAGE_BYTES:
        raise Refused("too_big")
    try:
        packet = internals.parse_packet(text)
    except RecursionError:
        raise Refused("too_deep") from None
    except ValueError:
        raise Refused("malformed") from None
    kind, data = packet.kind, packet.data
    if text.count("[") + text.count("{") > limits.NESTING and _deeper_than(data, limits.NESTING):
        raise Refused("too_deep")
    known = isinstance(data, list) and len(data) <= 2 and data[:1] in (["command"], ["invite"], ["check"])
    if not (known if kind == EVENT else kind in (CONNECT, DISCONNECT)):
        raise Refused("malformed")
    return packet


def _deeper_than(value: object, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return inner is not None and (levels == 0 or any(_deeper_than(item, levels - 1) for item in inner))
