"""parkplay gate learn"""

import shlex
from pathlib import Path
from typing import Any

import click

from ...common.errors import BadInput, Failure
from ..options import listening_options, out_option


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
    from ...settings import load_settings
    from ...sources.frames import check_signal
    from ...tools.learn import learn_car, save_profile
    from ...tools.out_files import check_writable
    from ...tools.talk import tell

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
