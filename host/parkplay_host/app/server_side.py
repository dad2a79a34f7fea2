"""All of a head unit that talks to browsers. Its libraries are slow to load, so it is imported late."""

import socket
from collections.abc import Callable

from ..display.room_link import RoomLink
from ..room.room import Room
from ..server.admission import Admission
from ..server.http_server import Health, HttpServer, game_app
from ..server.phones import Inbox, Phones, Submit
from ..server.watchers import Watchers
from ..server.welcome import Welcome
from ..server.wire import Wire
from ..settings import Settings
from .browser_tables import BrowserTables


class ServerSide:
    """Runs on the room's thread."""

    def __init__(self, room: Room, room_link: RoomLink, settings: Settings) -> None:
        self._room, self._room_link, self._settings = room, room_link, settings
        self._wire = Wire(room.state.clock)
        self.phones = Phones(self._wire)
        self.tables = BrowserTables(room_link, settings)
        self._servers: list[HttpServer] = []

    async def serve_welcome_page(self, listening: socket.socket) -> None:
        def url() -> str | None:
            return self._room_link.status.url if self._settings.welcome_page and self._room.parked else None

        await self._serve(HttpServer(Welcome(url, self._settings.language).app(), listening))

    async def serve_game(
        self, listening: socket.socket, submit: Submit, wake: Callable[[], None], alive: Callable[[], bool]
    ) -> None:
        room, admission = self._room, Admission(self._room.state)
        Inbox(
            self._wire,
            self.phones,
            room,
            admission,
            submit=submit,
            wake=wake,
            url=lambda: self._room_link.status.url,
        ).listen()
        watchers = Watchers(admission, room.state.clock, self.tables.serve)
        app = game_app(self._wire, watchers, Health(room, alive), self._settings.language)
        await self._serve(HttpServer(app, listening))

    async def stop(self) -> None:
        for server in self._servers:
            server.stop()
        await self.tables.ended()

    async def _serve(self, server: HttpServer) -> None:
        await server.start()
        self._servers.append(server)
