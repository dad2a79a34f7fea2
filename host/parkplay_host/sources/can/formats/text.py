"""A recording in text: finding its format, and reading it a line at a time."""

import io
import re
from collections.abc import Container, Iterator
from itertools import chain, islice

from ...frames import CanFrame, CanId
from .entries import Break, Found, PastLimit, SinceLastFrame, Unusable
from .lines import LineFormat, Skimmer, Untimed, is_plain
from .logs import Asc, Busmaster, Candump, CanHacker, Crtd, OldCanHacker, Trc
from .tables import Panda, PythonCanCsv, SavvyCan

FORMATS = (Candump, Asc, Trc, SavvyCan, PythonCanCsv, Panda, Crtd, Busmaster, CanHacker, OldCanHacker)
RECOGNIZE_WITHIN = 1000  # lines

_UNKNOWN = (
    "not a recording in candump, ASC, BLF, TRC, SavvyCAN CSV, python-can CSV, panda CSV, CRTD, BUSMASTER, "
    "CAN-Hacker or MF4, plain or packed with gzip"
)
_NOTHING = re.compile(r"[\s\0\x1a]*+$|\s*+(#|//|;(?!\$))")  # a blank line or a comment


class TextFile:
    """Raises Unusable or PastLimit."""

    def __init__(self, text: io.TextIOWrapper, times: str, ignored: Container[CanId]) -> None:
        """`times` is the unit of a SavvyCAN file's times. Frames that are `ignored` may be left out."""
        self._since_frame = SinceLastFrame("lines")
        self._skimmer = Skimmer(text, ignored)
        self._rest = _with_content(self._skimmer, self._since_frame)
        self._first: list[tuple[int, str]] = []  # kept, as a gzip file can't be wound back
        format = self._recognize()
        self.format = self._skimmer.format = SavvyCan(times) if format is SavvyCan else format()

    def __iter__(self) -> Iterator[Found | Break]:
        parse, timed = self._skimmer.parse, False
        for number, line in chain(self._first, self._rest):
            try:
                if frame := parse(line):
                    if not line.endswith("\n") and self._could_go_on(line, frame):
                        raise ValueError("its last number may lack a digit")
                    timed = timed or not frame.is_error
                    self._since_frame.reset()
                    yield Found(frame, "line", number)
            except ValueError as error:
                if isinstance(error, Untimed) and not timed:
                    raise Unusable(
                        f"line {number} has no timestamp, and a log without timestamps can't be judged; "
                        + error.remedy
                    ) from None
                self._since_frame.count_damage()
                is_cut_off = not line.endswith("\n")
                state = "is cut off" if is_cut_off else "can't be read"
                yield Break(f"line {number} {state}: {error}", ends_file=is_cut_off)

    def _recognize(self) -> type[LineFormat]:
        try:
            for number, line in islice(self._rest, RECOGNIZE_WITHIN):
                self._first.append((number, line))
                for format in FORMATS:
                    if format.recognizes(line):
                        return format
        except PastLimit as error:
            raise Unusable(f"{_UNKNOWN}: {error}") from None
        if not self._first:
            raise Unusable(f"{_UNKNOWN}: it is empty")
        number, line = self._first[0]
        shown = " ".join(line.split())[:60]
        if is_plain(shown) and not any("\0" in line for _, line in self._first):
            raise Unusable(f"{_UNKNOWN}: line {number} is '{shown}'")
        raise Unusable(_UNKNOWN)

    def _could_go_on(self, line: str, frame: CanFrame) -> bool:
        """Whether one more digit would change the frame, so that a line cut short may have been misread."""
        try:
            longer = self.format.parse(line + "1")
        except ValueError:
            return False
        return longer is None or longer.id != frame.id or not longer.data.startswith(frame.data)


def _with_content(lines: Skimmer, since_frame: SinceLastFrame) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        since_frame.count(len(line))
        line = line.lstrip("\ufeff")  # also in mid-file, where recordings were joined
        if not _NOTHING.match(line):
            yield number, line
