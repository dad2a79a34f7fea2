"""The report as one HTML page that needs no other file, runs no script, and prints."""

import base64
import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, tostring

from ..common.safe_text import spell_out_controls
from ..gate.policy import STANDSTILL_KMH
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import SpeedSignal
from .report import LIMITS, Report, signal_facts
from .report_text import frame_cells, show_delay, show_limit, show_spans, show_time, show_verdict
from .results import DELAYS, CaseResult, GateChange, Lane, Result, ScenarioResult, Span, Stretch, Trace

# Building HTML and SVG as a tree, so that text from a user's file can only ever be text.


def add(parent: Element, tag: str, text: str = "", look: str = "", **attributes: str | float) -> Element:
    """`look` is its class. An underscore in an attribute's name stands for a hyphen."""
    element = SubElement(parent, tag, {"class": look} if look else {})
    for name, value in attributes.items():
        element.set(
            name.replace("_", "-"), spell_out_controls(value) if isinstance(value, str) else f"{value:.1f}"
        )
    element.text = spell_out_controls(text)
    return element


def add_table(parent: Element, heads: Iterable[str], look: str = "") -> Element:
    """Returns its body."""
    table = add(parent, "table", look=look)
    row = add(add(table, "thead"), "tr")
    for head in heads:
        add(row, "th", head, scope="col")
    return add(table, "tbody")


def add_row(body: Element, cells: Iterable[str], look: str = "") -> Element:
    row = add(body, "tr", look=look)
    for cell in cells:
        add(row, "td", cell)
    return row


def add_list(parent: Element, items: Sequence[str]) -> None:
    bullets = add(parent, "ul")
    for item in items:
        add(bullets, "li", item)


def add_terms(parent: Element, terms: Iterable[tuple[str, str]], look: str = "") -> None:
    listing = add(parent, "dl", look=look)
    for term, meaning in terms:
        add(listing, "dt", term)
        add(listing, "dd", meaning)


# A timeline as SVG: a lane for each signal, one for the gate, and one for what was expected of it.

# In the picture's own units, which are about pixels
WIDTH, LEFT, RIGHT = 760, 96, 748
TOP, BAND, CURVE, GAP, AXIS = 20, 20, 44, 6, 22
LETTER = 6.6  # the width of one, at most
THINNEST = 1.5  # so that a single frame can be seen
MOST_TICKS = 10


def add_plot(parent: Element, result: Result, trace: Trace) -> None:
    case = result if isinstance(result, CaseResult) else None
    end = max([trace.end, *(span[1] for span in case.expected)]) if case else trace.end
    plot = _Plot(parent, trace.start, end)
    for lane in trace.lanes:
        plot.signal(lane, trace.end)
    plot.gate(trace)
    if case:
        plot.expected(case.expected)
        plot.shade([(each.began.at, each.end) for each in case.differences])
    if isinstance(result, ScenarioResult):
        plot.steps([at for at, _ in result.steps])
    plot.finish()


def _held(lane: Lane, end: float) -> Iterator[Stretch]:
    """Each value lasts until the next one, or else only up to its last frame, so that silence is blank."""
    starts = [each.start for each in lane.stretches[1:]] + [end]
    for each, following in zip(lane.stretches, starts, strict=False):
        yield (
            each._replace(end=following) if following - each.end <= lane.signal.requirement.timeout else each
        )


def _by_judgment(speeds: Sequence[Stretch]) -> list[Stretch]:
    """Joined for as long as they all stand, all move or are all invalid. The curve gives the values."""
    bands: list[Stretch] = []
    for each in speeds:
        band = each._replace(shown="" if each.is_valid else each.shown)
        if bands and (bands[-1].end, bands[-1].shown, bands[-1].fits) == (band.start, band.shown, band.fits):
            band = band._replace(start=bands.pop().start)
        bands.append(band)
    return bands


class _Plot:
    def __init__(self, parent: Element, start: float, end: float) -> None:
        self._svg = add(
            parent, "svg", look="plot", role="img", aria_label="Timeline of the signals and the gate"
        )
        self._start, self._seconds = start, max(end - start, 0.001)
        self._y = float(TOP)

    def signal(self, lane: Lane, end: float) -> None:
        stretches = list(_held(lane, end))
        is_speed = isinstance(lane.signal, SpeedSignal)
        height = CURVE if is_speed else BAND
        self._lane(lane.signal.name, height)
        bands = _by_judgment(stretches) if is_speed else stretches
        for each in sorted(bands, key=lambda each: not each.fits):  # so that nothing covers a contrary one
            self._band(each.start, each.end, each.shown, "fits" if each.fits else "objects", height)
        if is_speed:
            self._curve([each for each in stretches if each.is_valid and each.end >= self._start])
        self._y += height + GAP

    def gate(self, trace: Trace) -> None:
        self._lane("gate", BAND)
        for start, end, verdict in trace.verdicts():
            self._band(start, end, verdict.lock or "open", "open" if verdict.parked else "locked")
        self._y += BAND + GAP

    def expected(self, spans: Sequence[Span]) -> None:
        self._lane("expected", BAND)
        for start, end in spans:
            self._band(start, end, "open", "open")
        self._y += BAND + GAP

    def shade(self, spans: Sequence[Span]) -> None:
        for start, end in spans:
            self._box(start, end, TOP - 4, self._y - TOP + 2, "difference")

    def steps(self, moments: Sequence[float]) -> None:
        """Steps that begin together share a mark."""
        marks: list[tuple[float, int, int]] = []
        for number, x in enumerate(map(self._x, moments), 1):
            if marks and x - marks[-1][0] < 5 * LETTER:
                marks[-1] = (*marks[-1][:2], number)
            else:
                marks.append((x, number, number))
        for x, first, last in marks:
            add(self._svg, "line", look="step", x1=x, x2=x, y1=TOP - 6, y2=self._y)
            add(
                self._svg,
                "text",
                f"{first}" if first == last else f"{first}-{last}",
                "middle",
                x=x,
                y=TOP - 9,
            )

    def finish(self) -> None:
        rough = self._seconds / MOST_TICKS
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        add(self._svg, "line", look="axis", x1=LEFT, x2=RIGHT, y1=self._y, y2=self._y)
        for tick in range(
            math.ceil(self._start / step), math.floor((self._start + self._seconds) / step) + 1
        ):
            x = self._x(tick * step)
            add(self._svg, "line", look="axis", x1=x, x2=x, y1=self._y, y2=self._y + 4)
            add(self._svg, "text", f"{tick * step:g}", "middle", x=x, y=self._y + 16)
        add(self._svg, "text", "seconds", "name", x=LEFT - 14, y=self._y + 16)
        self._svg.set("viewBox", f"0 0 {WIDTH} {self._y + AXIS:.0f}")

    def _curve(self, stretches: Sequence[Stretch]) -> None:
        low = min([0.0, *(each.value for each in stretches)])
        high = max([2 * STANDSTILL_KMH, *(each.value for each in stretches)])
        bottom = self._y + CURVE - 3
        add(self._svg, "text", f"{low:.3g} to {high:.3g} km/h", "name faint", x=LEFT - 6, y=bottom - 3)
        path, reached = [], None
        for each in stretches:
            y = bottom - (each.value - low) / (high - low) * (CURVE - 6)
            pen = "L" if each.start == reached else "M"
            path.append(f"{pen}{self._x(each.start):.1f} {y:.1f}H{self._x(each.end):.1f}")
            reached = each.end
        add(self._svg, "path", look="speed", d="".join(path))

    def _lane(self, name: str, height: float) -> None:
        add(self._svg, "rect", look="lane", x=LEFT, y=self._y, width=RIGHT - LEFT, height=height)
        most = int((LEFT - 6) / LETTER)
        shown = name if len(name) <= most else f"…{name[1 - most :]}"
        add(self._svg, "text", shown, "name", x=LEFT - 6, y=self._y + 14)

    def _band(self, start: float, end: float, label: str, look: str, height: float = BAND) -> None:
        if end < self._start:
            return
        if self._box(start, end, self._y, height, look) > LETTER * len(label) + 6 and label:
            add(self._svg, "text", label, f"on-{look}", x=self._x(start) + 4, y=self._y + 14)

    def _box(self, start: float, end: float, y: float, height: float, look: str) -> float:
        """Returns its width."""
        width = max(THINNEST, self._x(end) - self._x(start))
        add(self._svg, "rect", look=look, x=self._x(start), y=y, width=width, height=height)
        return width

    def _x(self, at: float) -> float:
        return LEFT + max(0.0, at - self._start) / self._seconds * (RIGHT - LEFT)


MOST_CHANGES = 40  # of the gate, that are listed with their frames. The plot has them all
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
LEGEND = (
    "In a plot, a signal is pale where it fits a parked car, orange where it doesn't, and blank where it is "
    "silent. The gate is green where it is open, and dark, with its reason, where it is locked."
)
COUNTING = {
    "test": "Times count from a scenario's first step, and delays from the change that caused the lock. "
    "Dashed lines mark the steps.",
    "check": "Times count from a recording's first data frame. A red box marks each difference.",
}


def as_html(report: Report) -> str:
    page = Element("html", lang="en")
    title, verdict = f"Parkplay gate {report.command}", "PASS" if report.passed else "FAIL"
    head = add(page, "head")
    add(head, "meta", charset="utf-8")
    add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    add(head, "meta", http_equiv="Content-Security-Policy", content=POLICY)
    add(head, "title", f"{verdict}: {title}, {report.subject}")
    add(head, "style").text = (files("parkplay_assets") / "report.css").read_text("utf-8")
    main = add(add(page, "body"), "main")

    header = add(main, "header")
    add(header, "p", title, "kind")
    add(header, "h1", report.subject)
    add(add(header, "p", look=f"verdict {verdict.lower()}"), "b", verdict).tail = f" {report.score}"
    run = {
        "Version": f"{report.version}, with code {report.code_sha256[:16]}",
        "Date": report.date,
        "Machine": report.machine,
        "Setup": report.setup,
    }
    add_terms(header, run.items())
    _add_claims(main, report)
    _add_summary(main, report)
    _add_basis(main, report)
    _add_signatures(main)

    add(main, "h2", f"Each {report.unit}", "new-page")
    add(main, "p", f"{LEGEND} {COUNTING[report.command]}", "faint")
    for number, result in enumerate(report.results, 1):
        _add_result(add(main, "section", look="result", id=f"result-{number}"), number, result)
    return f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n"


def _add_claims(main: Element, report: Report) -> None:
    for heading, claims in (("What was shown", report.shown), ("What was not shown", report.not_shown)):
        add(main, "h2", heading)
        add_list(main, claims or ["Nothing."])
    for claim in report.strict_failures:
        add(main, "p", f"Failed by --strict: {claim}", "failure")


def _add_summary(main: Element, report: Report) -> None:
    add(main, "h2", "Results")
    heads = list(DELAYS.values()) if report.command == "test" else ["Expected open", "Was open"]
    body = add_table(main, [report.unit.capitalize(), "Result", *heads], f"summary {report.command}")
    for number, result in enumerate(report.results, 1):
        row = add_row(body, ["", "pass" if result.passed else "FAIL", *_figures(result)], _look(result))
        add(row[0], "a", f"{number}. {result.name}", href=f"#result-{number}")


def _figures(result: Result) -> list[str]:
    if isinstance(result, ScenarioResult):
        return [show_delay(result.worst(delay)) for delay in DELAYS]
    assert isinstance(result, CaseResult) and result.trace
    return [show_spans(result.expected), show_spans(result.trace.open_spans())]


def _add_basis(main: Element, report: Report) -> None:
    for profile in report.profiles:
        _add_profile(add(main, "section"), profile)
    limits = add(main, "section")
    add(limits, "h2", "Limits")
    add_terms(
        limits, [(LIMITS[key], show_limit(key, value)) for key, value in report.limits.items()], "limits"
    )
    add(main, "h2", "Files")
    body = add_table(main, ["File", "SHA-256"], "files")
    for path, sha256 in report.files:
        add_row(body, [path, sha256 or "none: it is not a plain file"])


def _add_profile(section: Element, profile: Profile) -> None:
    add(section, "h2", f"Profile: {profile.name}")
    body = add_table(section, ["Signal", "Read from", "Parked", "Timeout", "Counter"])
    for name, where, parked, timeout_ms, counter in map(signal_facts, profile.signals):
        add_row(body, [name, where, parked, f"{timeout_ms} ms", counter or "none"])
    if profile.evidence:
        add(section, "p", f"Its own statement of evidence: {profile.evidence}", "faint")


def _add_signatures(main: Element) -> None:
    lines = add(main, "section", look="signatures")
    for label in ("Name", "Date", "Signature"):
        add(lines, "p", label)


def _add_result(section: Element, number: int, result: Result) -> None:
    heading = add(section, "h3", f"{number}. {result.name} ")
    add(heading, "span", "pass" if result.passed else "FAIL", f"badge {_look(result)}")
    if result.failure:
        add(section, "p", result.failure, "failure")
    if isinstance(result, CaseResult):
        facts = f"{result.recording}, as {result.profile.name}, with {result.slack:g} s of slack."
        add(section, "p", " ".join([facts, *result.cautions]), "faint")
    if not result.trace:
        return
    add_plot(section, result, result.trace)
    changes = result.trace.changes
    if isinstance(result, ScenarioResult):
        _add_scenario(section, result)
        changes = [change for change in changes if change.at >= 0]
    if isinstance(result, CaseResult) and result.differences:
        told = [(each.began, str(each)) for each in result.differences]
        _add_frames(section, "Each difference, and the frames that caused it", told)
    told = [(change, show_verdict(change.verdict)) for change in changes[:MOST_CHANGES]]
    _add_frames(section, "Each change of the gate, and the frames that decided it", told)
    if changes[MOST_CHANGES:]:
        add(
            section,
            "p",
            f"{len(changes) - MOST_CHANGES} more changes are in the plot, and in the JSON.",
            "faint",
        )


def _add_scenario(section: Element, result: ScenarioResult) -> None:
    both = add(section, "div", look="steps-and-pictures")
    steps = add(both, "ol", look="steps")
    for at, text in result.steps:
        add(add(steps, "li", f"{show_time(at)} "), "code", text)
    pictures = add(both, "div", look="pictures")
    for caption, jpeg in result.pictures:
        figure = add(pictures, "figure")
        source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        add(figure, "img", alt=f"The table: {caption.lower()}", src=source)
        add(figure, "figcaption", caption)
    if result.locks:
        body = add_table(section, ["Cause at", *DELAYS.values(), "Limit"], "delays")
        for at, limit, delays in result.locks:
            add_row(
                body, [show_time(at), *(show_delay(delays.get(each)) for each in DELAYS), show_delay(limit)]
            )


def _add_frames(section: Element, caption: str, told: Sequence[tuple[GateChange, str]]) -> None:
    if not told:
        return
    add(section, "h4", caption)
    body = add_table(section, ["Time", "Bus", "Id", "Data", "Says"], "frames")
    for change, text in told:
        add(add_row(body, [show_time(change.at)], "change"), "td", text, colspan="4")
        for said in change.frames:
            add_row(body, frame_cells(said), "" if said.fits else "objects")


def _look(result: Result) -> str:
    return "pass" if result.passed else "fail"
