"""parkplay gate"""

import click

from .gate_check import check
from .gate_detect import detect
from .gate_learn import learn
from .gate_record import record
from .gate_test import test
from .gate_vehicles import vehicles
from .gate_watch import watch


@click.group(commands=[check, detect, learn, record, test, vehicles, watch])
def gate() -> None:
    """Find, learn, watch and test what tells the gate that the car is parked."""
