"""The head unit without a display: the QR code in the terminal."""

import signal
import sys
import threading
from contextlib import suppress

import click

from ..common.catalog import Language, say
from ..common.qr import qr_for_terminal
from ..display.console import Console

LOOK_EVERY = 0.05  # seconds


def run_in_terminal(console: Console, language: Language) -> None:
    if console.status.can_shift:
        typed = sys.stdin is not None and sys.stdin.isatty()
        _tell("The parked signal is simulated." + " Type D or P, then Enter, to shift." * typed)
        if typed:
            if hasattr(signal, "SIGTTIN"):  # or reading keys would suspend a game that runs in the background
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            threading.Thread(target=_read_shifts, args=(console,), name="keys", daemon=True).start()
    url = lock = None
    while not console.stopping.is_set():
        console.changed.clear()
        view = console.look()
        if view["lock"] != lock:
            lock = view["lock"]
            _tell(f"{say(language, 'lock.title')}. {say(language, f'lock.{lock}')}" if lock else "Parked.")
        if not lock and console.status.url != url and (url := console.status.url):
            _tell(qr_for_terminal(url, colored=sys.stderr.isatty()))
        console.shown(view)
        console.changed.wait(LOOK_EVERY)


def _tell(text: str) -> None:
    with suppress(OSError):  # a closed terminal must not end the game
        click.echo(text, err=True)  # one write, so that another thread's line can't land inside it


def _read_shifts(console: Console) -> None:
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        for line in keys:
            if (key := line.strip().lower()) in (b"p", b"d"):
                console.shift(parked=key == b"p")
