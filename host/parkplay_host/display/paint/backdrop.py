"""The place behind everything: a fair at night, which takes the color in force.

It is drawn once in grays, as a byte per pixel. A change of color then only swaps the palette.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pygame
from pygame import Color, Surface

from ..layout import Box, PageLayout, Point, around, at_most, beside
from ..seating import Road, seating_of
from . import GROUND, sprites
from .cache import allow_interruption

_NIGHT = "#14123e"  # faint light is blue whatever the color, or reds and yellows would turn brown
_LAMPLIGHT = "#fff6e0"
_NIGHT_LEVEL, _DUSK_LEVEL, _COLOR_LEVEL = 40, 104, 205  # the grays that stand for those
_OUTSIDE, _ASPHALT, _CURB, _LAWN, _BULB = 12, 33, 150, 64, 244
_FAR_AWAY = 84  # of 255: how strongly the fair shows behind a page of words

# What stands inside the road, largest first: the picture, the widths to try, and how many there may be.
_WANTED = (
    ("wheel", (400, 320, 250, 200), 1),
    ("tent", (230, 180, 140), 1),
    ("carousel", (210, 170, 135), 1),
    ("tent", (150, 120), 1),
    ("tree", (120, 92), 5),
    ("balloons", (96,), 3),
    ("pine", (92, 70), 9),
)
_SPOTS = 260  # places that are tried for each


class _Prop(NamedTuple):
    name: str
    center: Point
    width: float


class Scenery(NamedTuple):
    layout: PageLayout
    props: tuple[_Prop, ...]  # farthest first
    road: Road | None = None  # without one, the fair is seen from afar, along the bottom


@lru_cache(maxsize=4)
def round_the_table(layout: PageLayout, count: int) -> Scenery:
    """Rides and trees stand wherever so many seats leave room."""
    seating, random = seating_of(layout, count), Random(count)
    road, park = seating.road, seating.road.park
    taken = [*seating.seats, *(box.inflate(30, 10) for box in seating.middle.boxes), layout.stand or Box()]
    spots = [
        (random.uniform(park.left, park.right), random.uniform(park.top, park.bottom)) for _ in range(_SPOTS)
    ]
    props: list[_Prop] = []
    for name, widths, most in _WANTED:
        tries = (_Prop(name, spot, width) for width in widths for spot in spots)
        for prop in tries:
            box = around(prop.center, prop.width * 0.9, prop.width * 0.96)
            if box.collidelist(taken) < 0 and road.encloses(box):
                props.append(prop)
                taken.append(box)
                if not (most := most - 1):
                    break
    return Scenery(layout, tuple(sorted(props, key=lambda prop: prop.center[1])), road)


@lru_cache(maxsize=4)
def from_afar(layout: PageLayout) -> Scenery:
    """Rides and trees stand in a row on the horizon."""
    row = [("pine", 120), ("wheel", 400), ("tree", 140), ("tent", 220), ("pine", 130), ("balloons", 130)]
    row += [("tree", 120), ("carousel", 210), ("pine", 150), ("tent", 160), ("tree", 150)]
    props: list[_Prop] = []
    left = layout.safe.left
    while left < layout.safe.right:
        name, width = row[len(props) % len(row)]
        props.append(_Prop(name, (left + width / 2, _horizon(layout) + 24 - width * 0.44), width))
        left += width * 0.94
    return Scenery(layout, tuple(props))


def _horizon(layout: PageLayout) -> float:
    return layout.safe.bottom - (190 if layout.round else 40)


def backdrop(scenery: Scenery, color: tuple[int, ...]) -> Surface:
    """The same arguments give the very same surface. Its other colors share its pixels."""
    grays, by_color = _drawn(scenery)
    if color not in by_color:
        by_color[color] = pygame.image.frombuffer(grays, scenery.layout.screen[:2], "P")
        by_color[color].set_palette(_palette(color))
    return by_color[color]


@lru_cache(maxsize=3)  # the lobby's, the table's, and that of a kiosk's show
def _drawn(scenery: Scenery) -> tuple[bytearray, dict[tuple[int, ...], Surface]]:
    """Its grays, and a place for its surfaces by color, of which there are a few dozen at most."""
    return _Picture(scenery).draw(), {}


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
    """Draws a scenery in grays. Places and sizes are in the layout's units."""

    def __init__(self, scenery: Scenery) -> None:
        self._scenery, self._layout, self._random = scenery, scenery.layout, Random(1)
        self._whole = self._layout.safe.inflate(32, 32)
        self._canvas = Surface(self._layout.screen[:2], depth=32)

    def draw(self) -> bytearray:
        """Returns the gray level of each pixel."""
        self._canvas.fill([_OUTSIDE] * 3)
        allow_interruption()
        if road := self._scenery.road:
            self._town(road)
            self._road(road)
            self._props(255)
        else:
            self._evening_sky()
            self._props(_FAR_AWAY)
            self._string_of_lights()
        allow_interruption()
        return bytearray(self._canvas.get_buffer().raw[1::4])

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

    def _road(self, road: Road) -> None:
        half = road.width / 2
        for reach, level in ((half + 5, _DUSK_LEVEL), (half, _ASPHALT), (-half, _CURB), (-half - 5, _LAWN)):
            self._fill_within(road, reach, level)
            allow_interruption()
        self._light(road.park, 46)
        allow_interruption()
        dashes, bulbs = round(road.length / 76), round(road.length / 58)
        for dash in range(dashes):
            for step in range(0, 30, 2):
                self._dot(road.at(road.length * dash / dashes + step)[0], 2.6, 116)
        allow_interruption()
        for bulb in range(bulbs):
            self._bulb(road.at(road.length * bulb / bulbs, half + 2)[0], 4.6)

    def _evening_sky(self) -> None:
        whole, ground = self._whole, _horizon(self._layout)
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

    def _props(self, alpha: int) -> None:
        for name, center, width in self._scenery.props:
            allow_interruption()
            picture = sprites.prop(name, max(1, round(width * self._layout.scale)))
            picture.set_alpha(alpha)
            self._canvas.blit(picture, picture.get_rect(center=self._layout.to_pixels(center)))

    def _lots(self) -> Iterator[tuple[float, float]]:
        """The left side and the width of each house."""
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
        seen = place.clip(self._canvas.get_rect())
        left, top = ((seen.topleft[axis] - place.topleft[axis]) * 96 // place.size[axis] for axis in (0, 1))
        part = small.subsurface(
            left, top, *(max(1, seen.size[axis] * 96 // place.size[axis]) for axis in (0, 1))
        )
        self._canvas.blit(
            pygame.transform.smoothscale(part, seen.size), seen, special_flags=pygame.BLEND_RGB_ADD
        )

    def _fill_within(self, road: Road, reach: float, level: int) -> None:
        """Everything up to `reach` outside the middle of the road."""
        pivots = self._pixels(around(road.center, *road.straights))
        radius = max(1, round((road.corner + reach) * self._layout.scale))
        for center in {pivots.topleft, pivots.topright, pivots.bottomleft, pivots.bottomright}:
            pygame.draw.aacircle(self._canvas, [level] * 3, center, radius)
        for band in (pivots.inflate(2 * radius, 0), pivots.inflate(0, 2 * radius)):
            self._canvas.fill([level] * 3, band.clip(self._canvas.get_rect()))

    def _fill(self, box: Box, level: int) -> None:
        self._canvas.fill([level] * 3, self._pixels(box).clip(self._canvas.get_rect()))

    def _dot(self, center: Point, radius: float, level: int) -> None:
        layout = self._layout
        pygame.draw.aacircle(
            self._canvas, [level] * 3, layout.to_pixels(center), max(1, round(radius * layout.scale))
        )

    def _pixels(self, box: Box) -> pygame.Rect:
        (left, top), (right, bottom) = map(self._layout.to_pixels, (box.topleft, box.bottomright))
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))
