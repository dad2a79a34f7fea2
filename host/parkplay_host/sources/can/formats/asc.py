"""Vector's text log: `1.5 2 1D2 Rx d 2 00 FF`."""

import re

from ..frame import CanFrame, error_frame
from .lines import LineFormat, data_bytes, not_a, number, seconds


class Asc(LineFormat):
    _HEADER = re.compile(r"date\s|(no )?internal event|(begin|end) triggerblock", re.IGNORECASE)
    _BASE = re.compile(r"base\s+(hex|dec)(\s+timestamps\s+relative)?", re.IGNORECASE)
    _FRAME = re.compile(r"[\d.]+\s+(\d+\s+\w+|CANFD\s+\d+)\s+[RT]x\s")
    _ID_AT_END = re.compile(r"(?:^| )ID ?= ?(\d{1,10})([xX]?)$")
    flawless: re.Pattern[str] | None = re.compile(
        r" *+((\d{1,20}\.\d)\d*+) ++(\d++ ++\d[0-9A-F]*+x? ++[RT]x ++d \d)"
        r"((?: [0-9A-F]{2})*+)(?: ++Length = \d++ BitCount = \d++(?: ID = \d++x?)?)? *+\n",
        re.ASCII,
    )

    def __init__(self) -> None:
        self._base = 16
        self._relative = False  # each time counts from the line before
        self._at = 0.0

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._BASE.match(line.strip()) or cls._FRAME.match(line.strip()))

    def parse(self, line: str) -> CanFrame | None:
        line = line.strip()
        if base := self._BASE.match(line):
            self._base, self._relative = 16 if base[1].lower() == "hex" else 10, bool(base[2])
            # Relative times need every line, and skimming knows only hex.
            self.flawless = None if self._relative or self._base == 10 else Asc.flawless
        if base or self._HEADER.match(line):
            return None
        time, *cells = line.split()
        self._at = seconds(time) + (self._at if self._relative else 0)
        match cells:
            case ["CANFD", _, _, "ErrorFrame", *_] | [_, "ErrorFrame", *_]:
                return error_frame(self._at)
            case [_, _, "Rx" | "Tx", "r", *_] | [_, _, "TxRq", *_]:
                return None
            case ["CANFD", "Start", "of", "measurement"]:
                return None
            case ["CANFD", bus, "Rx" | "Tx", id, *rest] if len(rest) >= 5:
                _, _, _, length, *data = rest if rest[0].isdigit() else rest[1:]  # after the message's name
                return self._frame(bus, id, number(length, "a length", 10), data)
            case [bus, id, "Rx" | "Tx", "d", length, *data] if bus.isdigit():
                return self._frame(bus, id, min(8, number(length, "a length", self._base)), data)
            case [first, *rest] if first != "CANFD" and not first.isdigit() and rest[2:3] != ["d"]:
                return None  # a status, a variable, another kind of bus
            case [_, "J1939TP", *_]:
                return None  # it sums up frames that have lines of their own
            case [_, event, *_] if event.endswith(("Frame", ":")):
                return None  # OverloadFrame, Statistic:
        raise ValueError("it is not a whole ASC frame")

    def _frame(self, bus: str, id: str, length: int, data: list[str]) -> CanFrame:
        content = data_bytes(data, length, self._base)
        # A message's name may stand for its id. It can look like hex, as EEC1 does, but begins with no digit.
        if not id[0].isdigit() and (given := self._ID_AT_END.search(" ".join(data[length:]))):
            return CanFrame(self._at, bus, int(given[1]), bool(given[2]), content)
        if not re.fullmatch("[0-9A-Fa-fxX]+", id):
            raise not_a("an id, and the line doesn't end in one, such as ID = 882", id)
        return CanFrame(self._at, bus, number(id.rstrip("xX"), "an id", self._base), id[-1] in "xX", content)
