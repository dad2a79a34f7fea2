"""The head unit's end of a drawing process, and what passes between the two. It loads no pygame."""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from ...protocol.views import PublicView
from ...settings import Settings
from ..room_link import Status

LENGTH_BYTES = 4  # before each painting


class Order(NamedTuple):
    """All that there is to know, so that the latest order replaces any before it."""

    settings: Settings
    view: PublicView
    view_age: float  # seconds
    status: Status
    size: tuple[int, int]  # the browser's, in its own pixels
    clearings: int  # how often the browser has been told to forget everything
    received: int  # the last frame that it has confirmed


class Painting(NamedTuple):
    clearings: int  # of the order that it was made for
    messages: list[bytes | str]  # for the browser: new pictures, then a frame


class DrawingProcess:
    """Its methods raise ConnectionError or EOFError once it has ended."""

    def __init__(self, orders: asyncio.StreamWriter, paintings: asyncio.StreamReader) -> None:
        self._orders, self._paintings = orders, paintings

    async def order(self, order: Order) -> None:
        self._orders.write(pickle.dumps(order))
        await self._orders.drain()

    async def next_painting(self) -> Painting:
        length = int.from_bytes(await self._paintings.readexactly(LENGTH_BYTES))
        painting: Painting = pickle.loads(await self._paintings.readexactly(length))
        return painting


@asynccontextmanager
async def drawing_process() -> AsyncIterator[DrawingProcess]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.drawing"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        start_new_session=True,  # Ctrl+C is for the head unit alone; this ends when its input does
    )
    assert process.stdin and process.stdout
    try:
        yield DrawingProcess(process.stdin, process.stdout)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
