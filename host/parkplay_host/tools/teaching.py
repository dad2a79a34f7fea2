"""The owner shows a car's positions, one at a time, and then lets it creep."""

import re
from collections.abc import Iterator, Sequence

import click

from ..common.errors import NotParked
from ..sources.by_name import AdapterSettings
from ..sources.learning.capture import Listening, Shown
from ..sources.learning.marks import BRAKE, COASTING, FOOTBRAKE, GEARS, PARK, RELEASED, position_name
from .talk import tell, wait_for_enter

# Seconds
SETTLE = 0.3  # a gearbox follows its lever a moment later
HOLD = 2.2  # two frames of the slowest known gear signal

Step = tuple[str, str]  # the mark's name, and the instruction

_CREEP = "creep forward at a brisk walking pace. Then take your foot off the accelerator, and let it roll"
_APPLY = "Apply the parking brake, and take your feet off the pedals"

MANUAL_STEPS = (
    (BRAKE, _APPLY),
    (FOOTBRAKE, "Press the footbrake and keep it down. Release the parking brake"),
    (RELEASED, "Take your foot off the footbrake too. See that the car stands still"),
    (BRAKE, _APPLY),
    (COASTING, f"Release the parking brake, and {_CREEP}"),
    (BRAKE, f"Stop. {_APPLY}"),
)


def be_taught(signal: str, adapter: AdapterSettings) -> Shown:
    """Leaving raises click.Abort."""
    tell(
        "This takes about two minutes, and two people: a driver, and a passenger at the keyboard who reads "
        "each step out. The car must be ready to drive, on level ground, with 15 meters clear ahead. "
        "Parkplay only listens."
    )
    if not click.confirm("Is all that so?"):
        raise NotParked("nothing was learned. Find a passenger and an empty place, and run it again")
    with Listening(signal, adapter) as listening:
        has_park = click.confirm("Does the car have a Park position (P)?", default=True)
        (parked, instruction), *steps = _automatic_steps() if has_park else MANUAL_STEPS
        # The first mark ends with a countdown, so that the frames show how soon a signal follows the lever.
        leave = "shift to R" if has_park else "press the footbrake and release the parking brake"
        tell(f"The first step ends in a countdown. Read it out: on NOW, the driver must {leave}, at once.")
        wait_for_enter(instruction)
        listening.mark(parked, SETTLE, HOLD, lambda left: tell(f"  {left}..."))
        tell("  NOW", "yellow")
        for name, instruction in steps:
            wait_for_enter(instruction)
            tell("  Let it roll, off the accelerator..." if name == COASTING else "  Hold it there...")
            listening.mark(name, SETTLE, HOLD)
    tell("That is all. Working it out...")
    return listening.shown


def _automatic_steps() -> Iterator[Step]:
    others = _other_positions()
    # Park is shown with the foot on the brake and off it, so that a brake light can't pass for it.
    tell("Keep your foot on the brake until you are told otherwise.")
    for letter in (*GEARS, *others, PARK):
        yield letter, f"Shift to {letter}"
    yield COASTING, f"Shift to D, and {_CREEP}"
    yield PARK, "Stop. Shift to P, and take your foot off the brake"


def _other_positions() -> Sequence[str]:
    while True:
        question = "Its other positions besides P, R, N and D, such as S L. Press Enter if there are none"
        typed = re.findall(r"[^\s,;]+", click.prompt(question, default="", show_default=False))
        names = [name for word in typed if (name := position_name(word)) and name.isupper() | name.isdigit()]
        if len(names) == len(typed):
            return [name for name in dict.fromkeys(names) if name not in GEARS]
        tell("Type one or two letters or digits for each, with spaces between them.")
