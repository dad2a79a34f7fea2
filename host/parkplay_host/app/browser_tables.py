"""Carrying the table to browsers. The gate is obeyed here, so that drawing can never delay a lock."""

import asyncio
from collections.abc import Callable

from ..display.remote.process import DrawingProcess, Order, drawing_process
from ..display.room_link import RoomLink
from ..protocol.views import PublicView
from ..protocol.watching import Check
from ..server.watchers import Watcher
from ..settings import Settings


class BrowserTables:
    """Runs on the room's thread."""

    def __init__(self, room_link: RoomLink, settings: Settings) -> None:
        # The room code is all that a browser needs to watch, and it mustn't reveal the Wi-Fi's password.
        self._room_link, self._settings = room_link, settings.model_copy(update={"wifi": None})
        self._feeds: dict[_Feed, asyncio.Event] = {}  # each with the sign that it has ended
        self._changed_at = 0.0

    def refresh(self, changed_at: float) -> None:
        """There may be news. The latest view was made at `changed_at`, on the event loop's clock."""
        self._changed_at = changed_at
        for feed in self._feeds:
            feed.woken.set()

    async def serve(self, watcher: Watcher) -> None:
        loop = asyncio.get_running_loop()
        feed = _Feed(watcher, self._room_link, self._settings, lambda: loop.time() - self._changed_at)
        self._feeds[feed] = asyncio.Event()
        try:
            await feed.run()
        except* (ConnectionError, EOFError):
            pass  # the browser covers itself, and connects again
        finally:
            self._feeds.pop(feed).set()

    async def ended(self) -> None:
        """Once their connections are cut, waits for the drawing processes to go."""
        for ended in list(self._feeds.values()):
            await ended.wait()


class _Feed:
    def __init__(
        self, watcher: Watcher, room_link: RoomLink, settings: Settings, view_age: Callable[[], float]
    ) -> None:
        self._watcher, self._room_link = watcher, room_link
        self._settings, self._view_age = settings, view_age
        self.woken = asyncio.Event()
        self._size = (0, 0)
        self._locked = self._reduced_motion = False
        self._clearings = self._received = 0

    async def run(self) -> None:
        await self._hear()
        if self._size == (0, 0):
            return
        async with drawing_process() as process, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._give_orders(process))
            tasks.create_task(self._pass_on_paintings(process))
            while True:
                await self._hear()

    async def _hear(self) -> None:
        message = await self._watcher.receive()
        if isinstance(message, Check):
            self._size, self._reduced_motion = (message.width, message.height), message.reduced_motion
            await self._look()
            await self._watcher.tell({"type": "checked", "asked": message.asked})
        else:
            self._received = message.received
        self.woken.set()

    async def _give_orders(self, process: DrawingProcess) -> None:
        last = None
        while True:
            await self.woken.wait()
            self.woken.clear()
            view, status = await self._look(), self._room_link.status
            panel = self._room_link.settings
            its_own = {
                "language": self._watcher.language or panel.language,
                "reduced_motion": self._reduced_motion or panel.reduced_motion,
                "daylight": panel.daylight,
            }
            settings = self._settings.model_copy(update=its_own)
            order = Order(settings, view, 0, status, self._size, self._clearings, self._received)
            if order != last:
                last = order
                await process.order(order._replace(view_age=self._view_age()))

    async def _pass_on_paintings(self, process: DrawingProcess) -> None:
        while True:
            painting = await process.next_painting()
            for message in painting.messages:
                await self._look()
                if painting.clearings == self._clearings:  # or it was begun before a lock
                    await self._watcher.send(message)

    async def _look(self) -> PublicView:
        """Asks the gate, as the window does before each frame. A new lock clears the browser at once."""
        view = self._room_link.look()
        was_locked, self._locked = self._locked, bool(view["lock"])
        if self._locked and not was_locked:
            self._clearings += 1
            self.woken.set()
            await self._watcher.tell({"type": "clear"})
        return view
