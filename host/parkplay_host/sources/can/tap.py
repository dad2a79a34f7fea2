"""Hearing everything on a bus for a while, to look at a car. The gate doesn't use this: see reader.py."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

import can

from ...common.clock import now
from ...common.errors import Failure
from .adapter import Adapter
from .adapter_settings import bus_settings, silence_advice
from .frame import CanFrame, frame_of
from .reader import GARBLED, GARBLED_IN_A_ROW, POLL, fault_of

BUS = "can0"

log = logging.getLogger(__name__)


class Tap:
    """A context manager. Opening and reading raise Failure."""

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
        """Each with its frame, dated in `seconds`, unless it is a remote one."""
        garbled_in_a_row = 0
        while not is_over():
            try:
                message = self._adapter.waiting()
                frame = None if message is None else frame_of(message, self.seconds, BUS)
            except Exception as error:
                self._garbled += (is_garbled := isinstance(error, GARBLED))
                if not is_garbled or (garbled_in_a_row := garbled_in_a_row + 1) == GARBLED_IN_A_ROW:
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
