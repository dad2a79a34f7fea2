"""Where the seats and piles go: the largest arrangement that fits the screen without touching."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from .geometry import Box, Point, around, beside, between
from .page import ROAD, PageLayout

SEAT_WIDTH, SEAT_HEIGHT = 230, 200  # at size 1
_SIZES = [size / 20 for size in range(25, 5, -1)]
_SAMPLES = 80
_MARKS_APART = 62


class Middle(NamedTuple):
    """The piles, with a line about the last move below them and, on a round screen, a note above."""

    center: Point
    size: float
    piles: Box
    line: Box
    note: Box | None

    @property
    def draw_pile(self) -> Point:
        return beside(self.center, -245, 0, self.size)

    @property
    def boxes(self) -> list[Box]:
        roundabout = around(self.center, 300 * self.size, 330 * self.size)
        return [self.piles, roundabout, self.line, *([self.note] if self.note else [])]


class Seating(NamedTuple):
    seats: list[Box]  # clockwise
    size: float
    middle: Middle
    road: Box  # the middle of the road round the table, which runs under the seats
    corner: float  # its radius
    lane: list[tuple[Point, int]]  # marks on the road between the seats, with their clockwise heading

    def face(self, seat: int) -> Point:
        return beside(self.seats[seat].center, -50, -40, self.size)

    def hand(self, seat: int) -> Point:
        return beside(self.seats[seat].center, 56, -40, self.size)


@lru_cache(maxsize=12)
def seating_of(layout: PageLayout, count: int) -> Seating:
    gap = 50 if count <= 6 else 8
    road, road_corner = _road(layout)
    for size in _SIZES:
        seat = around((0, 0), SEAT_WIDTH * size + gap, SEAT_HEIGHT * size + gap)
        for seats in _arrangements(layout, seat, size, count):
            if any(len(one.collidelistall(seats)) > 1 for one in seats):
                continue
            places = [one.inflate(-gap, -gap) for one in seats]
            taken = [place.inflate(16, 8) for place in places]
            for middle in _middles(layout, size):
                if all(box.collidelist(taken) < 0 and _on_table(layout, box) for box in middle.boxes):
                    lane = _lane(_course(road, road_corner), places)
                    return Seating(places, size, middle, road, road_corner, lane)
    raise AssertionError(f"no room for {count} seats on {layout.screen}")


def _road(layout: PageLayout) -> tuple[Box, float]:
    if layout.round:
        return around((0, 0), 920, 920), 460
    road = layout.stage.inflate(-150, -140) if layout.wide else layout.stage.inflate(-80, -190)
    return road, min(road.size) * 0.44


def _circuit(layout: PageLayout, size: float) -> list[Point]:
    """The line that the middles of the seats are on: as far out as the screen allows."""
    across, down = SEAT_WIDTH * size / 2, SEAT_HEIGHT * size / 2
    if not layout.round:
        rim = layout.stage.inflate(-2 * across, -2 * down)
        return _course(rim, min(rim.size) * 0.42)
    points, highest = [], layout.menu.top - down
    for step in range(_SAMPLES + 1):
        x, y = -math.sin(math.tau * step / _SAMPLES), math.cos(math.tau * step / _SAMPLES)
        outward = abs(x) * across + abs(y) * down  # how far the seat's outer corner sticks out
        reach = math.sqrt(outward**2 + (layout.radius - 2) ** 2 - across**2 - down**2) - outward
        points.append((x * reach, max(-highest, min(highest, y * reach))))
    return points


def _arrangements(layout: PageLayout, seat: Box, size: float, count: int) -> Iterator[list[Box]]:
    """Ways to spread the seats, best first. The first seat is at the bottom, or half a gap on."""
    course = _circuit(layout, size)
    astride, upright = ([(place + start) / count for place in range(count)] for start in (0.5, 0))
    if layout.round and layout.stand:
        end_to_end = [0.001 + 0.998 * place / (count - 1) for place in range(count)]
        yield _spread(course, seat, end_to_end if count > 3 else astride, [layout.stand])
        return
    for shares in (astride, upright) if layout.wide or layout.round else (upright, astride):
        yield _spread(course, seat, shares, [])
    piles = _middle(layout, size * 0.9).boxes
    if layout.wide and count % 2 == 0:  # an odd number would sit lopsided
        yield _spread(course, seat, astride, piles)
    elif not layout.wide and not layout.round:
        yield from (_spread(course, seat, shares, piles) for shares in (upright, astride))


def _spread(course: list[Point], seat: Box, shares: list[float], avoid: list[Box]) -> list[Box]:
    """Distance is counted in seats, across or down, so that they lie as evenly as boxes can."""
    blocked = [seat.move(point).collidelist(avoid) >= 0 for point in course]
    steps = [
        0 if any(blocked[n : n + 2]) else max(abs(b[0] - a[0]) / seat.width, abs(b[1] - a[1]) / seat.height)
        for n, (a, b) in enumerate(pairwise(course))
    ]
    return [seat.move(point) for point, _ in _along(course, steps, shares)]


def _along(course: list[Point], steps: list[float], shares: list[float]) -> Iterator[tuple[Point, int]]:
    """The points at those shares of the way, each with its heading in degrees."""
    reached = [0, *accumulate(steps)]
    for goal in (share * reached[-1] for share in shares):
        index = min(max(1, bisect_left(reached, goal)), len(steps))
        start, end = course[index - 1], course[index]
        heading = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
        yield between(start, end, (goal - reached[index - 1]) / (steps[index - 1] or 1)), heading


def _lane(course: list[Point], seats: list[Box]) -> list[tuple[Point, int]]:
    steps = [math.dist(*pair) for pair in pairwise(course)]
    count = 2 * round(sum(steps) / _MARKS_APART / 2)
    marks = _along(course, steps, [(mark + 0.5) / count for mark in range(count)])
    return [mark for mark in marks if around(mark[0], 24, 24).collidelist(seats) < 0]


def _course(rim: Box, corner: float) -> list[Point]:
    """Once round the rim, clockwise from the middle of the bottom."""
    inner = rim.inflate(-2 * corner, -2 * corner)
    points = [rim.midbottom]
    for quarter, pivot in enumerate((inner.bottomleft, inner.topleft, inner.topright, inner.bottomright)):
        for step in range(_SAMPLES // 4 + 1):
            angle = math.tau * (quarter / 4 + step / _SAMPLES)
            points.append(beside(pivot, -math.sin(angle), math.cos(angle), corner))
    course = [rim.midbottom]
    for start, end in pairwise([*points, rim.midbottom]):
        pieces = math.ceil(math.dist(start, end) / 30)
        course += [between(start, end, (piece + 1) / pieces) for piece in range(pieces)]
    return course


def _middles(layout: PageLayout, size: float) -> Iterator[Middle]:
    """Largest first. Where one side of the table has no seat, the piles may move towards it."""
    for more in (1.3, 1.2, 1.1, 1, 0.95, 0.9):
        for down in (0,) if layout.round and layout.stand else (0, 35, 70):
            yield _middle(layout, size * more, down)


def _middle(layout: PageLayout, size: float, down: float = 0) -> Middle:
    center = beside(layout.stage.center, 0, -40, size)
    if layout.round:
        center = (0, layout.stand.top - 258 * size if layout.stand else -18 * size)
    center = beside(center, 0, down)
    line = around(beside(center, 0, 210, size), (520 if layout.round else 620) * size, 88 * size)
    note = around(beside(center, 0, -190, size), 440 * size, 44 * size) if layout.round else None
    return Middle(center, size, around(center, 630 * size, 262 * size), line, note)


def _on_table(layout: PageLayout, box: Box) -> bool:
    road, corner = _road(layout)
    if layout.round:
        return math.hypot(max(-box.left, box.right), max(-box.top, box.bottom)) <= corner - ROAD / 2
    return road.inflate(-ROAD - 16, -ROAD - 16).contains(box)
