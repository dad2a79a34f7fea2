"""Starting a head unit from the command line, and running its screen on the main thread."""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress

import click

from ..common.errors import BadInput, NotParked
from ..settings import Settings
from ..sources.opening import open_source
from ..sources.source import Source
from ..storage.daily_count import COPY
from ..storage.sound import SoundMemory
from .head_unit import HeadUnit
from .terminal import has_keyboard, run_in_terminal, tell
from .watchdog import Pulse, Watchdog

PARK_WITHIN = 5.0  # seconds from the source being open
OPEN_WITHIN = 15.0  # for an adapter that hangs while opening
FIRST_DESCRIPTOR = 3  # of the sockets that systemd hands over

log = logging.getLogger(__name__)


def launch(settings: Settings, *, demo: bool = False) -> None:
    if demo and settings.demo.logo:
        from ..display.paint.logo import check_logo  # otherwise a headless unit loads no pygame

        check_logo(settings.demo.logo)
    source = open_source(
        settings.signal,
        settings.vehicle,
        settings.adapter,
        stay_minutes=settings.stay_parked,
        idle_minutes=settings.obd_idle_minutes,
    )
    with ExitStack() as stack:
        welcome_socket = handed_socket(os.environ, "welcome")
        head_unit = stack.enter_context(
            HeadUnit(settings, source, demo=demo, on_url=_announce, welcome_socket=welcome_socket)
        )
        room_link = head_unit.room_link
        for number in (signal.SIGINT, signal.SIGTERM):
            # On a thread: the handler may interrupt the main thread while that holds an event's lock.
            signal.signal(number, lambda *_: threading.Thread(target=room_link.quit).start())
        source.start()
        stack.callback(source.stop)
        waits = demo or settings.wait or source.needs_switching_off  # its screen must first say what to do
        if not waits and not await_park(source, room_link.stopping):
            return
        window = None
        if not settings.headless:
            from ..display.window import NoDisplay, Window

            sound = stack.enter_context(SoundMemory(settings))
            try:
                window = stack.enter_context(Window(settings if demo else sound.recall()))
                window.dashboard.speaker.on_change = sound.remember
            except NoDisplay as missing:
                if settings.fullscreen:
                    raise BadInput(f"--fullscreen needs a display: {missing}") from None
                log.warning("No display (%s); going on headless.", missing)
        watchdog = stack.enter_context(Watchdog(os.environ))
        room_link.on_frame = lambda view: _frame_drawn(head_unit.pulse, watchdog)
        if demo:
            tell(f"Visitors and games are counted in {settings.state_dir / COPY}")
        head_unit.room.state.controls = "screen" if window else "terminal" if has_keyboard() else None
        head_unit.start()
        if window:
            window.run(room_link)
        else:
            run_in_terminal(room_link, settings.language)
    if head_unit.failure:
        raise head_unit.failure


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
    with suppress(OSError):  # whoever read the output has gone; the game goes on
        click.echo(f"Join: {url}\nTable: {url}/table")


def handed_socket(environment: Mapping[str, str], name: str) -> socket.socket | None:
    """A listening socket that systemd opened, so that port 80 needs no privilege. See sd_listen_fds(3)."""
    names = environment.get("LISTEN_FDNAMES", "").split(":")
    if environment.get("LISTEN_PID") != str(os.getpid()) or name not in names:
        return None
    return socket.socket(fileno=FIRST_DESCRIPTOR + names.index(name))
