"""parkplay gate"""

import json
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ..common.errors import BadInput, Failure
from .options import signal_options, stay_parked_option, vehicle_option

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a script.")


@click.group()
def gate() -> None:
    """Watch and test the parked gate."""


@gate.command()
@signal_options
@stay_parked_option
@json_option
def watch(config: Path | None, as_json: bool, **flags: Any) -> None:
    """Print each change of the gate, with its reason."""
    from ..settings import load_settings
    from ..sources.by_name import open_source
    from ..tools.watch import follow
    from ..tools.watch_output import print_for_person, print_json

    settings = load_settings(config, flags)
    source = open_source(
        settings.signal, settings.vehicle, settings.adapter, stay_minutes=settings.stay_parked
    )
    moments = follow(source)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # the usual way to end a live watch
        (print_json if as_json else print_for_person)(moments, sys.stdout)


@gate.command()
@vehicle_option
@click.option("--only", metavar="TEXT", multiple=True, help="Run the scenarios whose names hold this text.")
@click.option("--junit", type=click.Path(path_type=Path), metavar="FILE", help="Also write JUnit XML.")
@json_option
def test(vehicle: str | None, only: tuple[str, ...], junit: Path | None, as_json: bool) -> None:
    """Run the gating scenarios against a real head unit."""
    from ..sources.profile import load_profile

    profile = load_profile(vehicle)  # first, so that a mistake in it needn't wait for a head unit's imports

    from tqdm import tqdm

    from ..rig import report
    from ..rig.run import run_scenarios
    from ..rig.scenarios import choose_scenarios

    scenarios = choose_scenarios(profile, only)
    if junit:
        _write(junit, "")  # fails now instead of at the end, and leaves no earlier pass behind
    with tqdm(total=len(scenarios), unit="scenario", disable=None, leave=False) as progress:
        results = run_scenarios(profile, scenarios, progress.update)
    click.echo(report.as_json(profile.name, results) if as_json else report.as_table(profile.name, results))
    if junit:
        _write(junit, report.as_junit(profile.name, results))
    if failed := sum(not result.passed for result in results):
        raise Failure(f"{failed} of {len(results)} scenarios failed")


@gate.command()
@json_option
def vehicles(as_json: bool) -> None:
    """List the built-in vehicles, with their models and evidence."""
    from ..sources.profile import built_in_vehicles, load_profile

    profiles = {key: load_profile(key) for key in built_in_vehicles()}
    if as_json:
        listed = [
            {"vehicle": key, "name": p.name, "evidence": p.evidence, "signal": "obd" if p.polled else "can"}
            for key, p in profiles.items()
        ]
        click.echo(json.dumps(listed))
        return
    rows = [("VEHICLE", "CARS", "EVIDENCE"), *((key, p.name, p.evidence) for key, p in profiles.items())]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    for key, name, evidence in rows:
        click.echo(f"{key:{first}}  {name:{second}}  {evidence}")
    click.echo(
        "\nThose that end in -obd need only an OBD dongle. The others need a CAN adapter on the car's bus."
    )
    click.echo("Models and years differ, so let `parkplay setup` check yours before you trust it.")


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"--junit {path}: {error.strerror}") from None
