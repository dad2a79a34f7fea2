"""The text formats that CAN tools record in, a line at a time.

python-can's readers refuse several of these, skip damaged lines in silence, and give no line numbers.
A parser returns a frame, returns None for a line that rightly holds none, or raises ValueError.
"""

import csv
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from can.util import dlc2len

from .frame import ERROR_FLAG, CanFrame, error_frame

Parser = Callable[[str], CanFrame | None]

_BYTE = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,2}"), 10: re.compile(r"[0-9]{1,3}")}


class Untimed(ValueError):
    """A frame without a timestamp."""


def _seconds(text: str, per_second: int = 1) -> float:
    if not re.fullmatch(r"-?\d{1,20}([.,]\d+)?", text):
        raise ValueError(f"{text!r} is not a timestamp")
    return float(text.replace(",", ".")) / per_second


def _number(text: str, what: str, base: int = 16) -> int:
    if not re.fullmatch(r"(0[xX])?[0-9A-Fa-f]{1,8}" if base == 16 else r"[0-9]{1,10}", text):
        raise ValueError(f"{text!r} is not {what}")
    return int(text, base)


def _data(cells: Sequence[str], length: int, base: int = 16) -> bytes:
    if len(cells) < length:
        raise ValueError(f"it has only {len(cells)} of its {length} data bytes")
    for cell in cells[:length]:
        if not _BYTE[base].fullmatch(cell):
            raise ValueError(f"{cell!r} is not a data byte")
    return bytes(int(cell, base) for cell in cells[:length])


class Candump:
    """`candump -l` writes `(1.5) can0 372#00FF`; `candump -ta` prints `(1.5)  can0  372   [2]  00 FF`."""

    _FRAME = re.compile(
        r"(?:\((?P<time>[^)]*)\)\s*+)?(?P<bus>\S++)\s++(?:[RT]X\s+\S\s+\S\s+)?(?P<id>[0-9A-F]{3}|[0-9A-F]{8})"
        r"(?:#(?:#[0-9A-F])?(?P<packed>\S*)(?:\s+[RT])?|\s+[\[{](?P<length>\d+)[\]}](?P<spaced>.*))",
        re.IGNORECASE,
    )

    def __init__(self) -> None:
        self._after_error = False

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._FRAME.fullmatch(line.strip()))

    def __call__(self, line: str) -> CanFrame | None:
        found = self._FRAME.fullmatch(line.strip())
        if not found:
            if self._after_error and line.startswith("\t"):  # `candump -e` explains an error frame
                return None
            raise ValueError("it is not a candump frame")
        if found["time"] is None:
            raise Untimed("it has no timestamp")
        id, packed, spaced = int(found["id"], 16), found["packed"], found["spaced"]
        self._after_error = bool(id & ERROR_FLAG)
        if self._after_error:
            return error_frame(self._time(found["time"].strip()))
        if (packed or spaced or "").strip().lower().startswith("r"):
            return None
        if packed is None:
            data = _data(spaced.split(), int(found["length"]))
        else:
            try:
                data = bytes.fromhex(packed.partition("_")[0].replace(".", ""))
            except ValueError:
                raise ValueError(f"{packed!r} is not whole bytes in hex") from None
        return CanFrame(self._time(found["time"].strip()), found["bus"], id, len(found["id"]) > 3, data)

    @staticmethod
    def _time(text: str) -> float:
        if ":" in text:  # `candump -tA`
            return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()
        return _seconds(text)


class Asc:
    """Vector's text log: `1.5 2 1D2 Rx d 2 00 FF`."""

    _HEADER = re.compile(r"date\s|(no )?internal events|(begin|end) triggerblock", re.IGNORECASE)
    _BASE = re.compile(r"base\s+(hex|dec)(\s+timestamps\s+relative)?", re.IGNORECASE)
    _FRAME = re.compile(r"[\d.]+\s+(\d+\s+\w+|CANFD\s+\d+)\s+[RT]x\s")

    def __init__(self) -> None:
        self._base = 16
        self._relative = False  # each time counts from the line before
        self._at = 0.0

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._BASE.match(line.strip()) or cls._FRAME.match(line.strip()))

    def __call__(self, line: str) -> CanFrame | None:
        line = line.strip()
        if base := self._BASE.match(line):
            self._base, self._relative = 16 if base[1].lower() == "hex" else 10, bool(base[2])
        if base or self._HEADER.match(line):
            return None
        time, *cells = line.split()
        self._at = _seconds(time) + (self._at if self._relative else 0)
        match cells:
            case ["CANFD", _, _, "ErrorFrame", *_] | [_, "ErrorFrame", *_]:
                return error_frame(self._at)
            case [_, _, "Rx" | "Tx", "r", *_] | [_, _, "TxRq", *_]:
                return None
            case ["CANFD", bus, "Rx" | "Tx", id, *rest] if len(rest) >= 5:
                _, _, _, length, *data = rest if rest[0].isdigit() else rest[1:]  # after the message's name
                return self._frame(bus, id, _number(length, "a length", 10), data)
            case [bus, id, "Rx" | "Tx", "d", length, *data] if bus.isdigit():
                return self._frame(bus, id, min(8, _number(length, "a length", self._base)), data)
            case [first, *rest] if first != "CANFD" and not first.isdigit() and rest[2:3] != ["d"]:
                return None  # a status, a variable, another kind of bus
            case [_, event, *_] if event.endswith(("Frame", ":")):
                return None  # OverloadFrame, Statistic:
        raise ValueError("it is not a whole ASC frame")

    def _frame(self, bus: str, id: str, length: int, data: list[str]) -> CanFrame:
        number = _number(id.rstrip("xX"), "an id", self._base)
        return CanFrame(self._at, bus, number, id[-1] in "xX", _data(data, length, self._base))


class Trc:
    """PEAK's trace. Its header gives the columns, or a version that implies them."""

    # Number, Offset, Bus, Type, Id, direction, Reserved, length or Length code; the data follows.
    _COLUMNS = {"1.0": "NOIl", "1.1": "NOTIl", "1.2": "NOBTIl", "1.3": "NOBTIRl", "2.0": "NOTIdl"}  # noqa: RUF012
    _DATA = ("Rx", "Tx", "DT", "FD", "FB", "FE", "BI")
    _OTHER = ("Warng", "RR", "ST", "EC", "EV")

    def __init__(self) -> None:
        self._columns = self._COLUMNS["1.0"]

    @staticmethod
    def recognizes(line: str) -> bool:
        return bool(re.match(r"\s*(;\$FILEVERSION|\d+\)\s+[\d.]+\s)", line))

    def __call__(self, line: str) -> CanFrame | None:
        key, _, value = line.strip().partition("=")
        if key == ";$FILEVERSION":
            self._columns = self._COLUMNS.get(value, "NOTBIdRL")
        elif key == ";$COLUMNS":
            self._columns = value.replace(",", "").removesuffix("D")
        if key.startswith(";"):
            return None
        cells = line.split()
        row, data = dict(zip(self._columns, cells, strict=False)), cells[len(self._columns) :]
        if row.get("T") in ("Error", "ER") or data[:1] == ["ERROR"]:
            return error_frame(_seconds(row.get("O", ""), 1000))
        if row.get("T") in self._OTHER or row.get("I") == "FFFFFFFF" or data[:1] == ["RTR"]:
            return None
        if len(row) < len(self._columns) or row.get("T", "Rx") not in self._DATA:
            raise ValueError("it is not a whole TRC frame")
        length = _number(row.get("l") or row.get("L", ""), "a length", 10)
        if "l" not in row:
            length = min(8, length) if row.get("T") == "DT" else dlc2len(length)
        at, id = _seconds(row.get("O", ""), 1000), row.get("I", "")
        return CanFrame(at, row.get("B", "1"), _number(id, "an id"), len(id) > 4, _data(data, length))


class SavvyCan:
    """SavvyCAN's CSV, with times in microseconds; also as a spreadsheet saves it again."""

    def __init__(self) -> None:
        self._columns: list[str] = []
        self._delimiter = ","

    @staticmethod
    def recognizes(line: str) -> bool:
        return {"timestamp", "id", "len"} <= set(re.split(r"[,;\t|]", re.sub(r'[ _"\n]', "", line.lower())))

    def __call__(self, line: str) -> CanFrame | None:
        if heading := "len" in line.lower() and self.recognizes(line):
            self._delimiter = max(",;\t|", key=line.count)
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=self._delimiter))]
        if heading:
            self._columns = [re.sub("[ _]", "", cell.lower()) for cell in cells]
        if heading or not self._columns or not any(cells):
            return None
        row = dict(zip(self._columns, cells, strict=False))
        extended = row.get("extended", "false").lower()
        if not {"timestamp", "id", "len"} <= row.keys() or extended not in ("true", "false", "1", "0"):
            raise ValueError("it is not a whole SavvyCAN row")
        data = [row[name] for n in range(1, 65) if (name := f"d{n}") in row] + cells[len(self._columns) :]
        at, id = _seconds(row["timestamp"], 1_000_000), _number(row["id"], "an id")
        length = _number(row["len"], "a length", 10)
        return CanFrame(at, row.get("bus", "0"), id, extended in ("true", "1"), _data(data, length))


class Crtd:
    """The log of OVMS and SavvyCAN: `1.5 1R11 372 00 FF`."""

    @staticmethod
    def recognizes(line: str) -> bool:
        return bool(re.match(r"\s*[\d.]+\s+\d*([RT](11|29)|CXX)\s", line))

    def __call__(self, line: str) -> CanFrame | None:
        found = re.fullmatch(r"\s*(\S+)\s+(\d*)(?:C[A-Z]{2}\b.*|[RT](11|29)\s+(\S+)(.*))\s*", line)
        if not found:
            raise ValueError("it is not a whole CRTD frame")
        time, bus, bits, id, data = found.groups()
        if not bits:
            return None
        cells = data.split()
        return CanFrame(
            _seconds(time), bus or "1", _number(id, "an id"), bits == "29", _data(cells, len(cells))
        )


FORMATS = (Candump, Asc, Trc, SavvyCan, Crtd)
