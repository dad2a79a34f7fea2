"""A pretend car behind a pretend slcan adapter."""

from collections.abc import Sequence
from pathlib import Path

from can.util import dlc2len, len2dlc

from ..sources.can.field import Field
from ..sources.can.frame import CanFrame
from .device import PretendDevice
from .repeater import Repeater

SETTINGS = {"sleep_after_open": 0}  # for python-can: this adapter needs no time to boot
PERIOD = 0.02  # seconds


def slcan_line(frame: CanFrame) -> bytes:
    code = len2dlc(len(frame.data))
    letter = "t" if code <= 8 else "d"
    start = f"{letter.upper()}{frame.id:08X}" if frame.extended else f"{letter}{frame.id:03X}"
    return f"{start}{code:X}{frame.data.hex().upper().ljust(2 * dlc2len(code), '0')}\r".encode()


class PretendCar(Repeater, PretendDevice):
    """It repeats the frames last given to `send`, every `period` seconds, and moves their `counters` on."""

    def __init__(self, folder: Path, period: float = PERIOD, counters: Sequence[Field] = ()) -> None:
        Repeater.__init__(self, counters)
        PretendDevice.__init__(self, folder)
        self.signal = f"can:slcan:{self.device}"
        self._period = period

    def forbidden_command(self) -> str | None:
        commands = set(self.commands.split())
        return (
            None if b"L" in commands and commands <= {b"L", b"C"} else "the adapter was not kept listen-only"
        )

    def _transmit(self, frames: Sequence[CanFrame]) -> float:
        return self.write(b"".join(map(slcan_line, frames)))

    def _run(self) -> None:
        while not self._stopping.wait(self._period):
            self.repeat()
