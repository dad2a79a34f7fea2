"""Hearing every frame behind a --signal, to look at a car or record it. The gate has its own reader."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TextIO

import can

from ..common.clock import now
from ..common.errors import BadInput, Failure
from .can.adapter import Adapter
from .can.adapter_settings import bus_settings, silence_advice
from .can.live import GARBLED, GARBLED_IN_A_ROW, POLL, fault_of
from .can.recording import Recording
from .frames import CanFrame, frame_of
from .opening import AdapterSettings

FORMS = {"can": "can:INTERFACE:CHANNEL (an adapter)", "obd": "obd:PORT (a dongle)", "log": "log:FILE"}
BUS = "can0"  # what an adapter's one bus is called
SILENT_AFTER = 5.0  # seconds for which `record` waits for a first frame

log = logging.getLogger(__name__)


def check_signal(signal: str | None, *schemes: str) -> str:
    """The signal, if it is whole and of one of these kinds. Raises BadInput."""
    scheme, _, rest = (signal or "").partition(":")
    if signal and scheme in schemes and (rest.partition(":")[2] if scheme == "can" else rest):
        return signal
    forms = " or ".join(FORMS[each] for each in schemes)
    if not signal:
        raise BadInput(f"say what to listen to with --signal: {forms}")
    dongle = " A dongle only answers questions, and hears no frames." * (scheme == "obd" and bool(rest))
    raise BadInput(f"--signal can't be {signal!r} here; choose {forms}.{dongle}")


def recorded_frames(signal: str, adapter: AdapterSettings) -> Iterator[CanFrame]:
    """The data frames of log:FILE."""
    recording = Recording(Path(signal.removeprefix("log:")).expanduser(), adapter)
    return (entry for entry in recording if isinstance(entry, CanFrame) and not entry.is_error)


class Tap:
    """An adapter that is open for all ids. A context manager; opening and reading raise Failure."""

    def __init__(self, signal: str, adapter: Mapping[str, Any]) -> None:
        """`signal` is can:INTERFACE:CHANNEL."""
        _, self.interface, channel = signal.split(":", 2)
        self._settings = bus_settings(self.interface, channel, adapter)
        self._garbled = 0

    def __enter__(self) -> Self:
        try:
            self._adapter = Adapter(self._settings)
        except Exception as error:  # each interface has errors of its own
            raise Failure(fault_of(error)[1]) from None
        self._opened_at = now()
        return self

    def __exit__(self, *error: object) -> None:
        self._adapter.close()
        if self._garbled > 1:  # the first may only have been under way when the adapter opened
            log.warning("%d garbled lines from the adapter were left out.", self._garbled)

    @property
    def seconds(self) -> float:
        """Since it opened."""
        return now() - self._opened_at

    def silence(self) -> Failure:
        return Failure(f"no CAN frames arrive. {silence_advice(self.interface)}")

    def messages(self, is_over: Callable[[], bool]) -> Iterator[tuple[can.Message, CanFrame | None]]:
        """Each with its frame, whose time is in `seconds`. A remote frame's message comes with None."""
        garbled_in_a_row = 0
        while not is_over():
            try:
                message = self._adapter.waiting()
                frame = None if message is None else frame_of(message, self.seconds, BUS)
            except Exception as error:
                is_garbled = isinstance(error, GARBLED)
                self._garbled += is_garbled
                garbled_in_a_row += 1
                if not is_garbled or garbled_in_a_row == GARBLED_IN_A_ROW:
                    raise Failure(fault_of(error)[1]) from None
                continue
            if message is None:
                time.sleep(POLL)
            else:
                garbled_in_a_row = 0
                yield message, frame

    def frames(self, is_over: Callable[[], bool]) -> Iterator[CanFrame]:
        """Only data frames."""
        return (frame for _, frame in self.messages(is_over) if frame and not frame.is_error)


def record(
    signal: str,
    adapter: AdapterSettings,
    open_file: Callable[[], TextIO],
    is_over: Callable[[float, int], bool],
) -> int:
    """Saves what an adapter hears as a candump log until `is_over(seconds, frames)`, and counts the frames.

    The file is opened at the first frame, so that a silent bus leaves none behind. Raises Failure; what was
    heard until then is kept.
    """
    count, writer = 0, None
    with Tap(signal, adapter) as tap, ExitStack() as stack:
        began = time.time()

        def ends() -> bool:
            return is_over(tap.seconds, count) or (not count and tap.seconds > SILENT_AFTER)

        for message, _ in tap.messages(ends):
            writer = writer or stack.enter_context(can.CanutilsLogWriter(open_file()))
            # Adapters' own times are on clocks of their own, and their channels' names may hold spaces.
            message.timestamp, message.channel = began + tap.seconds, BUS
            writer.on_message_received(message)
            count += 1
        if not count:
            raise tap.silence()
    return count
