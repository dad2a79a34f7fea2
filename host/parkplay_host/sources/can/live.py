"""A CAN adapter as the source: keeps a reader going, and replaces one that fails or hangs."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...common.clock import Clock
from ...gate.verdict import Verdict
from .adapter_settings import bus_settings, can_fd_advice, silence_advice
from .decoder import Decoder
from .reader import Reader
from .signals import CanSignal
from .source import CanSource

# Seconds
LOOK_EVERY = 0.1
RETRY_AFTER = 0.5
STOP_PATIENCE = 0.2
GIVE_UP_READING = 3.0
GIVE_UP_OPENING = 12.0  # slcan alone sleeps for two

MOST_STUCK_READERS = 4  # a thread can't be killed, so they must not pile up


class LiveBus(CanSource):
    kind = "can"
    simulated = False

    def __init__(
        self,
        signals: Sequence[CanSignal],
        interface: str,
        channel: str,
        adapter: Mapping[str, Any],
        clock: Clock,
        stay: float = 0.0,
    ) -> None:
        super().__init__(Decoder(signals, stay, one_bus=True))
        self._settings = bus_settings(interface, channel, adapter)
        self._clock = clock
        self._reader = self._new_reader()
        self._keeper = threading.Thread(target=self._keep_reading, name="signal", daemon=True)
        self._stopping = threading.Event()

    def verdict(self) -> Verdict:
        self._reader.lock_if_behind()
        return self.decoder.gate.verdict(self._clock())

    def advice(self) -> str | None:
        interface, channel = self._settings["interface"], self._settings["channel"]
        if not self.decoder.unheard.frames and self.verdict().lock == "starting":  # so the adapter did open
            advice = self.decoder.unheard.advice(if_silent=silence_advice(interface))
        else:
            advice = super().advice()
        if advice and any(signal.field.needs_can_fd for signal in self.decoder.signals):
            return f"{advice} {can_fd_advice(interface, channel)}"
        return advice

    def start(self) -> None:
        self._keeper.start()

    def stop(self) -> None:
        self._stopping.set()
        self._dismiss(self._reader)
        self.decoder.gate.fail(("adapter", "the CAN adapter was closed"), until=math.inf)
        if self._reader.is_alive():
            self._reader.join(STOP_PATIENCE)

    def _backlog(self) -> Callable[[], bool]:
        return self._reader.hurry()

    def _new_reader(self) -> Reader:
        return Reader(self._settings, self.decoder, self._clock, self.opened.set, self.hint_if_changed)

    def _keep_reading(self) -> None:
        stuck: list[Reader] = []
        while not self._stopping.is_set():
            stuck = [reader for reader in stuck if reader.is_alive()]
            if len(stuck) < MOST_STUCK_READERS:
                self._reader = reader = self._new_reader()
                reader.start()
                self._watch(reader)
                stuck.append(reader)
            self.opened.set()
            self._stopping.wait(RETRY_AFTER)

    def _watch(self, reader: Reader) -> None:
        """Returns when the reader has ended, or has been given up."""
        while not self._stopping.wait(LOOK_EVERY) and reader.is_alive():
            if self._clock() - reader.alive_at > (GIVE_UP_READING if reader.listening else GIVE_UP_OPENING):
                self._dismiss(reader)
                self.decoder.gate.fail(("hung", "the CAN adapter has stopped answering"), until=math.inf)
                # Closing may free both the reader and the device, but may hang as well.
                threading.Thread(target=reader.close, name="signal closer", daemon=True).start()
                self.hint_if_changed()
                break
        self._dismiss(reader)

    @staticmethod
    def _dismiss(reader: Reader) -> None:
        reader.dismissed, reader.listening = True, False
