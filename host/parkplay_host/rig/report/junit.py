"""The report as JUnit XML, for a CI server. The facts are properties, and each story is its case's output."""

import json
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .data import Data, facts_data, figures_data
from .facts import Report
from .text import details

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
