"""The report as JSON, for a script."""

import json
from collections.abc import Sequence
from typing import Any

from ...sources.can.frame import show_id
from ...sources.profile import Profile
from ..results import DELAYS, CaseResult, Difference, Result, ScenarioResult, Span
from ..trace import GateChange, Said, Trace
from .facts import Report, signal_facts
from .wording import milliseconds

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
