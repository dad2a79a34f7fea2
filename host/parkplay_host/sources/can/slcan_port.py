"""The serial port of an slcan adapter, made quick enough for a busy bus."""

import io
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from can.util import dlc2len

from .frame import CanId

# Bytes. Linux hands over 4,095 at a time, and takes a moment to bring up the next.
GULP = 4000

_HEX = "[0-9A-Fa-f]"


class SlcanPort:
    """python-can reads a byte at a time, and after each system call it must wait its turn behind the display.

    So it is given this in place of the port. `fetch` takes all that has arrived in one call, and python-can
    then reads whole lines from memory.
    """

    def __init__(self, port: Any) -> None:
        self._port = port
        self._is_local = hasattr(port, "fd")  # and not on Windows. Others are read until they are empty
        self._foreign: re.Pattern[bytes] | None = None
        self._unfinished = bytearray()  # the line that is still arriving
        self._gulped = False
        self._offer(b"")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._port, name)

    @property
    def in_waiting(self) -> int:
        return self._length - self._lines.tell()

    def keep_only(self, ids: Iterable[CanId]) -> None:
        """Drops frames with other ids, but only flawless ones: a garbled line might have said Drive."""
        self._foreign = _runs_of_frames_other_than(set(ids))

    def fetch(self) -> bool:
        """Call it when nothing is `in_waiting`. Returns whether this reached the end of the port's queue.

        It doesn't insist on finding the queue empty: on a busy bus and a busy machine, it never would.
        """
        arrived = self._arrived()
        lines = b""
        if end := max(arrived.rfind(b"\r"), arrived.rfind(b"\a")) + 1:
            lines, self._unfinished = bytes(self._unfinished) + arrived[:end], bytearray()
        self._unfinished += arrived[end:]
        self._offer(self._foreign.sub(b"", lines) if self._foreign else lines)
        gulped_before, self._gulped = self._gulped, len(arrived) >= GULP
        return not arrived or (self._is_local and not (self._gulped or gulped_before))

    def _arrived(self) -> bytes:
        with suppress(BlockingIOError):
            if self._is_local and (arrived := os.read(self._port.fileno(), 2 * GULP)):
                return arrived
        # A port with nothing to say reads like one that was pulled, but only the latter raises here.
        return bytes(self._port.read(self._port.in_waiting))

    def _offer(self, lines: bytes) -> None:
        self._lines, self._length = io.BytesIO(lines), len(lines)
        self.read = self._lines.read


def _runs_of_frames_other_than(ids: set[CanId]) -> re.Pattern[bytes]:
    """A line is a letter, the id, a length code, the data and perhaps a timestamp: t3722AB00."""

    def frames(letters: str, extended: bool, codes: int) -> str:
        digits = 8 if extended else 3
        ours = "".join(f"(?!(?i:{id:0{digits}X}))" for id, is_long in ids if is_long == extended)
        data = "|".join(f"{code:X}{_HEX}{{{2 * dlc2len(code)}}}" for code in reversed(range(codes)))
        return f"{letters}{ours}{_HEX}{{{digits}}}(?:{data})"

    kinds = frames("t", False, 9), frames("T", True, 9), frames("[db]", False, 16), frames("[DB]", True, 16)
    return re.compile(rf"(?<![^\r\a])(?:(?:{'|'.join(kinds)})(?:{_HEX}{{4}})?\r)++".encode())
