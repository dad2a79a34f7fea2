"""Frames that a profile's car would send, and raw values worth sending."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice

from ..common.errors import BadInput
from ..gate.policy import STANDSTILL_KMH
from ..sources.frames import CanFrame
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import (
    CLASSIC_FRAME,
    KMH_PER_UNIT,
    CanSignal,
    EngineSignal,
    Field,
    PositionSignal,
    SpeedSignal,
)

Values = Mapping[str, float]  # raw, by the signal's name

SEARCH = 1 << 16  # raw values tried when looking for one that a profile doesn't list
IDLING_RPM = 800
UNNAMED_POSITIONS = 8  # tried when the DBC doesn't say which values are gears


def encode(profile: Profile, values: Values) -> list[CanFrame]:
    """One frame for each id and multiplexer value, or for each question. Signals not named say parked."""
    raws = {signal.name: parked_value(signal) for signal in profile.signals} | dict(values)
    frames = []
    for signal in profile.signals:
        field = signal.field
        siblings = [each for each in profile.signals if _message(each) == _message(signal)]
        parts = [part for each in siblings for part in (each.field, each.counter) if part]
        data = bytes(max(field.frame_length, *(part.codec.length for part in parts)))
        data = _select(field, data)
        # The named ones last, in case two signals read the same bits.
        for each in sorted(siblings, key=lambda each: each.name in values):
            if each.field.read(data) is not None:
                data = _write(each.field, data, raws[each.name])
        frames.append(CanFrame(0.0, _bus(signal), field.id, field.extended, data))
    return list(dict.fromkeys(frames))


def counted(frame: CanFrame, counters: Iterable[Field], step: int) -> CanFrame:
    """The frame with each of these counters that it holds at its value for this step."""
    data = frame.data
    for counter in counters:
        if (counter.id, counter.extended) == (frame.id, frame.extended) and counter.read(data) is not None:
            data = _write(counter, data, counter.raw_values[step % (1 << counter.signal.length)])
    return frame._replace(data=data)


def carries(frame: CanFrame, signal: CanSignal) -> bool:
    field = signal.field
    same = (frame.id, frame.extended) == (field.id, field.extended)
    return same and (not signal.question or frame.bus == _bus(signal)) and field.read(frame.data) is not None


def shortened(frame: CanFrame, signals: Iterable[CanSignal]) -> CanFrame:
    """The frame, cut too short for each of these signals that it carries."""
    # Longer frames come in fixed sizes, and would be padded again.
    lengths = [min(each.field.codec.length - 1, CLASSIC_FRAME) for each in signals if carries(frame, each)]
    return frame._replace(data=frame.data[: min(lengths, default=None)])


def parked_value(signal: CanSignal) -> float:
    if isinstance(signal, PositionSignal):
        return min(signal.requirement.accepted - signal.invalid)
    if isinstance(signal, EngineSignal):
        return 0
    assert isinstance(signal, SpeedSignal)
    raw = _raw_speed(signal, 0.0)
    return raw if signal.field.signal.is_float else round(raw)


def speed_value(signal: SpeedSignal, kmh: float) -> float | None:
    """The slowest valid raw value that is at least this fast in this direction, if there is one."""
    raw = _raw_speed(signal, kmh)
    if signal.field.signal.is_float:
        raw = _raw_speed(signal, kmh * 1.001)  # clear of rounding to 32 bits
    else:
        raw = math.ceil(round(raw, 6)) if kmh * signal.field.signal.scale > 0 else math.floor(round(raw, 6))
        if raw not in signal.field.raw_values:
            return None
    return raw if signal.field.in_range(signal.field.scaled(raw)) and raw not in signal.invalid else None


def nearest_speed(signal: SpeedSignal, kmh: float) -> float | None:
    """A raw value next to this speed, on the same side of the limit for standing still, if there is one."""
    if abs(kmh) >= STANDSTILL_KMH:
        return speed_value(signal, kmh)
    raw, rest = _raw_speed(signal, kmh), parked_value(signal)
    if not signal.field.signal.is_float:
        raw = rest + math.trunc(round(raw - rest, 6))
    return raw if signal.field.signal.is_float or raw in signal.field.raw_values else None


def values_beside_rest(signal: PositionSignal) -> list[int]:
    """For a speed of unknown scale: the nearest values above and below rest that mean moving."""
    listed, possible = signal.requirement.accepted | signal.invalid | signal.off, signal.field.raw_values
    rest = min(signal.requirement.accepted)
    sides = range(rest, possible.stop), range(rest, possible.start - 1, -1)
    return [raw for side in sides for raw in islice((raw for raw in side if raw not in listed), 1)]


def other_positions(signal: PositionSignal) -> dict[str, int]:
    """Every named position that isn't accepted, and one unnamed, by what to call them."""
    names, listed = signal.field.names, signal.requirement.accepted | signal.invalid | signal.off
    uses = Counter(names.values())
    others = {
        name if uses[name] == 1 else f"{name} ({raw})": raw
        for raw, name in sorted(names.items())
        if raw not in listed and raw in signal.field.raw_values
    }
    unlisted = (raw for raw in signal.field.raw_values[:SEARCH] if raw not in listed and raw not in names)
    return others | {
        f"unlisted value {raw}": raw for raw in islice(unlisted, 1 if others else UNNAMED_POSITIONS)
    }


def lever_of(profile: Profile) -> PositionSignal:
    lever = profile.signals[0]
    assert isinstance(lever, PositionSignal)
    return lever


def driving(profile: Profile) -> Values:
    """In Drive, or whatever else isn't parked, and standing still."""
    if profile.only_when_off:
        engine = profile.signals[0]
        return {engine.name: min(round(IDLING_RPM / engine.field.signal.scale), engine.field.raw_values[-1])}
    lever = lever_of(profile)
    others = other_positions(lever)
    if not others:
        raise BadInput(f"{profile.name}: every value of the {lever.name} signal is parked or invalid")
    drive = next((name for name in others if name.lower() in ("d", "drive")), next(iter(others)))
    return {lever.name: others[drive]}


def invalid_values(signal: CanSignal) -> Iterable[float]:
    field = signal.field
    yield from sorted(signal.invalid)
    if field.signal.is_float:
        yield math.nan
    elif isinstance(signal, SpeedSignal):
        ends = (field.raw_values[0], field.raw_values[-1])
        yield from (
            raw for raw in ends if not field.in_range(field.scaled(raw)) and raw not in signal.invalid
        )


def _raw_speed(signal: SpeedSignal, kmh: float) -> float:
    return (kmh / KMH_PER_UNIT[signal.unit] - signal.field.signal.offset) / signal.field.signal.scale


def _bus(signal: CanSignal) -> str:
    """An answer's frame names its question instead, so that a pretend dongle knows when to give it."""
    return str(signal.question or signal.bus or "can0")


def _message(signal: CanSignal) -> tuple[object, ...]:
    return signal.field.id, signal.field.extended, signal.question


def _select(field: Field, data: bytes) -> bytes:
    for selector, spans in field.selectors:
        data = _write(selector, _select(selector, data), spans[0].start)
    return data


def _write(field: Field, data: bytes, raw: float) -> bytes:
    def bits(padding: bool) -> bytes:
        return field.codec.encode({field.signal.name: raw}, scaling=False, padding=padding, strict=False)

    # Padding sets every bit that is not the signal's, so the two encodings differ in exactly those.
    field.codec.unused_bit_pattern = 0xFF
    merged = (old & (own ^ rest) | own for old, own, rest in zip(data, bits(False), bits(True), strict=False))
    return bytes(merged) + data[field.codec.length :]
