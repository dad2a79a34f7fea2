"""`parkplay gate record`: saving what an adapter hears."""

import signal
import threading
from pathlib import Path
from typing import Any, TextIO

import click

from ..common.errors import BadInput
from .options import listening_options, out_option
from .output import tell


@click.command()
@listening_options("The adapter: can:INTERFACE:CHANNEL.")
@out_option("The candump log to write.")
@click.option("--seconds", type=float, metavar="N", help="Stop after this long. [default: at Ctrl-C]")
def record(config: Path | None, out: Path, seconds: float | None, **flags: Any) -> None:
    """Save what an adapter hears, to learn from or to send with a report.

    The log may hold the car's VIN and position. It exits with 1 if nothing arrives within five seconds, or
    the adapter is lost.
    """
    from tqdm import tqdm

    from ..settings import load_settings
    from ..setup.settings_file import check_writable, make_way, writing
    from ..sources import listening

    if seconds is not None and not seconds > 0:
        raise BadInput(f"--seconds can't be {seconds:g}; write a number above 0")
    settings = load_settings(config, flags)
    source = listening.check_signal(settings.signal, "can")
    check_writable(out, "--out")
    stopping = threading.Event()  # instead of an exception, which could cut a line in two
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())

    def open_file() -> TextIO:
        make_way(out)
        return out.open("w", encoding="ascii")

    def is_over(elapsed: float, frames: int) -> bool:
        progress.update(frames - progress.n)
        return stopping.is_set() or (seconds is not None and elapsed >= seconds)

    status = "Recording: {elapsed}, {n} frames. Ctrl-C stops."
    with writing(out), tqdm(bar_format=status, disable=None, leave=False) as progress:
        frames = listening.record(source, settings.adapter, open_file, is_over)
    tell(f"Saved {frames:,} frames in {out}.", "green")
    tell("It may hold the car's VIN and where it was, so think of that before you publish it.")
