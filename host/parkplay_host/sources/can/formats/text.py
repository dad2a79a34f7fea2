"""A recording in text: finding its format, and reading it a line at a time."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import tee

from ...frames import CanFrame
from .logs import Asc, Busmaster, Candump, CanHacker, Crtd, OldCanHacker, Trc
from .parsing import Break, CannotJudge, Entry, LineFormat, PastLimit, SinceLastFrame, Untimed, is_plain
from .tables import Panda, PythonCanCsv, SavvyCan

FORMATS = (Candump, Asc, Trc, SavvyCan, PythonCanCsv, Panda, Crtd, Busmaster, CanHacker, OldCanHacker)
RECOGNIZE_WITHIN = 1000  # lines
LONGEST_LINE = 4096  # so that a file without line ends isn't read whole

_UNKNOWN = (
    "not a recording in candump, ASC, BLF, TRC, SavvyCAN CSV, python-can CSV, panda CSV, CRTD, BUSMASTER, "
    "CAN-Hacker or MF4, plain or packed with gzip"
)
_NOTHING = re.compile(r"[\s\0\x1a]*+$|\s*+(#|//|;(?!\$))")  # a blank line or a comment
_BOM = "\ufeff"  # also in mid-file, where recordings were joined


def open_text(text: io.TextIOWrapper, times: str) -> tuple[LineFormat, Iterator[Entry]]:
    """`times` is the unit of a SavvyCAN file's times. Raises CannotJudge, and reading also PastLimit."""
    # The lines that are read to find the format are kept, as a gzip file can't be wound back.
    start, lines = tee(iter(partial(text.readline, LONGEST_LINE), ""))
    recognized = _recognize(start)
    format = SavvyCan(times) if recognized is SavvyCan else recognized()
    return format, _entries(format, lines)


def _recognize(lines: Iterator[str]) -> type[LineFormat]:
    unknown: list[tuple[int, str]] = []
    number, since_frame = 1, SinceLastFrame("lines")
    try:
        for written in lines:
            since_frame.count(len(written))
            if not _NOTHING.match(line := written.lstrip(_BOM)):
                for format in FORMATS:
                    if format.recognizes(line):
                        return format
                unknown.append((number, line))
                if len(unknown) == RECOGNIZE_WITHIN:
                    break
            number += written[-1] == "\n"
    except PastLimit as error:
        raise CannotJudge(f"{_UNKNOWN}: {error}") from None
    if not unknown:
        raise CannotJudge(f"{_UNKNOWN}: it is empty")
    number, line = unknown[0]
    shown = " ".join(line.split())[:60]
    if is_plain(shown) and not any("\0" in line for _, line in unknown):
        raise CannotJudge(f"{_UNKNOWN}: line {number} is '{shown}'")
    raise CannotJudge(_UNKNOWN)


def _entries(format: LineFormat, lines: Iterator[str]) -> Iterator[Entry]:
    number, timed, since_frame = 1, False, SinceLastFrame("lines")
    for line in lines:
        is_whole = line[-1] == "\n"
        try:
            if frame := format.parse_usual(line) or _parse(format, line.lstrip(_BOM), is_whole):
                timed = timed or not frame.is_error
                since_frame.reset()
                yield number, frame
            else:
                since_frame.count(len(line))
        except ValueError as error:
            if isinstance(error, Untimed) and not timed:
                raise CannotJudge(
                    f"line {number} has no timestamp, and a log without timestamps can't be judged; "
                    + error.remedy
                ) from None
            since_frame.count(len(line))
            since_frame.count_damage()
            state = "can't be read" if is_whole else "is cut off"
            yield number, Break(f"line {number} {state}: {error}", ends_file=not is_whole)
        number += is_whole


def _parse(format: LineFormat, line: str, is_whole: bool) -> CanFrame | None:
    frame = None if _NOTHING.match(line) else format.parse(line)
    if frame and not is_whole and _could_go_on(format, line, frame):
        raise ValueError("its last number may lack a digit")
    return frame


def _could_go_on(format: LineFormat, line: str, frame: CanFrame) -> bool:
    """Whether one more digit would change the frame, so that a line cut short may have been misread."""
    try:
        longer = format.parse(line + "1")
    except ValueError:
        return False
    return longer is None or longer.id != frame.id or not longer.data.startswith(frame.data)
