"""A pretend car on a real bus. This is the only code that puts frames of its own on one."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import can
from can.util import dlc2len, len2dlc

from ..common.clock import now
from ..common.errors import BadInput
from ..sources.can.adapter import Adapter
from ..sources.can.adapter_settings import (
    LISTEN_ONLY,
    MAY_ACKNOWLEDGE,
    bus_settings,
    for_python_can,
    is_virtual_link,
    socketcan_link,
)
from ..sources.can.live import GARBLED, POLL, fault_of
from ..sources.frames import CanFrame, show_id
from ..sources.profiles.signals import CLASSIC_FRAME, Field
from .car import Repeater

# Seconds
LISTEN_FOR = 2.0  # the slowest signal of any built-in vehicle comes once a second
LISTEN_AGAIN = 0.25  # once the adapter has been opened for sending
SEND_TIMEOUT = 0.1

_SHARED = ("virtual", "socketcan", "socketcand")  # a second connection to these hears what the first sends


class Bench:
    """Where to send, and where the head unit listens. Making one opens nothing, and raises BadInput."""

    def __init__(
        self, name: str, signal: str | None, adapter: Mapping[str, Any], needs_fd: bool = False
    ) -> None:
        # With no vehicle on the bus, acknowledging does no harm.
        self.name, self.adapter = name, {**adapter, MAY_ACKNOWLEDGE: True}
        interface, _, channel = name.partition(":")
        if not channel or interface == "can":
            raise BadInput(f"--bench can't be {name!r}; write INTERFACE:CHANNEL, such as socketcan:vcan0")
        self._interface, self._channel = interface, channel
        self._listening = bus_settings(interface, channel, self.adapter, needs_fd=needs_fd)
        self.signal = signal or f"can:{name}"
        if not self.signal.startswith("can:") or self.signal.count(":") < 2:
            raise BadInput(f"--signal can't be {signal!r} here; write can:INTERFACE:CHANNEL")
        if self.signal == f"can:{name}" and interface not in _SHARED:
            raise BadInput(
                f"--bench {name}: this adapter can't also be the head unit's. Wire a second one to the "
                "bench, and name it with --signal can:INTERFACE:CHANNEL"
            )

    @property
    def is_virtual(self) -> bool:
        """No car can be wired to it. The kernel is asked, since any link can be given the name vcan0."""
        if self._interface == "socketcan":
            return is_virtual_link(socketcan_link(self._channel))
        return self._interface == "virtual"

    def open(self) -> can.BusABC:
        """For sending. Raises BadInput unless the bus was silent, first listen-only and then as opened."""
        try:
            self._listen_first()
            listen_only = LISTEN_ONLY.get(self._interface, {})
            sending = {key: value for key, value in self._listening.items() if key not in listen_only}
            bus = can.Bus(**for_python_can(sending))
        except BadInput:
            raise
        except Exception as error:  # each interface has errors of its own
            raise BadInput(f"--bench {self.name}: {fault_of(error)[1]}") from None
        if heard := self.hear(bus, LISTEN_AGAIN):
            bus.shutdown()
            raise self._refusal(heard)
        return bus

    def hear(self, bus: can.BusABC, seconds: float) -> str | None:
        """The first thing in that time that this connection didn't send itself."""
        until = now() + seconds
        try:
            while (message := bus.recv(max(0.0, until - now()))) is not None or now() < until:
                # Some adapters echo what they send. SocketCAN doesn't, but marks other programs' frames so.
                if message is not None and (message.is_rx or self._interface == "socketcan"):
                    return _describe(message)
        except Exception as error:
            return f"a fault of the adapter ({error})"
        return None

    def _listen_first(self) -> None:
        adapter = Adapter(self._listening)
        try:
            until = now() + LISTEN_FOR
            while now() < until:
                time.sleep(POLL)
                if (message := adapter.waiting()) is not None:
                    raise self._refusal(_describe(message))
        except GARBLED:
            raise self._refusal("a garbled line") from None
        finally:
            adapter.close()

    def _refusal(self, heard: str) -> BadInput:
        return BadInput(
            f"--bench {self.name}: something else is talking on this bus: there was {heard}. Nothing was "
            "sent. A bench must have no vehicle and no other sender attached"
        )


class BenchCar(Repeater):
    """A context manager. Once it has heard anything, it never sends again, and `stopped` says why."""

    def __init__(self, bench: Bench, period: float, counters: Sequence[Field]) -> None:
        super().__init__(counters)
        self.stopped: str | None = None
        self._bench, self._period = bench, period
        self._thread = threading.Thread(target=self._run, name="bench", daemon=True)

    def __enter__(self) -> Self:
        self._bus = self._bench.open()
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop("the test ended")
        self._thread.join()
        with suppress(Exception):  # as from an adapter that was pulled
            self._bus.shutdown()

    def _transmit(self, frames: Sequence[CanFrame]) -> float:
        at = now()
        for frame in frames:
            try:
                if not self.stopped:
                    self._bus.send(_message(frame), SEND_TIMEOUT)
            except Exception as error:
                self._stop(
                    f"the bench can't send ({error}); it needs a link that isn't listen-only, and a node "
                    "that acknowledges frames"
                )
        return at

    def _run(self) -> None:
        while not self.stopped:
            if heard := self._bench.hear(self._bus, self._period):
                self._stop(f"the bench stopped sending, as there was {heard} on its bus")
            self.repeat()

    def _stop(self, why: str) -> None:
        self.stopped = self.stopped or why
        with suppress(Exception):  # not every interface can
            self._bus.flush_tx_buffer()


def _message(frame: CanFrame) -> can.Message:
    data = frame.data.ljust(dlc2len(len2dlc(len(frame.data))), b"\0")
    is_fd = len(data) > CLASSIC_FRAME
    return can.Message(arbitration_id=frame.id, is_extended_id=frame.extended, data=data, is_fd=is_fd)


def _describe(message: can.Message) -> str:
    if message.is_error_frame:
        return "an error frame"
    return f"a foreign frame with id {show_id(message.arbitration_id, message.is_extended_id)}"
