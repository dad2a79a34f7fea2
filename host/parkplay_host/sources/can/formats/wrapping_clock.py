"""Times from a clock that starts again at zero, as at midnight."""

from ..frame import LARGEST_STEP_BACK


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
