"""The report as text for a terminal, JSON for a script, JUnit XML for a CI server, and a page to print."""

import base64
import json
import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import jinja2

from ..common.safe_text import spell_out_controls
from ..gate.policy import STANDSTILL_KMH
from ..gate.verdict import Verdict
from ..sources.frames import show_id
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import SpeedSignal
from .report import LIMITS, Report, signal_facts
from .results import (
    DELAYS,
    CaseResult,
    DecodedFrame,
    Difference,
    GateChange,
    GateTrace,
    Lane,
    Result,
    ScenarioResult,
    Span,
    Stretch,
)

# Times and frames, as every format writes them


def _show_delay(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:.0f} ms"


def _show_time(seconds: float) -> str:
    return f"{round(seconds, 3) + 0.0:.3f} s"  # never -0.000


def _show_spans(spans: Sequence[Span]) -> str:
    return ", ".join(f"{start:.3f} to {end:.3f} s" for start, end in spans) or "never"


def _show_verdict(verdict: Verdict) -> str:
    return f"{'PARKED' if verdict.parked else 'LOCKED'}: {verdict.reason}"


def _frame_cells(decoded: DecodedFrame) -> list[str]:
    """Its time, bus, id and data, and what it says."""
    frame = decoded.frame
    where = [_show_time(frame.at), frame.bus, show_id(frame.id, frame.extended)]
    return [*where, frame.data.hex(" ").upper(), decoded.says]


# Text

TEXT_WIDTH = 110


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
                claim, TEXT_WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
            )
    return "\n".join(map(spell_out_controls, [*lines, "", report.score]))


def _figures(result: Result) -> str:
    if isinstance(result, ScenarioResult):
        return "".join(f"{_show_delay(result.worst(delay)):>14}" for delay in DELAYS)
    spans = result.trace.open_spans() if result.trace else []
    return f" {_show_spans(spans[:3])}" + (f", and {len(spans) - 3} more" if spans[3:] else "")


def _trouble(result: Result) -> Iterator[str]:
    differences = result.differences if isinstance(result, CaseResult) else []
    if result.failure and not differences:
        yield result.failure
    for difference in differences:
        yield str(difference)
        yield from _frame_lines(difference.began.frames)
    if isinstance(result, CaseResult):
        if more := result.more_differences:
            yield f"and {more} more: {len(differences) + more} differences in all"
        yield from result.cautions


def _frame_lines(frames: Sequence[DecodedFrame]) -> list[str]:
    return ["{:>14}  {}  {}  {}  {}".format(*_frame_cells(decoded)) for decoded in frames]


# JSON

_Json = dict[str, Any]


def as_json(report: Report) -> str:
    subject = {"vehicle" if report.command == "test" else "suite": report.subject, "passed": report.passed}
    return json.dumps(subject | _facts_data(report) | {f"{report.unit}s": [*map(_result, report.results)]})


def _facts_data(report: Report) -> _Json:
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


def _figures_data(result: Result) -> _Json:
    """A scenario's worst delays, or a case's open spans."""
    if isinstance(result, ScenarioResult):
        return {f"{delay}_ms": _milliseconds(result.worst(delay)) for delay in DELAYS}
    assert isinstance(result, CaseResult)
    return {
        "vehicle": result.profile.name,
        "recording": result.recording,
        "slack": result.slack,
        "expected": _spans(result.expected),
        "parked": _spans(result.trace.open_spans() if result.trace else []),
    }


def _profile(profile: Profile) -> _Json:
    return {
        "name": profile.name,
        "evidence": profile.evidence,
        "signals": [signal_facts(signal)._asdict() for signal in profile.signals],
    }


def _result(result: Result) -> _Json:
    data = {"name": result.name, "passed": result.passed, "failure": result.failure} | _figures_data(result)
    if isinstance(result, ScenarioResult):
        data["steps"] = [{"t": _time(at), "step": text} for at, text in result.steps]
        data["locks"] = [
            {"t": _time(at), "limit_ms": _milliseconds(limit)}
            | {f"{delay}_ms": _milliseconds(delays.get(delay)) for delay in DELAYS}
            for at, limit, delays in result.locks
        ]
    if isinstance(result, CaseResult):
        data |= {"differences": [*map(_difference, result.differences)], "cautions": result.cautions}
        data["more_differences"] = result.more_differences
    return data | {"timeline": result.trace and _timeline(result.trace)}


def _difference(difference: Difference) -> _Json:
    return _change(difference.began) | {"until": _time(difference.end)}


def _timeline(trace: GateTrace) -> _Json:
    signals = {
        lane.signal.name: [
            {"t": _time(each.start), "until": _time(each.end), "value": each.shown, "parked": each.fits}
            for each in lane.stretches
        ]
        for lane in trace.lanes
    }
    return {"until": _time(trace.end), "gate": [*map(_change, trace.changes)], "signals": signals}


def _change(change: GateChange) -> _Json:
    at, verdict, frames = change
    state = {"t": _time(at), "parked": verdict.parked, "lock": verdict.lock, "reason": verdict.reason}
    return state | {"frames": [*map(_frame, frames)]}


def _frame(decoded: DecodedFrame) -> _Json:
    frame = decoded.frame
    where = {"t": _time(frame.at), "bus": frame.bus, "id": show_id(frame.id, frame.extended)}
    return where | {"data": frame.data.hex().upper(), "says": decoded.says}


def _milliseconds(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds * 1000, 1)


def _spans(spans: Sequence[Span]) -> list[list[float]]:
    return [[_time(start), _time(end)] for start, end in spans]


def _time(seconds: float) -> float:
    return round(seconds, 4) + 0.0  # never -0.0


# JUnit XML. Facts and figures are properties, and what happened is a test case's output.

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_junit(report: Report) -> str:
    results, suites = report.results, Element("testsuites")
    failures, took = sum(not result.passed for result in results), sum(result.took for result in results)
    tests, failures = len(results) + len(report.strict_failures), failures + len(report.strict_failures)
    counts = {"tests": str(tests), "failures": str(failures), "errors": "0", "time": f"{took:.3f}"}
    name = f"parkplay gate {report.command}: {report.subject}"
    suite = SubElement(suites, "testsuite", counts, name=name, timestamp=report.date)
    _add_properties(suite, _facts_data(report))
    for result in results:
        case = SubElement(suite, "testcase", name=result.name, classname="gate", time=f"{result.took:.3f}")
        _add_properties(case, _figures_data(result))
        if result.failure:
            SubElement(case, "failure", message=result.failure)
        SubElement(case, "system-out").text = _details(result)
    for claim in report.strict_failures:
        case = SubElement(suite, "testcase", name=f"--strict: {claim}", classname="gate", time="0")
        SubElement(case, "failure", message=f"Not shown: {claim}")
    indent(suites)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("?", tostring(suites, "unicode")) + "\n"


def _details(result: Result) -> str:
    """All that happened, in the order of time."""
    steps = result.steps if isinstance(result, ScenarioResult) else ()
    events = [(at, [f"step {number}: {text}"]) for number, (at, text) in enumerate(steps, 1)]
    for at, verdict, frames in result.trace.changes if result.trace else ():
        events.append((at, [_show_verdict(verdict), *_frame_lines(frames)]))
    lines = list(_trouble(result))
    for at, (first, *rest) in sorted(events, key=lambda event: event[0]):
        lines += [f"{_show_time(at)}  {first}", *rest]
    return "\n".join(map(spell_out_controls, lines))


def _add_properties(parent: Element, facts: _Json) -> None:
    properties = SubElement(parent, "properties")
    for name, value in facts.items():
        if value is not None:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            SubElement(properties, "property", name=name, value=text)


# HTML. The page itself is assets/report.html.jinja.


def as_html(report: Report) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(str(files("parkplay_assets"))),
        autoescape=True,
        finalize=_on_page,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "time": _show_time,
        "delay": _show_delay,
        "spans": _show_spans,
        "verdict": _show_verdict,
        "frame_cells": _frame_cells,
        "signal_facts": signal_facts,
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    page = templates.get_template("report.html.jinja")
    return page.render(report=report, DELAYS=DELAYS, LIMITS=LIMITS, Plot=_Plot).strip() + "\n"


def _on_page(value: object) -> object:
    """Each value passes through here before it is escaped. A macro's output is HTML already."""
    if isinstance(value, float):
        return f"{value:.1f}"
    return value if hasattr(value, "__html__") else spell_out_controls(str(value))


class _Band(NamedTuple):
    x: float
    width: float
    look: str  # its class in report.css
    label: str


class _Row(NamedTuple):
    name: str
    y: int
    height: int
    bands: list[_Band]
    scale: str = ""  # of a speed, such as "0 to 12 km/h"
    curve: str = ""  # of a speed, as an SVG path


class _Plot:
    """Where things go in a timeline: a row for each signal, one for the gate, one for what was expected."""

    # In the picture's own units, which are about pixels
    WIDTH, LEFT, RIGHT = 760, 96, 748
    TOP, ROW, SPEED_ROW, GAP = 20, 20, 44, 6
    LETTER = 6.6  # the width of one, at most
    THINNEST = 1.5  # so that a single frame can be seen
    MOST_TICKS = 10

    def __init__(self, result: CaseResult | ScenarioResult, trace: GateTrace) -> None:
        expected = result.expected if isinstance(result, CaseResult) else []
        self._start = trace.start
        self._seconds = max(max([trace.end, *(end for _, end in expected)]) - trace.start, 0.001)
        self.rows: list[_Row] = []
        self.bottom = self.TOP
        self.differences: list[_Band] = []
        self.steps: list[tuple[float, str]] = []
        self.ticks = self._ticks()

        for lane in trace.lanes:
            self._add_signal(lane, trace.end)
        gate = [
            (start, end, "open" if verdict.parked else "locked", verdict.lock or "open")
            for start, end, verdict in trace.verdicts()
        ]
        self._add_row("gate", gate)
        if isinstance(result, CaseResult):
            self._add_row("expected", [(start, end, "open", "open") for start, end in expected])
            self.differences = [self._band(each.began.at, each.end) for each in result.differences]
        else:
            self.steps = self._step_marks(at for at, _ in result.steps)

    def _add_signal(self, lane: Lane, end: float) -> None:
        stretches = list(_held(lane, end))
        is_speed = isinstance(lane.signal, SpeedSignal)
        # Those against Park come last, so that nothing covers them.
        ordered = sorted(_by_judgment(stretches) if is_speed else stretches, key=lambda each: not each.fits)
        bands = [(each.start, each.end, "fits" if each.fits else "objects", each.shown) for each in ordered]
        if is_speed:
            self._add_row(lane.signal.name, bands, self.SPEED_ROW, *self._curve(stretches))
        else:
            self._add_row(lane.signal.name, bands)

    def _add_row(
        self,
        name: str,
        bands: Iterable[tuple[float, float, str, str]],
        height: int = ROW,
        scale: str = "",
        curve: str = "",
    ) -> None:
        most = int((self.LEFT - 6) / self.LETTER)
        name = name if len(name) <= most else f"…{name[1 - most :]}"
        placed = [self._band(start, end, *rest) for start, end, *rest in bands if end >= self._start]
        self.rows.append(_Row(name, self.bottom, height, placed, scale, curve))
        self.bottom += height + self.GAP

    def _band(self, start: float, end: float, look: str = "", label: str = "") -> _Band:
        width = max(self.THINNEST, self._x(end) - self._x(start))
        return _Band(self._x(start), width, look, label if width > self.LETTER * len(label) + 6 else "")

    def _curve(self, stretches: Iterable[Stretch]) -> tuple[str, str]:
        """Its scale and its path, for the row that comes next."""
        speeds = [each for each in stretches if each.is_valid and each.end >= self._start]
        low = min([0.0, *(each.value for each in speeds)])
        high = max([2 * STANDSTILL_KMH, *(each.value for each in speeds)])
        path, reached = [], None
        for each in speeds:
            y = self.bottom + self.SPEED_ROW - 3 - (each.value - low) / (high - low) * (self.SPEED_ROW - 6)
            pen = "L" if each.start == reached else "M"
            path.append(f"{pen}{self._x(each.start):.1f} {y:.1f}H{self._x(each.end):.1f}")
            reached = each.end
        return f"{low:.3g} to {high:.3g} km/h", "".join(path)

    def _step_marks(self, times: Iterable[float]) -> list[tuple[float, str]]:
        """Steps that begin together share a mark."""
        marks: list[tuple[float, int, int]] = []
        for number, x in enumerate(map(self._x, times), 1):
            if marks and x - marks[-1][0] < 5 * self.LETTER:
                marks[-1] = (*marks[-1][:2], number)
            else:
                marks.append((x, number, number))
        return [(x, f"{first}" if first == last else f"{first}-{last}") for x, first, last in marks]

    def _ticks(self) -> list[tuple[float, str]]:
        rough = self._seconds / self.MOST_TICKS
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        ticks = range(math.ceil(self._start / step), math.floor((self._start + self._seconds) / step) + 1)
        return [(self._x(tick * step), f"{tick * step:g}") for tick in ticks]

    def _x(self, at: float) -> float:
        return self.LEFT + max(0.0, at - self._start) / self._seconds * (self.RIGHT - self.LEFT)


def _held(lane: Lane, end: float) -> Iterator[Stretch]:
    """Each value lasts until the next one, unless it timed out first, so that silence is blank."""
    starts = [each.start for each in lane.stretches[1:]] + [end]
    for each, following in zip(lane.stretches, starts, strict=False):
        timed_out = following - each.end > lane.signal.requirement.timeout
        yield each if timed_out else each._replace(end=following)


def _by_judgment(speeds: Sequence[Stretch]) -> list[Stretch]:
    """Joined for as long as they all stand, all move or are all invalid. The curve gives the values."""
    bands: list[Stretch] = []
    for each in speeds:
        band = each._replace(shown="" if each.is_valid else each.shown)
        if bands and (bands[-1].end, bands[-1].shown, bands[-1].fits) == (band.start, band.shown, band.fits):
            band = band._replace(start=bands.pop().start)
        bands.append(band)
    return bands
