"""A scripted phone: a real Socket.IO client that keeps its latest view."""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import socketio

from parkplay_engine.for_host import ASIDES

# Seconds
PATIENCE = 15.0  # for any answer. Other programs use this module, so its names stay
GIVE_UP = 2.5  # as the page does: a command that has waited for so long isn't tried again

DEALS = {"lobby": "start", "round_over": "next_round", "match_over": "rematch"}  # the command, by phase


class NotAdmitted(Exception):
    """The head unit refused the connection. The argument is its reason."""


class ScriptedPhone:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url, self.token = url, token
        self.view: dict[str, Any] = {}
        self.dismissed: str | None = None
        self.on_view: Callable[[dict[str, Any]], None] = lambda news: None  # each message as it came
        self._news = asyncio.Event()

    @property
    def moves(self) -> list[str]:
        return list(self.view["me"].get("moves", []))

    async def connect(self) -> None:
        """Returns with the first view in hand."""
        address = urlsplit(self.url)
        refusals: list[Any] = []
        self.view, self.dismissed = {}, None
        self._heard = 0  # views and beats on this connection. With it the head unit can tell a late command
        self._http = aiohttp.ClientSession()
        self.client = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=self._http)
        self.client.on("view", self._see)
        self.client.on("beat", self._count)
        self.client.on("dismissed", self._dismiss)
        self.client.on("connect_error", refusals.append)
        try:
            await self.client.connect(
                f"http://{address.netloc}",
                auth={"room": address.path.strip("/"), "token": self.token},
                transports=["websocket"],
                wait_timeout=PATIENCE,
            )
        except socketio.exceptions.ConnectionError:
            await self._http.close()
            told = refusals[0] if refusals and isinstance(refusals[0], dict) else {}
            raise NotAdmitted(told.get("data", {}).get("reason", "unreachable")) from None
        await self.until(bool)

    async def close(self) -> None:
        await self.client.disconnect()
        await self._http.close()

    async def send(self, type: str, **fields: Any) -> dict[str, Any]:
        """Send a command that answers the latest view, and return the reply."""
        command = {"type": type, "id": secrets.token_hex(6), "turn": self.view["turn"]} | fields
        sent_at, reply = time.monotonic(), await self._attempt(command)
        if reply.get("reason") == "late" and time.monotonic() - sent_at < GIVE_UP:
            reply = await self._attempt(command)
        self.token = reply.get("token", self.token)
        return reply

    async def join(self, name: str) -> None:
        await self.connect()
        reply = await self.send("join", name=name)
        if not reply["ok"]:
            raise NotAdmitted(reply["reason"])
        await self.until(lambda view: "id" in view["me"])

    async def until(self, condition: Callable[[dict[str, Any]], object], patience: float = PATIENCE) -> None:
        async with asyncio.timeout(patience):
            while not condition(self.view):
                self._news.clear()
                await self._news.wait()

    def next_move(self) -> str | None:
        """A plain way to play: call when about to need it, then play if possible, and never catch."""
        moves = self.moves
        if self.view["phase"] != "playing" or self.view["table"]["turn"] != self.view["me"].get("seat"):
            return None
        if "uno" in moves and any(move.startswith("play") for move in moves):
            return "uno"
        return next((move for move in moves if move.split()[0] not in ASIDES), None)

    async def _attempt(self, command: dict[str, Any]) -> dict[str, Any]:
        return dict(await self.client.call("command", {"heard": self._heard} | command, timeout=PATIENCE))

    def _count(self) -> None:
        self._heard += 1

    def _see(self, news: dict[str, Any]) -> None:
        self._count()
        self.view = self.view | news
        self.on_view(news)
        self._news.set()

    def _dismiss(self, refusal: dict[str, Any]) -> None:
        self.dismissed = refusal["reason"]
        self._news.set()
