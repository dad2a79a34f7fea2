"""The keys of a file of scenarios, and what to say about a mistake in them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from parkplay_engine.for_host import suggest

from ...common.errors import BadInput
from ...common.mistakes import Place, Wording, list_mistakes, numbered
from ...common.user_files import read_toml

LONGEST_MS = 60_000  # of any wait or limit
MOST_STEPS = 200
MOST_SCENARIOS = 500
FASTEST = 1000  # km/h


def _only(is_valid: Callable[[Any], bool], advice: str) -> PlainValidator:
    """One complaint for a key that takes several types, where pydantic would make one for each."""

    def check(value: object) -> object:
        if not is_valid(value):
            raise ValueError(advice)
        return value

    return PlainValidator(check)


def listed(names: str | list[str]) -> list[str]:
    return names if isinstance(names, list) else [names]


Milliseconds = Annotated[int, Field(ge=0, le=LONGEST_MS)]
Position = Annotated[
    Any, _only(lambda value: type(value) in (int, str), 'write a name, such as "D", or a raw value')
]
Names = Annotated[
    Any,
    _only(
        lambda value: bool(value) and all(isinstance(each, str) for each in listed(value)),
        "write a name in quotes, or a list of names",
    ),
]
Raws = Annotated[
    Any,
    _only(
        lambda value: (
            isinstance(value, dict) and bool(value) and {*map(type, value.values())} <= {int, float}
        ),
        "write signals with their raw values, such as { speed = 4095 }",
    ),
]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class WrittenStep(_Strict):
    lever: Literal["parked", "driving"] | None = None
    gear: Position = None
    brake: Position = None
    speed: Annotated[float, Field(ge=-FASTEST, le=FASTEST, allow_inf_nan=False)] | None = None
    raw: Raws = None
    once: bool = False
    stall_ms: Milliseconds = 0
    silence: Names = None
    short: Names = None
    fault: str | None = None
    repair: Literal[True] | None = None
    reconnect: Literal["phone", "browser table"] | None = None
    wait_ms: Milliseconds | None = None
    expect: Literal["locked", "parked"] | None = None
    reason: Names = None
    not_before_ms: Milliseconds | None = None
    within_ms: Milliseconds | None = None
    for_ms: Milliseconds | None = None

    def __str__(self) -> str:
        return _inline(self.model_dump(exclude_unset=True)).as_string()[1:-1]


class WrittenScenario(_Strict):
    name: Annotated[str, Field(min_length=1)]
    for_each: Literal["signal"] | None = None
    turn: Literal["person", "bot"] = "person"
    steps: Annotated[list[WrittenStep], Field(min_length=1, max_length=MOST_STEPS)]

    def as_toml(self) -> str:
        keys = tomlkit.dumps(self.model_dump(exclude_unset=True, exclude={"steps"}))
        steps = "".join(f"  {{ {step} }},\n" for step in self.steps)
        return f"[[scenario]]\n{keys}steps = [\n{steps}]\n"


class _File(_Strict):
    scenario: Annotated[list[WrittenScenario], Field(min_length=1, max_length=MOST_SCENARIOS)]


def read_scenarios(path: Path) -> list[WrittenScenario]:
    keys = read_toml(path)
    try:
        return _File.model_validate(keys).scenario
    except ValidationError as invalid:
        wording = Wording("this is missing; add it", _not_a_section, _likely_key)
        raise BadInput(list_mistakes(invalid.errors(), partial(_name_of, path, keys), wording)) from None


def place_of(path: Path, number: int, name: object, step: int | None = None) -> str:
    """The numbers count from 0 here, and from 1 for people."""
    return f"{path}: {numbered('scenario', number, name)}" + ("" if step is None else f", step {step + 1}")


def _name_of(path: Path, keys: dict[str, Any], place: Place) -> str:
    match place:
        case ("scenario", int(number), "steps", int(step), *rest):
            where = place_of(path, number, keys["scenario"][number].get("name"), step)
        case ("scenario", int(number), *rest):
            where = place_of(path, number, keys["scenario"][number].get("name") if rest else None)
        case _:
            where, rest = str(path), list(place)
    return ": ".join([where, *map(str, rest)])


def _not_a_section(place: Place) -> str:
    if "steps" in place:
        return 'write the steps as a list, such as steps = [{ gear = "D" }, { expect = "locked" }]'
    return "write [[scenario]], with its keys on the lines below"


def _likely_key(place: Place) -> str:
    model = _File if len(place) == 1 else WrittenStep if "steps" in place else WrittenScenario
    return suggest(str(place[-1]), model.model_fields)


def _inline(keys: dict[str, Any]) -> tomlkit.items.InlineTable:
    table = tomlkit.inline_table()
    table.update({key: _inline(value) if isinstance(value, dict) else value for key, value in keys.items()})
    return table
