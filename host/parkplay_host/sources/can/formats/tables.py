"""The CSV formats of CAN tools."""

import csv
import re
from abc import abstractmethod
from binascii import a2b_base64

from can.util import dlc2len

from ...frames import LARGEST_STANDARD_ID, CanFrame, error_frame
from .parsing import LineFormat, Untimed, data_bytes, not_a, number, seconds

PER_SECOND = {"s": 1, "ms": 1000, "us": 1_000_000}  # the units that a SavvyCAN file's times may have

_DELIMITERS = ",;\t|"
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class CsvFormat(LineFormat):
    """A heading names the columns, in any order and also as a spreadsheet saves them again.

    Names are compared in lower case, and without spaces or underscores.
    """

    def __init__(self) -> None:
        self._columns: tuple[str, ...] = ()
        self._delimiter = ","

    @classmethod
    @abstractmethod
    def is_heading(cls, names: set[str]) -> bool:
        """Whether these columns are this format's."""

    @abstractmethod
    def parse_row(self, row: dict[str, str], beyond: list[str]) -> CanFrame | None:
        """`beyond` holds the cells past the last column that has a name."""

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return cls.is_heading(set(re.split(f"[{_DELIMITERS}]", re.sub(r'[ _"\n]', "", line.lower()))))

    def parse(self, line: str) -> CanFrame | None:
        if heading := not line[0].isdigit() and self.recognizes(line):
            self._delimiter = max(_DELIMITERS, key=line.count)
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=self._delimiter))]
        if heading:
            self._columns = tuple(re.sub("[ _]", "", cell.lower()) for cell in cells)
        if heading or not self._columns or not any(cells):
            return None
        return self.parse_row(dict(zip(self._columns, cells, strict=False)), cells[len(self._columns) :])


class PythonCanCsv(CsvFormat):
    """python-can's CSV, with its data in base64: `1.5,0x372,0,0,0,2,AP8=`.

    Its own reader knows only commas, stops at a damaged line, and takes cut or damaged base64 for data.
    """

    _COLUMNS = ("timestamp", "arbitrationid", "extended", "remote", "error", "dlc", "data")
    _USUAL = re.compile(
        r"(\d{1,20}\.\d++),0x([0-9a-f]{1,8}),([01]),0,0,([0-8]),([A-Za-z0-9+/]*+=?=?)\n", re.ASCII
    )

    _is_as_written = False  # the heading is python-can's own, and no spreadsheet has changed it

    @classmethod
    def is_heading(cls, names: set[str]) -> bool:
        return names.issuperset(cls._COLUMNS)

    def parse_usual(self, line: str) -> CanFrame | None:
        if self._is_as_written and (usual := self._USUAL.fullmatch(line)):
            time, id, extended, length, text = usual.groups()
            if len(text) % 4 == 0 and len(data := a2b_base64(text)) == int(length):
                return CanFrame(float(time), "0", int(id, 16), extended == "1", data)
        return None

    def parse(self, line: str) -> CanFrame | None:
        frame = super().parse(line)
        self._is_as_written = self._columns == self._COLUMNS and self._delimiter == ","
        return frame

    def parse_row(self, row: dict[str, str], beyond: list[str]) -> CanFrame | None:
        if self._columns[0] == "data":
            raise ValueError("the data column was moved to the front, where // would pass for a comment")
        if not row.keys() >= set(self._COLUMNS) - {"data"}:
            raise ValueError("it is not a whole row of python-can's")
        at, text = seconds(row["timestamp"]), row.get("data", "")
        if _flag(row["error"]):
            return error_frame(at)
        if _flag(row["remote"]):
            return None
        try:
            data = a2b_base64(text, strict_mode=True)
        except ValueError:
            raise not_a("data in base64", text) from None
        length = number(row["dlc"], "a length", 10)
        # Some adapters give the length's code in place of the length.
        if len(data) not in (length, min(length, 8), dlc2len(length)):
            raise ValueError(f"it has {len(data)} data bytes, and should have {length}")
        return CanFrame(at, "0", number(row["arbitrationid"], "an id"), _flag(row["extended"]), data)


class SavvyCan(CsvFormat):
    """SavvyCAN's CSV: `1500000,00000372,false,Rx,0,2,00,FF`. Other loggers copy it, some with other times."""

    _DATA_COLUMNS = tuple(f"d{n}" for n in range(1, 65))

    def __init__(self, times: str = "us") -> None:
        super().__init__()
        self._per_second = PER_SECOND[times]

    @classmethod
    def is_heading(cls, names: set[str]) -> bool:
        # Many other tables have a DLC, with other bytes in D1, so the rest of such a heading must fit too.
        with_dlc = {"dlc", "extended", "d1"} <= names and "d0" not in names
        return {"timestamp", "id"} <= names and ("len" in names or with_dlc)

    def parse_row(self, row: dict[str, str], beyond: list[str]) -> CanFrame:
        length = row.get("len", row.get("dlc"))
        if length is None or not {"timestamp", "id"} <= row.keys():
            raise ValueError("it is not a whole SavvyCAN row")
        cells = [row[name] for name in self._DATA_COLUMNS if name in row] + beyond
        at, id = seconds(row["timestamp"], self._per_second), number(row["id"], "an id")
        data = data_bytes(cells, number(length, "a length", 10))
        return CanFrame(at, row.get("bus", "0"), id, _flag(row.get("extended", "false")), data)


class Panda(CsvFormat):
    """The CSV of comma's panda: `0,0x372,0x00ff,2,1.5`. Some loggers write the id in decimal, and no 0x."""

    _COLUMNS = frozenset(("bus", "messageid", "message", "messagelength"))

    @classmethod
    def is_heading(cls, names: set[str]) -> bool:
        return names >= cls._COLUMNS

    def parse_row(self, row: dict[str, str], beyond: list[str]) -> CanFrame:
        if "time" not in self._columns:
            raise Untimed("record it again with a newer can_logger.py, which writes a Time column")
        if not row.keys() >= self._COLUMNS | {"time"}:
            raise ValueError("it is not a whole panda row")
        id = number(row["messageid"], "an id", 16 if row["messageid"].lower().startswith("0x") else 10)
        length = number(row["messagelength"], "a length", 10)
        digits = row["message"].lower().removeprefix("0x")
        # Exactly so many: a spreadsheet drops leading zeros, which would move every byte.
        if len(digits) != 2 * length or not re.fullmatch("[0-9a-f]*", digits):
            raise not_a(f"{length} bytes in hex", row["message"])
        return CanFrame(seconds(row["time"]), row["bus"], id, id > LARGEST_STANDARD_ID, bytes.fromhex(digits))


def _flag(text: str) -> bool:
    if (flag := _FLAGS.get(text.lower())) is None:
        raise not_a("true or false", text)
    return flag
