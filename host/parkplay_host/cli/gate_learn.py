"""`parkplay gate learn`: working out a profile for a car that has none."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from ..common.errors import BadInput, Failure, NotParked
from ..sources.learning.lesson import Lesson, cautions, dbc_text, findings, learn_signals, profile_text
from ..sources.learning.marks import (
    BRAKE,
    COASTING,
    EXAMPLE,
    FOOTBRAKE,
    GEARS,
    PARK,
    RELEASED,
    Listening,
    Shown,
    frames_around,
    parse_marks,
    position_name,
)
from ..sources.learning.traces import Names
from ..sources.opening import AdapterSettings
from ..storage.folder import write_whole
from .options import listening_options, out_option
from .owner import free_name, make_way, tell, wait_for_enter, writing

# The owner shows a car's positions, one at a time, and then lets it creep.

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


# `gate learn`: from a recording with its marks, or from the owner's shifting, to a profile on the disk.


def learn_car(
    signal: str, adapter: AdapterSettings, marks: str | None = None, dbc: Path | None = None
) -> Lesson:
    """Says what it found. Raises Failure with what is missing, if that isn't enough for a profile."""
    is_recording = signal.startswith("log:")
    if is_recording and marks is None:
        raise BadInput(f"a recording needs --marks, which say what the driver did when, such as {EXAMPLE}")
    if not is_recording and marks is not None:
        raise BadInput("--marks is for a recording. With an adapter, you are asked to shift instead")
    names = Names(dbc) if dbc else None
    shown = (
        be_taught(signal, adapter) if marks is None else frames_around(signal, adapter, parse_marks(marks))
    )
    lesson = learn_signals(shown.frames, shown.marks, names)

    for signal_found, finding in findings(lesson).items():
        tell(finding + f" {dbc} has no signal that does this." * bool(dbc and not signal_found.name))
    if lesson.missing:
        raise Failure(f"no profile was written. {' '.join(lesson.missing)}")
    for caution in cautions(lesson):
        tell(caution, "yellow")
    return lesson


def save_profile(lesson: Lesson, path: Path, name: str, origin: str) -> Path:
    """Returns its DBC, which never takes another's place: an earlier profile, or the owner, may need that."""
    with writing(path):
        dbc = free_name(path.with_suffix(".dbc"))
        make_way(path)
        write_whole(dbc, dbc_text(lesson))
        write_whole(path.resolve(), profile_text(lesson, name, origin, dbc.name))
    return dbc


@click.command()
@listening_options("What to learn from: can:INTERFACE:CHANNEL, or log:FILE with --marks.")
@out_option("The profile to write, such as my-car.toml. Its DBC goes beside it.")
@click.option(
    "--marks",
    metavar="MARKS",
    help="What the driver did when, in seconds of the recording: P=2-9,R=10-11,N=12-13,D=14-16,"
    "coasting=18-20,P=23-29. End the first P just as the lever leaves it. Coasting is rolling with no foot "
    "on the accelerator. A manual car has brake, released and footbrake instead of letters.",
)
@click.option(
    "--dbc", type=click.Path(path_type=Path), metavar="FILE", help="Name the signals from this DBC."
)
def learn(config: Path | None, out: Path, marks: str | None, dbc: Path | None, **flags: Any) -> None:
    """Work out a profile for any car, from shifting through its gears."""
    from ..settings import load_settings
    from ..sources.listening import check_signal
    from .owner import check_writable, tell

    settings = load_settings(config, flags)
    signal = check_signal(settings.signal, "can", "log")
    if out.suffix.lower() == ".dbc":
        raise BadInput(f"--out {out}: name the profile, such as {out.stem}.toml; its DBC goes beside it")
    check_writable(out, "--out")
    try:
        lesson = learn_car(signal, settings.adapter, marks, dbc)
    except (click.Abort, KeyboardInterrupt):
        click.echo()
        raise Failure("learning was left, and nothing was written") from None
    origin = Path(signal[4:]).name if signal.startswith("log:") else "the car"
    own_dbc = save_profile(lesson, out, out.stem, origin)
    tell(
        f"Wrote {out} and {own_dbc.name}. Before you trust it, shift through the gears while this runs:",
        "green",
    )
    adapter = [part for pair in (flags["adapter"] or {}).items() for part in ("--adapter", "=".join(pair))]
    vehicle = (
        str(out) if out.suffix else str(out.absolute())
    )  # a bare word could be a built-in vehicle's name
    click.echo(
        f"\n  parkplay gate watch {shlex.join(['--signal', signal, *adapter, '--vehicle', vehicle])}\n"
    )
