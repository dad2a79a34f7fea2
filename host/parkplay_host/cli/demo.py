"""parkplay demo"""

from pathlib import Path
from typing import Any

import click

from .options import game_options, machine_options, signal_options, stay_parked_option
from .running import run_head_unit


@click.command()
@signal_options
@stay_parked_option
@game_options
@machine_options
def demo(config: Path | None, **flags: Any) -> None:
    """Run the head unit as an unattended kiosk. Staff keys: Ctrl+R resets, Ctrl+Q quits."""
    run_head_unit(config, flags, demo=True)
