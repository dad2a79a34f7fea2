"""`parkplay play`."""

from pathlib import Path
from typing import Any

import click

from .options import game_options, machine_options, signal_options, stay_parked_option


@click.command()
@signal_options
@stay_parked_option
@game_options
@machine_options
def play(config: Path | None, **flags: Any) -> None:
    """Run the head unit."""
    from ..settings import load_settings

    settings = load_settings(config, flags)  # first, so that a mistake in them needn't wait for the rest
    from ..app.launch import launch

    launch(settings)
