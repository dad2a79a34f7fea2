"""A pretend car behind a pretend slcan adapter."""

from collections.abc import Sequence
from pathlib import Path

from can.util import dlc2len, len2dlc

from ..sources.can.field import Field
from ..sources.can.frame import CanFrame
from .device import PretendDevice
from .encoding import counted

SETTINGS = {"sleep_after_open": 0}  # for python-can: this adapter needs no time to boot
COUNTER_STEPS = 4  # counters start again after this many, so that their frames can be made in advance


def slcan_line(frame: CanFrame) -> bytes:
    code = len2dlc(len(frame.data))
    letter = "t" if code <= 8 else "d"
    start = f"{letter.upper()}{frame.id:08X}" if frame.extended else f"{letter}{frame.id:03X}"
    return f"{start}{code:X}{frame.data.hex().upper().ljust(2 * dlc2len(code), '0')}\r".encode()


class PretendCar(PretendDevice):
    """It repeats the frames last given to `send`, every `period` seconds, and moves their `counters` on."""

    def __init__(self, folder: Path, period: float = 0.02, counters: Sequence[Field] = ()) -> None:
        super().__init__(folder)
        self.signal = f"can:slcan:{self.device}"
        self._period = period
        self._counters = counters
        self._lines = [b""] * COUNTER_STEPS  # for each step of the counters
        self._step, self._frozen = 0, False

    def send(self, frames: Sequence[CanFrame]) -> float:
        lines = [
            b"".join(slcan_line(counted(frame, self._counters, step)) for frame in frames)
            for step in range(COUNTER_STEPS)
        ]
        with self._mutex:
            self._lines, self._frozen = lines, False
            return self._write_next()

    def freeze(self) -> float:
        """Until the next `send`, it repeats its last frames as they were, like a frozen gateway."""
        with self._mutex:
            self._frozen = True
            return self._write_next()

    def _run(self) -> None:
        while not self._stopping.wait(self._period):
            self._write_next()

    def _write_next(self) -> float:
        with self._mutex:
            if not self._frozen:
                self._step = (self._step + 1) % COUNTER_STEPS
            return self.write(self._lines[self._step])
