"""A suite's TOML file: its keys, its mistakes, and the cases that it makes."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from parkplay_engine.for_host import suggest

from ...common.errors import BadInput
from ...common.mistakes import Place, Wording, list_mistakes, numbered
from ...common.user_files import read_toml
from ...settings import LONGEST_STAY
from ...sources.can.recording import Recording
from ...sources.profile import Profile, built_in_vehicles, load_profile
from ..results import Span

SLACK = 0.1  # seconds
MOST_SLACK = 5.0  # any more is probably meant as milliseconds, and would hide whole stops
MOST_CASES = 1000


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
    return suite.parent / os.path.expanduser(path.replace("\\", "/"))  # noqa: PTH111 (which never raises)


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
