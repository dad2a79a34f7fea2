"""parkplay doctor"""

from pathlib import Path
from typing import Any

import click

from .options import machine_options, signal_options


@click.command()
@signal_options
@machine_options
def doctor(config: Path | None, **flags: Any) -> None:
    """Check display, sound, fonts, network, port, storage and signal, and say how to mend each."""
    from ..settings import load_settings
    from ..tools.doctor import examine

    failed = False
    for part, ok, finding in examine(load_settings(config, flags)):
        mark = click.style("ok  ", fg="green") if ok else click.style("FAIL", fg="red", bold=True)
        click.echo(f"{mark} {part:8} {finding}")
        failed |= not ok
    raise SystemExit(int(failed))
