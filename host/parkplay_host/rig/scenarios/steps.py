"""Written steps, checked against a profile and turned into what can be carried out. Times are in seconds."""

import math
from collections.abc import Iterable
from typing import NamedTuple, get_args

from parkplay_engine.for_host import suggest

from ...common.mistakes import suggest_among_many
from ...gate.verdict import LockKind
from ...sources.can.signals import CanSignal, SpeedSignal
from ...sources.profile import Profile
from ..encoding import Values, driving, lever_of, nearest_speed, parked_value
from .faults import FAULTS, Fault, Need
from .file import WrittenStep, listed

LARGEST_FLOAT = 3e38  # that 32 bits hold

_VALUES = ("lever", "gear", "brake", "speed", "raw")
# Each kind of step, with the keys that may stand beside it.
_BESIDE = {
    **dict.fromkeys(_VALUES, (*_VALUES, "once", "stall_ms")),
    **dict.fromkeys(("silence", "short", "fault", "repair", "reconnect", "wait_ms"), ()),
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


Change = Send | Silence | Shorten | Fault | Repair
Step = Change | Reconnect | Wait | ExpectLocked | ExpectParked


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
        if written.once or written.stall_ms:  # nothing is known between two polls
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
        return list(self._profile.signals) if names == "all" else [*map(self._signal, listed(names))]

    def _signal(self, name: str) -> CanSignal:
        signal = self._signals.get("parking brake" if name == "brake" else name)
        if signal is None:
            raise ValueError(f"the profile has no signal {name!r}; {suggest(name, self._signals)}")
        return signal

    def _values(self, written: WrittenStep) -> Values:
        pairs = [(self._signal(name), raw) for name, raw in (written.raw or {}).items()]
        lever = lever_of(self._profile)
        if written.lever:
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
    reasons = listed(written.reason or [])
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
