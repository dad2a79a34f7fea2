"""What the CSV formats share: a heading that names the columns, also as a spreadsheet saves it again."""

import csv
import re
from abc import abstractmethod

from ..frame import CanFrame
from .lines import LineFormat, not_a

_DELIMITERS = ",;\t|"


class Table(LineFormat):
    """Columns are known by their names, in lower case and without spaces or underscores."""

    def __init__(self) -> None:
        self._columns: list[str] = []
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
            self._columns = [re.sub("[ _]", "", cell.lower()) for cell in cells]
        if heading or not self._columns or not any(cells):
            return None
        return self.parse_row(dict(zip(self._columns, cells, strict=False)), cells[len(self._columns) :])


def flag(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise not_a("true or false", text)
    return text.lower() in ("true", "1")
