"""Flourishes that several screens use."""

import math
from collections.abc import Sequence

from pygame import Surface

from ..layout.geometry import Point, beside, clamp, ease, spring
from ..paint.scene import Scene


def pop(scene: Scene, surface: Surface, center: Point, progress: float) -> None:
    """Something that springs up, stays and fades."""
    scene.put(surface, center, alpha=clamp((1 - progress) * 6), zoom=spring(progress * 5))


def scatter(
    scene: Scene, center: Point, reach: float, colors: Sequence[str], progress: float, pieces: int = 16
) -> None:
    """The colors' shapes fly apart, sink and fade."""
    if 0 < progress < 1:
        for piece in range(pieces):
            angle = math.tau * piece * 0.382  # the golden angle leaves no gaps
            far = (1, 0.78, 0.56)[piece % 3]
            x, y = beside(center, math.cos(angle), math.sin(angle), reach * far * ease(progress))
            place, width = (x, y + reach * 0.2 * progress**2), min(84, reach * 0.15) * far
            scene.art(f"suit/{colors[piece % len(colors)]}", place, width, clamp((1 - progress) * 2.5))
