"""An open CAN adapter, with the quirks of python-can's interfaces evened out."""

import logging
import socket
from collections.abc import Iterable, Mapping
from contextlib import suppress
from select import select
from typing import Any, cast

import can

from ..frames import CanId
from .adapter_settings import NotListenOnly, for_python_can, require_listen_only
from .slcan import Slcan

CONNECT_TIMEOUT = 3.0  # seconds

# These return None for bytes that aren't a frame, and some block when there are none.
_ON_SERIAL_PORT = ("seeedstudio", "robotell", "serial")


class MissingDriver(Exception):
    """Its message ends a sentence that begins with "the driver", such as "is not installed"."""


class Adapter:
    """Opening raises MissingDriver or NotListenOnly. It and `waiting` pass on the interface's errors."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        # python-can complains at every attempt to open a missing adapter. The gate tells of it once.
        logging.getLogger("can").setLevel(logging.CRITICAL)
        if settings["interface"] == "kvaser":  # opening one that has no listen-only mode already acknowledges
            require_listen_only(settings, is_open=False)
        self._driver = Slcan(settings) if settings["interface"] == "slcan" else _PythonCanBus(settings)
        try:
            require_listen_only(settings, is_open=True)
        except NotListenOnly:
            self.close()
            raise

    @property
    def has_read_ahead(self) -> bool:
        """Whether `waiting` is handing out frames that it read together, up to the end of the queue.

        The None that follows them says only that there was no backlog when they were read.
        """
        return self._driver.has_read_ahead

    def waiting(self) -> can.Message | None:
        """The next frame that has already arrived. None means that there is no backlog."""
        return self._driver.waiting()

    def narrow_to(self, ids: Iterable[CanId]) -> None:
        """Drops all other frames before they become objects, on SocketCAN and slcan."""
        self._driver.narrow_to(ids)

    def close(self) -> None:
        with suppress(Exception):  # as from one that was pulled
            self._driver.close()


class _PythonCanBus:
    has_read_ahead = False

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._interface = settings["interface"]
        if self._interface == "socketcand":
            # python-can would retry a refused connection for ten seconds without a pause, so this asks first.
            with socket.socket() as trial:
                trial.settimeout(CONNECT_TIMEOUT)
                trial.connect((settings["host"], settings["port"]))
        try:
            self._bus = can.Bus(**for_python_can(settings))
        except NameError:  # kvaser loads without its library, then calls a function of it
            raise MissingDriver("is not installed") from None
        except (ImportError, can.CanInterfaceNotImplementedError) as error:
            raise MissingDriver(f"can't be loaded: {error}") from None
        except can.CanInitializationError as error:
            if self._interface == "pcan" and settings.get("fd"):  # its library's own words don't mention FD
                raise OSError(f"it was asked for CAN FD, which not every model has: {error}") from None
            raise

    def waiting(self) -> can.Message | None:
        if self._interface not in _ON_SERIAL_PORT:
            return self._bus.recv(0)
        while self._has_bytes():
            if message := self._bus.recv(0):
                return message
        return None

    def narrow_to(self, ids: Iterable[CanId]) -> None:
        # Other interfaces filter in Python, and return None for a dropped frame as if none were waiting.
        if self._interface == "socketcan":
            self._bus.set_filters(
                [{"can_id": id, "can_mask": 0x1FFFFFFF, "extended": extended} for id, extended in ids]
            )

    def close(self) -> None:
        self._bus.shutdown()

    def _has_bytes(self) -> bool:
        if self._interface == "seeedstudio":  # its `recv` hides that it was pulled, and its port doesn't
            return bool(cast(Any, self._bus).ser.in_waiting)
        return bool(select([self._bus.fileno()], [], [], 0)[0])
