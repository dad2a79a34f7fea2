"""The keys of a profile's TOML file, and what to say about a mistake in them."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from parkplay_engine.for_host import suggest

from ..common.errors import BadInput
from ..common.mistakes import Place, Wording, dotted_key, explain
from ..common.user_files import read_toml
from .can.signals import KMH_PER_UNIT

UNIT_SPELLINGS = {unit: unit for unit in KMH_PER_UNIT} | {"kph": "km/h", "kmh": "km/h", "mps": "m/s"}


def _listed(value: object) -> list[object]:
    values = value if isinstance(value, list) else [value]
    if any(type(each) not in (int, str) for each in values):
        raise ValueError('list whole raw values, or names from the DBC, such as [1] or ["P"]')
    return values


Values = Annotated[list[int | str], BeforeValidator(_listed)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class SignalSection(_Section):
    signal: str
    timeout_ms: Annotated[int, Field(ge=10, le=60_000)]
    invalid: Values = []
    channel: str | None = None


class PositionSection(SignalSection):
    parked: Values


class RequireSection(SignalSection):
    values: Values


class SpeedSection(SignalSection):
    unit: str

    @field_validator("unit")
    @classmethod
    def _known(cls, unit: str) -> str:
        if known := UNIT_SPELLINGS.get(unit.strip().lower()):
            return known
        raise ValueError(f"choose from {', '.join(KMH_PER_UNIT)}")


class ProfileFile(_Section):
    name: str = ""
    evidence: str = ""
    dbc: str
    gear: PositionSection | None = None
    parking_brake: PositionSection | None = None
    speed: SpeedSection
    require: list[RequireSection] = []


_SECTIONS: dict[Any, type[_Section]] = {
    "gear": PositionSection,
    "parking_brake": PositionSection,
    "speed": SpeedSection,
    "require": RequireSection,
}


def read_profile_file(path: Path) -> ProfileFile:
    try:
        written = ProfileFile.model_validate(read_toml(path))
    except ValidationError as invalid:
        problems = (
            f"{path}: {dotted_key(error['loc'])}: {explain(error, _WORDING)}" for error in invalid.errors()
        )
        raise BadInput("\n".join(problems)) from None
    if not (written.gear or written.parking_brake):
        raise BadInput(f"{path}: gear: add [gear], or [parking_brake] if the car has no Park position")
    return written


def _not_a_section(place: Place) -> str:
    heading = "[[require]]" if place[0] == "require" else f"[{place[0]}]"
    return f"write {heading}, with its keys on the lines below"


def _likely_key(place: Place) -> str:
    section = _SECTIONS[place[0]] if len(place) > 1 else ProfileFile
    return suggest(str(place[-1]), section.model_fields)


_WORDING = Wording("this is missing; add it", _not_a_section, _likely_key)
