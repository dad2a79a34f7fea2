"""parkplay setup"""

from pathlib import Path
from typing import Any

import click

from ..common.errors import Failure
from .options import signal_options


@click.command()
@signal_options
def setup(config: Path | None, **flags: Any) -> None:
    """Find the dongle or adapter and the car, check the lock, and write the settings. It needs no flag."""
    from ..tools.setup.conversation import set_up

    try:
        set_up(config, flags)
    except (click.Abort, KeyboardInterrupt):
        click.echo()
        raise Failure("setup was left, and nothing was changed") from None
