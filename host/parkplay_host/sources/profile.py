"""A vehicle profile: which CAN signals say that this car is parked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from parkplay_engine.for_host import suggest

from ..common.errors import BadInput
from ..gate.policy import InPosition, PositionKind, Standstill
from .can.dbc import Dbc
from .can.field import Field
from .can.signals import CanSignal, PositionSignal, SpeedSignal
from .profile_file import UNIT_SPELLINGS, SignalSection, SpeedSection, read_profile_file

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Profile:
    name: str
    evidence: str
    signals: tuple[CanSignal, ...]  # the gear or the brake comes first


def built_in_vehicles() -> dict[str, Path]:
    paths = Path(str(files("parkplay_assets") / "vehicles")).glob("*.toml")
    return dict(sorted((path.stem, path) for path in paths))


def load_profile(vehicle: str | None) -> Profile:
    """A built-in vehicle by its name, or an owner's by its path."""
    built_in = built_in_vehicles()
    if not vehicle:
        raise BadInput(f"name the car with --vehicle: a profile's path, or one of {', '.join(built_in)}")
    path = built_in.get(vehicle.strip().lower()) or Path(vehicle).expanduser()
    if not (path.suffix or path.is_file()):
        raise BadInput(f"--vehicle {vehicle!r} is neither a file nor built in; {suggest(vehicle, built_in)}")
    if path.suffix.lower() == ".dbc":
        raise BadInput(f"{path}: --vehicle takes a TOML profile, which names the DBC file and its signals")
    return _Builder(path).profile()


class _Builder:
    """Looks a profile's names up in its DBC. Each complaint names the file and the key."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._written = read_profile_file(path)
        dbc = path.parent / self._written.dbc.replace("\\", "/")
        with self._key("dbc"):
            if not dbc.is_file():
                beside = sorted(each.name for each in path.parent.glob("*.[dD][bB][cC]"))
                raise ValueError(f"there is no file {dbc}; {suggest(dbc.name, beside)}")
        self._dbc = Dbc(dbc)

    def profile(self) -> Profile:
        written = self._written
        signals: list[CanSignal] = []
        if gear := written.gear:
            signals.append(self._position("gear", "gear", "gear.parked", gear, gear.parked))
        if brake := written.parking_brake:
            signals.append(
                self._position("parking brake", "brake", "parking_brake.parked", brake, brake.parked)
            )
        signals.append(self._speed(written.speed))
        for number, flag in enumerate(written.require, 1):
            taken = any(signal.name == flag.signal for signal in signals)
            name = f"{flag.signal} ({number})" if taken else flag.signal
            signals.append(self._position(name, "invalid", f"require[{number}].values", flag, flag.values))
        return Profile(written.name or self._path.stem, written.evidence, tuple(signals))

    def _position(
        self,
        name: str,
        kind: PositionKind,
        key: str,
        section: SignalSection,
        values: list[int | str],
    ) -> PositionSignal:
        field, invalid = self._signal(key.partition(".")[0], section)
        with self._key(key):
            accepted = _raw_values(field, values)
            if accepted <= invalid:
                raise ValueError("list at least one value that isn't invalid")
            if kind != "invalid" and len(accepted) == 1 << field.signal.length:
                raise ValueError("every possible value is listed, so this signal could never lock")
        requirement = InPosition(name, section.timeout_ms / 1000, kind, accepted)
        return PositionSignal(requirement, field, invalid, section.channel)

    def _speed(self, section: SpeedSection) -> SpeedSignal:
        field, invalid = self._signal("speed", section)
        with self._key("speed.signal"):
            if field.signal.scale == 0:
                raise ValueError("its factor in the DBC is 0, so it could never show movement")
        declared = UNIT_SPELLINGS.get((field.signal.unit or "").lower(), section.unit)
        if declared != section.unit:
            log.warning("%s: speed.unit is %s, but the DBC says %s.", self._path, section.unit, declared)
        requirement = Standstill("speed", section.timeout_ms / 1000)
        return SpeedSignal(requirement, field, invalid, section.channel, section.unit)

    def _signal(self, key: str, section: SignalSection) -> tuple[Field, frozenset[int]]:
        with self._key(f"{key}.signal"):
            field = self._dbc.field(section.signal)
        with self._key(f"{key}.invalid"):
            return field, _raw_values(field, section.invalid)

    @contextmanager
    def _key(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as mistake:
            raise BadInput(f"{self._path}: {key}: {mistake}") from None


def _raw_values(field: Field, values: list[int | str]) -> frozenset[int]:
    raws: list[int] = []
    for value in values:
        raws += _named(field, value) if isinstance(value, str) else [value]
    possible, count = field.raw_values, 1 << field.signal.length
    for raw in raws:
        if not possible.start <= raw < count:
            raise ValueError(f"{raw} doesn't fit the signal, which holds {possible.start} to {possible[-1]}")
    # People write a signed signal's all-ones as 4095, not as -1.
    return frozenset(raw if raw in possible else raw - count for raw in raws)


def _named(field: Field, typed: str) -> list[int]:
    if raws := [raw for raw, name in field.names.items() if name == typed.strip()]:
        return raws
    hint = suggest(typed, field.names.values()) if field.names else "it names none, so write raw numbers"
    raise ValueError(f"the DBC has no value named {typed!r} for this signal; {hint}")
