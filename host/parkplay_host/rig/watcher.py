"""A scripted browser table: a real WebSocket client that notes what a browser would hold."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import aiohttp

from ..protocol.watching import Look

CHECK_EVERY = 0.8  # seconds, as in the page


class ScriptedWatcher:
    def __init__(self, join_url: str, size: tuple[int, int] = (640, 400)) -> None:
        self.url, self.size = join_url, size
        self.on_message: Callable[[dict[str, Any] | bytes], None] = lambda message: None
        self.turned_away: str | None = None
        self._forget()

    async def connect(self) -> None:
        """Returns once the socket is open. The first frame takes about a second more."""
        self._forget()
        self._http = aiohttp.ClientSession()
        self.socket = await self._http.ws_connect(f"{self.url}/table/socket", max_msg_size=0)
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._check())]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.socket.close()
        await self._http.close()

    async def _check(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_json({"asked": 0, "width": self.size[0], "height": self.size[1]})
                await asyncio.sleep(CHECK_EVERY)

    async def _read(self) -> None:
        with suppress(ConnectionError):
            async for received in self.socket:
                if received.type == aiohttp.WSMsgType.BINARY:
                    self.on_message(received.data)
                elif received.type == aiohttp.WSMsgType.TEXT:
                    await self._take(received.json())

    async def _take(self, message: dict[str, Any]) -> None:
        if message["type"] == "clear":
            self._forget()
        elif message["type"] == "turned_away":
            self.turned_away = message["reason"]
        elif message["type"] == "frame":
            self.look |= message["look"]
            # A lock screen is black and silent. Anything else stays in the browser until it is cleared.
            self.holds_game |= bool(not self.look["lock"] or self.look["backdrop"] or message["sounds"])
        self.on_message(message)
        if message.get("receipt"):
            await self.socket.send_json({"received": message["receipt"]})

    def _forget(self) -> None:
        self.look: Look = {}
        self.holds_game = False
