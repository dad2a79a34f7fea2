"""`parkplay gate test`: running scenarios against a real head unit, behind a pretend car."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..common.errors import BadInput
from .options import adapter_option, report_options, vehicle_option
from .output import Delivery, Progress

if TYPE_CHECKING:
    from ..rig.bench import Bench


@click.command()
@vehicle_option
@click.option(
    "--scenarios",
    "paths",
    type=click.Path(path_type=Path),
    metavar="FILE",
    multiple=True,
    help="Run this file's scenarios instead of the built-in ones. Repeatable.",
)
@click.option("--only", metavar="TEXT", multiple=True, help="Run the scenarios whose names hold this text.")
@click.option("--list", "only_list", is_flag=True, help="Print the scenarios as a file, and run nothing.")
@click.option(
    "--deadline",
    type=click.IntRange(1, 60_000),
    metavar="MS",
    help="No lock may take longer, whatever the profile's timeouts are. [default: 5500]",
)
@click.option("--bench", metavar="INTERFACE:CHANNEL", help="TRANSMIT the frames on this bus. Never in a car.")
@click.option("--no-vehicle-attached", is_flag=True, help="Confirm that no vehicle is wired to the bench.")
@click.option("--signal", metavar="SOURCE", help="On a bench: the head unit's own adapter, if it has one.")
@adapter_option("On a bench: a python-can setting for its adapters, such as bitrate=500000. Repeatable.")
@report_options
def test(
    vehicle: str | None,
    paths: tuple[Path, ...],
    only: tuple[str, ...],
    only_list: bool,
    deadline: int | None,
    bench: str | None,
    no_vehicle_attached: bool,
    signal: str | None,
    adapter: dict[str, str] | None,
    as_json: bool,
    junit: Path | None,
    html: Path | None,
) -> None:
    """Run gating scenarios against a real head unit.

    --json has passed, version, code_sha256, date, machine, setup, limits, profiles, files, shown, not_shown,
    strict_failures, vehicle and scenarios. A scenario has name, passed, failure, the worst of each delay,
    steps, locks and a timeline, as under `gate check --help`. A busy machine can silence the pretend car, and
    such a lock proves nothing, so a scenario is then tried up to three times.
    """
    from ..rig.scenarios import choose_scenarios
    from ..sources.profiles.profile import load_profile

    if bench is None and (signal or adapter or no_vehicle_attached):
        raise BadInput("--signal, --adapter and --no-vehicle-attached go only with --bench")
    profile = load_profile(vehicle)
    if bench is not None and profile.polled:
        raise BadInput(f"--bench sends CAN frames, and --vehicle {vehicle} is for a dongle")
    selection = choose_scenarios(profile, only, paths, on_bench=bench is not None)
    if only_list:
        click.echo(
            "\n".join(each.written.as_toml() for each in selection.scenarios if each.written), nl=False
        )
        return
    wiring = None
    if bench is not None:
        needs_fd = any(each.field.needs_can_fd for each in profile.signals)
        wiring = _confirmed_bench(bench, signal, adapter or {}, needs_fd, no_vehicle_attached)

    # Only now, so that a mistake needn't wait for a head unit's imports.
    from ..rig.report import begin_test, complete_test
    from ..rig.results import DEADLINE
    from ..rig.run import run_scenarios

    seconds = DEADLINE if deadline is None else deadline / 1000
    report = begin_test(profile, paths, (wiring.name, wiring.signal) if wiring else None, seconds)
    delivery = Delivery(report, as_json, junit, html)
    with Progress(len(selection.scenarios), report.unit) as progress:
        results = run_scenarios(profile, selection.scenarios, wiring, progress.finished, seconds)
    complete_test(report, selection, results)
    delivery.deliver()


def _confirmed_bench(
    name: str, signal: str | None, adapter: dict[str, str], needs_fd: bool, confirmed: bool
) -> "Bench":
    from ..rig.bench import Bench
    from ..settings import Settings

    bench = Bench(name, signal, Settings.model_validate({"adapter": adapter}).adapter, needs_fd)
    warning = (
        f"--bench transmits made-up gear and speed frames on {name}. A car would act on them, and a "
        "sleeping one is as silent as an empty bench."
    )
    if not (confirmed or bench.is_virtual):
        if not sys.stdin.isatty():
            raise BadInput(
                f"{warning} Nothing was sent. If no vehicle is attached, add --no-vehicle-attached"
            )
        if not click.confirm(f"{warning}\nDo you confirm that no vehicle is attached?", err=True):
            raise BadInput("nothing was sent")
    return bench
