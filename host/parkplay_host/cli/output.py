"""What several commands print: paragraphs for an owner, and a gate test's progress and report."""

import os
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Self

import click

from ..common.clock import now
from ..common.errors import BadInput, Failure
from ..common.safe_text import spell_out_controls

if TYPE_CHECKING:
    from ..rig.report import Report
    from ..rig.results import Result

WIDTH = 78  # columns

# Seconds
QUIET_AT_FIRST = 2.0
LINE_EVERY = 10.0  # within one long recording, where there is no terminal


def tell(text: str, color: str | None = None) -> None:
    """One wrapped paragraph. Control characters are spelled out, since it may quote a device or a file."""
    lines = textwrap.fill(spell_out_controls(text), WIDTH, break_long_words=False, break_on_hyphens=False)
    click.secho(lines, fg=color)


class Progress:
    """A context manager. On standard error: a bar on a terminal, and else lines, as for a CI server's log."""

    def __init__(self, total: int, unit: str) -> None:
        from tqdm import tqdm

        self._bar = tqdm(total=total, unit=unit, disable=None, leave=False)
        self._total, self._done = total, 0
        self._began = self._line_at = now()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._bar.close()

    def within(self, seconds: float) -> None:
        """How far the case in hand has got in its recording."""
        self._bar.set_postfix_str(f"at {seconds:.0f} s", refresh=False)
        self._bar.update(0)
        if now() >= self._line_at + LINE_EVERY:
            self._line(f"[{self._done + 1}/{self._total}] at {seconds:.0f} s of the recording")

    def finished(self, result: "Result") -> None:
        self._done += 1
        self._bar.set_postfix_str("", refresh=False)
        self._bar.update()
        self._line(f"[{self._done}/{self._total}] {'pass' if result.passed else 'FAIL'}  {result.name}")

    def _line(self, text: str) -> None:
        if not sys.stderr.isatty() and now() >= self._began + QUIET_AT_FIRST:
            self._line_at = now()
            click.echo(spell_out_controls(text), err=True)


class Delivery:
    """Prints a report and writes its files. Make it before the run, since it empties the files at once.

    A bad path then fails early, and an earlier run's pass can't stay behind.
    """

    def __init__(self, report: "Report", as_json: bool, junit: Path | None, html: Path | None) -> None:
        self._report, self._as_json = report, as_json
        self._paths = {flag: path for flag, path in (("--junit", junit), ("--html", html)) if path}
        taken = [Path(file.path) for file in report.files]
        for flag, path in self._paths.items():
            if any(_is_same(path, other) for other in taken):
                raise BadInput(f"{flag} {path}: this run also reads or writes that file; name another")
            taken.append(path)
        for flag in self._paths:
            self._write(flag, "")

    def deliver(self) -> None:
        """Raises Failure unless everything passed."""
        from ..rig.report_formats import as_html, as_json, as_junit, as_text

        report = self._report
        click.echo(as_json(report) if self._as_json else as_text(report))
        for flag in self._paths:
            self._write(flag, as_html(report) if flag == "--html" else as_junit(report))
        if failed := sum(not result.passed for result in report.results):
            raise Failure(f"{failed} of {len(report.results)} {report.unit}s failed")
        if report.strict_failures:
            raise Failure(f"--strict: this was not shown: {' '.join(report.strict_failures)}")

    def _write(self, flag: str, text: str) -> None:
        from ..setup.settings_file import writing

        path = self._paths[flag]
        with writing(f"{flag} {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other) and one.is_file()  # both reports may go to /dev/null
    except OSError:  # as when neither is there yet
        return os.path.realpath(one) == os.path.realpath(other)
