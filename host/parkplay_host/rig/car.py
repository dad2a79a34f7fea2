"""A pretend car behind a pretend slcan adapter."""

from collections.abc import Sequence
from pathlib import Path

from can.util import dlc2len, len2dlc

from ..sources.can.frame import CanFrame
from .device import PretendDevice

SETTINGS = {"sleep_after_open": 0}  # for python-can: this adapter needs no time to boot


def slcan_line(frame: CanFrame) -> bytes:
    code = len2dlc(len(frame.data))
    letter = "t" if code <= 8 else "d"
    start = f"{letter.upper()}{frame.id:08X}" if frame.extended else f"{letter}{frame.id:03X}"
    return f"{start}{code:X}{frame.data.hex().upper().ljust(2 * dlc2len(code), '0')}\r".encode()


class PretendCar(PretendDevice):
    """It repeats the frames last given to `send`, every `period` seconds."""

    def __init__(self, folder: Path, period: float = 0.02) -> None:
        super().__init__(folder)
        self.signal = f"can:slcan:{self.device}"
        self._period = period
        self._repeated = b""

    def send(self, frames: Sequence[CanFrame]) -> float:
        with self._mutex:
            self._repeated = b"".join(map(slcan_line, frames))
            return self.write(self._repeated)

    def _run(self) -> None:
        while not self._stopping.wait(self._period):
            with self._mutex:
                self.write(self._repeated)
