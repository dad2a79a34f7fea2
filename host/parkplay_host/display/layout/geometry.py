"""Boxes and easing. Layouts work in units of their own, with the origin in the middle of the screen."""

import math
from collections.abc import Sequence

import pygame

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
