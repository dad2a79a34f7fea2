"""From the times in a file, which may jump or be useless, to seconds since its first frame."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from ...gate.gate import HOLD_SECONDS
from .formats.entries import Break, Found, Unusable
from .frame import LARGEST_STEP_BACK, CanFrame, error_frame

FIRST_FRAMES = 50_000  # the most that are looked at before the recording is used
LOOPS = 5  # steps back within one second; fewer may be short recordings that were joined
FULLEST_BUS = 25_000  # frames a second. The shortest frames at 1 Mbit/s make 21,000
LONGEST_BURST = 150  # frames that an adapter hands over together, and that so get almost the same time


def from_zero(entries: Iterable[Found | Break]) -> Iterator[CanFrame | Break]:
    """Counts time from the first frame, and goes on counting where the recorder's clock was set back.

    PCAN-View dates some blocks of frames too early, and then returns to its clock. That is not a gap.
    """
    origin, latest = None, 0.0
    earlier_origins: deque[float] = deque(maxlen=4)
    stepped_at = 0.0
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
        elif (step := frame.at - origin - latest) < -LARGEST_STEP_BACK:
            earlier_origins.append(origin)
            origin, stepped_at = origin + step, latest
            yield Break(f"{entry.unit} {entry.number} steps back in time by {-step:.3f} s")
        elif (
            step > LARGEST_STEP_BACK and (resumed := _resumed(earlier_origins, frame.at - latest)) is not None
        ):
            origin = resumed
            # Until then the step back keeps the gate locked. Later it may be open, and this a real gap.
            if latest - stepped_at >= HOLD_SECONDS:
                yield Break(f"{entry.unit} {entry.number} returns to the times before the step back")
        at = round(frame.at - origin, 6)
        if error_at is not None:
            yield error_frame(min(error_at, at))
        latest, error_at = max(latest, at), None
        yield CanFrame(at, frame.bus, frame.id, frame.extended, frame.data)


def _resumed(earlier_origins: deque[float], seamless: float) -> float | None:
    """An earlier origin close to `seamless`, the one that would put a frame right after the frame before."""
    for origin in earlier_origins:
        if -0.05 <= seamless - origin <= LARGEST_STEP_BACK:  # buses are out of order by milliseconds
            earlier_origins.clear()
            return origin
    return None


class FirstSecond:
    """The frames until the file's times span more than a second. Each check raises Unusable."""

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
            raise Unusable("its times are unusable: they loop within one second, so it can't be judged")

    def check_not_rounded(self) -> None:
        if self._whole and self._span and self._per_bus.total() > 20:
            raise Unusable(
                "its times are unusable: they are whole seconds, as a spreadsheet rounds them; "
                "use the original file"
            )

    def check_microseconds(self) -> None:
        frames = max(self._per_bus.values())
        if self._span and frames > max(LONGEST_BURST, FULLEST_BUS * self._span):
            raise Unusable(
                f"its times can't be microseconds, since no bus carries {frames:,} frames in "
                f"{self._span * 1000:.3g} ms. If they are milliseconds, add --adapter times=ms "
                '(in a suite, times = "ms"); '
                "if seconds, --adapter times=s"
            )
