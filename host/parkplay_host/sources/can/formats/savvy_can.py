"""SavvyCAN's CSV: `1500000,00000372,false,Rx,0,2,00,FF`. Other loggers copy it, some with other times."""

from ..frame import CanFrame
from .lines import data_bytes, number, seconds
from .table import Table, flag

PER_SECOND = {"s": 1, "ms": 1000, "us": 1_000_000}
_DATA_COLUMNS = [f"d{n}" for n in range(1, 65)]


class SavvyCan(Table):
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
        cells = [row[name] for name in _DATA_COLUMNS if name in row] + beyond
        at, id = seconds(row["timestamp"], self._per_second), number(row["id"], "an id")
        data = data_bytes(cells, number(length, "a length", 10))
        return CanFrame(at, row.get("bus", "0"), id, flag(row.get("extended", "false")), data)
