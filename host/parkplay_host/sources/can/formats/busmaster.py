"""BUSMASTER's log: `17:27:45:5320 Rx 1 0x372 s 2 00 FF`, below a header that says how to read it."""

import re

from ..frame import CanFrame, error_frame
from .lines import LineFormat, data_bytes, not_a, number
from .wrapping_clock import WrappingClock

_DAY = 24 * 60 * 60


class Busmaster(LineFormat):
    # Without the header, only the 0x shows that the numbers are hex.
    _START = re.compile(r"\s*(\*\*\*(BUSMASTER|(HEX|DEC)\*\*\*)|(\d+:){3}\d+\s+[RT]x\s+\d+\s+0x)")
    _TIME = re.compile(r"(\d{1,4}):(\d\d?):(\d\d?):(\d{1,6})")

    def __init__(self) -> None:
        self._base = 16
        self._relative = False  # each time counts from the line before
        self._clock = WrappingClock(_DAY, least_fall=_DAY / 2)
        self._at = 0.0

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._START.match(line))

    def parse(self, line: str) -> CanFrame | None:
        if line.lstrip().startswith("***"):
            self._read_header(line.strip().strip("*"))
            return None
        time, *cells = line.split()
        self._at = self._at + self._time(time) if self._relative else self._clock.unwrap(self._time(time))
        match cells:
            case _ if "ERR" in cells[:4]:
                return error_frame(self._at)
            case ["Rx" | "Tx", _, _, "sr" | "xr", *_]:
                return None
            case ["Rx" | "Tx", bus, id, "s" | "x" | "s-fd" | "x-fd" as kind, length, *data]:
                content = data_bytes(data, number(length, "a length", 10), self._base)
                return CanFrame(self._at, bus, number(id, "an id", self._base), kind[0] == "x", content)
        raise ValueError("it is not a whole BUSMASTER frame")

    def _read_header(self, text: str) -> None:
        if text in ("HEX", "DEC"):
            self._base = 16 if text == "HEX" else 10
        elif text.endswith(" MODE"):
            self._relative = text == "RELATIVE MODE"
        elif text == "[START LOGGING SESSION]" and self._relative:
            raise ValueError("logging began again, and relative times don't show how long it had stopped")

    def _time(self, text: str) -> float:
        found = self._TIME.fullmatch(text)
        if not found:
            raise not_a("a timestamp", text)
        hours, minutes, whole, fraction = map(int, found.groups())
        # BUSMASTER writes four digits. SavvyCAN writes milliseconds, in old versions without leading zeros.
        per_second: int = 10 ** max(3, len(found[4]))
        return hours * 3600 + minutes * 60 + whole + fraction / per_second
