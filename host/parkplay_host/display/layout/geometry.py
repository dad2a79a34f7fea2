"""Boxes, easing and the road. Layouts have units of their own, with the origin at the center."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame

# Boxes and easing. Layouts work in units of their own, with the origin in the middle of the screen.

Box = pygame.FRect
Point = tuple[float, float]


def around(center: Point, width: float, height: float) -> Box:
    return Box(center[0] - width / 2, center[1] - height / 2, width, height)


def beside(point: Point, right: float, down: float, scale: float = 1) -> Point:
    return (point[0] + right * scale, point[1] + down * scale)


def between(start: Point, end: Point, share: float) -> Point:
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def rows(box: Box, *heights: float | None, gap: float = 0) -> list[Box]:
    """The box cut from top to bottom. Rows of height None share what is left."""
    spare = box.height - sum(height or 0 for height in heights) - gap * (len(heights) - 1)
    cut, top = [], box.top
    for height in heights:
        cut.append(Box(box.left, top, box.width, spare / heights.count(None) if height is None else height))
        top = cut[-1].bottom + gap
    return cut


def columns(box: Box, *widths: float | None, gap: float = 0) -> list[Box]:
    return [_flipped(row) for row in rows(_flipped(box), *widths, gap=gap)]


def grid(box: Box, count: int, across: int, gap: float = 0) -> Sequence[Box]:
    """Equal cells, row by row."""
    lines = rows(box, *[None] * math.ceil(count / across), gap=gap)
    return [cell for line in lines for cell in columns(line, *[None] * across, gap=gap)][:count]


def at_most(box: Box, width: float = math.inf, height: float = math.inf) -> Box:
    return around(box.center, min(width, box.width), min(height, box.height))


def clamp(share: float) -> float:
    return min(1.0, max(0.0, share))


def ease(share: float) -> float:
    """A quick start and a soft landing."""
    return 1 - (1 - clamp(share)) ** 3


def spring(share: float) -> float:
    """Overshoots a little, and ends on exactly 1."""
    left = clamp(share) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.height, box.width)


# The road round the table: a rectangle with round corners, or a circle.

_OUTWARD = ((0, 1), (-1, 0), (0, -1), (1, 0))  # from the bottom, left, top and right sides


class Road(NamedTuple):
    """The line down its middle. Distances run clockwise from the right end of the bottom side."""

    center: Point
    straights: tuple[float, float]  # the lengths of its sides, across and down, without the corners
    corner: float  # the radius
    width: float

    @classmethod
    def within(cls, box: Box, corner: float, width: float) -> "Road":
        across, down = box.width - width, box.height - width
        corner = min(corner, across / 2, down / 2)
        return cls(box.center, (across - 2 * corner, down - 2 * corner), corner, width)

    @property
    def length(self) -> float:
        return 2 * sum(self.straights) + math.tau * self.corner

    @property
    def park(self) -> Box:
        """The bounds of all that it encloses."""
        across, down = (side + 2 * self.corner - self.width for side in self.straights)
        return Box(self.center[0] - across / 2, self.center[1] - down / 2, across, down)

    def at(self, distance: float, inward: float = 0) -> tuple[Point, float]:
        """The place, and the clockwise heading there in degrees clockwise from the right."""
        distance %= self.length
        bend = math.tau * self.corner / 4
        side = 0
        while side < 3 and distance > self.straights[side % 2] + bend:
            distance -= self.straights[side % 2] + bend
            side += 1
        straight, (x, y) = self.straights[side % 2], _OUTWARD[side]
        pivot = beside(self.center, x, y, self.straights[1 - side % 2] / 2)
        pivot = beside(pivot, -y, x, min(distance, straight) - straight / 2)
        angle = side * math.tau / 4 + max(0, distance - straight) / self.corner
        place = beside(pivot, -math.sin(angle), math.cos(angle), self.corner - inward)
        return place, 180 + math.degrees(angle)

    def nearest(self, point: Point) -> float:
        """The distance along the road at which it passes closest."""
        best, step = 0.0, self.length
        for tries in (24, 8, 8):
            step /= tries
            around_best = (best + step * offset for offset in range(-tries, tries))
            best = min(around_best, key=lambda distance: math.dist(self.at(distance)[0], point))
        return best % self.length

    def depth(self, point: Point) -> float:
        """How far inside its inner curb a point is. It is negative on the road and beyond."""
        x, y = (abs(point[axis] - self.center[axis]) - self.straights[axis] / 2 for axis in (0, 1))
        return self.corner - self.width / 2 - math.hypot(max(x, 0), max(y, 0)) - min(0, max(x, y))

    def encloses(self, box: Box) -> bool:
        return all(
            self.depth(corner) >= 0 for corner in (box.topleft, box.topright, box.bottomleft, box.bottomright)
        )
