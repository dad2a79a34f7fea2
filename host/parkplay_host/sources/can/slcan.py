"""An slcan adapter, which speaks in lines of text on a serial port.

python-can's own interface reads a byte at a time, and after each system call it must wait its turn behind the
display, so it falls behind a busy bus. This one takes all that has arrived in one call, and drops other ids
before they become objects. It can't send.
"""

import os
import re
import time
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import can
import serial
from can.util import dlc2len

from ..frames import CanId

FULL_READ = 4000  # bytes. Linux hands over 4,095 at a time, and takes a moment to bring up the next

# The command for a bitrate is S and its place here.
BITRATES = (10_000, 20_000, 50_000, 100_000, 125_000, 250_000, 500_000, 750_000, 1_000_000, 83_300)
DATA_BITRATES = {2_000_000: "Y2", 5_000_000: "Y5"}  # for CAN FD

# A frame is a letter, the id, a length code, the data and perhaps a timestamp: t3722AB00.
_ID_DIGITS = dict.fromkeys("trdb", 3) | dict.fromkeys("TxRDB", 8)  # x is the CANdapter's T
_REMOTE, _FD = "rR", "dbDB"
_LINE = re.compile(rb"[^\r\a]*+[\r\a]")  # \a is an adapter's refusal of a command
_HEX = "[0-9A-Fa-f]"


class Slcan:
    """Takes the settings of python-can's slcan interface, and sends the same commands."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        commands = _opening_commands(settings)
        url, _, baudrate = str(settings["channel"]).partition("@")
        self._port = serial.serial_for_url(
            url,
            baudrate=int(baudrate or settings.get("tty_baudrate", settings.get("ttyBaudrate", 115200))),
            rtscts=settings.get("rtscts", False),
            timeout=settings.get("timeout", 0.001),
        )
        # A device, and not on Windows. Any other port is read until it is empty.
        self._is_local = os.name == "posix" and isinstance(self._port, serial.Serial)
        self._foreign: re.Pattern[bytes] | None = None
        self._lines: deque[bytes] = deque()
        self._unfinished = bytearray()  # the line that is still arriving
        self._last_read_was_full = False
        # It has read to the end of the port's queue, and is still handing out what it found there.
        self.has_read_ahead = False
        try:
            time.sleep(settings.get("sleep_after_open", 2))  # some adapters restart when the port opens
            for command in commands:
                self._send(command)
        except BaseException:
            self._port.close()
            raise

    def waiting(self) -> can.Message | None:
        """The next frame that has arrived. Raises ValueError or LookupError for a garbled line."""
        while True:
            while self._lines:
                if message := _message_in(self._lines.popleft()):
                    return message
            if self.has_read_ahead:
                self.has_read_ahead = False
                return None
            self.has_read_ahead = self._fetch()

    def narrow_to(self, ids: Iterable[CanId]) -> None:
        """Drops frames with other ids, but only flawless ones: a garbled line might have said Drive."""
        self._foreign = _runs_of_frames_other_than(set(ids))

    def close(self) -> None:
        # Writing to a pulled adapter raises, and its port must still be closed, or it keeps its name.
        with suppress(Exception):
            self._send("C")
        self._port.close()

    def _send(self, command: str) -> None:
        self._port.write(f"{command}\r".encode())
        self._port.flush()

    def _fetch(self) -> bool:
        """Returns whether this reached the end of the port's queue.

        It doesn't insist on finding the queue empty: on a busy bus and a busy machine, it never would.
        """
        arrived = self._arrived()
        if end := max(arrived.rfind(b"\r"), arrived.rfind(b"\a")) + 1:
            lines, self._unfinished = bytes(self._unfinished) + arrived[:end], bytearray()
            self._lines += _LINE.findall(self._foreign.sub(b"", lines) if self._foreign else lines)
        self._unfinished += arrived[end:]
        was_full, self._last_read_was_full = self._last_read_was_full, len(arrived) >= FULL_READ
        return not arrived or (self._is_local and not (self._last_read_was_full or was_full))

    def _arrived(self) -> bytes:
        with suppress(BlockingIOError):
            if self._is_local and (arrived := os.read(self._port.fileno(), 2 * FULL_READ)):
                return arrived
        # A port with nothing to say reads like one that was pulled, but only the latter raises here.
        return self._port.read(self._port.in_waiting)


def _opening_commands(settings: Mapping[str, Any]) -> list[str]:
    """C closes the channel, and L opens it listen-only. O, which opens it in normal mode, is never sent."""
    bitrate, registers = settings.get("bitrate"), settings.get("btr")
    fd = [DATA_BITRATES[settings["data_bitrate"]]] if "data_bitrate" in settings else []
    if registers is not None:
        if bitrate is not None or not (isinstance(registers, str) and re.fullmatch(f"{_HEX}+", registers)):
            raise ValueError("give either bitrate, or btr as hex digits in quotes")
        return ["C", f"s{registers}", *fd, "L", "L"]
    if bitrate is None:
        return ["C", *fd, "L"] if fd else ["L"]
    return ["C", f"S{BITRATES.index(bitrate)}", *(fd or [""]), "L", "L"]


def _message_in(line: bytes) -> can.Message | None:
    """None for a line that isn't a frame, such as the answer to a command."""
    try:
        text = line.decode("ascii")
    except UnicodeDecodeError as noise:  # as from an adapter that has restarted, so it is opened again
        raise can.CanOperationError from noise
    if not (digits := _ID_DIGITS.get(kind := text[0])):
        return None
    id, code = int(text[1 : 1 + digits], 16), int(text[1 + digits], 16 if kind in _FD else 10)
    length = 0 if kind in _REMOTE else dlc2len(code) if kind in _FD else code
    return can.Message(
        arbitration_id=id,
        is_extended_id=digits > 3,
        is_remote_frame=kind in _REMOTE,
        is_fd=kind in _FD,
        bitrate_switch=kind in "bB",
        dlc=dlc2len(code),
        data=bytearray.fromhex(text[2 + digits : 2 + digits + 2 * length]),
    )


def _runs_of_frames_other_than(ids: set[CanId]) -> re.Pattern[bytes]:
    def frames(letters: str, extended: bool, codes: int) -> str:
        digits = 8 if extended else 3
        ours = "".join(f"(?!(?i:{id:0{digits}X}))" for id, is_long in ids if is_long == extended)
        data = "|".join(f"{code:X}{_HEX}{{{2 * dlc2len(code)}}}" for code in reversed(range(codes)))
        return f"{letters}{ours}{_HEX}{{{digits}}}(?:{data})"

    kinds = frames("t", False, 9), frames("T", True, 9), frames("[db]", False, 16), frames("[DB]", True, 16)
    return re.compile(rf"(?<![^\r\a])(?:(?:{'|'.join(kinds)})(?:{_HEX}{{4}})?\r)++".encode())
