"""What the formats share: what reading a file gives, its limits, and how text writes times, ids and bytes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from ....common.user_files import MB, show_size
from ....gate.verdict import Objection
from ...frames import CanFrame

# What a recording may hold. Its length has no limit, as it is read as a stream.
MOST_BUSES = 100  # the gate keeps each bus's readings apart, and looks through them all for every frame
# Between one frame and the next:
MOST_ENTRIES = 100_000  # lines, or a BLF file's blocks and objects
MOST_DAMAGED = 10_000  # lines among those, which take longer to read
MOST_BYTES = 16 * MB


class Break(NamedTuple):
    """A place in a recording that can't be read. It may have been a frame that said Drive."""

    reason: str
    ends_file: bool = False  # it is cut off here, or nothing more of it can be read

    @property
    def fault(self) -> Objection:
        return "garbled", f"in the recording, {self.reason}"


# A frame with the time that the file gives it, or a break; and its place in the file, counted from 1.
Entry = tuple[int, CanFrame | Break]


class CannotJudge(Exception):
    """The file as a whole is of no use. The message says why."""


class PastLimit(Exception):
    """The message says which. Unlike a damaged line, this ends the reading."""


class SinceLastFrame:
    """Counts what is read in search of the next frame, so that the search always ends soon."""

    def __init__(self, entries_name: str) -> None:
        self._entries_name = entries_name
        self.reset()

    def reset(self) -> None:
        self._entries = self._damaged = self._bytes = 0

    def count(self, size: int = 0) -> None:
        """One more entry, of this many bytes."""
        self._entries += 1
        self._bytes += size
        if self._entries > MOST_ENTRIES:
            raise PastLimit(f"more than {MOST_ENTRIES:,} {self._entries_name} in a row hold no CAN frame")
        if self._bytes > MOST_BYTES:
            raise PastLimit(f"more than {show_size(MOST_BYTES)} in a row hold no CAN frame")

    def count_damage(self) -> None:
        self._damaged += 1
        if self._damaged > MOST_DAMAGED:
            raise PastLimit(f"more than {MOST_DAMAGED:,} lines in a row can't be read")


# Formats in text

_TIME = re.compile(r"-?\d{1,20}([.,]\d+)?([eE]-\d{1,3})?")
_NUMBER = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,8}"), 10: re.compile(r"[0-9]{1,10}")}
_BYTE = {16: re.compile(r"(0[xX])?[0-9A-Fa-f]{1,2}"), 10: re.compile(r"[0-9]{1,3}")}
_HEX_PAIRS = re.compile(r"[0-9A-Fa-f]{2}(?: [0-9A-Fa-f]{2})*+")
# A spreadsheet takes the id 1e1 for ten, rounds long numbers, and takes +AAA for a formula.
_FROM_SPREADSHEET = re.compile(r"\d([.,]\d+)?[eE]\+\d+|#[A-Z]+[?!]")


class LineFormat(ABC):
    """One is made for each reading of a file, since a header can change how later lines are read."""

    @classmethod
    @abstractmethod
    def recognizes(cls, line: str) -> bool:
        """Whether this line shows that the file is in this format."""

    @abstractmethod
    def parse(self, line: str) -> CanFrame | None:
        """None for a line that rightly holds no frame. Raises ValueError for a damaged one."""

    def parse_usual(self, line: str) -> CanFrame | None:
        """Reads a whole, flawless data frame of the usual shape in one step. None leaves it to `parse`."""
        return None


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
