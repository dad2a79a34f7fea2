"""A report for each of the two commands: begun before the run, and completed with its results."""

from collections.abc import Sequence
from pathlib import Path

from ...gate.policy import STANDSTILL_KMH
from ...sources.profile import Profile
from .. import limits
from ..results import CaseResult, ScenarioResult
from ..scenarios.choice import BUILT_IN, Choice
from ..suite.file import Case
from . import claims
from .facts import Report, hashed

_GATE_LIMITS = {"hold_ms": limits.HOLD * 1000, "standstill_kmh": STANDSTILL_KMH}


def begin_test(
    profile: Profile, paths: Sequence[Path], bench: tuple[str, str] | None, deadline: float
) -> Report:
    """`bench` is the bus that is sent on, and the head unit's signal."""
    if bench:
        setup = "A pretend car sent on the bench {}, and a real head unit read {}".format(*bench)
    else:
        device = "dongle" if profile.polled else "slcan adapter"
        setup = f"A real head unit read a pretend {device} on a pseudo-terminal"
    own_limits = {
        "lock_within_ms": limits.lock_within(profile) * 1000,
        "deadline_ms": round(deadline * 1000),
        "open_within_ms": limits.OPEN_WITHIN * 1000,
    }
    files = hashed([*profile.files, *(paths or [BUILT_IN])])
    return Report("test", profile.name, setup, [profile], files, _GATE_LIMITS | own_limits)


def complete_test(report: Report, choice: Choice, results: list[ScenarioResult]) -> None:
    [profile] = report.profiles
    not_shown = list(claims.not_shown_by_scenarios(profile, choice.on_bench))
    if not choice.is_built_in:
        not_shown.insert(0, "The built-in scenarios: --scenarios took their place.")
    if choice.left_out:
        not_shown.insert(0, f"The scenarios that --only left out: {choice.left_out}.")
    not_shown[:0] = [f"The scenario {name!r}: {why}." for name, why in choice.cannot_run.items()]
    report.results, report.not_shown = results, not_shown
    report.shown = list(claims.shown_by_scenarios(profile, results))


def begin_check(suite: Path, cases: Sequence[Case]) -> Report:
    profiles = list({id(case.profile): case.profile for case in cases}.values())
    paths = [
        suite,
        *(path for each in profiles for path in each.files),
        *(case.recording.path for case in cases),
    ]
    setup = "Each recording went through the gate's own code at full speed, on the recording's times"
    return Report("check", suite.name, setup, profiles, hashed(paths), dict(_GATE_LIMITS))


def complete_check(report: Report, results: Sequence[CaseResult], *, strict: bool) -> None:
    report.results, report.shown = results, list(claims.shown_by_cases(results))
    report.not_shown = list(claims.not_shown_by_cases(report.profiles, results))
    if strict:
        report.strict_failures = list(claims.gaps_in_suite(report.profiles, results))
