"""A recording of a CAN bus, recognized by its content and read as a stream."""

import io
import logging
import math
import stat
from collections import Counter, deque
from collections.abc import Container, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path

from ...common.errors import BadInput
from ...common.user_files import encoding_of
from ...gate.gate import HOLD_SECONDS
from ..frames import ERROR_FLAG, LARGEST_STEP_BACK, CanFrame, CanId, error_frame
from .formats.binary import BLF_MARK, GZIP_MARK, MF4_MARKS, Gzipped, blf_entries, mf4_entries, refuse_bomb
from .formats.parsing import MOST_BUSES, Break, CannotJudge, Entry, LineFormat, PastLimit
from .formats.tables import PER_SECOND, CsvFormat, SavvyCan
from .formats.text import open_text

__all__ = ["Break", "Recording"]

MOST_WARNINGS = 10
LONGEST_LEFT_OUT = 0.1  # seconds of ignored frames in a row, so that they never look like a gap
# Seconds. More is a time that has lost its decimal point. In so large a float, the gate's hold would vanish.
LONGEST_GAP = 1e10

# For telling whether a file's times can be used
FIRST_FRAMES = 50_000  # the most that are looked at
LOOPS = 5  # steps back within one second; fewer may be short recordings that were joined
FULLEST_BUS = 25_000  # frames a second. The shortest frames at 1 Mbit/s make 21,000
LONGEST_BURST = 150  # frames that an adapter hands over together, and that so get almost the same time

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
            start = _FirstSecond(chain([self._first_frame(entries)], _data_frames(entries)))
        try:
            start.check_no_loop()
            if isinstance(self._format, CsvFormat):
                start.check_not_rounded()
            if isinstance(self._format, SavvyCan) and "times" not in settings:
                start.check_microseconds()
        except CannotJudge as error:
            raise BadInput(f"{path}: {error}") from None

    def __iter__(self) -> Iterator[CanFrame | Break]:
        return self.entries()

    def entries(self, ignored: Container[CanId] = ()) -> Iterator[CanFrame | Break]:
        """Times count from the first data frame. A break or an error frame comes only between two others.

        Most frames whose ids are `ignored` are left out. The caller may add to those as it reads.
        """
        pending: Break | None = None
        begun, breaks = False, 0
        for entry in _from_zero(self._as_written(ignored), self._unit):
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

    @property
    def _unit(self) -> str:
        """What an entry's number counts."""
        return "line" if self._format else "frame"

    def _first_frame(self, entries: Iterator[Entry]) -> CanFrame:
        first_break = None
        try:
            for _, entry in entries:
                if isinstance(entry, Break):
                    first_break = first_break or entry
                elif not entry.is_error:
                    return entry
        except BadInput as error:
            if first_break:  # it shows what is wrong with all the lines that followed
                raise BadInput(f"{error}; {first_break.reason}") from None
            raise
        raise BadInput(f"{self.path}: {first_break.reason if first_break else 'it holds no CAN data frame'}")

    def _as_written(
        self, ignored: Container[CanId], *, first_time: bool = False
    ) -> Generator[Entry, None, None]:
        try:
            # Asked before opening, which would wait for a pipe's writer.
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise BadInput(f"{self.path}: a recording must be a file, not a pipe, a device or a folder")
            with self.path.open("rb") as file, ExitStack() as stack:
                if file.peek(2).startswith(GZIP_MARK):
                    if first_time:
                        refuse_bomb(file)
                    entries = self._unpacked(file, stack)
                else:
                    entries = self._content(file, file, stack)
                yield from self._thinned(entries, ignored)
        except OSError as error:
            raise BadInput(f"{self.path}: {error.strerror}") from None
        except (PastLimit, CannotJudge) as error:
            raise BadInput(f"{self.path}: {error}") from None

    def _unpacked(self, file: io.BufferedReader, stack: ExitStack) -> Iterator[Entry]:
        gzipped = Gzipped(file)
        try:
            yield from self._content(io.BufferedReader(gzipped), file, stack)
        except CannotJudge as error:
            raise CannotJudge(f"{gzipped.damage}; {error}" if gzipped.damage else error) from None
        if gzipped.damage:
            yield 0, Break(gzipped.damage, ends_file=True)

    def _content(
        self, content: io.BufferedReader, on_disk: io.BufferedReader, stack: ExitStack
    ) -> Iterator[Entry]:
        start = content.peek(8)
        if start.startswith(BLF_MARK):
            return blf_entries(content, on_disk.tell)
        if start.startswith(MF4_MARKS):
            return mf4_entries(content)
        # Four bytes are enough for a byte-order mark, and frames are ASCII.
        text = io.TextIOWrapper(content, encoding_of(start[:4], "utf_8"), errors="replace")
        self._format, entries = open_text(stack.enter_context(text), self._times)
        return entries

    def _thinned(self, entries: Iterator[Entry], ignored: Container[CanId]) -> Iterator[Entry]:
        """Counts the buses, and leaves out ignored frames while time runs smoothly.

        The frames on both sides of a break, an error frame, a gap or a step back stay, and so does the last.
        """
        buses: set[str] = set()
        left_out: Entry | None = None
        before = smooth_until = -math.inf
        for numbered in entries:
            number, entry = numbered
            if isinstance(entry, Break) or entry.id == ERROR_FLAG:
                is_smooth, at = False, -math.inf
            else:
                at, bus, id, extended, _ = entry
                if bus not in buses:
                    buses.add(bus)
                    if len(buses) > MOST_BUSES:
                        raise PastLimit(f"by {self._unit} {number}, it names more than {MOST_BUSES} buses")
                if (is_smooth := before <= at < smooth_until) and (id, extended) in ignored:
                    left_out, before = numbered, at
                    continue
            if left_out and not is_smooth:
                yield left_out
            yield numbered
            left_out, before, smooth_until = None, at, at + LONGEST_LEFT_OUT
        if left_out:
            yield left_out


def _data_frames(entries: Iterable[Entry]) -> Iterator[CanFrame]:
    with suppress(BadInput):  # the recording is good up to there, and reading it will raise this again
        yield from (entry for _, entry in entries if isinstance(entry, CanFrame) and not entry.is_error)


def _from_zero(entries: Iterable[Entry], unit: str) -> Iterator[CanFrame | Break]:
    """Counts time from the first frame, and goes on counting where the recorder's clock was set back.

    PCAN-View dates some blocks of frames too early, and then returns to its clock. That is not a gap.
    """
    origin, latest = None, 0.0
    earlier_origins: deque[float] = deque(maxlen=4)
    stepped_at = 0.0
    error_at: float | None = None
    for number, entry in entries:
        if isinstance(entry, Break):
            yield entry
            continue
        if entry.is_error:  # it waits for the next data frame, so that it has no say in the recording's time
            if origin is not None and error_at is None:
                error_at = entry.at - origin
            continue
        if origin is None:
            origin = entry.at
        elif (step := entry.at - origin - latest) < -LARGEST_STEP_BACK:
            earlier_origins.append(origin)
            origin, stepped_at = origin + step, latest
            yield Break(f"{unit} {number} steps back in time by {-step:.3f} s")
        elif step > LONGEST_GAP:
            yield Break(f"{unit} {number} has a time that is centuries ahead")
            continue
        elif (
            step > LARGEST_STEP_BACK and (resumed := _resumed(earlier_origins, entry.at - latest)) is not None
        ):
            origin = resumed
            # Within the hold, the step back still keeps the gate locked. Later, this could hide a real gap.
            if latest - stepped_at >= HOLD_SECONDS:
                yield Break(f"{unit} {number} returns to the times before the step back")
        at = round(entry.at - origin, 6)
        if error_at is not None:
            yield error_frame(min(error_at, at))
        latest, error_at = max(latest, at), None
        yield CanFrame(at, entry.bus, entry.id, entry.extended, entry.data)


def _resumed(earlier_origins: deque[float], seamless: float) -> float | None:
    """An earlier origin close to `seamless`, the one that would put a frame right after the frame before."""
    for origin in earlier_origins:
        if -0.05 <= seamless - origin <= LARGEST_STEP_BACK:  # buses are out of order by milliseconds
            earlier_origins.clear()
            return origin
    return None


class _FirstSecond:
    """The frames until the file's times span more than a second. Each check raises CannotJudge."""

    def __init__(self, frames: Iterable[CanFrame]) -> None:
        self._per_bus: Counter[str] = Counter()
        self._span, self._steps_back, self._whole = 0.0, 0, True
        lowest, highest, peak = float("inf"), float("-inf"), float("-inf")
        for frame in islice(frames, FIRST_FRAMES):
            self._per_bus[frame.bus] += 1
            self._whole = self._whole and frame.at.is_integer()
            stepped_back = peak - frame.at > LARGEST_STEP_BACK
            self._steps_back += stepped_back
            peak = frame.at if stepped_back else max(peak, frame.at)
            lowest, highest = min(lowest, frame.at), max(highest, frame.at)
            self._span = highest - lowest
            if self._span > 1:
                break

    def check_no_loop(self) -> None:
        if self._steps_back >= LOOPS:
            raise CannotJudge("its times are unusable: they loop within one second, so it can't be judged")

    def check_not_rounded(self) -> None:
        if self._whole and self._span and self._per_bus.total() > 20:
            raise CannotJudge(
                "its times are unusable: they are whole seconds, as a spreadsheet rounds them; "
                "use the original file"
            )

    def check_microseconds(self) -> None:
        frames = max(self._per_bus.values())
        if self._span and frames > max(LONGEST_BURST, FULLEST_BUS * self._span):
            raise CannotJudge(
                f"its times can't be microseconds, since no bus carries {frames:,} frames in "
                f"{self._span * 1000:.3g} ms. If they are milliseconds, add --adapter times=ms "
                '(in a suite, times = "ms"); '
                "if seconds, --adapter times=s"
            )
