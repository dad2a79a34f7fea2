"""The road round the table: a rectangle with round corners, or a circle."""

import math
from typing import NamedTuple

from .geometry import Box, Point, beside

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
