"""The built-in scenarios that are worked out from a profile: one for each kind of value that must lock."""

from collections.abc import Iterator
from typing import Any

from ...gate.policy import STANDSTILL_KMH
from ...gate.verdict import LockKind
from ...sources.can.signals import CanSignal, PositionSignal, SpeedSignal
from ...sources.profile import Profile
from ..encoding import invalid_values, other_positions, speed_value, values_beside_rest
from .file import WrittenScenario, WrittenStep

Keys = dict[str, Any]  # of a step


def contrary_values(profile: Profile) -> Iterator[WrittenScenario]:
    for signal in profile.signals:
        for name, keys, reason in _contrary(signal):
            yield WrittenScenario(
                name=name, steps=[WrittenStep(**keys), WrittenStep(expect="locked", reason=reason)]
            )


def _contrary(signal: CanSignal) -> Iterator[tuple[str, Keys, LockKind]]:
    if isinstance(signal, PositionSignal):
        for name, value in _unaccepted_values(signal):
            yield name, _sending(signal, value), signal.requirement.kind
        for value in sorted(signal.off - signal.invalid):
            yield f"{signal.name}: switched off ({value})", _sending(signal, value), signal.requirement.kind
    if isinstance(signal, SpeedSignal):
        for direction, kmh in (("forwards", STANDSTILL_KMH), ("backwards", -STANDSTILL_KMH)):
            if speed_value(signal, kmh) is not None:
                yield f"rolling {direction} in Park", {"speed": kmh}, "moving"
    for raw in invalid_values(signal):
        yield f"invalid {signal.name}: {raw}", {"raw": {signal.name: raw}}, "invalid"


def _unaccepted_values(signal: PositionSignal) -> Iterator[tuple[str, int]]:
    kind = signal.requirement.kind
    if kind == "moving":
        yield from (
            (f"rolling in Park: {signal.name} reads {raw}", raw) for raw in values_beside_rest(signal)
        )
        return
    for position, raw in other_positions(signal).items():
        invalid = kind == "invalid" or (kind == "gear" and position.startswith("unlisted"))
        yield f"{'invalid ' * invalid}{signal.name}: {position}", raw


def _sending(signal: PositionSignal, raw: int) -> Keys:
    """As a person would write it: by its name, if it has one of its own."""
    kind, names = signal.requirement.kind, signal.field.names
    if kind not in ("gear", "brake"):
        return {"raw": {signal.name: raw}}
    is_named = raw in names and list(names.values()).count(names[raw]) == 1
    return {kind: names[raw] if is_named else raw}
