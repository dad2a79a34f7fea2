"""parkplay gate"""

import click

from .test import test
from .vehicles import vehicles
from .watch import watch


@click.group(commands=[watch, test, vehicles])
def gate() -> None:
    """Watch and test the parked gate."""
