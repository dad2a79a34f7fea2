"""Where a big moment's sign stands: right beside the seat that it hits, over as little as possible."""

import math
from functools import lru_cache

import pygame

from .geometry import Box, Point, around, beside
from .middle import DISCARD_WIDTH
from .page import PageLayout
from .seating import seating_of

_DIRECTIONS = 24
_ZOOMS = (1, 0.85, 0.7)


@lru_cache(maxsize=64)
def sign_place(layout: PageLayout, count: int, seat: int, size: Point) -> tuple[Point, float]:
    """Its center, and its zoom. It shrinks a little if that keeps the top card or the caption in sight."""
    seating = seating_of(layout, count)
    home, middle = seating.seats[seat], seating.middle
    top_card = around(middle.center, DISCARD_WIDTH * middle.size, 1.4 * DISCARD_WIDTH * middle.size)
    # What it costs to cover each thing with the whole sign.
    prices = [(top_card, 4.0), (middle.line, 8.0), (middle.boxes[1], 0.5), (layout.stand or Box(), 20.0)]
    others = [other for other in seating.seats if other is not home]
    prices += [(other, 7.0) for other in others]
    inward = (pygame.Vector2(middle.center) - home.center).normalize()

    def cost(box: Box, way: pygame.Vector2, zoom: float) -> float:
        covered = sum(price * math.prod(box.clip(thing).size) for thing, price in prices)
        outside = not layout.holds(box.scale_by(0.8))
        nearest_other = min(math.dist(box.center, other.center) for other in others)
        misleading = nearest_other < 1.15 * math.dist(box.center, home.center)
        taste = 0.1 * (1 - way.dot(inward)) + 2 * (1 - zoom)
        return covered / math.prod(box.size) + 20 * outside + 3 * misleading + taste

    choices = []
    for zoom in _ZOOMS:
        for step in range(_DIRECTIONS):
            way = inward.rotate(360 * step / _DIRECTIONS)
            clear = (pygame.Vector2(home.size) + pygame.Vector2(size) * zoom) / 2
            far = 1 / max(abs(way.x) / clear.x, abs(way.y) / clear.y)
            box = around(beside(home.center, way.x, way.y, far), size[0] * zoom, size[1] * zoom)
            choices.append((cost(box, way, zoom), box.center, zoom))
    return min(choices)[1:]
