"""python-can's CSV, with its data in base64: `1.5,0x372,0,0,0,2,AP8=`.

Its own reader knows only commas, ends at the first damaged line, and skips damaged base64 in silence.
"""

from base64 import b64decode

from can.util import dlc2len

from ..frame import CanFrame, error_frame
from .lines import not_a, number, seconds
from .table import Table, flag

_COLUMNS = {"timestamp", "arbitrationid", "extended", "remote", "error", "dlc", "data"}


class PythonCanCsv(Table):
    @classmethod
    def is_heading(cls, names: set[str]) -> bool:
        return names >= _COLUMNS

    def parse_row(self, row: dict[str, str], beyond: list[str]) -> CanFrame | None:
        if self._columns[0] == "data":
            raise ValueError("the data column was moved to the front, where // would pass for a comment")
        if not row.keys() >= _COLUMNS - {"data"}:
            raise ValueError("it is not a whole row of python-can's")
        at, text = seconds(row["timestamp"]), row.get("data", "")
        if flag(row["error"]):
            return error_frame(at)
        if flag(row["remote"]):
            return None
        try:
            data = b64decode(text, validate=True)
        except ValueError:
            raise not_a("data in base64", text) from None
        length = number(row["dlc"], "a length", 10)
        if len(data) not in (length, min(length, 8), dlc2len(length)):  # some adapters give the length's code
            raise ValueError(f"it has {len(data)} data bytes, and should have {length}")
        return CanFrame(at, "0", number(row["arbitrationid"], "an id"), flag(row["extended"]), data)
