"""`parkplay play`."""

import gc
import os
from pathlib import Path
from typing import Any

import click

from .options import game_options, machine_options, signal_options, stay_parked_option

# What `play` and `demo` share.


def run_head_unit(config: Path | None, flags: dict[str, Any], *, demo: bool) -> None:
    # Imports make many objects and no garbage, so the collector is kept from searching them, now and later.
    gc.disable()
    from ..settings import load_settings

    settings = load_settings(config, flags)  # first, so that a mistake in them needn't wait for the rest

    # Importing aiohttp reads every certificate of the system, which is slow. A head unit uses no TLS.
    os.environ["SSL_CERT_FILE"] = os.devnull
    from ..app.launch import launch

    if not settings.headless:
        from ..display import window  # noqa: F401
    gc.freeze()
    gc.enable()
    launch(settings, demo=demo)


@click.command()
@signal_options
@stay_parked_option
@game_options
@machine_options
def play(config: Path | None, **flags: Any) -> None:
    """Run the head unit."""
    run_head_unit(config, flags, demo=False)
