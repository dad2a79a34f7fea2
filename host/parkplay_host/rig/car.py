"""A pretend car behind a pretend slcan adapter, on a pseudo-terminal. The head unit can't tell."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from can.util import dlc2len, len2dlc

from ..common.clock import now
from ..common.errors import Failure
from ..sources.can.frame import CanFrame

SETTINGS = {"sleep_after_open": 0}  # for python-can: this adapter needs no time to boot


def slcan_line(frame: CanFrame) -> bytes:
    code = len2dlc(len(frame.data))
    letter = "t" if code <= 8 else "d"
    start = f"{letter.upper()}{frame.id:08X}" if frame.extended else f"{letter}{frame.id:03X}"
    return f"{start}{code:X}{frame.data.hex().upper().ljust(2 * dlc2len(code), '0')}\r".encode()


class PretendCar:
    """A context manager. It repeats the frames last given to `send`, every `period` seconds."""

    def __init__(self, folder: Path, period: float = 0.02) -> None:
        if not hasattr(os, "openpty"):
            raise Failure("the pretend car needs a pseudo-terminal, as on Linux or macOS")
        self.device = folder / "adapter"  # a link that keeps its name when plugged in again
        self.signal = f"can:slcan:{self.device}"
        self.commands = b""  # all that the head unit has written to the adapter
        self._period = period
        self._ends: tuple[int, ...] = ()
        self._repeated = b""
        self._mutex = threading.RLock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._repeat, name="pretend car", daemon=True)

    def __enter__(self) -> "PretendCar":
        self.plug_in()
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.unplug()

    def send(self, frames: Sequence[CanFrame]) -> float:
        """From now on. Returns the time just before the first of them went out."""
        with self._mutex:
            self._repeated = b"".join(map(slcan_line, frames))
            return self.write(self._repeated)

    def write(self, text: bytes) -> float:
        """Once, between the repeated frames."""
        with self._mutex:
            at = now()
            if self._ends:
                with suppress(BlockingIOError):  # nobody reads, and a real adapter would overflow too
                    os.write(self._ends[0], text)
                with suppress(BlockingIOError):
                    self.commands += os.read(self._ends[0], 4096)
            return at

    def plug_in(self) -> None:
        import tty

        with self._mutex:
            if not self._ends:
                self._ends = ours, theirs = os.openpty()
                tty.setraw(theirs)
                os.set_blocking(ours, False)
                self.device.symlink_to(os.ttyname(theirs))

    def unplug(self) -> float:
        with self._mutex:
            at = now()
            self.device.unlink(missing_ok=True)
            for end in self._ends:
                os.close(end)
            self._ends = ()
            return at

    def _repeat(self) -> None:
        while not self._stopping.wait(self._period):
            with self._mutex:
                self.write(self._repeated)
