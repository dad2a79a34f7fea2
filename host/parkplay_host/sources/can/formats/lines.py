"""What the text formats share: how a line is handed over, and how its times, ids and bytes are written."""

import io
import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from functools import partial

from ...frames import LARGEST_STEP_BACK, CanFrame, CanId

# What the text formats share: how a line is handed over, and how its times, ids and bytes are written.
#
# python-can's readers refuse several of these formats, skip damaged lines in silence or stop at the first,
# and give no line numbers. So the lines are parsed here.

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


# Times from a clock that starts again at zero, as at midnight.


class WrappingClock:
    def __init__(self, period: float, least_fall: float) -> None:
        """A time that falls by no more than `least_fall` is left as a step back."""
        self._period, self._least_fall = period, least_fall
        self._last = self._passed = 0.0

    def unwrap(self, shown: float) -> float:
        if max(shown, self._last) < self._period:  # some tools write the same format, but count on
            if self._last - shown > self._least_fall:
                self._passed += self._period
            elif self._passed and shown - self._last > self._period - LARGEST_STEP_BACK:
                self._passed -= self._period  # a frame of another bus, from just before the clock wrapped
        self._last = shown
        return self._passed + shown


# Reading a text recording quickly: most lines are like an earlier one, and about ids that nobody wants.

LONGEST_LINE = 4096  # so that a file without line ends isn't read whole
MOST_KINDS = 10_000

_Kind = tuple[str, int]  # of a line: what stands between its time and its data, and the length of the latter


class Skimmer:
    """A file's lines, with their numbers. Once it has the `format`, it leaves out frames that are `ignored`.

    Nothing else that a line can show is lost. A line is left out only if it is flawless, if one of its kind
    has been parsed before, and if the frames on both sides of it are from the same tenth of a second. So
    damage, a new bus, a gap or a step back in time, and the time of the last frame all come through.
    """

    def __init__(self, text: io.TextIOWrapper, ignored: Container[CanId]) -> None:
        self.format: LineFormat | None = None
        self._text, self._ignored = text, ignored
        self._examples: dict[_Kind, CanFrame] = {}
        self._latest = "", "", ("", 0), ""  # the last flawless line given out, with its time, kind and data

    def __iter__(self) -> Iterator[tuple[int, str]]:
        number, last_tenth, left_out = 1, None, None
        for line in iter(partial(self._text.readline, LONGEST_LINE), ""):
            tenth = None
            if self.format and self.format.flawless and (found := self.format.flawless.fullmatch(line)):
                time, tenth, whose, data = found.groups()
                example = self._examples.get(kind := (whose, len(data)))
                if example and tenth == last_tenth and (example.id, example.extended) in self._ignored:
                    number, left_out = number + 1, (number, line)
                    continue
                self._latest, tenth = (line, time, kind, data), tenth if example else None
            if left_out and tenth != last_tenth:
                yield left_out
            yield number, line
            number, last_tenth, left_out = number + line.endswith("\n"), tenth, None
        if left_out:
            yield left_out

    def parse(self, line: str) -> CanFrame | None:
        """As the format does, but a flawless line of a known kind needs no more checking."""
        assert self.format
        flawless, time, kind, data = self._latest
        if line is flawless and (like := self._examples.get(kind)):
            return CanFrame(
                float(time), like.bus, like.id, like.extended, bytes.fromhex(data)[: len(like.data)]
            )
        frame = self.format.parse(line)
        if frame and frame.is_error:
            self._examples.clear()  # the format must see where the lines about that error end
        elif frame and line is flawless and len(self._examples) < MOST_KINDS:
            self._examples[kind] = frame
        return frame
