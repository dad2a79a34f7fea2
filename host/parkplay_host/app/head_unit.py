"""The running head unit, without its screen: the room and the server, on a thread of their own."""

import asyncio
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress

from aiohttp import web

from parkplay_engine import Rules

from ..common.catalog import Language
from ..common.clock import Clock, now
from ..display.room_link import RoomLink
from ..protocol.choices import USUAL_MINUTES
from ..protocol.commands import AnyCommand
from ..protocol.replies import Refused, Reply
from ..room.kiosk import Kiosk, kiosk_table
from ..room.room import Room
from ..room.roster import FromHeadUnit, Sender
from ..room.table import Table
from ..room.timing import Timing
from ..room.views import public_view
from ..server.admission import Admission
from ..server.http_server import HttpServer, game_app
from ..server.network import bind_port
from ..server.phones import Phones
from ..server.watchers import Watchers
from ..server.welcome import Welcome
from ..settings import Settings
from ..sources.source import Source
from ..storage.daily_count import VisitorLog
from ..storage.folder import FolderLock
from ..storage.gate_log import GateLog
from ..storage.kiosk_pass import kiosk_pass
from ..storage.store import Damage, Store
from ..storage.writer import Writer
from .browser_tables import BrowserTables
from .publisher import Publisher, StatusUpdater
from .watchdog import Pulse

# Seconds
TICK = 0.05  # between looks at the time, while a held move or a bot may be due
RESTING_AFTER = 3.0  # without a change. Held moves and bots come due sooner than this
RESTING_TICK = 0.2  # a source wakes the room when it locks, so this only has to catch one that has hung
BEAT = 0.8  # a phone hides its hand after 2.5 s of silence, so it can miss one beat
STOP_TIMEOUT = 0.7  # for the server, then for the disk


class HeadUnit:
    """A context manager. Entering takes the state folder and reads the saved game; `start` sets it going.

    The port opens only once the car is parked. The caller starts and stops the source. A `demo` neither
    reads nor writes the saved game. `welcome_socket` is where the hotspot sends phones' connectivity checks.
    """

    def __init__(
        self,
        settings: Settings,
        source: Source,
        *,
        demo: bool = False,
        clock: Clock = now,
        timing: Timing | None = None,
        on_url: Callable[[str], None] = lambda url: None,
        welcome_socket: socket.socket | None = None,
    ) -> None:
        self.failure: Exception | None = None
        self.pulse = Pulse(clock)
        self._settings, self._source, self._clock, self._on_url = settings, source, clock, on_url
        self._timing = timing or Timing(bot_pace=settings.bot_pace, cover_after=settings.cover_seconds)
        self._kiosk = (
            Kiosk(settings.demo.idle_seconds, settings.demo.nicknames, settings.bots) if demo else None
        )
        self._writer: Writer | None = None
        self._visitor_log: VisitorLog | None = None
        self._store = Store(settings.state_dir)
        self._damage: Damage | None = None
        self._welcome_socket = welcome_socket
        self._servers: list[HttpServer] = []
        self._status_updater: StatusUpdater | None = None  # once the port is open
        self._woken = asyncio.Event()

    def __enter__(self) -> "HeadUnit":
        settings = self._settings
        with ExitStack() as stack:
            lock = stack.enter_context(FolderLock(settings.state_dir))
            if self._kiosk:
                table = kiosk_table(settings)
                self._visitor_log = VisitorLog(settings.state_dir, require_lock=lock.require)
                stack.callback(self._visitor_log.close, STOP_TIMEOUT)
            else:
                saved, self._damage = self._store.open()
                table = starting_table(saved, settings)
                self._writer = Writer(self._store, lock.require)
                stack.callback(self._writer.close, STOP_TIMEOUT)
            self._gate_log = GateLog(settings.state_dir / "gate.log")
            stack.callback(self._gate_log.close)
            self.room = room = Room(
                self._source, table, self._clock, timing=self._timing, seed=settings.seed, kiosk=self._kiosk
            )
            if self._damage == "moves_lost":
                room.state.note_lost_moves()
            view = public_view(room.state)
            self.room_link = RoomLink(self._source, view, room.state.verdict, self._send, self._reset)
            self.room_link.settings = settings
            self._admission = Admission(
                room.state, kiosk_pass(settings.state_dir, lock.require) if self._kiosk else None
            )
            self.phones = Phones(
                room,
                self._admission,
                submit=self._submit,
                wake=self._woken.set,
                url=lambda: self.room_link.status.url,
            )
            self._tables = BrowserTables(self.room_link, settings)
            self._publisher = Publisher(
                room, self.room_link, self.phones, self._tables, self._writer, self._visitor_log
            )
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self.room_link.quit()
        self._cleanup.close()

    def start(self) -> None:
        sys.setswitchinterval(0.0005)  # how long drawing can keep the room's thread waiting; 5 ms by default
        self.pulse.start()
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.loop = runner.get_loop()
        self._source.on_change = self._wake
        thread = threading.Thread(target=self._run, args=(runner,), name="room", daemon=True)
        thread.start()
        self._cleanup.callback(thread.join, STOP_TIMEOUT)
        self._cleanup.callback(self._wake)

    def _wake(self) -> None:
        self.room_link.changed.set()
        with suppress(RuntimeError):  # the loop has closed
            self.loop.call_soon_threadsafe(self._woken.set)

    def _reset(self) -> None:
        if self._kiosk:
            self._kiosk.reset_wanted = True

    def _send(self, command: AnyCommand) -> "Future[Reply]":
        async def submit() -> Reply:
            return (await self._submit(FromHeadUnit(), command))[0]

        return asyncio.run_coroutine_threadsafe(submit(), self.loop)

    async def _submit(self, sender: Sender, command: AnyCommand) -> tuple[Reply, bool]:
        """The reply, and whether the result is on disk. Views go out at once; only the reply waits."""
        with self.room_link.phones_first():
            answer = self.room.submit(sender, command)
            await self._publisher.publish()
        reply = answer.result() if answer.done() else await asyncio.wrap_future(answer)
        return reply, reply["ok"] and await self._publisher.save()

    def _run(self, runner: asyncio.Runner) -> None:
        with runner:
            try:
                runner.run(self._keep_going())
            except Exception as error:
                self.failure = error
            finally:
                self.room_link.quit()

    async def _keep_going(self) -> None:
        beat_at = 0.0
        try:
            if self._welcome_socket:
                await self._serve(Welcome(self._welcome_url, self._language).app(), self._welcome_socket)
            while not self.room_link.stopping.is_set():
                self._woken.clear()
                self.room.tick()
                self._gate_log.note(self.room.state.verdict)
                await self._publisher.publish()
                if not self._status_updater and self.room.state.verdict.parked:
                    await self._open_port()
                self._update_status()
                if self.loop.time() >= beat_at:
                    beat_at = self.loop.time() + BEAT
                    await self.phones.beat()
                self.pulse.room_ticked()
                await self._rest()
        finally:
            self._publisher.store()
            for server in self._servers:
                server.stop()
            await self._tables.ended()

    async def _rest(self) -> None:
        resting = self.loop.time() - self._publisher.changed_at > RESTING_AFTER
        alarm = self.loop.call_later(RESTING_TICK if resting else TICK, self._woken.set)
        await self._woken.wait()
        alarm.cancel()

    async def _serve(self, app: web.Application, listening: socket.socket) -> None:
        server = HttpServer(app, listening)
        await server.start()
        self._servers.append(server)

    def _language(self) -> Language:
        return self.room_link.settings.language

    def _welcome_url(self) -> str | None:
        return self.room_link.status.url if self._settings.welcome_page and self.room.parked else None

    async def _open_port(self) -> None:
        watchers = Watchers(self._admission, self._clock, self._tables.serve)
        app = game_app(self.room, self.phones.wire, watchers, self.pulse.alive, self._language)
        listening = bind_port(self._settings.bind, self._settings.port)
        await self._serve(app, listening)
        self._status_updater = StatusUpdater(
            self.room_link,
            self._settings,
            listening.getsockname()[1],
            self._clock,
            damage=self._damage,
            on_told=self._store.note_loss_told,
            on_url=self._on_url,
        )

    def _update_status(self) -> None:
        if self._status_updater:
            saving = not (self._writer and self._writer.failing)
            state = self.room.state
            self._status_updater.update(
                state.table.code,
                phone_connected=bool(self.phones),
                saving=saving,
                locked=not state.verdict.parked,
            )


def starting_table(saved: Table | None, settings: Settings) -> Table:
    """The settings shape the next match. One that was saved in play goes on as it was."""
    table = saved or Table()
    if not table.roster.people:
        table.roster.closed = False
    if settings.rules:
        table.rules, table.target_chosen, table.minutes = Rules.preset(settings.rules), False, USUAL_MINUTES
    if table.match is None:
        with suppress(Refused):  # the table is full
            for _ in range(settings.bots - sum(bool(player.bot) for player in table.roster.everyone)):
                table.roster.add_bot("normal", table.most_seats)
    return table
