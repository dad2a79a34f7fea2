"""parkplay gate"""

import click

from .check import check
from .detect import detect
from .learn import learn
from .record import record
from .test import test
from .vehicles import vehicles
from .watch import watch


@click.group(commands=[check, detect, learn, record, test, vehicles, watch])
def gate() -> None:
    """Find, learn, watch and test what tells the gate that the car is parked."""
