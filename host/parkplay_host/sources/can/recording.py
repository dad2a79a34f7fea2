"""A recording of a CAN bus, recognized by its content and read as a stream."""

import io
import logging
import stat
from collections.abc import Container, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from ...common.errors import BadInput
from ...common.user_files import encoding_of
from .formats.blf import BLF_MARK, blf_entries
from .formats.entries import Break, Found, Unusable
from .formats.gzipped import GZIP_MARK, Gzipped, refuse_bomb
from .formats.lines import LineFormat
from .formats.mf4 import MF4_MARKS, mf4_entries
from .formats.savvy_can import PER_SECOND, SavvyCan
from .formats.table import Table
from .formats.text import TextFile
from .frame import CanFrame, CanId
from .recording_limits import MOST_BUSES, PastLimit
from .recording_times import FirstSecond, from_zero

__all__ = ["Break", "Recording"]

MOST_WARNINGS = 10

log = logging.getLogger(__name__)


class Recording:
    def __init__(self, path: Path, settings: Mapping[str, object] = {}) -> None:
        """Raises BadInput unless the file holds a frame, and times that can be used.

        Of the `settings`, which are those of --adapter, only `times` concerns a recording.
        """
        self.path = path
        self.cut_off: str | None = None  # once it has been read: why its end is missing, if it is
        self._times = str(settings.get("times", "us"))
        if self._times not in PER_SECOND:
            raise BadInput(f"--adapter times can't be {self._times!r}; choose {', '.join(PER_SECOND)}")
        self._format: LineFormat | None = None  # of a text file, once it has been opened
        with closing(self._as_written((), first_time=True)) as entries:
            start = FirstSecond(chain([self._first_frame(entries)], _data_frames(entries)))
        try:
            start.check_no_loop()
            if isinstance(self._format, Table):
                start.check_not_rounded()
            if isinstance(self._format, SavvyCan) and "times" not in settings:
                start.check_microseconds()
        except Unusable as error:
            raise BadInput(f"{path}: {error}") from None

    def __iter__(self) -> Iterator[CanFrame | Break]:
        return self.entries()

    def entries(self, ignored: Container[CanId] = ()) -> Iterator[CanFrame | Break]:
        """Times count from the first data frame. A break or an error frame comes only between two others.

        Frames whose ids are `ignored` may be left out. The caller may add to those as it reads.
        """
        pending: Break | None = None
        begun, breaks = False, 0
        for entry in from_zero(self._as_written(ignored)):
            if isinstance(entry, Break):
                pending = pending or entry
                if entry.ends_file:
                    self.cut_off = entry.reason
                if entry.ends_file or (breaks := breaks + 1) <= MOST_WARNINGS:
                    log.warning("%s: %s", self.path, entry.reason)
                continue
            if pending and begun:
                yield pending
            pending, begun = None, True
            yield entry
        if breaks > MOST_WARNINGS:
            log.warning("%s: %d more lines can't be read", self.path, breaks - MOST_WARNINGS)

    def _first_frame(self, entries: Iterator[Found | Break]) -> CanFrame:
        first_break = None
        try:
            for entry in entries:
                if isinstance(entry, Break):
                    first_break = first_break or entry
                elif not entry.frame.is_error:
                    return entry.frame
        except BadInput as error:
            if first_break:  # it shows what is wrong with all the lines that followed
                raise BadInput(f"{error}; {first_break.reason}") from None
            raise
        raise BadInput(f"{self.path}: {first_break.reason if first_break else 'it holds no CAN data frame'}")

    def _as_written(
        self, ignored: Container[CanId], *, first_time: bool = False
    ) -> Generator[Found | Break, None, None]:
        try:
            # Asked before opening, which would wait for a pipe's writer.
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise BadInput(f"{self.path}: a recording must be a file, not a pipe, a device or a folder")
            with self.path.open("rb") as file:
                packed = file.peek(2).startswith(GZIP_MARK)
                if packed and first_time:
                    refuse_bomb(file)
                entries = self._unpacked(file, ignored) if packed else self._content(file, file, ignored)
                yield from _on_few_buses(entries)
        except OSError as error:
            raise BadInput(f"{self.path}: {error.strerror}") from None
        except (PastLimit, Unusable) as error:
            raise BadInput(f"{self.path}: {error}") from None

    def _unpacked(self, file: io.BufferedReader, ignored: Container[CanId]) -> Iterator[Found | Break]:
        gzipped = Gzipped(file)
        try:
            yield from self._content(io.BufferedReader(gzipped), file, ignored)
        except Unusable as error:
            raise Unusable(f"{gzipped.damage}; {error}" if gzipped.damage else error) from None
        if gzipped.damage:
            yield Break(gzipped.damage, ends_file=True)

    def _content(
        self, content: io.BufferedReader, on_disk: io.BufferedReader, ignored: Container[CanId]
    ) -> Iterator[Found | Break]:
        start = content.peek(8)
        if start.startswith(BLF_MARK):
            yield from blf_entries(content, on_disk.tell)
        elif start.startswith(MF4_MARKS):
            yield from mf4_entries(content)
        else:
            # Four bytes are enough for a byte-order mark, and frames are ASCII.
            with io.TextIOWrapper(content, encoding_of(start[:4], "utf_8"), errors="replace") as text:
                lines = TextFile(text, self._times, ignored)
                self._format = lines.format
                yield from lines


def _data_frames(entries: Iterable[Found | Break]) -> Iterator[CanFrame]:
    with suppress(BadInput):  # the recording is good up to there, and reading it will raise this again
        yield from (entry.frame for entry in entries if isinstance(entry, Found) and not entry.frame.is_error)


def _on_few_buses(entries: Iterator[Found | Break]) -> Iterator[Found | Break]:
    buses: set[str] = set()
    for entry in entries:
        if isinstance(entry, Found) and entry.frame.bus not in buses and not entry.frame.is_error:
            buses.add(entry.frame.bus)
            if len(buses) > MOST_BUSES:
                raise PastLimit(f"by {entry.unit} {entry.number}, it names more than {MOST_BUSES} buses")
        yield entry
