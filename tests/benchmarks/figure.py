"""What a benchmark reports. Each bench_*.py module has a `measure()` that returns a list of these."""

import json
import time
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""  # for a ratio: both sides, as measured in this run

    @property
    def holds(self):
        """None if the figure is only reported."""
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least


def percentile(samples, share):
    ordered = sorted(samples)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


class Yardstick:
    """A fixed piece of work timed between samples: the reference for a wait that has no peer."""

    def __init__(self):
        self._times = []

    def take(self):
        for _ in range(5):
            began = time.perf_counter()
            json.loads(json.dumps([{"number": number, "text": str(number)} for number in range(1000)]))
            self._times.append(1000 * (time.perf_counter() - began))

    @property
    def milliseconds(self):
        return median(self._times)

    def figure(self, what, milliseconds, at_most, detail):
        detail = f"{milliseconds:.0f} ms against {self.milliseconds:.2f} ms; {detail}"
        return Figure(what, milliseconds / self.milliseconds, "yardsticks", at_most, detail=detail)
