"""The first step: which dongle or adapter, and which vehicles it hears."""

import re
from typing import NamedTuple

import click
from tqdm import tqdm

from ...common.errors import Failure
from ...sources.by_name import AdapterSettings
from ...sources.survey import NothingThere, Survey, find_ports, survey
from ..talk import choose, tell

USUAL_WIFI_ADDRESS = "192.168.0.10:35000"
USUAL_BITRATE = 500_000  # of every built-in vehicle's bus


class Device(NamedTuple):
    signal: str
    adapter: AdapterSettings
    survey: Survey

    @property
    def is_dongle(self) -> bool:
        return self.signal.startswith("obd:")


def find_device(named: str | None, adapter: AdapterSettings) -> Device:
    """Asks until one works. No port is opened but those that the owner picks."""
    while True:
        port, named = named or _choose_port(), None
        try:
            device = _identify(port, adapter)
        except Failure as failure:
            tell(f"That didn't work: {str(failure).removesuffix('.')}.", "red")
            tell(
                "Check that it is plugged in at both ends, or paired, and that Parkplay isn't running "
                "already. On Linux, a serial port needs membership of the dialout group."
            )
        else:
            tell(f"Found {device.survey.device}.", "green")
            return device


def _choose_port() -> str:
    while True:
        ports = find_ports()
        tell("These ports are here:" if ports else "No USB or Bluetooth port was found.")
        options = [f"{port.name} ({port.description})" for port in ports]
        options += ["A Wi-Fi dongle", "Look again"]
        choice = choose("Type a number, or another port's name", options, first_is_default=bool(ports))
        if isinstance(choice, str):
            return choice
        if choice < len(ports):
            return ports[choice].name
        if choice == len(ports):
            tell("Join the dongle's Wi-Fi first. Phones will need another network to reach the game.")
            address: str = click.prompt("Its address, from its manual", default=USUAL_WIFI_ADDRESS)
            return address.strip()


def _identify(port: str, adapter: AdapterSettings) -> Device:
    """`port` is a serial device, a Wi-Fi dongle's address or a whole signal."""
    if port.startswith(("obd:", "can:")):
        return _survey(port, adapter)
    if re.fullmatch(r"(socket://)?[^/]+:\d+", port):
        return _survey(f"obd:socket://{port.removeprefix('socket://')}", adapter)
    try:
        return _survey(f"obd:{port}", adapter)
    except NothingThere:
        tell("No dongle answers there. Listening, in case it is a CAN adapter...")
        return _survey(f"can:slcan:{port}", adapter)


def with_usual_bitrate(signal: str, adapter: AdapterSettings) -> AdapterSettings:
    if signal.startswith("can:") and not signal.startswith("can:socketcan"):  # whose link has the bitrate
        return {"bitrate": USUAL_BITRATE, **adapter}
    return adapter


def _survey(signal: str, adapter: AdapterSettings) -> Device:
    adapter = with_usual_bitrate(signal, adapter)
    with tqdm(bar_format="Looking for the car... {elapsed}", disable=None, leave=False) as progress:
        return Device(signal, adapter, survey(signal, adapter, progress.update))
