"""`parkplay gate detect`: what is plugged in, and which vehicles it hears."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..common.errors import Failure
from .options import json_option, listening_options
from .output import tell

if TYPE_CHECKING:
    from ..sources.survey import Survey

MOST_IDS = 300  # more than any car's bus has


@click.command()
@listening_options("What to look at: can:INTERFACE:CHANNEL, log:FILE, or obd:PORT in a parked car.")
@json_option
def detect(config: Path | None, as_json: bool, **flags: Any) -> None:
    """List the built-in vehicles that fit a car, a bus or a recording.

    It only listens to an adapter. A dongle is sent the read requests of all built-in vehicles, so park first.
    --json prints {"vehicles": [...]}. It exits with 1 if none fits.
    """
    from ..settings import load_settings
    from ..sources.listening import check_signal
    from ..sources.survey import survey

    settings = load_settings(config, flags)
    signal = check_signal(settings.signal, "can", "log", "obd")
    found = survey(signal, settings.adapter)
    if not found.vehicles:
        found = found._replace(vehicles=list(found.when_off), when_off=())
    if as_json:
        click.echo(json.dumps({"vehicles": found.vehicles}))
    else:
        _print_survey(found)
    if not found.vehicles:
        remedy = "parkplay gate learn can work out a profile" if found.ids else "is the ignition on?"
        raise Failure(f"no built-in vehicle fits; {remedy}")


def _print_survey(found: "Survey") -> None:
    from ..sources.profiles.profile import load_profile

    tell(f"Found {found.device}" + (f" with {len(found.ids)} ids:" if found.ids else "."))
    if found.ids:
        tell(" ".join(found.ids[:MOST_IDS]) + " ..." * (len(found.ids) > MOST_IDS))
    if found.vehicles:
        click.echo("\nAll the signals of these vehicles are there:")
        for vehicle in found.vehicles:
            click.echo(f"  {vehicle}: {load_profile(vehicle).name}")
        tell("Another car may use the same ids, so let parkplay setup or gate watch check the lock.")
        for vehicle in found.when_off:
            tell(f"If the lock doesn't follow, the car also answers {vehicle}, for playing while it is off.")
    else:
        # Near misses are listed only here: beside a vehicle that fits, they are just its sister models.
        for vehicle, absent in found.lacking.items():
            tell(f"Some signals of {vehicle} are there, but not {', '.join(absent)}.")
    for vehicle, obstacle in found.obstacles.items():
        tell(f"{vehicle} can't be tried: {obstacle}.")
