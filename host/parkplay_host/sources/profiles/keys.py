"""The keys of a profile's TOML file, and what to say about a mistake in them."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from parkplay_engine.for_host import suggest

from ...common.errors import BadInput
from ...common.user_files import Place, Wording, dotted_key, list_mistakes, read_toml
from .signals import KMH_PER_UNIT

_UNIT_SPELLINGS = {
    "km/h": r"km?(/|p|per)?(h|hr|hour|std)",
    "mph": r"mph|mi(les?)?(/|per)(h|hr|hour)",
    "m/s": r"m(et(er|re)s?)?(/|p|per)s(ec|econd)?",
}
LONGEST_TIMEOUT = 5000  # ms. The game stays open for that long after a wire is cut
LONGEST_ANSWER = 255  # bytes
MOST_REQUIRED = 32  # each is looked up in the DBC, and judged at every frame


def speed_unit(spelling: str) -> str | None:
    """One of KMH_PER_UNIT, however a profile or a DBC spells it."""
    plain = re.sub(r"[\s_\[\]]", "", spelling.lower())
    return next((unit for unit, pattern in _UNIT_SPELLINGS.items() if re.fullmatch(pattern, plain)), None)


def _soon_enough(timeout_ms: int) -> int:
    if timeout_ms > LONGEST_TIMEOUT:
        raise ValueError(
            f"the game would stay open for that long after a wire is cut. Write {LONGEST_TIMEOUT} or less: "
            "three of the signal's periods are enough"
        )
    return timeout_ms


def _listed(value: object) -> list[object]:
    values = value if isinstance(value, list) else [value]
    if any(type(each) not in (int, str) for each in values):
        raise ValueError('list whole raw values, or their names, such as [1] or ["P"]')
    return values


def _hex(value: object) -> str:
    if not isinstance(value, str):  # once it is a number, nobody can tell whether it was typed in hex
        raise ValueError('write hex digits in quotes, such as "7E0"')
    return "".join(value.split()).upper().removeprefix("0X")


def _lengths(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """One complaint, whether it was a number or a list."""
    try:
        return validate(value if isinstance(value, list) else [value])
    except ValidationError:
        raise ValueError(f"write a number of bytes from 1 to {LONGEST_ANSWER}, or a list of them") from None


def _texts(value: object) -> tuple[object, ...]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) and each.strip() for each in texts):
        raise ValueError('list models in quotes, such as ["Leaf 2011-17"]')
    return tuple(texts)


Values = Annotated[list[int | str], BeforeValidator(_listed)]
Lengths = Annotated[
    list[Annotated[int, Field(ge=1, le=LONGEST_ANSWER)]], Field(min_length=1), WrapValidator(_lengths)
]
Hex = Annotated[str, BeforeValidator(_hex)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_texts)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class SignalSection(_Section):
    invalid: Values = []
    off: Values = []


# Where a signal is found: in a frame, or in the answer to a request


class InFrame(SignalSection):
    timeout_ms: Annotated[int, Field(ge=10), AfterValidator(_soon_enough)]
    signal: str
    channel: str | None = None
    counter: str | None = None

    @property
    def label(self) -> str:
        return self.signal


class RequestSection(_Section):
    request: Hex
    header: Hex
    answer: Hex
    address: Hex = ""


class InAnswer(RequestSection, SignalSection):
    # No dongle asks quickly enough for less than 500. Left out, it follows the dongle's speed.
    timeout_ms: Annotated[int, Field(ge=500), AfterValidator(_soon_enough)] | None = None
    otherwise: RequestSection | None = None
    length: Lengths = []
    byte: Annotated[int, Field(ge=0, lt=LONGEST_ANSWER)] = 0
    lowest_bit: Annotated[int, Field(ge=0, le=7)] = 0
    bits: Annotated[int, Field(ge=1, le=32)] = 8
    signed: bool = False
    low_byte_first: bool = False
    scale: Annotated[float, Field(gt=0)] = 1
    offset: float = 0
    names: dict[str, int] = {}

    @property
    def label(self) -> str:
        return f"byte {self.byte} of {self.request}"


# What it must say


class PositionSection(SignalSection):
    parked: Values


class RequireSection(SignalSection):
    values: Values = []
    still: Values = []  # instead of values, if it is another speed


class SpeedSection(SignalSection):
    unit: str = ""
    still: Values = []  # instead of a unit, if the scale is unknown

    @field_validator("unit")
    @classmethod
    def _known(cls, unit: str) -> str:
        if known := speed_unit(unit):
            return known
        raise ValueError(f"choose from {', '.join(KMH_PER_UNIT)}")


class FramePosition(InFrame, PositionSection): ...


class FrameRequire(InFrame, RequireSection): ...


class FrameSpeed(InFrame, SpeedSection): ...


class AnswerPosition(InAnswer, PositionSection): ...


class AnswerRequire(InAnswer, RequireSection): ...


class AnswerSpeed(InAnswer, SpeedSection): ...


class _Described(_Section):
    name: str = ""
    evidence: str = ""
    fits: Texts = ()
    does_not_fit: Texts = ()


class FrameProfile(_Described):
    """For an adapter, which listens."""

    dbc: str
    gear: FramePosition | None = None
    parking_brake: FramePosition | None = None
    speed: FrameSpeed
    require: list[FrameRequire] = []


class AnswerProfile(_Described):
    """For a dongle, which asks."""

    gear: AnswerPosition | None = None
    parking_brake: AnswerPosition | None = None
    engine: InAnswer | None = None  # instead of those two: the game is played with the car switched off
    speed: AnswerSpeed
    require: list[AnswerRequire] = []


# The model for each section, and under "" for the whole file
_Models = dict[Any, type[_Section]]
_FRAME_MODELS: _Models = {
    "gear": FramePosition,
    "parking_brake": FramePosition,
    "speed": FrameSpeed,
    "require": FrameRequire,
    "": FrameProfile,
}
_ANSWER_MODELS: _Models = {
    "gear": AnswerPosition,
    "parking_brake": AnswerPosition,
    "engine": InAnswer,
    "speed": AnswerSpeed,
    "require": AnswerRequire,
    "": AnswerProfile,
}


def read_profile_file(path: Path) -> FrameProfile | AnswerProfile:
    keys = read_toml(path)
    if isinstance(required := keys.get("require"), list) and len(required) > MOST_REQUIRED:
        raise BadInput(f"{path}: require: there are more than {MOST_REQUIRED} of these sections")
    polled = any(isinstance(section, dict) and "request" in section for section in keys.values())
    try:
        written = AnswerProfile.model_validate(keys) if polled else FrameProfile.model_validate(keys)
    except ValidationError as invalid:
        likely_key = partial(_likely_key, _ANSWER_MODELS if polled else _FRAME_MODELS)
        wording = Wording("this is missing; add it", _not_a_section, likely_key)
        mistakes = list_mistakes(invalid.errors(), lambda place: f"{path}: {dotted_key(place)}", wording)
        raise BadInput(mistakes) from None
    if isinstance(written, AnswerProfile) and written.engine:
        if written.gear or written.parking_brake or written.require:
            raise BadInput(f"{path}: engine: this goes with [speed] alone; remove it, or the other sections")
    elif not (written.gear or written.parking_brake):
        raise BadInput(f"{path}: gear: add [gear], or [parking_brake] if the car has no Park position")
    _check_still_or(written.speed, "unit", f"{path}: speed")
    for number, section in enumerate(written.require, 1):
        _check_still_or(section, "values", f"{path}: require[{number}]")
    return written


def _check_still_or(section: SpeedSection | RequireSection, key: str, place: str) -> None:
    if key not in section.model_fields_set and not section.still:
        raise BadInput(f"{place}.{key}: this is missing; add it")
    if key in section.model_fields_set and section.still:
        raise BadInput(f"{place}.still: this stands instead of {key}; remove one of them")


def _not_a_section(place: Place) -> str:
    heading = "[[require]]" if place[0] == "require" else f"[{dotted_key(place)}]"
    return f"write {heading}, with its keys on the lines below"


def _likely_key(models: _Models, place: Place) -> str:
    model = RequestSection if "otherwise" in place[:-1] else models[place[0] if len(place) > 1 else ""]
    return suggest(str(place[-1]), model.model_fields)
