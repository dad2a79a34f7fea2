"""The CSV of comma's panda: `0,0x372,0x00ff,2,1.5`. Some loggers write the id in decimal, and no 0x."""

import re

from ..frame import CanFrame
from .lines import LARGEST_STANDARD_ID, Untimed, not_a, number, seconds
from .table import Table

_COLUMNS = {"bus", "messageid", "message", "messagelength"}


class Panda(Table):
    @classmethod
    def is_heading(cls, names: set[str]) -> bool:
        return names >= _COLUMNS

    def parse_row(self, row: dict[str, str], beyond: list[str]) -> CanFrame:
        if "time" not in self._columns:
            raise Untimed("record it again with a newer can_logger.py, which writes a Time column")
        if not row.keys() >= _COLUMNS | {"time"}:
            raise ValueError("it is not a whole panda row")
        id = number(row["messageid"], "an id", 16 if row["messageid"].lower().startswith("0x") else 10)
        length, digits = (
            number(row["messagelength"], "a length", 10),
            row["message"].lower().removeprefix("0x"),
        )
        # Exactly so many: a spreadsheet drops leading zeros, which would move every byte.
        if len(digits) != 2 * length or not re.fullmatch("[0-9a-f]*", digits):
            raise not_a(f"{length} bytes in hex", row["message"])
        return CanFrame(seconds(row["time"]), row["bus"], id, id > LARGEST_STANDARD_ID, bytes.fromhex(digits))
