"""What the head unit costs the machine: time to start, memory, and processor time when idle."""

import asyncio
import compileall
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch
from urllib.request import ProxyHandler, build_opener

import aiohttp
import psutil

from .figure import Figure
from .load import busy_bus, parkplay_on
from .tables import Parkplay, parkplay_at_1080p

STARTS = 21
SETTLE, IDLE = 3, 30  # seconds
# Ends without tearing down, as the head unit's time doesn't include that either.
IMPORTS = "import aiohttp, socketio, pydantic, pygame, qrcode, os; os._exit(0)"


def start_up():
    ours, served, imports = [], [], []
    for source in ("engine", "host"):  # as pip has done for the libraries, and does for an installed Parkplay
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(Path(folder, "notify")))
        systemd.settimeout(30)
        for _ in range(STARTS):
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", IMPORTS], check=True, stdout=subprocess.DEVNULL)
            imports.append(time.perf_counter() - began)
            began = time.perf_counter()
            with patch.dict(os.environ, NOTIFY_SOCKET=systemd.getsockname()), parkplay_at_1080p() as unit:
                assert systemd.recv(99) == b"READY=1"  # sent after the first frame
                assert unit.url
                ours.append(time.perf_counter() - began)
                with build_opener(ProxyHandler({})).open(unit.url) as page:
                    assert page.status == 200
                served.append(time.perf_counter() - began)

    def against_imports(what, times, at_most):
        detail = f"{median(times):.2f} s against {median(imports):.2f} s"
        return Figure(what, median(times) / median(imports), "x", at_most, detail=detail)

    return [
        against_imports("Start to first frame and Join:, against the imports", ours, 2),
        against_imports("  To the first page served, if it is asked for at once", served, 2.5),
    ]


async def play_then_idle(unit, moves):
    """The peak of memory in MB, and then the share of a core when idle."""
    process, peak = psutil.Process(unit.process.pid), 0
    async with aiohttp.ClientSession() as http:
        table = await Parkplay().open(http, unit.url, 10)
        while table.moves < moves or table.links[0].view["phase"] != "playing":
            await table.move()
            await asyncio.sleep(0.05)
            peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(SETTLE)
        process.cpu_percent()
        await asyncio.sleep(IDLE)
        return peak / 1e6, process.cpu_percent()


def measure():
    with parkplay_at_1080p() as unit:
        memory, idle = asyncio.run(play_then_idle(unit, 300))
    with busy_bus() as bus, parkplay_on(bus) as unit:
        memory_on_a_bus, idle_on_a_bus = asyncio.run(play_then_idle(unit, 300))
    return [
        *start_up(),
        Figure("Idle table with ten phones, from 3 s after a move", idle, "% of a core", 1),
        Figure("  The same, on 4,000 frames a second over slcan", idle_on_a_bus, "% of a core", 6),
        Figure("Memory at 1080p, ten seats, peak over 300 moves", memory, "MB", 160),
        Figure("  The same, on that bus", memory_on_a_bus, "MB", 160),
    ]
