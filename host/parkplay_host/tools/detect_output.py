"""What `gate detect` prints."""

import click

from ..sources.profile import load_profile
from ..sources.survey import Survey
from .talk import tell

MOST_IDS = 300  # more than any car's bus has


def print_survey(found: Survey) -> None:
    tell(f"Found {found.device}" + (f" with {len(found.ids)} ids:" if found.ids else "."))
    if found.ids:
        tell(" ".join(found.ids[:MOST_IDS]) + " ..." * (len(found.ids) > MOST_IDS))
    if found.vehicles:
        click.echo("\nAll the signals of these vehicles are there:")
        for vehicle in found.vehicles:
            click.echo(f"  {vehicle}: {load_profile(vehicle).name}")
        tell("Another car may use the same ids, so let parkplay setup or gate watch check the lock.")
    else:
        # Where one fits, these are mostly its sister models, and only noise.
        for vehicle, absent in found.lacking.items():
            tell(f"Some signals of {vehicle} are there, but not {', '.join(absent)}.")
    for vehicle, obstacle in found.obstacles.items():
        tell(f"{vehicle} can't be tried: {obstacle}.")
