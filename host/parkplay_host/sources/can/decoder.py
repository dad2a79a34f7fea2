"""The path from a frame to the gate, which is the same for an adapter and a recording."""

from collections import defaultdict
from collections.abc import Sequence

from ...gate.gate import HOLD_SECONDS, Gate
from ...gate.reading import Reading
from ...gate.verdict import Objection
from .counter import RollingCounter
from .frame import CanFrame, CanId, show_id
from .signals import CanSignal

MOST_SAMPLES = 4096  # twice as many as there are standard ids


class Decoder:
    def __init__(self, signals: Sequence[CanSignal], stay: float = 0.0, *, one_bus: bool = False) -> None:
        """An adapter is plugged into `one_bus`, so the channels that a profile names don't apply to it."""
        self.signals = signals
        self.gate = Gate((signal.requirement for signal in signals), stay)
        self._one_bus = one_bus
        self.frames = 0
        # While a signal is unheard: the latest data of each id, which may show what car this is.
        self.samples: dict[CanId, bytes] = {}
        # Once all are heard: other ids that have come. Nothing is lost if their frames are kept from it.
        self.ignored: set[CanId] = set()
        # The signals that have given no reading yet, each with the likely cause if one is known.
        self._unheard: dict[str, str | None] = dict.fromkeys(signal.name for signal in signals)
        # By (signal, bus). They outlast a lost adapter, since a gateway may still be frozen when it is back.
        self._counters: defaultdict[tuple[str, str], RollingCounter] = defaultdict(RollingCounter)
        self._by_id: dict[CanId, list[CanSignal]] = {}
        for signal in signals:
            self._by_id.setdefault((signal.field.id, signal.field.extended), []).append(signal)

    @property
    def ids(self) -> list[CanId]:
        """Of the frames that carry its signals."""
        return list(self._by_id)

    @property
    def heard_all(self) -> bool:
        return not self._unheard

    def hear(self, frame: CanFrame, now: float) -> bool:
        """Gives the gate whatever the frame says. Returns whether the frame concerns any of the signals."""
        if frame.is_error:
            # Healthy cars have a few as they power down, and send the spoiled frame again. So an error counts
            # only against a signal that is silent, or that isn't heard again after it.
            self.gate.doubt((signal.name for signal in self.signals), "a bus error", now, ends_stay=False)
            return True
        self.frames += 1
        key = (frame.id, frame.extended)
        if self._unheard and (len(self.samples) < MOST_SAMPLES or key in self.samples):
            self.samples[key] = frame.data
        signals = self._by_id.get(key, ())
        if not (signals or self._unheard) and len(self.ignored) < MOST_SAMPLES:
            self.ignored.add(key)
        readings = {}
        for signal in signals:
            if not (self._one_bus or signal.listens_on(frame.bus)):
                self._note(signal, f"comes on channel {frame.bus}, not on {signal.bus}")
            elif reading := self._read(signal, frame):
                readings[signal.name] = reading
                self._unheard.pop(signal.name, None)
            else:
                self._note(signal, "comes too short for the signal, or with another multiplexer value")
                if signal.field.is_cut_off(frame.data):
                    self.gate.doubt([signal.name], "a short frame", now)
        if readings:
            self.gate.read(readings, frame.bus, now)
        return bool(signals)

    def interrupt(self, fault: Objection, now: float) -> None:
        """Locks, as a frame may have been lost. The fault is the reason for as long as a new hold takes."""
        self.gate.fail(fault, until=now + HOLD_SECONDS)

    def advice(self, if_silent: str = "Check the ignition, the bus and the bitrate.") -> str | None:
        """What to check if a signal has never been heard."""
        unheard = self._unheard.copy()
        problems = [
            f"id {show_id(signal.field.id, signal.field.extended)} ({signal.name}) "
            + (unheard[signal.name] or "never appeared")
            for signal in self.signals
            if signal.name in unheard
        ]
        if not problems:
            return None
        if not self.frames:
            return f"No frames at all: {'; '.join(problems)}. {if_silent}"
        return f"In {self.frames} frames, {'; '.join(problems)}. The vehicle or the bus is probably wrong."

    def _read(self, signal: CanSignal, frame: CanFrame) -> Reading | None:
        reading = signal.read(frame.data, frame.at)
        if signal.counter is None:
            return reading
        counter = self._counters[signal.name, frame.bus]
        counter.see(signal.counter.read(frame.data))
        return reading if reading is None or counter.take_reading() else reading._replace(stuck=True)

    def _note(self, signal: CanSignal, problem: str) -> None:
        if signal.name in self._unheard:
            self._unheard[signal.name] = problem
