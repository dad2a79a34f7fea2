"""A recording as the source: in real time, or at full speed."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence

from ...common.clock import Clock
from ...common.errors import BadInput
from ...gate.verdict import Verdict
from ..frames import CanFrame
from ..profiles.signals import CanSignal
from .decoder import CanSource, Decoder
from .recording import Break, Recording

# Seconds
LOOK_EVERY = 0.05
LONGEST_SILENCE = 90.0  # longer gaps are cut to this: a logger whose clock is set can leave one of years


class Playback(CanSource):
    kind = "log"
    simulated = True

    def __init__(self, signals: Sequence[CanSignal], recording: Recording, clock: Clock, stay: float) -> None:
        super().__init__(Decoder(signals, stay))
        # `fast_forward` calls this just before each entry that the gate gets.
        self.on_entry: Callable[[CanFrame | Break], None] = lambda entry: None
        self._recording = recording
        self._clock = clock
        self._stopping = threading.Event()
        self._next_due = math.inf

    def verdict(self) -> Verdict:
        return self.decoder.gate.verdict(self._clock())

    def start(self) -> None:
        threading.Thread(target=self._run, args=(self._clock(),), name="signal", daemon=True).start()
        self.opened.set()

    def stop(self) -> None:
        self._stopping.set()

    def fast_forward(self) -> Iterator[tuple[float, Verdict]]:
        decoder, gate, latest = self.decoder, self.decoder.gate, 0.0
        yield latest, gate.verdict(latest)
        for entry in self._recording.entries(decoder.ignored):
            if isinstance(entry, CanFrame) and entry.at > latest:
                latest = entry.at
                while deadlines := gate.deadlines(before=latest):  # passing one may bring new ones
                    yield deadlines[0], gate.verdict(deadlines[0])
            self.on_entry(entry)
            if isinstance(entry, CanFrame):
                decoder.hear(entry, latest)
            else:
                decoder.interrupt(entry.fault, latest)
            yield latest, gate.verdict(latest)

    def _backlog(self) -> Callable[[], bool]:
        asked_at = self._clock()
        return lambda: self._next_due <= asked_at

    def _run(self, began: float) -> None:
        reason = "the recording has ended"
        try:
            self._play(began)
        except BadInput as error:
            reason += f": {error}"
        finally:
            self.decoder.gate.fail(("ended", reason), until=math.inf)
            self.hint_if_changed()

    def _play(self, began: float) -> None:
        last = 0.0
        for entry in self._recording.entries(self.decoder.ignored):
            if isinstance(entry, Break):
                self.decoder.interrupt(entry.fault, self._clock())
            else:
                began -= max(0.0, entry.at - last - LONGEST_SILENCE)
                last = entry.at
                # The frame gets the time at which it was due, so that it is stale if the machine has stalled.
                self._next_due = due = began + entry.at
                while (early := due - self._clock()) > 0 and not self._stopping.is_set():
                    self._stopping.wait(min(early, LOOK_EVERY))
                if self._stopping.is_set():
                    return
                self.decoder.hear(entry._replace(at=due), self._clock())
            self.hint_if_changed()
