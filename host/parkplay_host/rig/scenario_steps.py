"""A scenario's steps: reading them from a file, and checking them against a profile."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from parkplay_engine.for_host import suggest

from ..common.errors import BadInput
from ..common.user_files import Place, Wording, list_mistakes, numbered, read_toml, suggest_among_many
from ..gate.verdict import LockKind
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import CanSignal, Question, SpeedSignal
from .car import Spoiler, frame_lines
from .encoding import Values, driving, lever_of, nearest_speed, parked_value

LONGEST_MS = 60_000  # of any wait or limit
MOST_STEPS = 200
MOST_SCENARIOS = 500
MOST_VOLTS = 40
FASTEST = 1000  # km/h
LARGEST_FLOAT = 3e38  # that 32 bits hold


# The file's keys, and what to say about a mistake in them


def _only(is_valid: Callable[[Any], bool], advice: str) -> PlainValidator:
    """One complaint for a key that takes several types, where pydantic would make one for each."""

    def check(value: object) -> object:
        if not is_valid(value):
            raise ValueError(advice)
        return value

    return PlainValidator(check)


def _listed(names: str | list[str]) -> list[str]:
    return names if isinstance(names, list) else [names]


Milliseconds = Annotated[int, Field(ge=0, le=LONGEST_MS)]
Position = Annotated[
    Any, _only(lambda value: type(value) in (int, str), 'write a name, such as "D", or a raw value')
]
NameOrList = Annotated[
    Any,
    _only(
        lambda value: bool(value) and all(isinstance(each, str) for each in _listed(value)),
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
    ignition: Literal["on", "off"] | None = None
    volts: Annotated[float, Field(ge=0, le=MOST_VOLTS)] | None = None
    once: bool = False
    stall_ms: Milliseconds = 0
    silence: NameOrList = None
    short: NameOrList = None
    fault: str | None = None
    repair: Literal[True] | None = None
    reconnect: Literal["phone", "browser table"] | None = None
    wait_ms: Milliseconds | None = None
    expect: Literal["locked", "parked"] | None = None
    reason: NameOrList = None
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


def where_in_file(path: Path, number: int, name: object, step: int | None = None) -> str:
    """The start of a message about a scenario or a step. `number` and `step` count from 0."""
    return f"{path}: {numbered('scenario', number, name)}" + ("" if step is None else f", step {step + 1}")


def _name_of(path: Path, keys: dict[str, Any], place: Place) -> str:
    match place:
        case ("scenario", int(number), "steps", int(step), *rest):
            where = where_in_file(path, number, keys["scenario"][number].get("name"), step)
        case ("scenario", int(number), *rest):
            where = where_in_file(path, number, keys["scenario"][number].get("name") if rest else None)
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


# Faults between the car and the head unit

Need = Literal["adapter", "dongle", "counter", "pretend device"]


class Fault(NamedTuple):
    begin: Callable[[Any], float]  # takes a car of the kind that it needs, and returns when it began
    needs: tuple[Need, ...]
    lasts: bool = True  # until a repair
    is_silence: bool = False  # the gate knows of it only by a timeout


def _spoiled(spoiler: Spoiler) -> Fault:
    return Fault(lambda dongle: dongle.spoil(spoiler), ("dongle",), is_silence=True)


def _cut_short(question: Question, lines: list[str]) -> list[str]:
    return lines[:-1] or [lines[0][:-2]]


def _refused(question: Question, lines: list[str]) -> list[str]:
    return frame_lines(question, bytes.fromhex(f"7F{question.request[:2]}22"))


def _from_another_unit(question: Question, lines: list[str]) -> list[str]:
    digits = len(question.answer)
    return [f"{int(line[:digits], 16) ^ 1:0{digits}X}{line[digits:]}" for line in lines]


FAULTS = {
    "adapter loss": Fault(lambda car: car.unplug(), ("pretend device",)),
    "frozen gateway": Fault(lambda car: car.freeze(), ("adapter", "counter"), is_silence=True),
    "garbled line": Fault(
        lambda car: car.write(b"t1?Z8garbled\r"), ("adapter", "pretend device"), lasts=False
    ),
    "partial answers": _spoiled(_cut_short),
    "refused requests": _spoiled(_refused),
    "foreign answers": _spoiled(_from_another_unit),
    "bus errors": _spoiled(lambda question, lines: ["CAN ERROR"]),
    "hung dongle": Fault(lambda dongle: dongle.hang(), ("dongle",), is_silence=True),
    "dongle out of its socket": Fault(lambda dongle: dongle.pull_from_socket(), ("dongle",)),
    "restarted dongle": Fault(lambda dongle: dongle.restart(), ("dongle",), lasts=False),
}


# Steps that can be carried out, made from written ones. Times are in seconds.

_VALUES = ("lever", "gear", "brake", "speed", "raw")
# Each kind of step, with the keys that may stand beside it.
_BESIDE = {
    **dict.fromkeys(_VALUES, (*_VALUES, "once", "stall_ms")),
    **dict.fromkeys(("ignition", "volts", "silence", "short", "fault", "repair", "reconnect", "wait_ms"), ()),
    "expect": ("reason", "not_before_ms", "within_ms", "for_ms"),
}


class CannotRun(ValueError):
    """The step is sound, but it can't be tried here."""


class OtherKind(CannotRun):
    """It is for an adapter and the profile is for a dongle, or the other way round."""


class Send(NamedTuple):
    values: Values
    once: bool
    stall: float


class Switch(NamedTuple):
    is_on: bool


class Battery(NamedTuple):
    volts: float


class Silence(NamedTuple):
    signals: list[CanSignal]


class Shorten(NamedTuple):
    signals: list[CanSignal]


class Repair(NamedTuple):
    pass


class Reconnect(NamedTuple):
    who: str


class Wait(NamedTuple):
    seconds: float


class ExpectLocked(NamedTuple):
    reasons: list[str]  # any of them; none for any at all
    within: float | None
    lasting: float | None


class ExpectParked(NamedTuple):
    not_before: float | None
    within: float | None
    lasting: float | None


CarChange = Send | Switch | Battery | Silence | Shorten | Fault | Repair
Step = CarChange | Reconnect | Wait | ExpectLocked | ExpectParked


class StepMaker:
    def __init__(self, profile: Profile, on_bench: bool) -> None:
        self._profile, self._on_bench = profile, on_bench
        self._signals = {signal.name: signal for signal in profile.signals}

    def make(self, written: WrittenStep) -> Step:
        """Raises ValueError with the cause."""
        _check_keys(written)
        if written.expect:
            return _expectation(written)
        if written.wait_ms is not None:
            return Wait(written.wait_ms / 1000)
        if written.reconnect:
            return Reconnect(written.reconnect)
        if written.repair:
            return Repair()
        if written.ignition:
            return Switch(written.ignition == "on")
        if written.volts is not None:
            self._need(["dongle"], "volts")
            return Battery(written.volts)
        if written.silence:
            return Silence(self._named(written.silence))
        if written.short:
            self._need(["adapter"], "short")
            return Shorten(self._named(written.short))
        if written.fault is not None:
            if not (fault := FAULTS.get(written.fault)):
                raise ValueError(f"there is no fault {written.fault!r}; {suggest(written.fault, FAULTS)}")
            self._need(fault.needs, f"the fault {written.fault!r}")
            return fault
        if written.once or written.stall_ms:  # a dongle would miss what lies between two polls
            self._need(["adapter"], "once" if written.once else "stall_ms")
        return Send(self._values(written), written.once, written.stall_ms / 1000)

    def _need(self, needs: Iterable[Need], what: str) -> None:
        for need in needs:
            if need == ("adapter" if self._profile.polled else "dongle"):
                raise OtherKind(f"{what} needs a profile for {'an' if need == 'adapter' else 'a'} {need}")
            if need == "counter" and not any(signal.counter for signal in self._profile.signals):
                raise CannotRun(f"{what} is noticed only by a counter, and the profile names none")
            if need == "pretend device" and self._on_bench:
                raise CannotRun(f"{what} needs the pretend adapter, and can't be made on a bench")

    def _named(self, names: str | list[str]) -> list[CanSignal]:
        return list(self._profile.signals) if names == "all" else [*map(self._signal, _listed(names))]

    def _signal(self, name: str) -> CanSignal:
        signal = self._signals.get("parking brake" if name == "brake" else name)
        if signal is None:
            raise ValueError(f"the profile has no signal {name!r}; {suggest(name, self._signals)}")
        return signal

    def _values(self, written: WrittenStep) -> Values:
        pairs = [(self._signal(name), raw) for name, raw in (written.raw or {}).items()]
        if written.lever:
            if self._profile.only_when_off:
                raise ValueError('this profile knows no lever; write ignition = "on" or "off"')
            lever = lever_of(self._profile)
            drive = driving(self._profile)[lever.name]
            pairs.append((lever, parked_value(lever) if written.lever == "parked" else drive))
        for name, position in (("gear", written.gear), ("brake", written.brake)):
            if position is not None:
                pairs.append((signal := self._signal(name), _position(signal, position)))
        if written.speed is not None:
            pairs.append((signal := self._signal("speed"), _speed(signal, written.speed)))
        values = {signal.name: _fitting(signal, raw) for signal, raw in pairs}
        if len(values) < len(pairs):
            raise ValueError("it gives one signal two values")
        return values


def _check_keys(written: WrittenStep) -> None:
    keys = written.model_fields_set
    kind = next((key for key in _BESIDE if key in keys), None)
    if kind is None:
        raise ValueError(f"it does nothing; add one of {', '.join(_BESIDE)}")
    if strays := sorted(keys - {kind, *_BESIDE[kind]}):
        raise ValueError(f"{strays[0]} doesn't go with {kind}; begin a new step for it, or leave it out")


def _expectation(written: WrittenStep) -> ExpectLocked | ExpectParked:
    not_before, within, lasting = (
        None if ms is None else ms / 1000 for ms in (written.not_before_ms, written.within_ms, written.for_ms)
    )
    if written.expect == "parked":
        if written.reason:
            raise ValueError('reason goes only with expect = "locked"')
        if not_before is not None and within is not None and not_before >= within:
            raise ValueError("not_before_ms must be less than within_ms")
        return ExpectParked(not_before, within, lasting)
    if not_before is not None:
        raise ValueError('not_before_ms goes only with expect = "parked"; expect that first, with for_ms')
    reasons = _listed(written.reason or [])
    for reason in reasons:
        if reason not in get_args(LockKind):
            raise ValueError(f"there is no reason {reason!r}; {suggest(reason, get_args(LockKind))}")
    return ExpectLocked(reasons, within, lasting)


def _position(signal: CanSignal, position: int | str) -> int:
    if isinstance(position, int):
        return position
    names = signal.field.names
    for spelling in (str.strip, lambda text: text.strip().casefold()):
        if raws := [raw for raw, name in names.items() if spelling(name) == spelling(position)]:
            return min(raws)
    hint = suggest_among_many(position, names.values()) if names else "it names none, so write a raw number"
    raise ValueError(f"the {signal.name} has no value named {position!r}; {hint}")


def _speed(signal: CanSignal, kmh: float) -> float:
    if not isinstance(signal, SpeedSignal):
        if kmh:
            raise ValueError("this profile doesn't know the speed's scale; write raw = { speed = NUMBER }")
        return parked_value(signal)
    if (raw := nearest_speed(signal, kmh)) is None:
        raise ValueError(f"this car's speed signal can't say {kmh:g} km/h")
    return raw


def _fitting(signal: CanSignal, raw: float) -> float:
    if not signal.field.signal.is_float:
        return signal.field.as_read(raw, signal.name)
    if LARGEST_FLOAT < abs(raw) < math.inf:
        raise ValueError(f"the raw value of the {signal.name} is too large")
    return raw
