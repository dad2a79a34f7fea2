"""PEAK's trace. Its header gives the columns, or a version that implies them."""

import re

from can.util import dlc2len

from ..frame import CanFrame, error_frame
from .lines import LineFormat, data_bytes, number, seconds


class Trc(LineFormat):
    # Number, Offset, Bus, Type, Id, direction, Reserved, length or Length code; the data follows.
    _COLUMNS = {"1.0": "NOIl", "1.1": "NOTIl", "1.2": "NOBTIl", "1.3": "NOBTIRl", "2.0": "NOTIdl"}  # noqa: RUF012
    _DATA = ("Rx", "Tx", "DT", "FD", "FB", "FE", "BI")
    _OTHER = ("Warng", "RR", "ST", "EC", "EV")

    def __init__(self) -> None:
        self._columns = self._COLUMNS["1.0"]

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(re.match(r"\s*(;\$FILEVERSION|\d+\)\s+[\d.]+\s)", line))

    def parse(self, line: str) -> CanFrame | None:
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
            return error_frame(seconds(row.get("O", ""), 1000))
        if row.get("T") in self._OTHER or row.get("I") == "FFFFFFFF" or data[:1] == ["RTR"]:
            return None
        if len(row) < len(self._columns) or row.get("T", "Rx") not in self._DATA:
            raise ValueError("it is not a whole TRC frame")
        length = number(row.get("l") or row.get("L", ""), "a length", 10)
        if "l" not in row:
            length = min(8, length) if row.get("T") == "DT" else dlc2len(length)
        at, id = seconds(row.get("O", ""), 1000), row.get("I", "")
        return CanFrame(at, row.get("B", "1"), number(id, "an id"), len(id) > 4, data_bytes(data, length))
