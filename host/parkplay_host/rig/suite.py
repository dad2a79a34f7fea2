"""`gate check`: recordings, held against the times at which the gate should be open."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from parkplay_engine.for_host import suggest

from ..common.clock import now
from ..common.errors import BadInput
from ..common.user_files import Place, Wording, list_mistakes, numbered, read_toml
from ..gate.verdict import Verdict
from ..settings import LONGEST_STAY
from ..sources.can.playback import Playback
from ..sources.can.recording import Break, Recording
from ..sources.frames import CanFrame
from ..sources.profiles.profile import Profile, built_in_vehicles, load_profile
from .results import HOLD, CaseResult, Difference, GateChange, GateTrace, Span

SLACK = 0.1  # seconds
MOST_SLACK = 5.0  # any more is probably meant as milliseconds, and would hide whole stops
MOST_CASES = 1000
MOST_DIFFERENCES = 20  # that are shown with their frames
TELL_EVERY = 10.0  # seconds of the recording between calls of on_progress
EXACT = 1e-6  # seconds; recordings give their times no finer


# Reading a suite's file


def _spans(value: object) -> list[Span]:
    if not (isinstance(value, list) and all(map(_is_span, value))):
        raise ValueError("write spans in seconds, such as [[1.0, 45.0], [58.0]], or [] for never")
    spans = [(float(span[0]), float(span[1]) if span[1:] else math.inf) for span in value]
    if any(not 0 <= start < end for start, end in spans):
        raise ValueError("a span must begin at 0 or later, and end after it begins")
    if any(later[0] <= earlier[1] for earlier, later in pairwise(spans)):
        raise ValueError("each span must begin after the one before has ended; only the last can be open")
    return spans


def _is_span(span: Any) -> bool:
    is_short_list = isinstance(span, list) and len(span) in (1, 2)
    return is_short_list and all(type(at) in (int, float) and math.isfinite(at) for at in span)


class _Shared(BaseModel):
    """At the top of the file for all cases, or in a case for itself."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)

    vehicle: str = ""
    slack: Annotated[float, Field(ge=0, le=MOST_SLACK)] = SLACK
    stay_parked: Annotated[float, Field(ge=0, le=LONGEST_STAY)] = 0
    times: Literal["s", "ms", "us"] | None = None


class _WrittenCase(_Shared):
    name: str = ""
    recording: str
    parked: Annotated[list[Span], PlainValidator(_spans)]


class _File(_Shared):
    case: Annotated[list[_WrittenCase], Field(min_length=1, max_length=MOST_CASES)]


class Case(NamedTuple):
    name: str
    profile: Profile
    recording: Recording
    parked: list[Span]  # the last may end at infinity, which is the recording's end
    slack: float
    stay_minutes: float


def read_suite(path: Path) -> list[Case]:
    """Each profile and recording is opened, so that no mistake waits for the end of a long run."""
    keys = read_toml(path)
    try:
        suite = _File.model_validate(keys)
    except ValidationError as invalid:
        wording = Wording("this is missing; add it", _not_a_section, _likely_key)
        raise BadInput(list_mistakes(invalid.errors(), partial(_name_of, path, keys), wording)) from None
    profiles: dict[str, Profile] = {}
    shared = suite.model_dump(exclude={"case"})
    cases = []
    for number, own in enumerate(suite.case):
        written = own.model_copy(update={key: shared[key] for key in shared.keys() - own.model_fields_set})
        where = f"{path}: {numbered('case', number, written.name)}"
        with _at(f"{where}: vehicle"):
            if written.vehicle not in profiles:
                profiles[written.vehicle] = _profile(path, written.vehicle)
        with _at(f"{where}: recording"):
            recording = Recording(_beside(path, written.recording), written.model_dump(exclude_none=True))
        name, profile = written.name or recording.path.name, profiles[written.vehicle]
        cases.append(Case(name, profile, recording, written.parked, written.slack, written.stay_parked))
    return cases


def _profile(suite: Path, vehicle: str) -> Profile:
    if not vehicle:
        raise BadInput("this is missing; add it to the case, or at the top of the file")
    built_in, path = built_in_vehicles(), _beside(suite, vehicle)
    if not (vehicle.strip().lower() in built_in or path.suffix):
        raise BadInput(f"{vehicle!r} is neither a .toml file nor built in; {suggest(vehicle, built_in)}")
    profile = load_profile(str(path) if path.suffix else vehicle)
    if profile.polled:
        raise BadInput(f"{vehicle} is for a dongle, and a recording needs a profile for a CAN adapter")
    return profile


def _beside(suite: Path, path: str) -> Path:
    return suite.parent / os.path.expanduser(path.replace("\\", "/"))  # noqa: PTH111 (Path's can raise)


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except BadInput as mistake:
        raise BadInput(f"{where}: {mistake}") from None


def _name_of(path: Path, keys: dict[str, Any], place: Place) -> str:
    match place:
        case ("case", int(number), *rest):
            name = keys["case"][number].get("name") if rest else None
            place = (numbered("case", number, name), *rest)
    return ": ".join(map(str, (path, *place)))


def _not_a_section(place: Place) -> str:
    return "write [[case]], with its keys on the lines below"


def _likely_key(place: Place) -> str:
    return suggest(str(place[-1]), (_File if len(place) == 1 else _WrittenCase).model_fields)


# Running one recording through the gate at full speed


def check_case(case: Case, on_progress: Callable[[float], None] = lambda seconds: None) -> CaseResult:
    began = now()
    result = CaseResult(case.name, profile=case.profile, recording=str(case.recording.path), slack=case.slack)
    run = _Run(case)
    try:
        run.play(on_progress)
    except BadInput as error:  # the other cases are still worth their results
        result.failure = f"the recording can't be read to its end: {error}"
    end = run.trace.end
    result.trace, result.took = run.trace, now() - began
    result.expected = [(start, max(start, end) if stop == math.inf else stop) for start, stop in case.parked]
    if run.breaks:
        result.cautions.append(
            f"Places in it that can't be read, each of which locked the gate: {run.breaks}."
        )
    if cause := case.recording.cut_off:
        result.failure = f"the recording breaks off at {end:.3f} s, so the rest was not checked: {cause}"
    if not result.failure:
        _judge(result, run)
    return result


def _judge(result: CaseResult, run: "_Run") -> None:
    if advice := run.playback.advice():  # or a case that expects no opening would prove nothing
        result.failure = f"the profile's signals are not all in this recording. {advice}"
        return
    if (end := run.trace.end) < HOLD:
        result.failure = f"it spans {end:.3f} s, so the gate could not have opened, whatever it says"
        return
    spans = differences(run.trace.open_spans(), result.expected, result.slack)
    result.differences = [Difference(end, run.state_at(start)) for start, end in spans[:MOST_DIFFERENCES]]
    result.more_differences = len(spans[MOST_DIFFERENCES:])
    if spans:
        result.failure = f"{result.differences[0]}" + (f" (and {len(spans) - 1} more)" if spans[1:] else "")


class _Run:
    """A difference can begin where the gate changes, or where it should have. Frames are kept for both."""

    def __init__(self, case: Case) -> None:
        self.playback = Playback(case.profile.signals, case.recording, now, case.stay_minutes * 60)
        self.playback.on_entry = self._take
        self.trace = GateTrace(case.profile.signals)
        self.breaks = 0
        self._edges = deque(edge for span in case.parked for edge in span)
        self._at_edges: dict[float, GateChange] = {}
        self._verdict = Verdict("starting", "")

    def play(self, on_progress: Callable[[float], None]) -> None:
        told_at = 0.0
        for at, verdict in self.playback.fast_forward():
            self._pass_edges(before=at)
            self._verdict = verdict
            self.trace.note(at, verdict)
            if at >= told_at + TELL_EVERY:
                on_progress(told_at := at)

    def state_at(self, at: float) -> GateChange:
        states = self._at_edges | {change.at: change for change in self.trace.changes}
        ended = Verdict("ended", f"the recording ends at {self.trace.end:.3f} s")
        return states.get(at) or GateChange(at, ended, [])

    def _take(self, entry: CanFrame | Break) -> None:
        if isinstance(entry, Break):
            self.breaks += 1
        else:
            self._pass_edges(before=entry.at)
            self.trace.hear(entry)

    def _pass_edges(self, before: float) -> None:
        while self._edges and self._edges[0] < before:
            edge = self._edges.popleft()
            self._at_edges[edge] = GateChange(edge, self._verdict, self.trace.deciding_frames(edge))


# Comparing the times at which the gate was open with those at which it should have been.


def differences(actual: Sequence[Span], expected: Sequence[Span], slack: float) -> list[Span]:
    """Slack excuses an edge that comes early or late, but never a whole span or gap, however short."""
    return sorted([*_uncovered(actual, expected, slack), *_uncovered(expected, actual, slack)])


def _uncovered(spans: Sequence[Span], covers: Sequence[Span], slack: float) -> Iterator[Span]:
    for start, end in spans:
        touching = [cover for cover in covers if cover[0] <= end and start <= cover[1]]
        if not touching:
            yield start, end
            continue
        if touching[0][0] - start > slack + EXACT:
            yield start, touching[0][0]
        yield from ((earlier[1], later[0]) for earlier, later in pairwise(touching))
        if end - touching[-1][1] > slack + EXACT:
            yield touching[-1][1], end
