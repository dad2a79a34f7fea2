"""parkplay gate detect"""

import json
from pathlib import Path
from typing import Any

import click

from ...common.errors import Failure
from ..options import json_option, listening_options


@click.command()
@listening_options("What to look at: can:INTERFACE:CHANNEL, log:FILE, or obd:PORT in a parked car.")
@json_option
def detect(config: Path | None, as_json: bool, **flags: Any) -> None:
    """List the built-in vehicles that fit a bus or a recording."""
    from ...settings import load_settings
    from ...sources.frames import check_signal
    from ...sources.survey import survey
    from ...tools.detect_output import print_survey

    settings = load_settings(config, flags)
    signal = check_signal(settings.signal, "can", "log", "obd")
    found = survey(signal, settings.adapter)
    if as_json:
        click.echo(json.dumps({"vehicles": found.vehicles}))
    else:
        print_survey(found)
    if not found.vehicles:
        remedy = "parkplay gate learn can work out a profile" if found.ids else "is the ignition on?"
        raise Failure(f"no built-in vehicle fits; {remedy}")
