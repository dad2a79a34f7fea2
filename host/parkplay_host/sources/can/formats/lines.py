"""What the text formats share: how a line is handed over, and how its times, ids and bytes are written.

python-can's readers refuse several of these formats, skip damaged lines in silence or stop at the first,
and give no line numbers. So the lines are parsed here.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..frame import CanFrame

LARGEST_STANDARD_ID = 0x7FF

_TIME = re.compile(r"-?\d{1,20}([.,]\d+)?([eE]-\d{1,3})?")
_NUMBER = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,8}"), 10: re.compile(r"[0-9]{1,10}")}
_BYTE = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,2}"), 10: re.compile(r"[0-9]{1,3}")}
# A spreadsheet takes the id 1e1 for ten, rounds long numbers, and takes +AAA for a formula.
_FROM_SPREADSHEET = re.compile(r"\d([.,]\d+)?[eE]\+\d+|#[A-Z]+[?!]")


class LineFormat(ABC):
    """One is made for each reading of a file, since a header can change how later lines are read."""

    # Matches an undamaged frame's line, in a format that can be skimmed: see skimming.py. Its four groups
    # are the time, that up to a tenth of a second, all that says whose frame it is, and the data in hex.
    flawless: re.Pattern[str] | None = None

    @classmethod
    @abstractmethod
    def recognizes(cls, line: str) -> bool:
        """Whether this line shows that the file is in this format."""

    @abstractmethod
    def parse(self, line: str) -> CanFrame | None:
        """None for a line that rightly holds no frame. Raises ValueError for a damaged one."""


class Untimed(ValueError):
    """A frame without a timestamp."""

    def __init__(self, remedy: str) -> None:
        super().__init__("it has no timestamp")
        self.remedy = remedy


def is_plain(text: str) -> bool:
    """Whether it can be shown as it is."""
    return text.isascii() and text.isprintable()


def not_a(what: str, text: str) -> ValueError:
    if not is_plain(text):
        return ValueError(f"it has stray characters in place of {what}")
    cause = ": a spreadsheet has ruined it; use the original file" if _FROM_SPREADSHEET.match(text) else ""
    return ValueError(f"'{text[:60]}' is not {what}{cause}")


def seconds(text: str, per_second: int = 1) -> float:
    if not _TIME.fullmatch(text):
        raise not_a("a timestamp", text)
    return float(text.replace(",", ".")) / per_second


def number(text: str, what: str, base: int = 16) -> int:
    if not _NUMBER[base].fullmatch(text):
        raise not_a(what, text)
    return int(text, base)


def data_bytes(cells: Sequence[str], length: int, base: int = 16) -> bytes:
    if len(cells) < length:
        raise ValueError(f"it has only {len(cells)} of its {length} data bytes")
    for cell in cells[:length]:
        if not _BYTE[base].fullmatch(cell):
            raise not_a("a data byte", cell)
    return bytes(int(cell, base) for cell in cells[:length])
