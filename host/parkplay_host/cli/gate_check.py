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
    """Hold recordings against the times at which the gate should be open.

    --json has passed, version, code_sha256, date, machine, setup, limits, profiles, files, shown, not_shown,
    strict_failures, suite and cases. A case has name, passed, failure, vehicle, recording, slack, expected,
    parked, differences (the first 20), more_differences, cautions and timeline. A timeline's gate lists each
    change, with t, parked, lock, reason and frames, and its signals each one's values from t to until.
    """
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
