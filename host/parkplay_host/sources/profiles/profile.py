"""A vehicle profile: which signals say that this car is parked."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, cast

from cantools.database import Message, Signal
from cantools.database.conversion import BaseConversion

from parkplay_engine.for_host import suggest

from ...common.errors import BadInput
from ...common.user_files import Place, dotted_key, line_of_key, suggest_among_many
from ...gate.policy import EngineStopped, InPosition, PositionKind, Standstill
from ..frames import CanId, show_id
from .dbc import Dbc
from .keys import (
    AnswerProfile,
    AnswerRequire,
    FrameProfile,
    FrameRequire,
    InAnswer,
    InFrame,
    RequestSection,
    SignalSection,
    SpeedSection,
    read_profile_file,
    speed_unit,
)
from .signals import CanSignal, EngineSignal, Field, PositionSignal, Question, SpeedSignal

LARGEST_SCALING = 1e100  # with a factor or an offset past this, a speed could overflow a float

Samples = Mapping[CanId, bytes]  # some frame's data for each id

# Seconds, for a dongle's signal with no timeout_ms. Even behind a slow dongle, the lock then takes under 1.5.
USUAL_TIMEOUT, PATIENCE = 1.0, 0.45


@dataclass(frozen=True)
class Profile:
    name: str
    evidence: str
    signals: tuple[CanSignal, ...]  # the gear, the brake or the engine comes first
    fits: tuple[str, ...] = ()  # models and years, for a person to read
    does_not_fit: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()  # its own, and its DBC if it has one

    @property
    def polled(self) -> bool:
        """Whether the car is asked through a dongle, instead of listened to through an adapter."""
        return self.signals[0].requirement.polled

    @property
    def only_when_off(self) -> bool:
        """Whether the car can't tell Park, so that it counts as parked only while it is switched off."""
        return isinstance(self.signals[0], EngineSignal)


def built_in_vehicles() -> dict[str, Path]:
    paths = Path(str(files("parkplay_assets") / "vehicles")).glob("*.toml")
    return dict(sorted((path.stem, path) for path in paths))


def built_in_profiles(*, polled: bool) -> dict[str, Profile]:
    """Those for a dongle, or those for an adapter."""
    profiles = {vehicle: load_profile(vehicle) for vehicle in built_in_vehicles()}
    return {vehicle: profile for vehicle, profile in profiles.items() if profile.polled == polled}


def load_profile(vehicle: str | None) -> Profile:
    """A built-in vehicle by its name, or an owner's by its path."""
    built_in = built_in_vehicles()
    if not vehicle:
        raise BadInput(f"name the car with --vehicle: a profile's path, or one of {', '.join(built_in)}")
    path = built_in.get(vehicle.strip().lower()) or Path(vehicle).expanduser()
    if not (path.suffix or _is_file(path)):
        raise BadInput(f"--vehicle {vehicle!r} is neither a file nor built in; {suggest(vehicle, built_in)}")
    if path.suffix.lower() == ".dbc":
        raise BadInput(f"{path}: --vehicle takes a TOML profile, which names the DBC file and its signals")
    return _Builder(path).profile()


def lacking_signals(samples: Samples) -> dict[str, list[str]]:
    """The signals that these frames lack, for each built-in vehicle of which they carry any."""
    lacking = {}
    for vehicle, profile in built_in_profiles(polled=False).items():
        absent = [
            f"{signal.name} ({show_id(signal.field.id, signal.field.extended)})"
            for signal in profile.signals
            if signal.field.read(samples.get((signal.field.id, signal.field.extended), b"")) is None
        ]
        if len(absent) < len(profile.signals):
            lacking[vehicle] = absent
    return lacking


def suggest_vehicle(samples: Samples) -> str:
    """A sentence for the owner whose profile's signals aren't there."""
    if fitting := [vehicle for vehicle, absent in lacking_signals(samples).items() if not absent]:
        return f"These frames fit --vehicle {' or '.join(fitting)}."
    return "No built-in vehicle fits these frames; parkplay gate learn can work out a profile."


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises if the name is too long)


# From the keys of a file to signals


class _Location(NamedTuple):
    """CanSignal's fields after `requirement`, in their order."""

    field: Field
    invalid: frozenset[int]
    off: frozenset[int]
    bus: str | None
    question: Question | None
    counter: Field | None


class _Builder:
    """Looks a profile's names up, in its DBC if it has one. Each complaint names the file and the key."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = [path]
        self._written = read_profile_file(path)
        if isinstance(self._written, FrameProfile):
            dbc = path.parent / self._written.dbc.replace("\\", "/")
            with self._key("dbc"):
                if not _is_file(dbc):
                    beside = sorted(each.name for each in path.parent.glob("*.[dD][bB][cC]"))
                    raise ValueError(f"there is no file {dbc}; {suggest(dbc.name, beside)}")
            self._dbc = Dbc(dbc)
            self._files.append(dbc)

    def profile(self) -> Profile:
        written = self._written
        signals: list[CanSignal] = []
        if gear := written.gear:
            signals.append(self._position("gear", "gear", ("gear", "parked"), gear))
        if brake := written.parking_brake:
            signals.append(self._position("parking brake", "brake", ("parking_brake", "parked"), brake))
        if isinstance(written, AnswerProfile) and (engine := written.engine):
            stopped = EngineStopped("engine", **_timing(engine))
            signals.append(EngineSignal(stopped, *self._locate("engine", engine)))
        if written.speed.still:
            signals.append(self._position("speed", "moving", ("speed", "still"), written.speed))
        else:
            signals.append(self._speed(written.speed))
        flags: Sequence[FrameRequire | AnswerRequire] = written.require
        for index, flag in enumerate(flags):
            name = flag.label
            if any(signal.name == name for signal in signals):
                name = f"{name} ({index + 1})"
            if flag.still:
                signals.append(self._position(name, "moving", ("require", index, "still"), flag))
            else:
                signals.append(self._position(name, "invalid", ("require", index, "values"), flag))
        title = written.name or self._path.stem
        return Profile(
            title, written.evidence, tuple(signals), written.fits, written.does_not_fit, tuple(self._files)
        )

    def _position(
        self, name: str, kind: PositionKind, place: Place, section: SignalSection
    ) -> PositionSignal:
        """`place` is that of the key that lists the accepted values."""
        where = self._locate(dotted_key(place[:-1]), section)
        with self._key(dotted_key(place)):
            accepted = _raw_values(where.field, getattr(section, str(place[-1])))
            if accepted <= where.invalid:
                raise ValueError("list at least one value that isn't invalid")
            if both := accepted & where.off:
                raise ValueError(f"{min(both)} is also listed under off; a value can't mean both")
            if kind != "invalid" and len(accepted) == 1 << where.field.signal.length:
                raise ValueError("every possible value is listed, so this signal could never lock")
        requirement = InPosition(name, kind=kind, accepted=accepted, **_timing(section))
        signal = PositionSignal(requirement, *where)
        self._refuse_contradiction(signal, place, section)
        return signal

    def _speed(self, section: SpeedSection) -> SpeedSignal:
        where = self._locate("speed", section)
        with self._key("speed" if where.question else "speed.signal"):
            if where.field.signal.scale == 0:
                raise ValueError("its factor in the DBC is 0, so it could never show movement")
            scale, offset = abs(where.field.signal.scale), abs(where.field.signal.offset)
            if not (1 / LARGEST_SCALING <= scale <= LARGEST_SCALING and offset <= LARGEST_SCALING):
                raise ValueError(
                    f"its factor must be {1 / LARGEST_SCALING:g} to {LARGEST_SCALING:g} in size, "
                    "and its offset no larger"
                )
        requirement = Standstill("speed", **_timing(section))
        # An off value is no speed, so it must never be scaled into one.
        signal = SpeedSignal(requirement, *where._replace(invalid=where.invalid | where.off), section.unit)
        self._refuse_contradiction(signal, ("speed", "unit"), section)
        return signal

    def _refuse_contradiction(self, signal: CanSignal, place: Place, section: SignalSection) -> None:
        own_names = section.names if isinstance(section, InAnswer) else {}
        if contradiction := _find_contradiction(signal, own_names):
            line = line_of_key(self._path, place)
            where = f"{self._path}: line {line}" if line else self._path
            raise BadInput(f"{where}: {dotted_key(place)}: {contradiction}")

    def _locate(self, key: str, section: SignalSection) -> _Location:
        if isinstance(section, InFrame):
            with self._key(f"{key}.signal"):
                field, bus, question = self._dbc.field(section.signal), section.channel, None
            with self._key(f"{key}.counter"):
                counter = None if section.counter is None else self._counter(section.counter, field)
        else:
            asked = cast(InAnswer, section)
            with self._key(f"{key}.otherwise"):
                otherwise = _question(asked.otherwise, asked.length) if asked.otherwise else None
            with self._key(key):
                question = _question(asked, asked.length, otherwise)
                field, bus, counter = _field_in_answer(asked, question), None, None
        with self._key(f"{key}.invalid"):
            invalid = _raw_values(field, section.invalid)
        with self._key(f"{key}.off"):
            return _Location(field, invalid, _raw_values(field, section.off), bus, question, counter)

    def _counter(self, name: str, guarded: Field) -> Field:
        counter = self._dbc.field(name)
        if (counter.id, counter.extended) != (guarded.id, guarded.extended):
            raise ValueError("it must be in the same message as the signal, or it can't show that one is new")
        if counter.signal.is_float:
            raise ValueError("it is a floating-point number, and a counter is a whole one")
        if counter.signal.start == guarded.signal.start and not counter.selectors:
            raise ValueError("this is the signal itself; name the counter that changes with every frame")
        return counter

    @contextmanager
    def _key(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as mistake:
            raise BadInput(f"{self._path}: {key}: {mistake}") from None


def _timing(section: SignalSection) -> dict[str, Any]:
    """The fields that every Requirement has."""
    timeout_ms = cast(InFrame | InAnswer, section).timeout_ms
    if timeout_ms is None:
        return {"timeout": USUAL_TIMEOUT, "patience": PATIENCE, "polled": True}
    return {"timeout": timeout_ms / 1000, "polled": isinstance(section, InAnswer)}


def _question(keys: RequestSection, lengths: list[int], otherwise: Question | None = None) -> Question:
    return Question(keys.request, keys.header, keys.answer, keys.address, frozenset(lengths), otherwise)


def _field_in_answer(section: InAnswer, question: Question) -> Field:
    top_bit = section.lowest_bit + section.bits - 1
    end = section.byte + top_bit // 8 + 1
    if (shortest := min(section.length, default=end)) < end:
        raise ValueError(f"length is {shortest}, but the signal needs {end} bytes")
    signal = Signal(
        "S",
        # A DBC names a number's lowest bit if the low byte comes first, and otherwise its highest.
        start=8 * section.byte + (section.lowest_bit if section.low_byte_first else top_bit % 8),
        length=section.bits,
        byte_order="little_endian" if section.low_byte_first else "big_endian",
        is_signed=section.signed,
        conversion=BaseConversion.factory(section.scale, section.offset),
    )
    names = {raw: name for name, raw in section.names.items()}
    longest = max(section.length, default=end)
    return Field(question.answer_id, question.extended, longest, Message(1, "M", end, [signal]), names, ())


def _raw_values(field: Field, values: list[int | str]) -> frozenset[int]:
    raws = [value for value in values if isinstance(value, int)]
    raws += _named(field, [value for value in values if isinstance(value, str)])
    return frozenset(map(field.as_read, raws))


def _named(field: Field, typed_names: list[str]) -> list[int]:
    known = set(field.names.values())
    for typed in typed_names:
        if typed.strip() not in known:
            hint = (
                suggest_among_many(typed, field.names.values())
                if known
                else "it names none, so write raw numbers"
            )
            raise ValueError(f"this signal has no value named {typed!r}; {hint}")
    wanted = {typed.strip() for typed in typed_names}
    return [raw for raw, name in field.names.items() if name in wanted]


# Names that contradict a profile. A DBC's names for values are free text, such as "P", "Drive" or
# "DI_GEAR_R", and one without any of these words proves nothing.


class _Meanings(NamedTuple):
    key: str  # in the profile
    fitting: str  # words for what a parked car says
    contrary: str


_BROKEN = "invalid error fault faulty failure sna ungültig fehler"
_MEANINGS: dict[PositionKind, _Meanings] = {
    "gear": _Meanings(
        "parked",
        "p park parked parking parken",
        "d r n l s b m drive reverse neutral low sport manual eco forward shifting rückwärts " + _BROKEN,
    ),
    "brake": _Meanings(
        "parked",
        "applied engaged closed set",
        "released releasing disengaged disengaging open " + _BROKEN,
    ),
    "moving": _Meanings("still", "standstill stopped", "moving rolling " + _BROKEN),
    "invalid": _Meanings("values", "valid ok", _BROKEN),
}
_NEGATIONS = {"no", "not", "non", "nicht", "kein"}
_WORD = re.compile(r"[A-ZÄÖÜ]?[a-zäöüß]+|[A-ZÄÖÜ]+(?![a-zäöüß])")  # also in NotPark and GEAR_D


def _find_contradiction(signal: CanSignal, own_names: Mapping[str, int]) -> str | None:
    """A sentence with its remedy. `own_names` are a dongle's profile's, where a value may have several."""
    if isinstance(signal, SpeedSignal):
        declared = speed_unit(signal.field.signal.unit or "") or signal.unit
        if declared == signal.unit:
            return None
        remedy = f'Write unit = "{declared}"; or, if the DBC is wrong, correct the unit there'
        return f"it is {signal.unit}, but the DBC says {declared}. {remedy}"
    assert isinstance(signal, PositionSignal)
    key, accepted = _MEANINGS[signal.requirement.kind].key, signal.requirement.accepted - signal.invalid
    names = [(raw, name) for name, raw in own_names.items()] or signal.field.names.items()
    wrong = {raw: name for raw, name in names if raw in accepted and _says_parked(signal, name) is False}
    fitting = {raw: name for raw, name in names if raw not in wrong and _says_parked(signal, name)}
    namer = "its own names call" if own_names else "the DBC calls"
    if wrong:
        fault = f"it accepts {min(wrong)}, which {namer} {wrong[min(wrong)]!r}"
    elif fitting and accepted.isdisjoint(fitting):
        fault = f"it doesn't accept {min(fitting)}, which {namer} {fitting[min(fitting)]!r}"
    else:
        return None
    mend = f"Write {key} = [{min(fitting)}], for {fitting[min(fitting)]!r}" if fitting else "Take that out"
    return f"{fault}. {mend}; or, if the name is wrong, correct it"


def is_confirmed_by_names(signal: PositionSignal) -> bool:
    """Whether every value that counts as parked also has a name that says so."""
    accepted = signal.requirement.accepted - signal.invalid
    return all(_says_parked(signal, signal.field.names.get(raw, "")) for raw in accepted)


def _says_parked(signal: PositionSignal, name: str) -> bool | None:
    """None if the name doesn't tell."""
    meanings, words = _MEANINGS[signal.requirement.kind], _words(name)
    fitting, contrary = set(meanings.fitting.split()), set(meanings.contrary.split())
    # On and Off tell only together with the signal's own name, which may be BrakeReleased.
    if signal.requirement.kind == "brake" and not _words(signal.field.dbc_name) & (contrary | _NEGATIONS):
        fitting, contrary = fitting | {"on", "active"}, contrary | {"off", "inactive"}
    if words & _NEGATIONS:  # "not Park" is contrary, but "not Drive" needn't be Park
        return False if words & fitting else None
    if words & contrary:
        return False
    return True if words & fitting else None


def _words(name: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(name)}
