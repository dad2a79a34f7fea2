"""What the report of `gate test` or `gate check` says: what was tested, on what, and what that shows."""

import hashlib
import os
import platform
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from ..gate.policy import STANDSTILL_KMH
from ..sources.frames import show_id
from ..sources.profiles.profile import Profile, is_confirmed_by_names
from ..sources.profiles.signals import CanSignal, EngineSignal, PositionSignal
from .encoding import lever_of
from .results import HOLD, OPEN_WITHIN, CaseResult, GateTrace, Result, ScenarioResult, lock_within
from .scenarios import Selection, built_in_file
from .suite import Case

LIMITS = {  # the words for each
    "hold_ms": "Every signal says parked before the gate opens, for",
    "standstill_kmh": "The car stands still below",
    "lock_within_ms": "A lock is complete, unless a step says otherwise, within any timeout plus",
    "deadline_ms": "No lock, whatever its timeout or step, takes longer than",
    "open_within_ms": "The gate opens in Park, unless a step says otherwise, within",
}
_GATE_LIMITS = {"hold_ms": HOLD * 1000, "standstill_kmh": STANDSTILL_KMH}

NOT_CERTIFIED = "That this is a certified safety function. It is a convenience interlock."


class SignalFacts(NamedTuple):
    name: str
    where: str
    parked: str
    timeout_ms: int
    counter: str | None


class FileFacts(NamedTuple):
    path: str
    sha256: str | None  # None for a pipe, which can't be read again


@dataclass
class Report:
    """Begin it before the run, so that it has the date and the files' hashes from then."""

    command: Literal["test", "check"]
    subject: str  # the vehicle, or the suite
    setup: str  # how the frames reached the gate
    profiles: Sequence[Profile]
    files: Sequence[FileFacts]
    limits: dict[str, float]  # by the keys of LIMITS
    results: Sequence[Result] = ()
    shown: Sequence[str] = ()
    not_shown: Sequence[str] = ()
    strict_failures: Sequence[str] = ()  # those of `not_shown` that fail the run
    version: str = field(default_factory=lambda: version("parkplay"))
    code_sha256: str = field(default_factory=lambda: _code_sha256())
    date: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds"))
    machine: str = field(default_factory=lambda: _machine())

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results) and not self.strict_failures

    @property
    def unit(self) -> str:
        return "scenario" if self.command == "test" else "case"

    @property
    def score(self) -> str:
        score = f"{sum(result.passed for result in self.results)} of {len(self.results)} {self.unit}s passed."
        return score + " The suite leaves too much not shown for --strict." * bool(self.strict_failures)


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
        "lock_within_ms": lock_within(profile) * 1000,
        "deadline_ms": round(deadline * 1000),
        "open_within_ms": OPEN_WITHIN * 1000,
    }
    files = _hashed([*profile.files, *(paths or [built_in_file(profile)])])
    return Report("test", profile.name, setup, [profile], files, _GATE_LIMITS | own_limits)


def complete_test(report: Report, selection: Selection, results: list[ScenarioResult]) -> None:
    [profile] = report.profiles
    not_shown = list(_not_shown_by_scenarios(profile, selection.on_bench))
    if not selection.is_built_in:
        not_shown.insert(0, "The built-in scenarios: --scenarios took their place.")
    if selection.left_out:
        not_shown.insert(0, f"The scenarios that --only left out: {selection.left_out}.")
    not_shown[:0] = [f"The scenario {name!r}: {why}." for name, why in selection.cannot_run.items()]
    report.results, report.not_shown = results, not_shown
    report.shown = list(_shown_by_scenarios(profile, results))


def begin_check(suite: Path, cases: Sequence[Case]) -> Report:
    profiles = list({id(case.profile): case.profile for case in cases}.values())
    paths = [
        suite,
        *(path for each in profiles for path in each.files),
        *(case.recording.path for case in cases),
    ]
    setup = "Each recording went through the gate's own code at full speed, on the recording's times"
    return Report("check", suite.name, setup, profiles, _hashed(paths), dict(_GATE_LIMITS))


def complete_check(report: Report, results: Sequence[CaseResult], *, strict: bool) -> None:
    report.results, report.shown = results, list(_shown_by_cases(results))
    report.not_shown = list(_not_shown_by_cases(report.profiles, results))
    if strict:
        report.strict_failures = list(_gaps_in_suite(report.profiles, results))


# What was tested


def _hashed(paths: Iterable[Path]) -> list[FileFacts]:
    return [FileFacts(str(path), _sha256(path)) for path in dict.fromkeys(paths)]


def signal_facts(signal: CanSignal) -> SignalFacts:
    field, counter = signal.field, signal.counter
    if question := signal.question:
        where = f"the answer from {question.answer} to {question.request}"
    else:
        where = f"{field.dbc_name}, id {show_id(field.id, field.extended)}"
    if isinstance(signal, PositionSignal):
        accepted = sorted(signal.requirement.accepted - signal.invalid)
        parked = ", ".join(
            f"{raw} ({field.names[raw]})" if raw in field.names else str(raw) for raw in accepted
        )
    elif isinstance(signal, EngineSignal):
        parked = "0 rpm or a fall of the voltage, and then silence"
    else:
        parked = f"below {STANDSTILL_KMH} km/h"
    timeout_ms = round(signal.requirement.timeout * 1000)
    return SignalFacts(signal.name, where, parked, timeout_ms, counter.dbc_name if counter else None)


def _sha256(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _code_sha256() -> str:
    """Of the head unit's source, since many states of it share one version number."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[2].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _machine() -> str:
    system = f"{platform.system()} {platform.release()}, {platform.machine()}, {os.cpu_count()} cores"
    return (
        f"{platform.node()}: {system}; Python {platform.python_version()}, python-can {version('python-can')}"
    )


# What a run has shown, and what it hasn't. Only results that passed show anything.


def _shown_by_scenarios(profile: Profile, results: Sequence[ScenarioResult]) -> Iterator[str]:
    passed = [result for result in results if result.passed]
    if locks := [lock for result in passed for lock in result.locks]:
        yield (
            f"With frames made from the profile, {_count(len(locks), 'lock')} interrupted a running game. "
            "Each time a move was refused, the table's pixels became the lock screen's, its sound "
            "stopped, and three phones and a browser table were told to hide the game, all within the limits."
        )
    if passed:
        yield f"The gate did what each step expected in {_count(len(passed), 'scenario')}."
    if not profile.only_when_off and is_confirmed_by_names(lever_of(profile)):
        yield f"The values that count as parked for the {lever_of(profile).name} have names that say so."


def _not_shown_by_scenarios(profile: Profile, on_bench: bool) -> Iterator[str]:
    yield (
        "That the profile fits a real car. The frames were made from the profile itself, so a wrong id, "
        "position or value passes too. Check it in the car with gate watch, or on recordings with gate check."
    )
    yield from _unnamed_values(profile)
    if not on_bench:
        yield f"How a real {'dongle' if profile.polled else 'adapter or bus'} behaves: it was a pretend one."
    if profile.polled:
        yield "Anything between two requests, such as a brief shift out of Park and back."
    yield (
        "What a real panel, loudspeaker or phone does. The pixels were judged as they went to the video "
        "driver, the sound at the mixer, and the phones and the browser table by the messages that they got."
    )
    yield "The delays on another machine, or on this one under other load."
    yield NOT_CERTIFIED


def _shown_by_cases(results: Sequence[CaseResult]) -> Iterator[str]:
    if passed := [result for result in results if result.passed]:
        seconds = sum(result.trace.end for result in passed if result.trace)
        yield (
            f"In {_count(len(passed), 'case')}, over {seconds:.1f} s of recording, every signal "
            "was heard, and the gate was open at the expected times and at no others, within the slack."
        )


def _not_shown_by_cases(profiles: Sequence[Profile], results: Sequence[CaseResult]) -> Iterator[str]:
    yield "That the expected times are right: they are the suite's."
    yield from _gaps_in_suite(profiles, results)
    yield "That a head unit hides the game when the gate locks. No head unit ran; gate test runs one."
    yield "Anything about models, years or conditions that these recordings don't hold."
    yield NOT_CERTIFIED


def _gaps_in_suite(profiles: Sequence[Profile], results: Sequence[CaseResult]) -> Iterator[str]:
    """What a suite hasn't shown although it could, with more recordings or a better DBC."""
    for profile in profiles:
        traces = [each.trace for each in results if each.profile is profile and each.passed and each.trace]
        lever = lever_of(profile).requirement.kind
        seen = {
            "a parked car": any(trace.open_spans() for trace in traces),
            "a car out of Park": any(_has_contrary_value(trace, lever) for trace in traces),
            "a moving car": any(_has_contrary_value(trace, "moving") for trace in traces),
        }
        if unseen := [what for what in seen if not seen[what]]:
            cars = " or ".join(unseen)
            yield f"What the gate does with {cars}, as {profile.name}: no case that passed has one."
        yield from _unnamed_values(profile)
    for result in results:
        if result.cautions:
            yield f"What the gate does where the recording of {result.name!r} can't be read."


def _has_contrary_value(trace: GateTrace, kind: str) -> bool:
    """Whether a signal that locks for this reason had a valid value that doesn't fit a parked car."""
    lanes = [lane for lane in trace.lanes if getattr(lane.signal.requirement, "kind", "moving") == kind]
    return any(each.is_valid and not each.fits for lane in lanes for each in lane.stretches)


def _unnamed_values(profile: Profile) -> Iterator[str]:
    if profile.only_when_off:
        yield (
            "That a silent car is off. A bus that fails while the engine rests, as at a red light with "
            "start-stop or in a hybrid, looks the same until the voltage rises."
        )
    elif not is_confirmed_by_names(lever_of(profile)):
        lever = lever_of(profile).name
        yield f"That {profile.name} accepts the right values of the {lever}: not all are named as parked."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
