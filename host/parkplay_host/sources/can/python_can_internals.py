"""Every use of parts of python-can that its manual doesn't promise. A test for each fails if it moves."""

import socket
from typing import Any

import can
import serial  # type: ignore[import-untyped,unused-ignore]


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
