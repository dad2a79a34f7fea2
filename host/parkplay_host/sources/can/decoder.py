"""The path from a frame to the gate, which is the same for an adapter and a recording."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from ...gate.gate import HOLD_SECONDS, Gate
from ...gate.policy import Finding, Reading
from ...gate.verdict import Objection
from ..frames import CanFrame, CanId, show_id
from ..profiles.profile import suggest_vehicle
from ..profiles.signals import CanSignal
from ..source import Source

MOST_SAMPLES = MOST_IGNORED = 4096  # ids: twice as many as there are standard ones


class Decoder:
    def __init__(self, signals: Sequence[CanSignal], stay: float = 0.0, *, one_bus: bool = False) -> None:
        """With `one_bus`, as for an adapter, the channels that a profile names don't apply."""
        self.signals = signals
        self.gate = Gate((signal.requirement for signal in signals), stay)
        self.unheard = Unheard(signals)
        # Other ids that have come since every signal was heard. Nothing is lost if their frames are left out.
        self.ignored: set[CanId] = set()
        self._one_bus = one_bus
        # By (signal, bus). They outlast a lost adapter, since a gateway may still be frozen when it is back.
        self._counters: defaultdict[tuple[str, str], RollingCounter] = defaultdict(RollingCounter)
        self._by_id: dict[CanId, list[CanSignal]] = {}
        for signal in signals:
            self._by_id.setdefault((signal.field.id, signal.field.extended), []).append(signal)

    @property
    def ids(self) -> list[CanId]:
        """Of the frames that carry its signals."""
        return list(self._by_id)

    def hear(self, frame: CanFrame, now: float) -> bool:
        """Gives the gate whatever the frame says. Returns whether the frame concerns any of the signals."""
        if frame.is_error:
            # Healthy cars have a few as they power down, and send the spoiled frame again. So an error counts
            # only against a signal that is silent, or that isn't heard again after it.
            self.gate.doubt((signal.name for signal in self.signals), "a bus error", now, ends_stay=False)
            return True
        id = frame.id, frame.extended
        self.unheard.sample(id, frame.data)
        if not (signals := self._by_id.get(id)):
            if not self.unheard.problems and len(self.ignored) < MOST_IGNORED:
                self.ignored.add(id)
            return False
        readings = {}
        for signal in signals:
            if not (self._one_bus or signal.listens_on(frame.bus)):
                self.unheard.missed(signal, f"comes on channel {frame.bus}, not on {signal.bus}")
                continue
            if signal.counter:
                self._counters[signal.name, frame.bus].see(signal.counter.read(frame.data))
            if reading := signal.read(frame.data, frame.at):
                self.unheard.heard(signal)
                if reading := self._by_counter(signal, frame.bus, reading):
                    readings[signal.name] = reading
            else:
                self.unheard.missed(
                    signal, "comes too short for the signal, or with another multiplexer value"
                )
                if signal.field.is_cut_off(frame.data):
                    self.gate.doubt([signal.name], "a short frame", now)
        if readings:
            self.gate.read(readings, frame.bus, now)
        return True

    def interrupt(self, fault: Objection, now: float) -> None:
        """Locks, as a frame may have been lost. The fault is the reason for as long as a new hold takes."""
        self.gate.fail(fault, until=now + HOLD_SECONDS)

    def _by_counter(self, signal: CanSignal, bus: str, reading: Reading) -> Reading | None:
        """A reading that isn't known to be new may lock the gate, but never counts as parked."""
        if signal.counter is None:
            return reading
        match self._counters[signal.name, bus].take_reading():
            case "stuck":
                return reading._replace(stuck=signal.counter.dbc_name)
            case "first" if not signal.requirement.judge(reading).objection:
                return None
        return reading


class RollingCounter:
    """One signal's counter on one bus, which tells a new frame from one that a frozen gateway repeats.

    Any change counts as moving on, since frames get lost and cars count in steps of their own.
    """

    def __init__(self) -> None:
        self._last: float | None = None
        self._moved_since_reading = False
        self._readings = 0

    def see(self, value: float | None) -> None:
        """For each frame of the message, whatever its multiplexer value. None if it lacks the counter."""
        if value is None:
            return
        if self._last is not None and value != self._last:
            self._moved_since_reading = True
        self._last = value

    def take_reading(self) -> Literal["new", "stuck", "first"]:
        """The first has nothing to be compared with, and the gateway may have frozen before it."""
        is_new, self._moved_since_reading = self._moved_since_reading, False
        self._readings += 1
        return "new" if is_new else "first" if self._readings == 1 else "stuck"


class Unheard:
    """Why some signals have given no reading, for the owner. It has no say in the verdict."""

    def __init__(self, signals: Iterable[CanSignal]) -> None:
        self.problems = {signal.name: (signal, "never appeared") for signal in signals}  # until each is heard
        self.frames = 0
        self.samples: dict[CanId, bytes] = {}  # the latest data of each id, which may show what car this is

    def sample(self, id: CanId, data: bytes) -> None:
        self.frames += 1
        if self.problems and (len(self.samples) < MOST_SAMPLES or id in self.samples):
            self.samples[id] = data

    def heard(self, signal: CanSignal) -> None:
        self.problems.pop(signal.name, None)

    def missed(self, signal: CanSignal, problem: str) -> None:
        if signal.name in self.problems:
            self.problems[signal.name] = signal, problem

    def advice(self, if_silent: str = "Check the ignition, the bus and the bitrate.") -> str | None:
        """Safe on any thread."""
        problems = "; ".join(
            f"id {show_id(signal.field.id, signal.field.extended)} ({signal.name}) {problem}"
            for signal, problem in self.problems.copy().values()
        )
        if not problems:
            return None
        if not self.frames:
            return f"No frames at all: {problems}. {if_silent}"
        return f"In {self.frames} frames, {problems}. The vehicle or the bus is probably wrong."


class CanSource(Source):
    """What an adapter and a recording share."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def findings(self) -> dict[str, Finding | None]:
        latest = self.decoder.gate.latest()
        return {signal.name: latest.get(signal.name) for signal in self.decoder.signals}

    def advice(self) -> str | None:
        advice, samples = self.decoder.unheard.advice(), self.decoder.unheard.samples.copy()
        return f"{advice} {suggest_vehicle(samples)}" if advice and samples else advice
