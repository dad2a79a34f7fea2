"""An open CAN adapter, with the quirks of python-can's interfaces evened out."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import can

from .adapter_settings import NotListenOnly, for_python_can, require_listen_only
from .frame import CanId
from .python_can_internals import (
    make_socketcand_connect_once,
    replace_slcan_port,
    serial_port_of,
)
from .slcan_port import SlcanPort


class MissingDriver(Exception):
    """Its message ends a sentence that begins with "the driver", such as "is not installed"."""


class Adapter:
    """Opening raises MissingDriver or NotListenOnly. It and `waiting` pass on the interface's errors."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        # python-can complains at every attempt to open a missing adapter. The gate tells of it once.
        logging.getLogger("can").setLevel(logging.CRITICAL)
        self._interface = settings["interface"]
        if self._interface == "socketcand":
            make_socketcand_connect_once()
        if self._interface == "kvaser":  # opening one that has no listen-only mode already acknowledges
            require_listen_only(settings, is_open=False)
        self._bus = _open_bus(settings)
        self._port = serial_port_of(self._bus)
        # `waiting` has reached the end of the queue, and is handing out what it found. The None that follows
        # says that there was no backlog back then.
        self.has_read_ahead = False
        self._slcan = SlcanPort(self._port) if self._interface == "slcan" else None
        if self._slcan:
            replace_slcan_port(self._bus, self._slcan)
        try:
            require_listen_only(settings, is_open=True)
        except NotListenOnly:
            self.close()
            raise

    def waiting(self) -> can.Message | None:
        """The next frame that has already arrived. None means that there is no backlog."""
        if self._slcan is None:
            return self._bus.recv(0) if self._port is None else self._next_from(self._port)
        while not (message := self._next_from(self._slcan)):
            if self.has_read_ahead:
                self.has_read_ahead = False
                break
            self.has_read_ahead = self._slcan.fetch()
        return message

    def narrow_to(self, ids: Iterable[CanId]) -> None:
        """Drops all other frames before they become objects, on SocketCAN and slcan.

        Other interfaces filter in Python and return None for a dropped frame, as if none were waiting.
        """
        if self._slcan:
            self._slcan.keep_only(ids)
        elif self._interface == "socketcan":
            self._bus.set_filters(
                [{"can_id": id, "can_mask": 0x1FFFFFFF, "extended": extended} for id, extended in ids]
            )

    def close(self) -> None:
        # Shutting down a pulled adapter raises before the port is closed, and an open port keeps its name.
        with suppress(Exception):
            self._bus.shutdown()
        with suppress(Exception):
            self._port.close()

    def _next_from(self, port: Any) -> can.Message | None:
        # Serial interfaces return None for a line that isn't a frame, and some block when there is no line.
        while port.in_waiting:
            if message := self._bus.recv(0):
                return message
        return None


def _open_bus(settings: Mapping[str, Any]) -> can.BusABC:
    try:
        return can.Bus(**for_python_can(settings))
    except NameError:  # kvaser loads without its library, then calls a function of it
        raise MissingDriver("is not installed") from None
    except (ImportError, can.CanInterfaceNotImplementedError) as error:
        raise MissingDriver(f"can't be loaded: {error}") from None
