"""Every use of parts of python-can that its manual doesn't promise. A test for each fails if it moves."""

import ctypes
import io
import socket
from collections.abc import Callable, Iterator
from typing import Any

import can
import serial  # type: ignore[import-untyped,unused-ignore]

KVASER_SILENT_MODE = 0x00200000  # canCHANNEL_CAP_SILENT_MODE in Kvaser's canlib.h; python-can lacks it


def serial_port_of(bus: can.BusABC) -> Any:
    """The pyserial port behind a bus, or None. Each serial interface has its own name for it."""
    return next((part for part in vars(bus).values() if isinstance(part, serial.SerialBase)), None)


def replace_slcan_port(bus: can.BusABC, port: object) -> None:
    vars(bus)["serialPortOrig"] = port


def make_socketcand_connect_once() -> None:
    """It would retry a refused connection for ten seconds without a pause."""
    from can.interfaces.socketcand import socketcand

    def connect_once(connection: socket.socket, host: str, port: int) -> None:
        connection.connect((host, port))

    vars(socketcand)["connect_to_server"] = connect_once


def kvaser_has_silent_mode(channel: int) -> bool | None:
    """Asks Kvaser's library for the channel's capabilities. None if it doesn't say."""
    from can.interfaces.kvaser import canlib, constants

    capabilities = ctypes.c_uint32()
    try:
        vars(canlib)["canGetChannelData"](  # it is defined only if the library was found
            channel,
            constants.canCHANNELDATA_CHANNEL_CAP,
            ctypes.byref(capabilities),
            ctypes.sizeof(capabilities),
        )
    except (KeyError, NotImplementedError, ctypes.ArgumentError, can.CanError):
        return None
    return bool(capabilities.value & KVASER_SILENT_MODE)


class BlfObjects(can.BLFReader):
    """python-can's reader of the objects in a BLF file, for blocks that are already unpacked."""

    def __init__(self, header: bytes, on_object: Callable[[], None]) -> None:
        self._on_object, self._position = on_object, -1
        super().__init__(io.BytesIO(header))

    @property
    def unfinished(self) -> int:
        """How many bytes it holds of an object that goes on in the next block."""
        return len(self._tail)

    def messages_in(self, data: bytes) -> Iterator[can.Message]:
        self._position = -1
        return self._parse_container(data)

    @property
    def _pos(self) -> int:
        return self._position

    @_pos.setter
    def _pos(self, position: int) -> None:
        """The reader sets this before each object. It would read one whose size is 0 again for ever."""
        if position == self._position:
            raise ValueError("an object has no size")
        self._position = position
        self._on_object()
