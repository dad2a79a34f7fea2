"""`parkplay gate learn`: working out a profile for a car that has none."""

import shlex
from pathlib import Path
from typing import Any

import click

from ..common.errors import BadInput
from .options import listening_options, out_option
from .output import tell
from .setup import converse


@click.command()
@listening_options("What to learn from: can:INTERFACE:CHANNEL, or log:FILE with --marks.")
@out_option("The profile to write, such as my-car.toml. Its DBC goes beside it.")
@click.option(
    "--marks",
    metavar="MARKS",
    help="What the driver did when, in seconds of the recording: P=2-9,R=10-11,N=12-13,D=14-16,"
    "coasting=18-20,P=23-29. End the first P just as the lever leaves it.",
)
@click.option(
    "--dbc", type=click.Path(path_type=Path), metavar="FILE", help="Name the signals from this DBC."
)
def learn(config: Path | None, out: Path, marks: str | None, dbc: Path | None, **flags: Any) -> None:
    """Work out a profile for any car, from shifting through its gears.

    It only listens. If the evidence is too thin, it says what is missing, writes nothing and exits with 1. No
    file is overwritten: an earlier car.toml becomes car-2.toml. A mark holds for its whole stretch:

    \b
    P, R, N, D   The lever is there, and the car stands. All four are needed,
                 and P again after the others. Any other position may have one
                 or two letters or digits.
    coasting     The car rolls, out of Park, with no foot on the accelerator.
    moving       It rolls, perhaps with a foot on it. That is enough only if
                 the DBC or two wheels show which signal is a speed.
    brake, released, footbrake
                 In a manual car, instead of letters: the parking brake is on;
                 it is off; it is off and the footbrake is pressed.
    """
    from ..settings import load_settings
    from ..setup.settings_file import check_writable
    from ..setup.teaching import learn_car, save_profile
    from ..sources.learning.marks import EXAMPLE
    from ..sources.listening import check_signal

    settings = load_settings(config, flags)
    signal = check_signal(settings.signal, "can", "log")
    if out.suffix.lower() == ".dbc":
        raise BadInput(f"--out {out}: name the profile, such as {out.stem}.toml; its DBC goes beside it")
    check_writable(out, "--out")
    is_recording = signal.startswith("log:")
    if is_recording and marks is None:
        raise BadInput(f"a recording needs --marks, which say what the driver did when, such as {EXAMPLE}")
    if not is_recording and marks is not None:
        raise BadInput("--marks is for a recording. With an adapter, you are asked to shift instead")

    machine = learn_car(signal, settings.adapter, marks, dbc)
    lesson = converse(machine, if_left="learning was left, and nothing was written")
    origin = Path(signal.removeprefix("log:")).name if is_recording else "the car"
    own_dbc = save_profile(lesson, out, out.stem, origin)

    wrote = f"Wrote {out} and {own_dbc.name}."
    tell(f"{wrote} Before you trust it, shift through the gears while this runs:", "green")
    adapter = [part for pair in (flags["adapter"] or {}).items() for part in ("--adapter", "=".join(pair))]
    vehicle = out if out.suffix else out.absolute()  # a bare word could be a built-in vehicle's name
    watch_flags = shlex.join(["--signal", signal, *adapter, "--vehicle", str(vehicle)])
    click.echo(f"\n  parkplay gate watch {watch_flags}\n")
