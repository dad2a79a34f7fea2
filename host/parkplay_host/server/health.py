"""/health, for whatever watches over a head unit. It tells nothing of who plays, and it changes nothing."""

from collections.abc import Callable
from functools import cache
from importlib import metadata

from aiohttp import web

from ..room.room import Room


class Health:
    """`alive` says whether both the screen and the room are making progress."""

    def __init__(self, room: Room, alive: Callable[[], bool]) -> None:
        self._room, self._alive = room, alive

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/health", self._report)

    async def _report(self, request: web.Request) -> web.Response:
        version = _version()  # before the gate is asked, as the first call reads the disk
        ok, parked = self._alive(), self._room.parked
        phase = self._room.state.table.phase if parked else "locked"
        return web.json_response(
            {"ok": ok, "parked": parked, "phase": phase, "version": version},
            status=200 if ok else 503,
            headers={"Cache-Control": "no-store", "Server": "Parkplay"},
        )


@cache
def _version() -> str:
    return metadata.version("parkplay")
