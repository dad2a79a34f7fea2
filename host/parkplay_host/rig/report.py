"""The results of `gate test`: for a person, a script or a CI server."""

import json
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .stage import ScenarioResult

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_table(vehicle: str, results: Sequence[ScenarioResult]) -> str:
    width = max(len(result.name) for result in results)
    lines = [
        vehicle,
        f"{'Scenario':{width}}  Result  Moves refused  Table hidden   Phones told  Browser dark",
    ]
    for result in results:
        times = "".join(f"{'-' if ms is None else f'{ms:.0f} ms':>14}" for ms in _times(result).values())
        lines.append(f"{result.name:{width}}  {'pass' if result.passed else 'FAIL':7}{times}")
        if result.failure:
            lines.append(f"    {result.failure}")
    lines.append(f"{sum(result.passed for result in results)} of {len(results)} scenarios passed.")
    return "\n".join(lines)


def as_json(vehicle: str, results: Sequence[ScenarioResult]) -> str:
    scenarios = [
        {"name": result.name, "passed": result.passed, "failure": result.failure, **_times(result)}
        for result in results
    ]
    passed = all(result.passed for result in results)
    return json.dumps({"vehicle": vehicle, "passed": passed, "scenarios": scenarios})


def as_junit(vehicle: str, results: Sequence[ScenarioResult]) -> str:
    suites = Element("testsuites")
    failures, took = sum(not result.passed for result in results), sum(result.took for result in results)
    counts = {"tests": str(len(results)), "failures": str(failures), "errors": "0", "time": f"{took:.3f}"}
    suite = SubElement(suites, "testsuite", counts, name=f"parkplay gate test: {vehicle}")
    for result in results:
        case = SubElement(suite, "testcase", name=result.name, classname="gate", time=f"{result.took:.3f}")
        properties = SubElement(case, "properties")
        for name, ms in _times(result).items():
            if ms is not None:
                SubElement(properties, "property", name=name, value=str(ms))
        if result.failure:
            SubElement(case, "failure", message=result.failure)
    indent(suites)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("?", tostring(suites, "unicode")) + "\n"


def _times(result: ScenarioResult) -> dict[str, float | None]:
    times = {
        "refused_ms": result.refused,
        "hidden_ms": result.hidden,
        "told_ms": result.told,
        "browser_ms": result.cleared,
    }
    return {name: None if seconds is None else round(seconds * 1000, 1) for name, seconds in times.items()}
