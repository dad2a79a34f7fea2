"""One connection to an adapter, from opening it to losing it."""

import math
import threading
from collections.abc import Callable, Mapping
from typing import Any

import can

from ...common.clock import Clock
from ...gate.verdict import Objection
from .adapter import Adapter, MissingDriver
from .adapter_settings import NotListenOnly
from .decoder import Decoder
from .frame import frame_of

# Seconds
POLL = 0.005
POLL_ASLEEP, ASLEEP_AFTER = 0.025, 1.0  # spares the battery while the bus sleeps
HUNG_AFTER = 0.5
# A wedged adapter or a vanished server looks like a sleeping bus, so a quiet connection is made anew.
QUIET_LIMIT = 30.0
QUIET_LIMIT_SOCKETCAND = 3.0

GARBLED = (ValueError, LookupError)  # what python-can raises for a line that it can't parse
GARBLED_IN_A_ROW = 100


class Reader(threading.Thread):
    """Reads frames, and gives each one a time.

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
        self.alive_at = clock()  # when it had last caught up or, until it has, when this was made
        self.listening = False
        self.dismissed = False  # set from outside; from then on, nothing that it reads counts
        self._settings, self._decoder, self._clock = settings, decoder, clock
        self._on_open, self._on_news = on_open, on_news
        self._adapter: Adapter | None = None
        self._woken = threading.Event()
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
        if not self._narrowed and not self._decoder.unheard:  # until then, any frame may show what is wrong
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
    cause = error.__cause__ or error
    if isinstance(cause, UnicodeDecodeError):  # python-can wraps this one, and can't read on after it
        return _garbled(cause)
    detail = str(cause).partition("\n")[0] or type(cause).__name__
    if isinstance(error, NotListenOnly):
        return "adapter", detail
    if isinstance(error, MissingDriver):
        return "adapter", f"the CAN adapter's driver {detail}"
    return "adapter", f"the CAN adapter is lost or can't be opened: {detail}"
