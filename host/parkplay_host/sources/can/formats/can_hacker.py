"""CAN-Hacker's two traces, which share PEAK's suffix .trc and nothing else. Their seconds wrap at 60."""

import re
from itertools import takewhile

from can.util import dlc2len

from ..frame import LARGEST_STEP_BACK, CanFrame
from .lines import LARGEST_STANDARD_ID, LineFormat, Untimed, data_bytes, number, seconds
from .wrapping_clock import WrappingClock

_EXTENDED, _REMOTE = 1, 2  # flags


class CanHacker(LineFormat):
    """Time, channel, flags, id, length, data, checksum and text: `15,316000 1 0004 372 2 00 FF 00000000`."""

    _START = re.compile(r"\s*(@ TEXT @|\d+,\d+\t\d+\t([0-9A-Fa-f]{4}){1,2}\t[0-9A-Fa-f]+\t\d+\t)")

    def __init__(self) -> None:
        self._clock = WrappingClock(60, least_fall=LARGEST_STEP_BACK)

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._START.match(line))

    def parse(self, line: str) -> CanFrame | None:
        if line.lstrip().startswith(("@ TEXT @", "---")):  # the header, or a mark that the owner set
            return None
        cells = line.split()
        if len(cells) < 5:
            raise ValueError("it is not a whole CAN-Hacker frame")
        time, bus, flag_digits, id_digits, length, *rest = cells
        at, flags, id = seconds(time), number(flag_digits, "a set of flags"), number(id_digits, "an id")
        if flags & _REMOTE:
            return None
        data = list(takewhile(lambda cell: len(cell) <= 2, rest))  # up to the checksum
        # A CAN FD frame's length may be given as its code.
        coded = len(data) > 8 and dlc2len(number(length, "a length", 10 if length.isdigit() else 16))
        content = data_bytes(data, len(data) if coded == len(data) else number(length, "a length", 10))
        extended = bool(flags & _EXTENDED) or id > LARGEST_STANDARD_ID
        return CanFrame(self._clock.unwrap(at), bus, id, extended, content)


class OldCanHacker(LineFormat):
    """`18,876 372      2 00 FF`, below the heading `Time ID DLC Data Comment`."""

    _HEADING = re.compile(r"\s*Time\s+ID\s+DLC\s+Data(\s+Comment)?\s*$", re.IGNORECASE)
    _FRAME = re.compile(r"\s*[0-5]\d[.,]\d{3} ([0-9A-F]{3} {6}|[0-9A-F]{8} )[1-8] [0-9A-F]{2}\s")

    def __init__(self) -> None:
        self._clock = WrappingClock(60, least_fall=LARGEST_STEP_BACK)

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._HEADING.match(line) or cls._FRAME.match(line))

    def parse(self, line: str) -> CanFrame | None:
        if self._HEADING.match(line):
            return None
        if re.match(r"\s*([0-9A-F]{3}|[0-9A-F]{8})\s+\d\s", line):
            raise Untimed("record it again with timestamps switched on in CAN-Hacker's settings")
        match line.split():
            case [_, _, _, remote, *_] if remote.upper() in ("RTR", "REMOTE"):
                return None
            case [time, id_digits, length, *data]:
                at, id = seconds(time), number(id_digits, "an id")
                content = data_bytes(data, number(length, "a length", 10))
                return CanFrame(self._clock.unwrap(at), "1", id, len(id_digits) > 3, content)
        raise ValueError("it is not a whole CAN-Hacker frame")
