"""`parkplay gate check`: holding a suite of recordings against the times at which the car was parked."""

from pathlib import Path

import click

from .options import report_options
from .output import Delivery, Progress


@click.command()
@click.argument("suite", type=click.Path(path_type=Path))
@click.option(
    "--strict", is_flag=True, help="Fail if the report lists anything as not shown that a suite can show."
)
@report_options
def check(suite: Path, strict: bool, as_json: bool, junit: Path | None, html: Path | None) -> None:
    """Hold recordings against the times at which the gate should be open."""
    from ..rig.report import begin_check, complete_check
    from ..rig.suite import check_case, read_suite

    cases = read_suite(suite)
    report = begin_check(suite, cases)
    delivery, results = Delivery(report, as_json, junit, html), []
    with Progress(len(cases), report.unit) as progress:
        for case in cases:
            results.append(check_case(case, progress.within))
            progress.finished(results[-1])
    complete_check(report, results, strict=strict)
    delivery.deliver()
