"""A pretend serial device, on a pseudo-terminal. The head unit can't tell."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from ..common.clock import now
from ..common.errors import Failure
from ..sources.can.frame import CanFrame


class PretendDevice(ABC):
    """A context manager, with a thread of its own. Its methods return the time just before they acted."""

    def __init__(self, folder: Path) -> None:
        if not hasattr(os, "openpty"):
            raise Failure("the pretend car needs a pseudo-terminal, as on Linux or macOS")
        self.device = folder / "adapter"  # a link that keeps its name when plugged in again
        self.commands = b""  # all that the head unit has written to it
        self._ends: tuple[int, ...] = ()
        self._mutex = threading.RLock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pretend car", daemon=True)

    def __enter__(self) -> Self:
        self.plug_in()
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.unplug()

    @abstractmethod
    def send(self, frames: Sequence[CanFrame]) -> float:
        """What the car says from now on."""

    @abstractmethod
    def forbidden_command(self) -> str | None:
        """A complaint, if the head unit has written anything to it that it promises not to."""

    @abstractmethod
    def _run(self) -> None: ...

    def write(self, text: bytes) -> float:
        """Once, between whatever else it sends."""
        with self._mutex:
            at = now()
            if self._ends:
                with suppress(BlockingIOError):  # nobody reads, and a real device would overflow too
                    os.write(self._ends[0], text)
                self._collect_commands()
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

    def _collect_commands(self) -> None:
        with self._mutex, suppress(BlockingIOError):
            if self._ends:
                self.commands += os.read(self._ends[0], 4096)
