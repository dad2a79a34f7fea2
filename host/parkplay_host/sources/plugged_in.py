"""Listing the dongles and adapters that an owner might mean."""

from pathlib import Path
from typing import NamedTuple

from serial.tools.list_ports import comports

STABLE_NAMES = Path("/dev/serial/by-id")  # these stay the same when a device is plugged in again
NETWORK_DEVICES = Path("/sys/class/net")
CAN_HARDWARE = "280"  # ARPHRD_CAN


class FoundPort(NamedTuple):
    name: str  # a serial device, or a whole signal such as can:socketcan:can0
    description: str


def find_ports() -> list[FoundPort]:
    """It opens none of them."""
    stable = {str(link.resolve()): str(link) for link in STABLE_NAMES.glob("*")}
    serial = sorted(comports(), key=lambda port: (port.vid is None, port.device))  # USB first
    ports = [
        FoundPort(stable.get(port.device, port.device), port.description.replace("n/a", "a serial port"))
        for port in serial
    ]
    for kind in sorted(NETWORK_DEVICES.glob("*/type")):
        if kind.read_text().strip() == CAN_HARDWARE:
            ports.append(FoundPort(f"can:socketcan:{kind.parent.name}", "a CAN adapter"))
    return ports
