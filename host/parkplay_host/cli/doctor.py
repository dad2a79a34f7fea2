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
    from ..sources.profile import load_profile
    from ..tools.doctor import examine

    settings, failed = load_settings(config, flags), False
    if settings.vehicle:
        load_profile(settings.vehicle)  # a mistake in it is bad input, as one in the settings is
    for part, ok, finding in examine(settings):
        mark = click.style("ok  ", fg="green") if ok else click.style("FAIL", fg="red", bold=True)
        click.echo(f"{mark} {part:8} {finding}")
        failed |= not ok
    raise SystemExit(int(failed))
