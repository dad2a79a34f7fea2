"""The path from a frame to the gate, which is the same for an adapter and a recording."""

from collections import defaultdict
from collections.abc import Sequence

from ...gate.gate import HOLD_SECONDS, Gate
from ...gate.reading import Reading
from ...gate.verdict import Objection
from .counter import RollingCounter
from .frame import CanFrame, CanId
from .signals import CanSignal
from .unheard import Unheard

MOST_IGNORED = 4096


class Decoder:
    def __init__(self, signals: Sequence[CanSignal], stay: float = 0.0, *, one_bus: bool = False) -> None:
        """An adapter is plugged into `one_bus`, so the channels that a profile names don't apply to it."""
        self.signals = signals
        self.gate = Gate((signal.requirement for signal in signals), stay)
        self.unheard = Unheard(signals)
        # Once no signal is unheard: other ids that have come. Nothing is lost if their frames are left out.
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
        self.unheard.sample(frame)
        signals = self._by_id.get(id := (frame.id, frame.extended))
        if not signals:
            if not self.unheard and len(self.ignored) < MOST_IGNORED:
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
        """A reading that isn't known to be new may object, and no more."""
        if signal.counter is None:
            return reading
        match self._counters[signal.name, bus].take_reading():
            case "stuck":
                return reading._replace(stuck=signal.counter.dbc_name)
            case "first" if not signal.requirement.judge(reading).objection:
                return None
        return reading
