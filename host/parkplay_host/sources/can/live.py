"""A CAN adapter as the source: keeps a reader going, and replaces one that fails or hangs."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import can

from ...common.clock import Clock
from ...gate.verdict import Objection, Verdict
from ..frames import frame_of
from ..profiles.signals import CanSignal
from .adapter import Adapter, MissingDriver
from .adapter_settings import NotListenOnly, bus_settings, can_fd_advice, silence_advice
from .decoder import CanSource, Decoder

# Seconds between two looks at the adapter's queue
POLL = 0.005
POLL_ASLEEP, ASLEEP_AFTER = 0.025, 1.0  # spares the battery while the bus sleeps

# Seconds for which a reader may be stuck before the gate locks, and before it is replaced
HUNG_AFTER = 0.5
GIVE_UP_READING = 3.0
GIVE_UP_OPENING = 12.0  # slcan alone sleeps for two
MOST_STUCK_READERS = 4  # a thread can't be killed, so they must not pile up

# A wedged adapter or a vanished server looks like a sleeping bus, so a quiet connection is made anew.
QUIET_LIMIT = 30.0
QUIET_LIMIT_SOCKETCAND = 3.0

LOOK_EVERY = 0.1  # at the reader
RETRY_AFTER = 0.5
STOP_TIMEOUT = 0.2

GARBLED = (ValueError, LookupError)  # what is raised for a line that can't be parsed
GARBLED_IN_A_ROW = 100  # so many end the connection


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
        self._needs_fd = any(signal.field.needs_can_fd for signal in signals)
        self._settings = bus_settings(interface, channel, adapter, needs_fd=self._needs_fd)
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
        if advice and self._needs_fd:
            return f"{advice} {can_fd_advice(interface, channel)}"
        return advice

    def start(self) -> None:
        self._keeper.start()

    def stop(self) -> None:
        self._stopping.set()
        self._reader.dismiss()
        self.decoder.gate.fail(("adapter", "the CAN adapter was closed"), until=math.inf)
        if self._reader.is_alive():
            self._reader.join(STOP_TIMEOUT)

    def _backlog(self) -> Callable[[], bool]:
        return self._reader.hurry()

    def _new_reader(self) -> "Reader":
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

    def _watch(self, reader: "Reader") -> None:
        """Returns when the reader has ended, or has been given up."""
        while not self._stopping.wait(LOOK_EVERY) and reader.is_alive():
            if self._clock() - reader.alive_at > (GIVE_UP_READING if reader.listening else GIVE_UP_OPENING):
                reader.dismiss()
                self.decoder.gate.fail(("hung", "the CAN adapter has stopped answering"), until=math.inf)
                # Closing may free both the reader and the device, but may hang as well.
                threading.Thread(target=reader.close, name="signal closer", daemon=True).start()
                self.hint_if_changed()
                break
        reader.dismiss()


class Reader(threading.Thread):
    """One connection to an adapter, from opening it to losing it. It gives each frame a time.

    A frame may have waited in the adapter's queue, so it gets the time at which that queue was last read to
    its end. Old frames then count as stale, whatever held them up. Adapters' own timestamps can't be used for
    this: many are taken when the frame is read, or on another clock.
    """

    def __init__(
        self,
        settings: Mapping[str, Any],
        decoder: Decoder,
        clock: Clock,
        on_open: Callable[[], None],
        on_news: Callable[[], None],
    ) -> None:
        super().__init__(name="signal reader", daemon=True)
        self.alive_at = clock()  # when it last caught up with the bus, or else when it was made
        self.listening = False
        self.dismissed = False
        self._settings, self._decoder, self._clock = settings, decoder, clock
        self._on_open, self._on_news = on_open, on_news
        self._adapter: Adapter | None = None
        self._woken = threading.Event()
        # Calls of `hurry`: all of them, those before the latest look at the queue, and those that are served.
        self._hurries = self._hurries_asked = self._hurries_served = 0
        self._asked_at = self._heard_at = self.alive_at
        self._garbled = 0  # lines in a row
        self._narrowed = False

    def hurry(self) -> Callable[[], bool]:
        """Has it read at once. The result says whether it has yet to reach the end of the adapter's queue."""
        self._hurries = hurries = self._hurries + 1
        self._woken.set()
        return lambda: self.listening and self._hurries_served < hurries

    def lock_if_behind(self) -> bool:
        """Locks the gate if the reader has stalled or fallen behind. Returns True if it is keeping up.

        Safe on any thread.
        """
        now = self._clock()
        if stalled := self.listening and now - self.alive_at > HUNG_AFTER:
            self._decoder.interrupt(("hung", "the CAN reader has hung or fallen behind the bus"), now)
        return not stalled

    def dismiss(self) -> None:
        """From then on, nothing that it reads counts."""
        self.dismissed, self.listening = True, False

    def close(self) -> None:
        if self._adapter:
            self._adapter.close()

    def run(self) -> None:
        try:
            self._adapter = Adapter(self._settings)
            self._skip_backlog(self._adapter)
            self._listen(self._adapter)
        except Exception as error:  # each interface has errors of its own
            self.listening = False
            if not self.dismissed:
                self._decoder.gate.fail(fault_of(error), until=math.inf)
                self._on_news()
        finally:
            self.listening = False
            self.close()

    def _skip_backlog(self, adapter: Adapter) -> None:
        """What arrived before now is of unknown age, and may begin in mid-line."""
        while not self.dismissed:
            try:
                if self._next_message(adapter) is None:
                    self.alive_at = self._heard_at = self._asked_at
                    self.listening, self._garbled = True, 0
                    self._decoder.gate.recover()
                    self._on_open()
                    return
            except GARBLED as error:
                self._count_garbled(error)

    def _listen(self, adapter: Adapter) -> None:
        while not self.dismissed and not self._is_due_for_renewal():
            try:
                message = self._next_message(adapter)
                frame = message and frame_of(message, self.alive_at, str(message.channel))
            except GARBLED as error:
                self._count_garbled(error)
                self._decoder.interrupt(_garbled(error), self._clock())
                self._on_news()
                continue
            on_time = not self.dismissed and self.lock_if_behind()
            if message is None:
                self._caught_up(adapter)
                continue
            self._heard_at, self._garbled = self.alive_at, 0
            if frame and on_time and self._decoder.hear(frame, self._clock()):
                self._on_news()

    def _next_message(self, adapter: Adapter) -> can.Message | None:
        """None says that the queue had been read to its end at `_asked_at`, or later."""
        if not adapter.has_read_ahead:  # noted before asking, since the machine may stall at any point
            self._asked_at, self._hurries_asked = self._clock(), self._hurries
        return adapter.waiting()

    def _caught_up(self, adapter: Adapter) -> None:
        self.alive_at, self._hurries_served = self._asked_at, self._hurries_asked
        self._on_news()
        # Until every signal has been heard, any frame may show what is wrong.
        if not self._narrowed and not self._decoder.unheard.problems:
            self._narrowed = True
            adapter.narrow_to(self._decoder.ids)
        self._woken.wait(POLL if self.alive_at - self._heard_at < ASLEEP_AFTER else POLL_ASLEEP)
        self._woken.clear()

    def _count_garbled(self, error: Exception) -> None:
        self._garbled += 1
        if self._garbled == GARBLED_IN_A_ROW:
            raise error

    def _is_due_for_renewal(self) -> bool:
        quiet_for = self.alive_at - self._heard_at
        if self._settings["interface"] == "socketcand":  # nothing else shows that its server is still there
            return quiet_for >= QUIET_LIMIT_SOCKETCAND
        # Reopening takes seconds, and a gate that is staying open must hear the car's first frame.
        return quiet_for >= QUIET_LIMIT and not self._decoder.gate.verdict(self._clock()).staying


def _garbled(error: BaseException) -> Objection:
    return "garbled", f"the CAN adapter sent a garbled line ({error})"


def fault_of(error: Exception) -> Objection:
    """Why the gate locks, after an error that has ended the use of an adapter."""
    cause = error.__cause__ or error
    if isinstance(cause, UnicodeDecodeError):  # noise, after which the adapter is opened again
        return _garbled(cause)
    detail = str(cause).partition("\n")[0] or type(cause).__name__
    if isinstance(error, NotListenOnly):
        return "adapter", detail
    if isinstance(error, MissingDriver):
        return "adapter", f"the CAN adapter's driver {detail}"
    return "adapter", f"the CAN adapter is lost or can't be opened: {detail}"
