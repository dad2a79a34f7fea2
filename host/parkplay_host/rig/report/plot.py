"""A timeline as SVG: a lane for each signal, one for the gate, and one for what was expected of it."""

import math
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from ...gate.policy import STANDSTILL_KMH
from ...sources.can.signals import SpeedSignal
from ..results import CaseResult, Result, ScenarioResult, Span
from ..trace import Lane, Stretch, Trace
from .markup import add

# In the picture's own units, which are about pixels
WIDTH, LEFT, RIGHT = 760, 96, 748
TOP, BAND, CURVE, GAP, AXIS = 20, 20, 44, 6, 22
LETTER = 6.6  # the width of one, at most
THINNEST = 1.5  # so that a single frame can be seen
MOST_TICKS = 10


def add_plot(parent: Element, result: Result, trace: Trace) -> None:
    case = result if isinstance(result, CaseResult) else None
    end = max([trace.end, *(span[1] for span in case.expected)]) if case else trace.end
    plot = _Plot(parent, trace.start, end)
    for lane in trace.lanes:
        plot.signal(lane, trace.end)
    plot.gate(trace)
    if case:
        plot.expected(case.expected)
        plot.shade([(each.began.at, each.end) for each in case.differences])
    if isinstance(result, ScenarioResult):
        plot.steps([at for at, _ in result.steps])
    plot.finish()


def _held(lane: Lane, end: float) -> Iterator[Stretch]:
    """Each value lasts until the next one, or else only up to its last frame, so that silence is blank."""
    starts = [each.start for each in lane.stretches[1:]] + [end]
    for each, following in zip(lane.stretches, starts, strict=False):
        yield (
            each._replace(end=following) if following - each.end <= lane.signal.requirement.timeout else each
        )


def _by_judgment(speeds: Sequence[Stretch]) -> list[Stretch]:
    """Joined for as long as they all stand, all move or are all invalid. The curve gives the values."""
    bands: list[Stretch] = []
    for each in speeds:
        band = each._replace(shown="" if each.is_valid else each.shown)
        if bands and (bands[-1].end, bands[-1].shown, bands[-1].fits) == (band.start, band.shown, band.fits):
            band = band._replace(start=bands.pop().start)
        bands.append(band)
    return bands


class _Plot:
    def __init__(self, parent: Element, start: float, end: float) -> None:
        self._svg = add(
            parent, "svg", look="plot", role="img", aria_label="Timeline of the signals and the gate"
        )
        self._start, self._seconds = start, max(end - start, 0.001)
        self._y = float(TOP)

    def signal(self, lane: Lane, end: float) -> None:
        stretches = list(_held(lane, end))
        is_speed = isinstance(lane.signal, SpeedSignal)
        height = CURVE if is_speed else BAND
        self._lane(lane.signal.name, height)
        bands = _by_judgment(stretches) if is_speed else stretches
        for each in sorted(bands, key=lambda each: not each.fits):  # so that nothing covers a contrary one
            self._band(each.start, each.end, each.shown, "fits" if each.fits else "objects", height)
        if is_speed:
            self._curve([each for each in stretches if each.is_valid and each.end >= self._start])
        self._y += height + GAP

    def gate(self, trace: Trace) -> None:
        self._lane("gate", BAND)
        for start, end, verdict in trace.verdicts():
            self._band(start, end, verdict.lock or "open", "open" if verdict.parked else "locked")
        self._y += BAND + GAP

    def expected(self, spans: Sequence[Span]) -> None:
        self._lane("expected", BAND)
        for start, end in spans:
            self._band(start, end, "open", "open")
        self._y += BAND + GAP

    def shade(self, spans: Sequence[Span]) -> None:
        for start, end in spans:
            self._box(start, end, TOP - 4, self._y - TOP + 2, "difference")

    def steps(self, moments: Sequence[float]) -> None:
        """Steps that begin together share a mark."""
        marks: list[tuple[float, int, int]] = []
        for number, x in enumerate(map(self._x, moments), 1):
            if marks and x - marks[-1][0] < 5 * LETTER:
                marks[-1] = (*marks[-1][:2], number)
            else:
                marks.append((x, number, number))
        for x, first, last in marks:
            add(self._svg, "line", look="step", x1=x, x2=x, y1=TOP - 6, y2=self._y)
            add(
                self._svg,
                "text",
                f"{first}" if first == last else f"{first}-{last}",
                "middle",
                x=x,
                y=TOP - 9,
            )

    def finish(self) -> None:
        rough = self._seconds / MOST_TICKS
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        add(self._svg, "line", look="axis", x1=LEFT, x2=RIGHT, y1=self._y, y2=self._y)
        for tick in range(
            math.ceil(self._start / step), math.floor((self._start + self._seconds) / step) + 1
        ):
            x = self._x(tick * step)
            add(self._svg, "line", look="axis", x1=x, x2=x, y1=self._y, y2=self._y + 4)
            add(self._svg, "text", f"{tick * step:g}", "middle", x=x, y=self._y + 16)
        add(self._svg, "text", "seconds", "name", x=LEFT - 14, y=self._y + 16)
        self._svg.set("viewBox", f"0 0 {WIDTH} {self._y + AXIS:.0f}")

    def _curve(self, stretches: Sequence[Stretch]) -> None:
        low = min([0.0, *(each.value for each in stretches)])
        high = max([2 * STANDSTILL_KMH, *(each.value for each in stretches)])
        bottom = self._y + CURVE - 3
        add(self._svg, "text", f"{low:.3g} to {high:.3g} km/h", "name faint", x=LEFT - 6, y=bottom - 3)
        path, reached = [], None
        for each in stretches:
            y = bottom - (each.value - low) / (high - low) * (CURVE - 6)
            pen = "L" if each.start == reached else "M"
            path.append(f"{pen}{self._x(each.start):.1f} {y:.1f}H{self._x(each.end):.1f}")
            reached = each.end
        add(self._svg, "path", look="speed", d="".join(path))

    def _lane(self, name: str, height: float) -> None:
        add(self._svg, "rect", look="lane", x=LEFT, y=self._y, width=RIGHT - LEFT, height=height)
        most = int((LEFT - 6) / LETTER)
        shown = name if len(name) <= most else f"…{name[1 - most :]}"
        add(self._svg, "text", shown, "name", x=LEFT - 6, y=self._y + 14)

    def _band(self, start: float, end: float, label: str, look: str, height: float = BAND) -> None:
        if end < self._start:
            return
        if self._box(start, end, self._y, height, look) > LETTER * len(label) + 6 and label:
            add(self._svg, "text", label, f"on-{look}", x=self._x(start) + 4, y=self._y + 14)

    def _box(self, start: float, end: float, y: float, height: float, look: str) -> float:
        """Returns its width."""
        width = max(THINNEST, self._x(end) - self._x(start))
        add(self._svg, "rect", look=look, x=self._x(start), y=y, width=width, height=height)
        return width

    def _x(self, at: float) -> float:
        return LEFT + max(0.0, at - self._start) / self._seconds * (RIGHT - LEFT)
