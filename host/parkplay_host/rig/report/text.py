"""The report for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from ...common.safe_text import spell_out_controls
from ..results import DELAYS, CaseResult, Result, ScenarioResult
from ..trace import Said
from .facts import Report
from .wording import frame_cells, show_delay, show_spans, show_time, show_verdict

WIDTH = 110


def as_text(report: Report) -> str:
    names = [spell_out_controls(result.name) for result in report.results]
    width = max(len(report.unit), *map(len, names))
    heads = "".join(f"{head:>14}" for head in DELAYS.values()) if report.command == "test" else " Gate open"
    lines = [report.subject, f"{report.unit.capitalize():{width}}  Result {heads}"]
    for name, result in zip(names, report.results, strict=True):
        lines.append(f"{name:{width}}  {'pass' if result.passed else 'FAIL':7}{_figures(result)}")
        lines += [f"    {line}" for line in _trouble(result)]
    sections = {"Shown:": report.shown or ["Nothing."], "Not shown:": report.not_shown}
    if report.strict_failures:
        sections["Not shown, and so failed by --strict:"] = report.strict_failures
        sections["Not shown:"] = [claim for claim in report.not_shown if claim not in report.strict_failures]
    for heading, claims in sections.items():
        lines += ["", heading]
        for claim in claims:
            lines += textwrap.wrap(
                claim, WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
            )
    return "\n".join(map(spell_out_controls, [*lines, "", report.score]))


def details(result: Result) -> str:
    """All that happened, in the order of time."""
    events = [(at, [f"step {number}: {text}"]) for number, (at, text) in enumerate(_steps(result), 1)]
    for at, verdict, frames in result.trace.changes if result.trace else ():
        events.append((at, [show_verdict(verdict), *_frames(frames)]))
    lines = list(_trouble(result))
    for at, (first, *rest) in sorted(events, key=lambda event: event[0]):
        lines += [f"{show_time(at)}  {first}", *rest]
    return "\n".join(map(spell_out_controls, lines))


def _steps(result: Result) -> Sequence[tuple[float, str]]:
    return result.steps if isinstance(result, ScenarioResult) else ()


def _figures(result: Result) -> str:
    if isinstance(result, ScenarioResult):
        return "".join(f"{show_delay(result.worst(delay)):>14}" for delay in DELAYS)
    spans = result.trace.open_spans() if result.trace else []
    return f" {show_spans(spans[:3])}" + (f", and {len(spans) - 3} more" if spans[3:] else "")


def _trouble(result: Result) -> Iterator[str]:
    differences = result.differences if isinstance(result, CaseResult) else []
    if result.failure and not differences:
        yield result.failure
    for difference in differences:
        yield str(difference)
        yield from _frames(difference.began.frames)
    if isinstance(result, CaseResult):
        if more := result.more_differences:
            yield f"and {more} more: {len(differences) + more} differences in all"
        yield from result.cautions


def _frames(frames: Sequence[Said]) -> list[str]:
    return ["{:>14}  {}  {}  {}  {}".format(*frame_cells(said)) for said in frames]
