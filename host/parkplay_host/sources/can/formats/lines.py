"""What the text formats share: how a line is handed over, and how its times, ids and bytes are written."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from ...frames import CanFrame

_TIME = re.compile(r"-?\d{1,20}([.,]\d+)?([eE]-\d{1,3})?")
_NUMBER = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,8}"), 10: re.compile(r"[0-9]{1,10}")}
_BYTE = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,2}"), 10: re.compile(r"[0-9]{1,3}")}
_HEX_PAIRS = re.compile(r"[0-9A-Fa-f]{2}(?: [0-9A-Fa-f]{2})*+")
# A spreadsheet takes the id 1e1 for ten, rounds long numbers, and takes +AAA for a formula.
_FROM_SPREADSHEET = re.compile(r"\d([.,]\d+)?[eE]\+\d+|#[A-Z]+[?!]")


class LineFormat(ABC):
    """One is made for each reading of a file, since a header can change how later lines are read.

    Some formats first try a pattern for their usual line, which reads it in one step. Any other line is
    taken apart cell by cell, which also finds what is wrong with it.
    """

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
    if (
        base == 16
        and _HEX_PAIRS.fullmatch(pairs := " ".join(cells[:length]))
        and len(pairs) == 3 * length - 1
    ):
        return bytes.fromhex(pairs)  # as most tools write them
    for cell in cells[:length]:
        if not _BYTE[base].fullmatch(cell):
            raise not_a("a data byte", cell)
    return bytes(int(cell, base) for cell in cells[:length])
