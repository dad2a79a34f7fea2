"""A CAN data frame. Remote and error frames say nothing about the car, so they never become one."""

from typing import NamedTuple

import can


class CanFrame(NamedTuple):
    at: float
    bus: str
    id: int
    extended: bool
    data: bytes


def data_frame(message: can.Message, at: float, bus: str) -> CanFrame | None:
    """Raises ValueError if the message was cut short on its way from the adapter."""
    if message.is_error_frame or message.is_remote_frame:
        return None
    if len(message.data) < min(message.dlc, 8):  # a classic frame's length code may exceed its 8 bytes
        raise ValueError(f"a frame of {message.dlc} bytes came with only {len(message.data)}")
    return CanFrame(at, bus, message.arbitration_id, message.is_extended_id, bytes(message.data))


def show_id(id: int, extended: bool) -> str:
    return f"0x{id:08X}" if extended else f"0x{id:03X}"
