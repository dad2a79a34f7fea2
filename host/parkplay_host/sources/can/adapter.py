"""An open CAN adapter, with the quirks of python-can's interfaces evened out."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import can

from .field import Field
from .python_can_internals import (
    kvaser_has_silent_mode,
    make_socketcand_connect_once,
    replace_slcan_port,
    serial_port_of,
)

log = logging.getLogger(__name__)


class MissingDriver(Exception):
    """Its message ends a sentence that begins with "the driver", such as "is not installed"."""


class Adapter:
    """Opening raises MissingDriver. Otherwise, it and `waiting` raise whatever the interface raises."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        # python-can complains at every attempt to open a missing adapter. The gate tells of it once.
        logging.getLogger("can").setLevel(logging.CRITICAL)
        self._interface = settings["interface"]
        if self._interface == "socketcand":
            make_socketcand_connect_once()
        self._bus = _open_bus(settings)
        self._port = serial_port_of(self._bus)
        if self._interface == "slcan":
            self._port = _BufferedPort(self._port)
            replace_slcan_port(self._bus, self._port)
        if self._interface == "kvaser" and not kvaser_has_silent_mode(settings["channel"]):
            _warn_of_kvaser(settings["channel"])

    def waiting(self) -> can.Message | None:
        """The next frame that has already arrived. None means that there is no backlog."""
        if self._port is None:
            return self._bus.recv(0)
        # Serial interfaces return None for a line that isn't a frame, and some block when there is no line.
        while self._port.in_waiting:
            if message := self._bus.recv(0):
                return message
        return None

    def narrow_to(self, fields: Iterable[Field]) -> None:
        """Lets the kernel drop all other frames.

        Other interfaces filter in Python and return None for a dropped frame, as if none were waiting.
        """
        if self._interface == "socketcan":
            self._bus.set_filters(
                [{"can_id": field.id, "can_mask": 0x1FFFFFFF, "extended": field.extended} for field in fields]
            )

    def close(self) -> None:
        # Shutting down a pulled adapter raises before the port is closed, and an open port keeps its name.
        with suppress(Exception):
            self._bus.shutdown()
        with suppress(Exception):
            self._port.close()


class _BufferedPort:
    """slcan reads byte by byte, and each system call waits behind the display: too slow for a busy bus."""

    def __init__(self, port: Any) -> None:
        self._port = port
        self._bytes = bytearray()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._port, name)

    @property
    def in_waiting(self) -> int:
        if not self._bytes:
            self._bytes += self._port.read(self._port.in_waiting)
        return len(self._bytes)

    def read(self, size: int) -> bytearray:
        taken = self._bytes[:size]
        del self._bytes[:size]
        return taken


@cache  # once is enough, and a quiet adapter is opened again and again
def _warn_of_kvaser(channel: int) -> None:
    log.warning(
        "Kvaser channel %s doesn't confirm a silent mode, so it may not be listen-only: some models, such as "
        "the Leaf Light v2, have none. Parkplay sends nothing, but the adapter may acknowledge frames, and "
        "disturbs the bus if its bitrate is wrong.",
        channel,
    )


def _open_bus(settings: Mapping[str, Any]) -> can.BusABC:
    try:
        return can.Bus(**settings)
    except NameError:  # kvaser loads without its library, then calls a function of it
        raise MissingDriver("is not installed") from None
    except (ImportError, can.CanInterfaceNotImplementedError) as error:
        raise MissingDriver(f"can't be loaded: {error}") from None
