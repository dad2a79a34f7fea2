"""The place behind everything: a fair at night, which takes the color in force.

It is drawn once in grays, as a byte per pixel. A change of color then only swaps the palette.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

import pygame
from pygame import Color, Surface

from ..layout.geometry import Box, Point, Road, around, at_most, beside
from ..layout.scenery import Scenery, horizon
from . import sprites
from .cache import piece_finished
from .theme import GROUND

_NIGHT = "#14123e"  # faint light is blue whatever the color, or reds and yellows would turn brown
_LAMPLIGHT = "#fff6e0"
_NIGHT_LEVEL, _DUSK_LEVEL, _COLOR_LEVEL = 40, 104, 205  # the grays that stand for those
_OUTSIDE, _ASPHALT, _CURB, _LAWN, _BULB = 12, 33, 150, 64, 244
_FAR_AWAY = 84  # of 255: how strongly the fair shows behind a page of words


def backdrop(scenery: Scenery, color: tuple[int, ...]) -> Surface:
    return _backdrops(scenery).in_color(color)


class _Backdrops:
    """One scenery in every color. It is drawn in steps, and goes on where it was if it is interrupted."""

    def __init__(self, scenery: Scenery) -> None:
        self._size, self._grays = scenery.layout.screen[:2], bytearray()
        self._steps = _Picture(scenery).draw_into(self._grays)
        self._by_color: dict[tuple[int, ...], Surface] = {}  # a few dozen at most, which share the grays

    def in_color(self, color: tuple[int, ...]) -> Surface:
        if color not in self._by_color:
            for _ in self._steps:
                piece_finished()
            self._by_color[color] = pygame.image.frombuffer(self._grays, self._size, "P")
            self._by_color[color].set_palette(_palette(color))
        return self._by_color[color]


_backdrops = lru_cache(maxsize=3)(_Backdrops)  # the lobby's, the table's, and one that is being rehearsed


@lru_cache(maxsize=64)
def _palette(color: tuple[int, ...]) -> list[Color]:
    hue, saturation, _, _ = Color(color).hsva
    # Dark yellow looks like mud, and dark red like rust, unless they lean towards purple.
    dusk = Color.from_hsva((hue - 10 * (hue < 70)) % 360, min(100, saturation * 1.15), 36, 100)
    stops = {0: Color(GROUND), _NIGHT_LEVEL: Color(_NIGHT), _DUSK_LEVEL: dusk, _COLOR_LEVEL: Color(color)}
    stops[256] = Color(_LAMPLIGHT)
    return [
        stops[low].lerp(stops[high], (level - low) / (high - low))
        for low, high in pairwise(stops)
        for level in range(low, high)
    ]


class _Picture:
    """Places and sizes are in the layout's units."""

    def __init__(self, scenery: Scenery) -> None:
        self._scenery, self._layout, self._random = scenery, scenery.layout, Random(1)
        self.surface = Surface(self._layout.screen[:2], depth=32)
        self._whole = self._layout.safe.inflate(32, 32)

    def draw_into(self, grays: bytearray) -> Iterator[None]:
        """It pauses every few milliseconds."""
        yield
        self.surface.fill([_OUTSIDE] * 3)
        yield
        if road := self._scenery.road:
            self._town(road)
            yield from self._road(road)
            yield from self._props(255)
        else:
            self._evening_sky()
            yield from self._props(_FAR_AWAY)
            self._string_of_lights()
        yield
        grays += self.surface.get_buffer().raw[1::4]

    def _town(self, road: Road) -> None:
        """Roofs and stars, in the strip above the road."""
        ground = road.park.top - road.width + 60
        words = at_most(self._layout.note, 620).inflate(20, 0)  # lit windows would make them hard to read
        self._stars(Box(self._whole.topleft, (self._whole.width, 36)), 14)
        for left, width in self._lots():
            house = Box(left, ground - self._random.uniform(76, 128), width - 4, 300)
            self._fill(house, self._random.randrange(28, 44))
            for window in range(6):
                corner = beside(house.topleft, 9 + window % 3 * (width - 28) / 2, 12 + window // 3 * 20)
                if self._random.random() < 0.4 and not words.collidepoint(corner):
                    self._fill(Box(corner, (7, 9)), 118)

    def _road(self, road: Road) -> Iterator[None]:
        half = road.width / 2
        for reach, level in ((half + 5, _DUSK_LEVEL), (half, _ASPHALT), (-half, _CURB), (-half - 5, _LAWN)):
            self._fill_within(road, reach, level)
            yield
        self._light(road.park, 46)
        yield
        dashes, bulbs = round(road.length / 76), round(road.length / 58)
        for dash in range(dashes):
            for step in range(0, 30, 2):
                self._dot(road.at(road.length * dash / dashes + step)[0], 2.6, 116)
        yield
        for bulb in range(bulbs):
            self._bulb(road.at(road.length * bulb / bulbs, half + 2)[0], 4.6)

    def _evening_sky(self) -> None:
        whole, ground = self._whole, horizon(self._layout)
        self._light(around((0, ground), whole.width * 2, whole.height * 2.1), 84)
        self._stars(Box(whole.topleft, (whole.width, whole.height * 0.7)), 60)
        self._fill(Box(whole.left, ground, whole.width, whole.height), _NIGHT_LEVEL)

    def _string_of_lights(self) -> None:
        """Round the rim of a round screen, and in loops along the top of any other."""
        layout, whole = self._layout, self._whole
        if layout.round:
            rim = Road.within(layout.safe, layout.radius, 0)
            wire = [rim.at(rim.length * step / 1280)[0] for step in range(1280)]
        else:
            wire = [
                (whole.left + x, whole.top + 22 * abs(math.sin(x / 115)))
                for x in range(0, int(whole.width), 3)
            ]
        for point in wire:
            self._dot(point, 1.4, _DUSK_LEVEL)
        for point in wire[10::20]:
            self._bulb(point, 4.2)

    def _props(self, alpha: int) -> Iterator[None]:
        for name, center, width in self._scenery.props:
            yield
            picture = sprites.prop(name, max(1, round(width * self._layout.scale)))
            picture.set_alpha(alpha)
            self.surface.blit(picture, picture.get_rect(center=self._layout.to_pixels(center)))

    def _lots(self) -> Iterator[tuple[float, float]]:
        left = self._whole.left
        while left < self._whole.right:
            yield left, (width := self._random.uniform(46, 84))
            left += width

    def _stars(self, box: Box, count: int) -> None:
        between = self._random.uniform
        for _ in range(round(count * box.width / 1000)):
            self._dot(
                (between(box.left, box.right), between(box.top, box.bottom)),
                between(1, 2.4),
                round(between(110, 190)),
            )

    def _bulb(self, center: Point, radius: float) -> None:
        self._dot(center, radius * 1.9, _CURB)
        self._dot(center, radius, _BULB)

    def _light(self, box: Box, strength: int) -> None:
        """Brightest in the middle of the box, and gone at its sides."""
        small = Surface((96, 96), depth=32)
        for radius in range(47, 0, -1):
            pygame.draw.aacircle(small, [round(strength * (1 - (radius / 48) ** 1.5))] * 3, (48, 48), radius)
        place = self._pixels(box)
        seen = place.clip(self.surface.get_rect())
        left, top = ((seen.topleft[axis] - place.topleft[axis]) * 96 // place.size[axis] for axis in (0, 1))
        part = small.subsurface(
            left, top, *(max(1, seen.size[axis] * 96 // place.size[axis]) for axis in (0, 1))
        )
        self.surface.blit(
            pygame.transform.smoothscale(part, seen.size), seen, special_flags=pygame.BLEND_RGB_ADD
        )

    def _fill_within(self, road: Road, reach: float, level: int) -> None:
        """Everything up to `reach` outside the middle of the road."""
        pivots = self._pixels(around(road.center, *road.straights))
        radius = max(1, round((road.corner + reach) * self._layout.scale))
        for center in {pivots.topleft, pivots.topright, pivots.bottomleft, pivots.bottomright}:
            pygame.draw.aacircle(self.surface, [level] * 3, center, radius)
        for band in (pivots.inflate(2 * radius, 0), pivots.inflate(0, 2 * radius)):
            self.surface.fill([level] * 3, band.clip(self.surface.get_rect()))

    def _fill(self, box: Box, level: int) -> None:
        self.surface.fill([level] * 3, self._pixels(box).clip(self.surface.get_rect()))

    def _dot(self, center: Point, radius: float, level: int) -> None:
        layout = self._layout
        pygame.draw.aacircle(
            self.surface, [level] * 3, layout.to_pixels(center), max(1, round(radius * layout.scale))
        )

    def _pixels(self, box: Box) -> pygame.Rect:
        (left, top), (right, bottom) = map(self._layout.to_pixels, (box.topleft, box.bottomright))
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))
