"""A table of phones on Parkplay or on a peer. One bare WebSocket client drives them all alike."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from parkplay_host.rig.phone import DEALS
from tests.support.command import head_unit
from tests.support.phones import NAMES

PEERS = Path(__file__).with_name("peers")
NODE_PEERS = Path(__file__).parents[2] / ".venv-bench" / "node"
BOARDGAME = "boardgame.io@0.50.2"


class Link:
    """Notes when the awaited kind of message arrives, and parses nothing while the clock runs."""

    def __init__(self, socket, news):
        self.socket, self._news = socket, news
        self.inbox, self.view, self.heard_at = [], {}, 0.0
        self.heard = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            if message.data == "2":
                await self.socket.send_str("3")
            elif message.data.startswith(self._news):
                self.heard_at = time.perf_counter()
                self.inbox.append(message.data)
                self.heard.set()


class Table:
    async def link_up(self, http, port, seats, hello, news):
        address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self.links, self.moves = [Link(await http.ws_connect(address), news) for _ in range(seats)], 0
        for link in self.links:
            await link.socket.send_str(hello)
        await asyncio.sleep(0.3)

    async def fan_out(self, sender, text):
        """Seconds from one phone's send until the last phone has its new view."""
        for link in self.links:
            link.heard.clear()
        self.moves += 1
        began = time.perf_counter()
        await sender.socket.send_str(text)
        async with asyncio.timeout(10):
            for link in self.links:
                await link.heard.wait()
        return max(link.heard_at for link in self.links) - began


class Parkplay(Table):
    async def open(self, http, url, seats, before_start=None):
        self.sizes, self.typical = [], None
        hello = "40" + json.dumps({"room": url.rpartition("/")[2]})
        await self.link_up(http, url.split(":")[2].partition("/")[0], seats, hello, '42["view"')
        for link, name in zip(self.links, NAMES, strict=False):
            await self.command(link, "join", name=name)
        if before_start:
            await before_start()
        await self.command(self.links[0], "set_rules", options={"target": 100_000})
        await self.command(self.links[0], "start")
        return self

    async def command(self, link, type, **fields):
        command = {"type": type, "id": str(self.moves), "turn": link.view.get("turn", 0)} | fields
        took = await self.fan_out(link, f"42{self.moves}" + json.dumps(["command", command]))
        self.catch_up(of_move=type == "move")
        return took

    def catch_up(self, of_move=False):
        """Reads the views that have arrived."""
        for link in self.links:
            for text in link.inbox:
                news = json.loads(text[2:])[1]
                link.view |= news
                if of_move:
                    self.sizes.append(len(text.encode()))
                    self.typical = news
            link.inbox.clear()

    async def move(self):
        """Makes the next move, once the host has got the game going again if need be."""
        self.catch_up()
        host = self.links[0]
        while host.view["lock"] or host.view["paused"] or host.view["table"]["turn"] is None:
            if host.view["lock"]:
                host.heard.clear()
                await asyncio.wait_for(host.heard.wait(), 10)
                self.catch_up()
            else:
                await self.command(host, "resume" if host.view["paused"] else DEALS[host.view["phase"]])
        link = self.links[host.view["table"]["turn"]]
        while link.view["turn"] < host.view["turn"]:  # a browser's move may have reached the host first
            link.heard.clear()
            await asyncio.wait_for(link.heard.wait(), 10)
            self.catch_up()
        moves = link.view["me"]["moves"]
        return await self.command(link, "move", move="uno" if "uno" in moves else moves[0])


class Bare(Table):
    async def open(self, http, port, seats):
        await self.link_up(http, port, seats, "40", '42["view"')
        return self

    async def move(self):
        command = {"type": "move", "id": str(self.moves), "turn": self.moves, "move": "play R5"}
        sender = self.links[self.moves % len(self.links)]
        return await self.fan_out(sender, f"42{self.moves}" + json.dumps(["command", command]))


class Boardgame(Table):
    async def open(self, http, port, seats):
        await self.link_up(http, port, seats, "40/cards,", '42/cards,["update"')
        for seat, link in enumerate(self.links):
            await link.socket.send_str("42/cards," + json.dumps(["sync", "match", str(seat), None, seats]))
            await asyncio.sleep(0.05)
        return self

    async def move(self):
        seat = self.moves % len(self.links)
        action = {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [], "playerID": str(seat)}}
        message = ["update", action, self.moves, "match", str(seat)]
        return await self.fan_out(self.links[seat], "42/cards," + json.dumps(message))


@contextmanager
def parkplay_at_1080p(*flags, env=None, **options):
    """The real command, storing to a real disk and drawing in software."""
    software = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    flags += ("--screen", "1920x1080", "--seed", 1, "--config", os.devnull)
    NODE_PEERS.parent.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=NODE_PEERS.parent) as folder,  # /tmp may be in memory
        head_unit(folder, *flags, headless=False, env=software | (env or {}), **options) as unit,
    ):
        unit.state_dir = Path(folder)
        yield unit


@contextmanager
def peer(*command, **options):
    """It prints its port, or 0, when it is ready."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            process.port = int(process.stdout.readline())
            yield process
        finally:
            process.kill()


def bare_server(view):
    return peer(sys.executable, PEERS / "bare_server.py", json.dumps(view))


def boardgame_server():
    """None without Node. The peer is installed for the benchmark alone."""
    if not shutil.which("npm"):
        return None
    if not (NODE_PEERS / "node_modules" / "boardgame.io").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", NODE_PEERS, BOARDGAME], check=True)
    environment = os.environ | {"NODE_PATH": str(NODE_PEERS / "node_modules"), "NODE_ENV": "production"}
    return peer("node", PEERS / "boardgame_server.cjs", env=environment)
