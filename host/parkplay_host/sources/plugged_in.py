"""Listing the dongles and adapters that an owner might mean."""

from pathlib import Path
from typing import NamedTuple

from serial.tools.list_ports import comports

STABLE_NAMES = Path("/dev/serial/by-id")  # these stay the same when a device is plugged in again
NETWORK_DEVICES = Path("/sys/class/net")
CAN_HARDWARE = "280"  # ARPHRD_CAN
MOST_UNLIKELY = 8  # Bluetooth devices: a car park is full of them


class FoundPort(NamedTuple):
    name: str  # a serial device, or a whole signal such as can:socketcan:can0
    description: str
    likely: bool = True  # to be a dongle or an adapter


def find_ports() -> list[FoundPort]:
    """The likeliest first. It opens none of them. Where there is Bluetooth, it listens for a few seconds."""
    stable = {str(link.resolve()): str(link) for link in STABLE_NAMES.glob("*")}
    ports = [
        FoundPort(
            stable.get(port.device, port.device),
            port.description.replace("n/a", "a serial port"),
            likely=port.vid is not None,  # on USB
        )
        for port in sorted(comports(), key=lambda port: port.device)
    ]
    for kind in sorted(NETWORK_DEVICES.glob("*/type")):
        if kind.read_text().strip() == CAN_HARDWARE:
            ports.append(FoundPort(f"can:socketcan:{kind.parent.name}", "a CAN adapter"))
    return sorted([*ports, *find_bluetooth()], key=lambda port: not port.likely)


def find_bluetooth() -> list[FoundPort]:
    from .obd.bluetooth import nearby  # bleak is slow to import

    kinds = {"ble": "Bluetooth LE", "bt": "paired Bluetooth"}
    found = [
        FoundPort(f"obd:{port}", f"{name}, {kinds[port.partition(':')[0]]}", likely)
        for port, name, likely in nearby()
    ]
    unlikely = [port for port in found if not port.likely]
    return [port for port in found if port.likely] + unlikely[:MOST_UNLIKELY]
