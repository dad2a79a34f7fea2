"""Starting a head unit. Setup and the game take turns in its window, on the main thread."""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..common.clock import now
from ..common.errors import BadInput, NotParked
from ..display.room_link import RoomLink
from ..settings import Settings, default_config, load_settings
from ..sources.opening import open_source
from ..sources.source import Source
from ..storage.daily_count import COPY
from ..storage.sound import SoundMemory
from .head_unit import HeadUnit
from .terminal import has_keyboard, run_in_terminal, tell
from .watchdog import Pulse, Watchdog

if TYPE_CHECKING:  # a headless unit loads no pygame
    from ..display.window import Window

PARK_WITHIN = 5.0  # seconds from the source being open
OPEN_WITHIN = 15.0  # for an adapter that hangs while opening
FIRST_DESCRIPTOR = 3  # of the sockets that systemd hands over

SET_UP_KEYS = ("signal", "vehicle", "adapter", "stay_parked", "lock_checked")

log = logging.getLogger(__name__)


def launch(settings: Settings, config: Path | None, flags: Mapping[str, Any], *, demo: bool = False) -> None:
    """`settings` were loaded from `config` and `flags`. That file need not exist yet, if setup is to come."""
    with ExitStack() as stack:
        _Run(settings, config, flags, demo, stack).run()


class _Run:
    """What outlasts a stop of the game for setup: the window, the settings and the watchdog."""

    def __init__(
        self, settings: Settings, config: Path | None, flags: Mapping[str, Any], demo: bool, stack: ExitStack
    ) -> None:
        self._config, self._flags, self._demo, self._stack = config, flags, demo, stack
        self._settings = settings
        self._watchdog = stack.enter_context(Watchdog(os.environ))
        self._writer = stack.enter_context(ThreadPoolExecutor(1))  # so that no frame waits for the disk
        self._welcome_socket = handed_socket(os.environ, "welcome")
        self._window: Window | None = None
        self._room_link: RoomLink | None = None
        self._quitting = threading.Event()

    def run(self) -> None:
        settings = self._settings
        if self._demo and settings.demo.logo:
            from ..display.paint.logo import check_logo

            check_logo(settings.demo.logo)
        for number in (signal.SIGINT, signal.SIGTERM):
            # On a thread: the handler may interrupt the main thread while that holds an event's lock.
            signal.signal(number, lambda *_: threading.Thread(target=self._quit).start())
        if self._begins_with_setup() and self._open_window():
            if not self._set_up(has_game=False):
                return
        elif self._config and not self._config.exists():
            load_settings(self._config, {})  # which says that it is missing
        while self._play() and self._set_up(has_game=True):
            pass

    def _begins_with_setup(self) -> bool:
        settings = self._settings
        if not settings.needs_setup or settings.headless or (self._demo and not settings.installed):
            return False
        from ..display.window import has_screen

        return settings.fullscreen or has_screen()  # a screen that is late mustn't let setup be skipped

    def _quit(self) -> None:
        self._quitting.set()
        if room_link := self._room_link:
            room_link.quit()

    def _open_window(self) -> "Window | None":
        settings = self._settings
        if not (self._window or settings.headless):
            from ..display.window import NoDisplay, Window

            sound = self._stack.enter_context(SoundMemory(settings))
            try:
                self._window = self._stack.enter_context(Window(settings if self._demo else sound.recall()))
                self._window.dashboard.speaker.on_change = sound.remember
            except NoDisplay as missing:
                if settings.fullscreen:
                    raise BadInput(f"--fullscreen needs a display: {missing}") from None
                log.warning("No display (%s); going on headless.", missing)
        return self._window

    # The game

    def _play(self) -> bool:
        """True if it was left for setup."""
        settings, demo = self._settings, self._demo
        source = open_source(
            settings.signal,
            settings.vehicle,
            settings.adapter,
            stay_minutes=settings.stay_parked,
            idle_minutes=settings.obd_idle_minutes,
        )
        with ExitStack() as stack:
            welcome_socket = self._welcome_socket and stack.enter_context(self._welcome_socket.dup())
            head_unit = stack.enter_context(
                HeadUnit(settings, source, demo=demo, on_url=_announce, welcome_socket=welcome_socket)
            )
            self._room_link = room_link = head_unit.room_link
            if self._quitting.is_set():
                return False
            source.start()
            stack.callback(source.stop)
            # A window that is open stays so, and the screen of a car that must be off first has to say that.
            waits = demo or settings.wait or self._window or source.needs_switching_off
            if not waits and not await_park(source, room_link.stopping):
                return False
            window = self._open_window()
            room_link.on_frame = lambda view: _frame_drawn(head_unit.pulse, self._watchdog)
            if demo:
                tell(f"Visitors and games are counted in {settings.state_dir / COPY}")
            head_unit.room.state.controls = "screen" if window else "terminal" if has_keyboard() else None
            head_unit.start()
            if window:
                window.dashboard.on_change = self._change
                window.run(room_link)
            else:
                run_in_terminal(room_link, settings.language)
        if head_unit.failure:
            raise head_unit.failure
        if source.can_shift:  # or a visit to setup would shift the simulated car back to Park
            self._settings = self._settings.model_copy(
                update={"signal": "sim:parked" if source.verdict().parked else "sim:driving"}
            )
        return room_link.wants_setup and not self._quitting.is_set()

    def _change(self, key: str, value: object) -> Future[None]:
        """A setting that was changed on the screen holds at once, and is saved in the background."""
        from ..setup.settings_file import save_setting

        self._settings = self._settings.model_copy(update={key: value})
        if self._room_link:
            self._room_link.settings = self._settings
        return self._writer.submit(save_setting, self._config or default_config(), key, value)

    # Setup

    def _set_up(self, has_game: bool) -> bool:
        """True if there is a game to go on to. Flags answer only at the start: later, the car is another."""
        from ..display.setup.guide import Guide, Situation
        from ..setup.launcher import Launcher
        from ..setup.machine import set_up

        assert self._window
        settings, launcher = self._settings, Launcher(self._config)
        answers = {} if has_game else self._answers_in_advance()
        offers_launcher = not settings.installed and launcher.has_desktop() and not launcher.exists()
        situation = Situation(
            has_game=has_game,
            may_close=not settings.installed,
            may_simulate=not (has_game or settings.installed or settings.signal or settings.vehicle),
            staff_only=self._demo,
            launcher=launcher if offers_launcher else None,
        )
        guide = Guide(partial(set_up, self._config, answers), settings.language, situation)
        outcome = self._window.run_setup(guide, self._quitting, _announce_step, self._watchdog.ping)
        if outcome == "saved":
            saved = load_settings(self._config, {})
            self._settings = settings.model_copy(update={key: getattr(saved, key) for key in SET_UP_KEYS})
            if guide.language != settings.language:
                self._change("language", guide.language)
        elif outcome == "simulate":
            self._settings = settings.model_copy(update={"signal": "sim:parked", "language": guide.language})
        self._window.dashboard.begin(self._settings, now())
        return outcome is not None and (has_game or outcome != "left")

    def _answers_in_advance(self) -> dict[str, Any]:
        """The flags, and the settings that stand for them. Raises BadInput, unless nobody would see it."""
        from ..setup.machine import set_up

        settings = self._settings
        given = settings.model_fields_set & {"signal", "vehicle", "stay_parked"}
        answers = {key: getattr(settings, key) for key in given} | {"adapter": self._flags.get("adapter")}
        try:
            set_up(self._config, answers)
        except BadInput as mistake:
            if not settings.installed:
                raise
            log.warning("%s", mistake)
            return {}
        return answers


def await_park(source: Source, stopping: threading.Event) -> bool:
    """True once parked, False if told to stop first. Raises NotParked."""
    deadline, opened = time.monotonic() + OPEN_WITHIN, False
    while not (verdict := source.verdict()).parked:
        if not opened and source.opened.is_set():
            deadline, opened = time.monotonic() + PARK_WITHIN, True
        if source.can_shift or time.monotonic() >= deadline:  # no keys are read yet, so nobody could shift
            raise NotParked(f"not parked: {verdict.reason}")
        if stopping.wait(0.02):
            return False
    return True


def _frame_drawn(pulse: Pulse, watchdog: Watchdog) -> None:
    pulse.frame_drawn()
    watchdog.frame_drawn(pulse.ticks)


def _announce(url: str) -> None:
    _print(f"Join: {url}\nTable: {url}/table")


def _announce_step(step: str) -> None:
    _print(f"Setup: {step}")


def _print(text: str) -> None:
    with suppress(OSError):  # whoever read the output has gone; the game goes on
        click.echo(text)


def handed_socket(environment: Mapping[str, str], name: str) -> socket.socket | None:
    """A listening socket that systemd opened, so that port 80 needs no privilege. See sd_listen_fds(3)."""
    names = environment.get("LISTEN_FDNAMES", "").split(":")
    if environment.get("LISTEN_PID") != str(os.getpid()) or name not in names:
        return None
    return socket.socket(fileno=FIRST_DESCRIPTOR + names.index(name))
