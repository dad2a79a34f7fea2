"""The report as text for a terminal, JSON for a script, and JUnit XML for a CI server."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..common.safe_text import spell_out_controls
from ..gate.verdict import Verdict
from ..sources.frames import show_id
from ..sources.profiles.profile import Profile
from .report import Report, signal_facts
from .results import DELAYS, CaseResult, Difference, GateChange, Result, Said, ScenarioResult, Span, Trace

# Times, frames and limits as every form of the report writes them.


def milliseconds(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds * 1000, 1)


def show_delay(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:.0f} ms"


def show_time(seconds: float) -> str:
    return f"{round(seconds, 3) + 0.0:.3f} s"  # never -0.000


def show_limit(key: str, value: float) -> str:
    return f"{value:g} {'ms' if key.endswith('_ms') else 'km/h'}"


def show_spans(spans: Sequence[Span]) -> str:
    return ", ".join(f"{start:.3f} to {end:.3f} s" for start, end in spans) or "never"


def show_verdict(verdict: Verdict) -> str:
    return f"{'PARKED' if verdict.parked else 'LOCKED'}: {verdict.reason}"


def frame_cells(said: Said) -> list[str]:
    """Its time, bus, id and data, and what it says."""
    frame = said.frame
    where = [show_time(frame.at), frame.bus, show_id(frame.id, frame.extended)]
    return [*where, frame.data.hex(" ").upper(), said.says]


# The report for a terminal.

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


# The report as JSON, for a script.

Data = dict[str, Any]


def as_json(report: Report) -> str:
    subject = {"vehicle" if report.command == "test" else "suite": report.subject, "passed": report.passed}
    return json.dumps(subject | facts_data(report) | {f"{report.unit}s": [*map(_result, report.results)]})


def facts_data(report: Report) -> Data:
    return {
        "version": report.version,
        "code_sha256": report.code_sha256,
        "date": report.date,
        "machine": report.machine,
        "setup": report.setup,
        "limits": report.limits,
        "profiles": [*map(_profile, report.profiles)],
        "files": [file._asdict() for file in report.files],
        "shown": list(report.shown),
        "not_shown": list(report.not_shown),
        "strict_failures": list(report.strict_failures),
    }


def figures_data(result: Result) -> Data:
    """What is particular to a scenario or to a case, without its story."""
    if isinstance(result, ScenarioResult):
        return {f"{delay}_ms": milliseconds(result.worst(delay)) for delay in DELAYS}
    assert isinstance(result, CaseResult)
    return {
        "vehicle": result.profile.name,
        "recording": result.recording,
        "slack": result.slack,
        "expected": _spans(result.expected),
        "parked": _spans(result.trace.open_spans() if result.trace else []),
    }


def _profile(profile: Profile) -> Data:
    return {
        "name": profile.name,
        "evidence": profile.evidence,
        "signals": [signal_facts(signal)._asdict() for signal in profile.signals],
    }


def _result(result: Result) -> Data:
    data = {"name": result.name, "passed": result.passed, "failure": result.failure} | figures_data(result)
    if isinstance(result, ScenarioResult):
        data["steps"] = [{"t": _time(at), "step": text} for at, text in result.steps]
        data["locks"] = [
            {"t": _time(at), "limit_ms": milliseconds(limit)}
            | {f"{delay}_ms": milliseconds(delays.get(delay)) for delay in DELAYS}
            for at, limit, delays in result.locks
        ]
    if isinstance(result, CaseResult):
        data |= {"differences": [*map(_difference, result.differences)], "cautions": result.cautions}
        data["more_differences"] = result.more_differences
    return data | {"timeline": result.trace and _timeline(result.trace)}


def _difference(difference: Difference) -> Data:
    return _change(difference.began) | {"until": _time(difference.end)}


def _timeline(trace: Trace) -> Data:
    signals = {
        lane.signal.name: [
            {"t": _time(each.start), "until": _time(each.end), "value": each.shown, "parked": each.fits}
            for each in lane.stretches
        ]
        for lane in trace.lanes
    }
    return {"until": _time(trace.end), "gate": [*map(_change, trace.changes)], "signals": signals}


def _change(change: GateChange) -> Data:
    at, verdict, frames = change
    said = {"t": _time(at), "parked": verdict.parked, "lock": verdict.lock, "reason": verdict.reason}
    return said | {"frames": [*map(_frame, frames)]}


def _frame(said: Said) -> Data:
    frame = said.frame
    where = {"t": _time(frame.at), "bus": frame.bus, "id": show_id(frame.id, frame.extended)}
    return where | {"data": frame.data.hex().upper(), "says": said.says}


def _spans(spans: Sequence[Span]) -> list[list[float]]:
    return [[_time(start), _time(end)] for start, end in spans]


def _time(seconds: float) -> float:
    return round(seconds, 4) + 0.0  # never -0.0


# The report as JUnit XML, for a CI server. The facts are properties, and each story is its case's output.

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_junit(report: Report) -> str:
    results, suites = report.results, Element("testsuites")
    failures, took = sum(not result.passed for result in results), sum(result.took for result in results)
    tests, failures = len(results) + len(report.strict_failures), failures + len(report.strict_failures)
    counts = {"tests": str(tests), "failures": str(failures), "errors": "0", "time": f"{took:.3f}"}
    name = f"parkplay gate {report.command}: {report.subject}"
    suite = SubElement(suites, "testsuite", counts, name=name, timestamp=report.date)
    _add_properties(suite, facts_data(report))
    for result in results:
        case = SubElement(suite, "testcase", name=result.name, classname="gate", time=f"{result.took:.3f}")
        _add_properties(case, figures_data(result))
        if result.failure:
            SubElement(case, "failure", message=result.failure)
        SubElement(case, "system-out").text = details(result)
    for claim in report.strict_failures:
        case = SubElement(suite, "testcase", name=f"--strict: {claim}", classname="gate", time="0")
        SubElement(case, "failure", message=f"Not shown: {claim}")
    indent(suites)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("?", tostring(suites, "unicode")) + "\n"


def _add_properties(parent: Element, facts: Data) -> None:
    properties = SubElement(parent, "properties")
    for name, value in facts.items():
        if value is not None:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            SubElement(properties, "property", name=name, value=text)
