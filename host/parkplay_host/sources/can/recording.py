"""A recording of a CAN bus, recognized by its content and read as a stream."""

import io
import logging
import re
import stat
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ...common.errors import BadInput
from ...common.user_files import encoding_of
from ...gate.verdict import Objection
from .blf import BlfFile
from .frame import CanFrame, error_frame, frame_of
from .gzipped import GZIP_MARK, Gzipped
from .log_formats import FORMATS, Parser, Untimed
from .recording_limits import MOST_BUSES, PastLimit, SinceLastFrame

KNOWN = "candump, ASC, BLF, TRC or SavvyCAN CSV"
LONGEST_LINE = 4096  # so that a file without line ends isn't read whole
RECOGNIZE_WITHIN = 1000  # lines
MOST_WARNINGS = 10
# Seconds. Frames of several buses are out of order by milliseconds; more than this is a clock that was set.
LARGEST_STEP_BACK = 0.5

_NOTHING = re.compile(r"[\s\0\x1a]*+$|\s*+(#|//|;(?!\$))")  # a blank line or a comment

log = logging.getLogger(__name__)


class Break(NamedTuple):
    """A place in a recording that can't be read. It may have been a frame that said Drive."""

    reason: str

    @property
    def fault(self) -> Objection:
        return "garbled", f"in the recording, {self.reason}"


class _Found(NamedTuple):
    """A frame, and where in the file it stands."""

    frame: CanFrame
    unit: str
    number: int


class Recording:
    def __init__(self, path: Path, settings: Mapping[str, object] = {}) -> None:
        """Raises BadInput unless the file holds a frame. `settings` are those of --adapter."""
        self.path = path
        first_break = None
        with closing(self._entries()) as entries:
            try:
                for entry in entries:
                    if isinstance(entry, Break):
                        first_break = first_break or entry
                    elif not entry.frame.is_error:
                        return
            except BadInput as error:
                if first_break:  # it shows what is wrong with all the lines that followed
                    raise BadInput(f"{error}; {first_break.reason}") from None
                raise
        raise BadInput(f"{path}: {first_break.reason if first_break else 'it holds no CAN data frame'}")

    def __iter__(self) -> Iterator[CanFrame | Break]:
        """Times count from the first data frame. A break or an error frame comes only between two others."""
        pending: Break | None = None
        begun, breaks = False, 0
        for entry in _from_zero(self._entries()):
            if isinstance(entry, Break):
                pending = pending or entry
                if (breaks := breaks + 1) <= MOST_WARNINGS:
                    log.warning("%s: %s", self.path, entry.reason)
                continue
            if pending and begun:
                yield pending
            pending, begun = None, True
            yield entry
        if breaks > MOST_WARNINGS:
            log.warning("%s: %d more lines can't be read", self.path, breaks - MOST_WARNINGS)

    def _entries(self) -> Generator[_Found | Break, None, None]:
        try:
            # Asked before opening, which would wait for a pipe's writer.
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise BadInput(f"{self.path}: a recording must be a file, not a pipe, a device or a folder")
            with self.path.open("rb") as raw:
                packed = Gzipped(raw) if raw.peek(2).startswith(GZIP_MARK) else None
                file = io.BufferedReader(packed) if packed else raw
                start = file.peek(4)[:4]  # enough for BLF's mark or a byte-order mark; frames are ASCII
                if start.startswith(b"LOGG"):
                    yield from _on_few_buses(_blf_entries(file))
                else:
                    with io.TextIOWrapper(file, encoding_of(start, "utf_8"), errors="replace") as text:
                        yield from _on_few_buses(self._text_entries(text))
                if packed and packed.damage:
                    yield Break(packed.damage)
        except OSError as error:
            raise BadInput(f"{self.path}: {error.strerror}") from None
        except PastLimit as error:
            raise BadInput(f"{self.path}: {error}") from None

    def _text_entries(self, text: io.TextIOWrapper) -> Iterator[_Found | Break]:
        timed, since_frame = False, SinceLastFrame("lines")
        lines = _lines(text, since_frame)
        parse, first = self._recognize(lines)
        for number, line in chain(first, lines):
            try:
                if frame := parse(line):
                    if not line.endswith("\n") and _could_go_on(parse, line, frame):
                        raise ValueError("its last byte may lack a digit")
                    timed = timed or not frame.is_error
                    since_frame.reset()
                    yield _Found(frame, "line", number)
            except ValueError as error:
                if isinstance(error, Untimed) and not timed:
                    raise BadInput(
                        f"{self.path}: line {number} has no timestamp, and a log without timestamps can't be "
                        "judged; record it again with candump -l or candump -ta"
                    ) from None
                since_frame.count_damage()
                state = "can't be read" if line.endswith("\n") else "is cut off"
                yield Break(f"line {number} {state}: {error}")

    def _recognize(self, lines: Iterator[tuple[int, str]]) -> tuple[Parser, list[tuple[int, str]]]:
        first = "it is empty"
        seen = []
        for count, (number, line) in enumerate(islice(lines, RECOGNIZE_WITHIN)):
            seen.append((number, line))
            for format in FORMATS:
                if format.recognizes(line):
                    return format(), seen
            if count == 0:
                first = f"line {number} is {line.strip()[:60]!a}"
        raise BadInput(f"{self.path}: not a recording in {KNOWN}: {first}")


def _from_zero(entries: Iterator[_Found | Break]) -> Iterator[CanFrame | Break]:
    """Counts time from the first frame, and goes on counting where the recorder's clock was set back."""
    origin, latest = None, 0.0
    error_at: float | None = None
    for entry in entries:
        if isinstance(entry, Break):
            yield entry
            continue
        frame = entry.frame
        if frame.is_error:  # it waits for the next data frame, so that it has no say in the recording's time
            if origin is not None and error_at is None:
                error_at = frame.at - origin
            continue
        if origin is None:
            origin = frame.at
        elif (step_back := latest - (frame.at - origin)) > LARGEST_STEP_BACK:
            origin -= step_back
            yield Break(f"{entry.unit} {entry.number} steps back in time by {step_back:.3f} s")
        at = round(frame.at - origin, 6)
        if error_at is not None:
            yield error_frame(min(error_at, at))
        latest, error_at = max(latest, at), None
        yield CanFrame(at, *frame[1:])


def _on_few_buses(entries: Iterator[_Found | Break]) -> Iterator[_Found | Break]:
    buses: set[str] = set()
    for entry in entries:
        if isinstance(entry, _Found) and entry.frame.bus not in buses and not entry.frame.is_error:
            buses.add(entry.frame.bus)
            if len(buses) > MOST_BUSES:
                raise PastLimit(f"by {entry.unit} {entry.number}, it names more than {MOST_BUSES} buses")
        yield entry


def _lines(text: io.TextIOWrapper, since_frame: SinceLastFrame) -> Iterator[tuple[int, str]]:
    number = 1
    while line := text.readline(LONGEST_LINE):
        since_frame.count(len(line))
        line = line.lstrip("\ufeff")  # also in mid-file, where recordings were joined
        if not _NOTHING.match(line):
            yield number, line
        number += line.endswith("\n")


def _could_go_on(parse: Parser, line: str, frame: CanFrame) -> bool:
    """Whether one more digit would change the frame, so that a line cut short may have been misread."""
    try:
        longer = parse(line + "1")
    except ValueError:
        return False
    return longer is None or longer.data != frame.data


def _blf_entries(file: io.BufferedReader) -> Iterator[_Found | Break]:
    count, since_frame = 0, SinceLastFrame("objects")
    try:
        reader = BlfFile(file, since_frame)
        for count, message in enumerate(reader, 1):
            bus = str(int(str(message.channel)) + 1)  # as Vector's tools count
            if frame := frame_of(message, message.timestamp, bus):
                since_frame.reset()
                yield _Found(frame, "frame", count)
        if reader.is_cut_off:
            yield Break(f"the BLF file is cut off after frame {count}")
    except PastLimit:
        raise
    except Exception as error:  # from struct, zlib or the reader
        yield Break(f"the BLF file can't be read after frame {count}: {str(error) or 'a block is damaged'}")
