"""parkplay gate test"""

from pathlib import Path

import click

from ...common.errors import BadInput, Failure
from ..options import json_option, vehicle_option


@click.command()
@vehicle_option
@click.option("--only", metavar="TEXT", multiple=True, help="Run the scenarios whose names hold this text.")
@click.option("--junit", type=click.Path(path_type=Path), metavar="FILE", help="Also write JUnit XML.")
@json_option
def test(vehicle: str | None, only: tuple[str, ...], junit: Path | None, as_json: bool) -> None:
    """Run the gating scenarios against a real head unit."""
    from ...sources.profile import load_profile

    profile = load_profile(vehicle)  # first, so that a mistake in it needn't wait for a head unit's imports

    from tqdm import tqdm

    from ...rig import report
    from ...rig.run import run_scenarios
    from ...rig.scenarios import choose_scenarios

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


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"--junit {path}: {error.strerror}") from None
