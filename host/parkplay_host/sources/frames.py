"""A CAN frame. A remote frame says nothing about the car or its bus, so it never becomes one."""

from typing import NamedTuple

import can

USUAL_BITRATE = 500_000  # of every built-in vehicle's bus
LARGEST_STANDARD_ID = 0x7FF  # any above it is an extended id
ERROR_FLAG = 0x20000000  # as SocketCAN marks an error frame: above every real id
# Seconds. Frames of several buses are out of order by milliseconds; more than this is a clock that was set.
LARGEST_STEP_BACK = 0.5

CanId = tuple[int, bool]  # the number, and whether it is an extended id


class CanFrame(NamedTuple):
    at: float
    bus: str
    id: int
    extended: bool
    data: bytes

    @property
    def is_error(self) -> bool:
        return self.id == ERROR_FLAG


def error_frame(at: float) -> CanFrame:
    return CanFrame(at, "", ERROR_FLAG, False, b"")


def frame_of(message: can.Message, at: float, bus: str) -> CanFrame | None:
    """Raises ValueError if the message was cut short on its way from the adapter."""
    if message.is_error_frame:
        return error_frame(at)
    if message.is_remote_frame:
        return None
    data = bytes(message.data)
    if len(data) < 8 and len(data) < message.dlc:  # a classic frame's length code may exceed its 8 bytes
        raise ValueError(f"a frame of {message.dlc} bytes came with only {len(data)}")
    return CanFrame(at, bus, message.arbitration_id, message.is_extended_id, data)


def show_id(id: int, extended: bool) -> str:
    return f"0x{id:08X}" if extended else f"0x{id:03X}"
