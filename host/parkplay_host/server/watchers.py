"""The sockets of browser tables: who may watch, and the little that a watcher may say."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web
from pydantic import ValidationError
from pydantic_core import to_json

from ..common.catalog import Language
from ..common.clock import Clock
from ..protocol.replies import Reason, Refused
from ..protocol.watching import FROM_BROWSER, Check, Checked, Clear, Outdated, Receipt, TurnedAway
from . import limits, page
from .admission import Admission

PASS_LASTS = 400 * 24 * 3600  # seconds, the most that browsers allow. A power cut restarts a browser too


class Watcher:
    def __init__(self, socket: web.WebSocketResponse, clock: Clock, language: Language | None) -> None:
        self.language = language  # None if the browser prefers none of ours
        self._socket = socket
        self._allowance = limits.Allowance(limits.WATCHER_MESSAGES_A_SECOND, limits.MESSAGE_BURST, clock)

    async def receive(self) -> Check | Receipt:
        """Raises ConnectionError if it has gone, has fallen silent, floods, or says anything else."""
        with suppress(TimeoutError, ValidationError):
            message = await self._socket.receive(limits.WATCHER_SILENCE)
            if message.type == WSMsgType.TEXT and self._allowance.spend():
                return FROM_BROWSER.validate_json(message.data)
        raise ConnectionError

    async def tell(self, message: Checked | Clear | Outdated | TurnedAway) -> None:
        await self.send(to_json(message).decode())

    async def send(self, data: str | bytes) -> None:
        """It is queued before this first waits, so messages leave in the order of the calls."""
        await (self._socket.send_str(data) if isinstance(data, str) else self._socket.send_bytes(data))


class Watchers:
    """`serve` runs for as long as an admitted watcher stays. None of them ever reaches the room."""

    def __init__(
        self, admission: Admission, clock: Clock, serve: Callable[[Watcher], Awaitable[None]]
    ) -> None:
        self._admission, self._clock, self._serve = admission, clock, serve
        self._watching = 0

    def attach(self, app: web.Application) -> None:
        app.router.add_get(f"{page.TABLE_PATH}/socket", self._connect)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        origin = request.headers.get("Origin")
        if origin and urlsplit(origin).netloc != request.host:
            raise web.HTTPForbidden
        # Not compressed: pictures are already, and the work would fall on the room's thread.
        socket = web.WebSocketResponse(timeout=1, compress=False, max_msg_size=limits.MESSAGE_BYTES)
        reason = self._why_not(request, socket)
        with suppress(ConnectionError):
            await socket.prepare(request)
            watcher = Watcher(
                socket, self._clock, page.preferred_language(request.query.get("languages", ""))
            )
            if page.is_outdated(request.query.get("page")):
                await watcher.tell({"type": "outdated", "version": page.version()})
            if reason or self._watching >= limits.WATCHERS:
                await watcher.tell({"type": "turned_away", "reason": reason or "too_many_watchers"})
            else:
                await self._keep(watcher)
        await socket.close(drain=False)  # a stalled browser mustn't keep the connection
        return socket

    def _why_not(self, request: web.Request, socket: web.WebSocketResponse) -> Reason | None:
        address, code = request.remote or "", request.match_info["code"]
        port = request.get_extra_info("sockname", ("", 0))[1]
        # A browser shares cookies among a machine's ports, and no other game's pass may replace this one.
        cookie = f"parkplay_{'kiosk' if self._admission.is_kiosk else 'table'}_{port}"
        try:
            granted = self._admission.admit_watcher(address, code, request.cookies.get(cookie, ""))
        except Refused as refused:
            return refused.reason
        socket.set_cookie(cookie, granted, max_age=PASS_LASTS, httponly=True, samesite="Strict")
        return None

    async def _keep(self, watcher: Watcher) -> None:
        self._watching += 1
        try:
            await self._serve(watcher)
        finally:
            self._watching -= 1
