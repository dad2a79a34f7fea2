"""Carrying the room's changes to the phones, the screens and the disk. It never changes the room."""

import asyncio
from concurrent.futures import Future
from typing import TYPE_CHECKING

from ..display.console import Console
from ..room.footfall import Footfall
from ..room.room import Room
from ..room.views import public_view
from ..storage.snapshot import snapshot
from ..storage.visitor_log import VisitorLog
from ..storage.writer import Writer

if TYPE_CHECKING:
    from .server_side import ServerSide


class Publisher:
    """Runs on the room's thread. A kiosk has a `visitor_log`, and no `writer`."""

    def __init__(
        self, room: Room, console: Console, writer: Writer | None, visitor_log: VisitorLog | None
    ) -> None:
        self.server_side: ServerSide | None = None  # until it has been loaded
        self._footfall, self._visitor_log = Footfall(), visitor_log
        self._room, self._console, self._writer = room, console, writer
        self._view, self._verdict = public_view(room.state), room.state.verdict
        self.changed_at = 0.0  # on the event loop's clock
        self._shown = self._stored = -1
        self._written: Future[bool] | None = None
        if writer:
            room.on_round_end = writer.save_record

    async def publish(self) -> None:
        """Phones come first, since the screen's and the writer's threads slow this one once woken."""
        state, changed = self._room.state, self._shown != self._room.shown_changes
        if changed:
            self._shown, self.changed_at = self._room.shown_changes, asyncio.get_running_loop().time()
            earlier, self._view = self._view, public_view(state)
            self._verdict = state.verdict
            if self._view["room"] == earlier["room"]:
                self._view["room"] = earlier["room"]  # the same object, so that `Phones` can leave it out
            self._count_visitors()
        if self.server_side:
            await self.server_side.phones.show(state, self._view)
            if changed:
                await self.server_side.phones.flush()
        if changed:
            self._console.show(self._view, self._verdict)
        if self.server_side:
            self.server_side.tables.refresh(self.changed_at)
        self.store()

    def _count_visitors(self) -> None:
        if self._visitor_log and any(new := self._footfall.take_new(self._room.state)):
            self._visitor_log.add(new)

    def store(self) -> None:
        if self._writer and self._stored != self._room.stored_changes:
            self._stored = self._room.stored_changes
            self._written = self._writer.save(snapshot(self._room.state.table))

    async def save(self) -> bool:
        """Waits until every change so far is on disk. False if the write failed, and in a kiosk."""
        self.store()
        return self._written is not None and await asyncio.shield(asyncio.wrap_future(self._written))
