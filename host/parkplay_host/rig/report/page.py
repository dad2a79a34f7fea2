"""The report as one HTML page that needs no other file, runs no script, and prints."""

import base64
from collections.abc import Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from ...sources.profile import Profile
from ..results import DELAYS, CaseResult, Result, ScenarioResult
from ..trace import GateChange
from .facts import LIMITS, Report, signal_facts
from .markup import add, add_list, add_row, add_table, add_terms
from .plot import add_plot
from .wording import frame_cells, show_delay, show_limit, show_spans, show_time, show_verdict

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
