"""parkplay gate watch"""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ..options import json_option, signal_options, stay_parked_option


@click.command()
@signal_options
@stay_parked_option
@json_option
def watch(config: Path | None, as_json: bool, **flags: Any) -> None:
    """Print each change of the gate, with its reason."""
    from ...settings import load_settings
    from ...sources.by_name import open_source
    from ...tools.watch import follow
    from ...tools.watch_output import print_for_person, print_json

    settings = load_settings(config, flags)
    source = open_source(
        settings.signal, settings.vehicle, settings.adapter, stay_minutes=settings.stay_parked
    )
    moments = follow(source)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # the usual way to end a live watch
        (print_json if as_json else print_for_person)(moments, sys.stdout)
