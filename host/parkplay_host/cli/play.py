"""`parkplay play`."""

from pathlib import Path
from typing import Any

import click

from ..settings import load_settings
from .options import game_options, machine_options, signal_options, stay_parked_option


@click.command()
@signal_options
@stay_parked_option
@game_options
@machine_options
def play(config: Path | None, **flags: Any) -> None:
    """Run the head unit."""
    settings = load_settings(config, flags)
    from ..app.launch import launch  # here, so that --help needn't load the server

    launch(settings)
