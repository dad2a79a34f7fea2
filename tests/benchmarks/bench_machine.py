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

import aiohttp
import psutil

from parkplay_host.rig.car import PretendCar
from parkplay_host.rig.encoding import encode
from parkplay_host.sources.profile import load_profile

from .figure import Figure
from .tables import Parkplay, parkplay_at_1080p

STARTS = 21
SETTLE, IDLE = 3, 10  # seconds
# Ends without tearing down, as the head unit's time doesn't include that either.
IMPORTS = "import aiohttp, socketio, pydantic, pygame, qrcode, os; os._exit(0)"


def start_up():
    ours, imports = [], []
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
    detail = f"{median(ours):.2f} s against {median(imports):.2f} s"
    return Figure(
        "Start to first frame and Join:, against the imports",
        median(ours) / median(imports),
        "x",
        2,
        detail=detail,
    )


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
    with tempfile.TemporaryDirectory() as folder, PretendCar(Path(folder)) as car:
        car.send(encode(load_profile("hyundai-ev"), {"gear": 0}))
        with parkplay_at_1080p("--vehicle", "hyundai-ev", signal=car.signal) as unit:
            _, reading = asyncio.run(play_then_idle(unit, 20))
    return [
        start_up(),
        Figure("Idle table with ten phones, from 3 s after a move", idle, "% of a core", 2),
        Figure("The same, while reading 100 CAN frames a second over slcan", reading, "% of a core"),
        Figure("Memory at 1080p, ten seats, peak over 300 moves", memory, "MB", 160),
    ]
