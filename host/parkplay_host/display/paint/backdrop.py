"""The place behind everything: a stop's scenery by night, in a storm or by day.

In the dark it takes the color in force. So it is drawn once in grays, as a byte per pixel, and a change of
color only swaps the palette. By day it has its own colors.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

import pygame
from cachetools import LRUCache
from pygame import Color, Surface

from ...art import PAINT
from ...art.fairground import PLACES, Sky
from ..layout import Box, Point, around, at_most, beside
from ..seating import Road
from . import GROUND, sprites
from .cache import allow_interruption
from .scenery import SUN_WIDTH, Prop, Scenery, behind_the_seats, sun_place

# The darkest color, faint light, and lamplight. Faint light is the same whatever the color in force, or reds
# and yellows would turn brown.
_TONES: dict[Sky, tuple[str, str, str]] = {
    "night": (GROUND, "#14123e", "#fff6e0"),
    "storm": ("#080305", "#26090f", "#ffc531"),
}
_NIGHT_LEVEL, _DUSK_LEVEL, _COLOR_LEVEL = 40, 104, 205  # the grays that stand for those
_OUTSIDE, _ASPHALT, _CURB, _LAWN, _BULB = 12, 33, 150, 64, 244
_FAR_AWAY = 84  # of 255: how strongly the fair shows behind a page of words
_BEHIND = 120  # and behind the seats

_Paint = int | str  # a gray level, or a color

# Each picture, with its surfaces by color, of which there are a few dozen at most. There is room for the
# table's and the other pages', by day and by night.
_drawn: LRUCache[tuple[Scenery, Sky], tuple[Surface | bytearray, dict[tuple[int, ...], Surface]]] = LRUCache(
    4
)


def is_drawn(scenery: Scenery, sky: Sky) -> bool:
    return (scenery, sky) in _drawn


def backdrop(scenery: Scenery, sky: Sky, color: tuple[int, ...]) -> Surface:
    """The same arguments give the very same surface. Its other colors share its pixels."""
    if (drawn := _drawn.get((scenery, sky))) is None:
        painter = {"night": _Night, "storm": _Storm, "day": _Day}[sky](scenery, sky)
        drawn = _drawn[scenery, sky] = painter.draw(), {}
    picture, by_color = drawn
    if isinstance(picture, Surface):
        return picture
    if color not in by_color:
        by_color[color] = pygame.image.frombuffer(picture, scenery.layout.screen[:2], "P")
        by_color[color].set_palette(_palette(sky, color))
    return by_color[color]


@lru_cache(maxsize=64)
def _palette(sky: Sky, color: tuple[int, ...]) -> list[Color]:
    hue, saturation, _, _ = Color(color).hsva
    # Dark yellow looks like mud, and dark red like rust, unless they lean towards purple.
    lean = (hue < 70) * (max(10, hue * 0.6) if sky == "storm" else 10)
    dusk = Color.from_hsva((hue - lean) % 360, min(100, saturation * 1.15), 36, 100)
    darkest, faint, lamplight = map(Color, _TONES[sky])
    stops = {0: darkest, _NIGHT_LEVEL: faint, _DUSK_LEVEL: dusk, _COLOR_LEVEL: Color(color), 256: lamplight}
    return [
        stops[low].lerp(stops[high], (level - low) / (high - low))
        for low, high in pairwise(stops)
        for level in range(low, high)
    ]


def _every(step: float, road: Road) -> list[float]:
    """Distances about a step apart, evenly round the road."""
    count = round(road.length / step)
    return [road.length * number / count for number in range(count)]


@cache
def _color(paint: _Paint) -> Color:
    return Color(paint, paint, paint) if isinstance(paint, int) else Color(paint)


class _Picture:
    """Draws a scenery. Places and sizes are in the layout's units."""

    def __init__(self, scenery: Scenery, sky: Sky) -> None:
        self._scenery, self._sky, self._layout, self._random = scenery, sky, scenery.layout, Random(1)
        self._whole = self._layout.safe.inflate(32, 32)
        self._canvas = Surface(self._layout.screen[:2], depth=32)
        self._picture_of = cache(sprites.prop)

    def draw(self) -> Surface | bytearray:
        raise NotImplementedError

    def _prop(self, prop: Prop, alpha: int = 255) -> None:
        allow_interruption()
        place, width = self._scenery.place, max(1, round(prop.width * self._layout.scale))
        picture = self._picture_of(PLACES[place].instead.get(prop.name, prop.name), self._sky, place, width)
        picture.set_alpha(alpha)
        self._canvas.blit(picture, picture.get_rect(center=self._layout.to_pixels(prop.center)))

    def _dashes(self, road: Road, paint: _Paint) -> None:
        for distance in _every(76, road):
            for step in range(0, 30, 2):
                self._dot(road.at(distance + step)[0], 2.6, paint)
        allow_interruption()

    def _wire(self, paint: _Paint) -> list[Point]:
        """Round the rim of a round screen, and in loops along the top of any other. Returns its course."""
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
            self._dot(point, 1.4, paint)
        return wire

    def _shape(self, corners: list[Point], paint: _Paint) -> None:
        points = [self._layout.to_pixels(corner) for corner in corners]
        pygame.draw.polygon(self._canvas, _color(paint), points)
        pygame.draw.aalines(self._canvas, _color(paint), True, points)

    def _fill(self, box: Box, paint: _Paint) -> None:
        self._canvas.fill(_color(paint), self._pixels(box).clip(self._canvas.get_rect()))

    def _dot(self, center: Point, radius: float, paint: _Paint) -> None:
        layout = self._layout
        pygame.draw.aacircle(
            self._canvas, _color(paint), layout.to_pixels(center), max(1, round(radius * layout.scale))
        )

    def _pixels(self, box: Box) -> pygame.Rect:
        (left, top), (right, bottom) = map(self._layout.to_pixels, (box.topleft, box.bottomright))
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))


class _Night(_Picture):
    def draw(self) -> bytearray:
        """Returns the gray level of each pixel."""
        self._canvas.fill([_OUTSIDE] * 3)
        allow_interruption()
        if road := self._scenery.road:
            self._town(road)
            self._road(road)
        else:
            self._evening_sky()
            self._string_of_lights()
        for prop in behind_the_seats(self._scenery):
            self._prop(prop, _BEHIND)
        for prop in self._scenery.props:
            self._prop(prop, 255 if road else _FAR_AWAY)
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
        self._dashes(road, 116)
        self._curb(road)

    def _curb(self, road: Road) -> None:
        for distance in _every(58, road):
            self._bulb(road.at(distance, road.width / 2 + 2)[0], 4.6)

    def _evening_sky(self) -> None:
        whole, ground = self._whole, self._scenery.horizon
        self._light(around((0, ground), whole.width * 2, whole.height * 2.1), 84)
        self._stars(Box(whole.topleft, (whole.width, whole.height * 0.7)), 60)
        self._fill(Box(whole.left, ground, whole.width, whole.height), _NIGHT_LEVEL)

    def _string_of_lights(self) -> None:
        for point in self._wire(_DUSK_LEVEL)[10::20]:
            self._bulb(point, 4.2)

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


class _Storm(_Night):
    """Lightning for stars, and warning tape for the strings of lights."""

    def _town(self, road: Road) -> None:
        if not self._layout.round:
            self._stars(Box(self._whole.topleft, (self._whole.width, 0)), 0)

    def _stars(self, box: Box, count: int) -> None:
        between = self._random.uniform
        for number in range(round(box.width / 190)):
            center = (
                box.left + 190 * number + between(20, 110),
                box.top + between(24, 44 + box.height * 0.4),
            )
            if self._layout.round or abs(center[0] - self._layout.note.centerx) > 300:
                self._prop(
                    Prop("thunder", center, self._random.choice((125, 165))), 120 if box.height else 255
                )

    def _prop(self, prop: Prop, alpha: int = 255) -> None:
        in_the_sky = self._scenery.road and prop.is_above(self._scenery.horizon)
        super()._prop(prop._replace(name="thunder") if in_the_sky else prop, alpha)

    def _curb(self, road: Road) -> None:
        self._tape(road, road.width / 2 - 4)

    def _string_of_lights(self) -> None:
        layout = self._layout
        self._tape(Road.within(self._whole, layout.radius + 16 if layout.round else 30, 0), 0)

    def _tape(self, road: Road, inward: float) -> None:
        for distance in _every(44, road):
            for level, along in ((0, 0), (255, 22)):
                corners = ((0, 0), (22, 0), (33, 13), (11, 13))
                self._shape([road.at(distance + along + x, inward + y)[0] for x, y in corners], level)
        allow_interruption()


class _Day(_Picture):
    """Everything is light enough for dark lettering."""

    def draw(self) -> Surface:
        scenery, road = self._scenery, self._scenery.road
        self._blue_sky()
        self._prop(Prop("sun", sun := sun_place(scenery), SUN_WIDTH))
        self._hills()
        if road:
            self._road(road)
        else:
            for number, point in enumerate(self._wire("#ffffff")[6::12]):
                self._pennant(point, (-point[0], -point[1]) if self._layout.round else (0, 1), number)
        for prop in behind_the_seats(scenery):
            self._prop(prop, _BEHIND)
        for prop in scenery.props:
            if not road:
                self._prop(prop, _FAR_AWAY)
            elif not prop.is_above(scenery.horizon):
                self._prop(prop)
            elif math.dist(prop.center, sun) > (SUN_WIDTH + prop.width) / 2:  # it would hang in the air
                self._prop(prop._replace(name="hot_air" if prop.width > 100 else "cloud"))
        return self._canvas

    def _blue_sky(self) -> None:
        whole, horizon, between = self._whole, self._scenery.horizon, self._random.uniform
        for band in range(48):
            box = Box(whole.left, whole.top + (horizon - whole.top) * band / 48, whole.width, 0)
            box.height = (horizon - whole.top) / 48 + 2
            self._canvas.fill(Color("#58bcff").lerp("#dcf4ff", band / 47), self._pixels(box))
        for number in range(round(whole.width / 210)):
            height = (horizon - whole.top - 80) * (number * 0.618 % 1)
            center = (whole.left + 210 * number + between(40, 150), whole.top + 30 + height)
            self._prop(Prop("cloud", center, self._random.choice((140, 210))), 225)

    def _hills(self) -> None:
        whole, horizon = self._whole, self._scenery.horizon
        rows = zip(PLACES[self._scenery.place].ground, (-34, -8, 170, 370), (130, 190, 260, 310), strict=True)
        for number, (paint, down, length) in enumerate(rows):
            allow_interruption()
            crest = [
                (x, horizon + down + 20 * math.sin(x / length + 2 * number))
                for x in range(int(whole.left), int(whole.right) + 40, 40)
            ]
            foot = horizon + down + 24
            self._shape([*crest, (crest[-1][0], foot), (whole.left, foot)], paint)
            self._fill(Box(whole.left, foot - 2, whole.width, 240 if number < 3 else whole.height), paint)
        between = self._random.uniform
        for number in range(round(whole.width * max(0, whole.bottom - horizon) / 9000)):
            flower = (between(whole.left, whole.right), between(horizon + 30, whole.bottom + 30))
            if abs(flower[0]) > 360:  # clear of the caption
                self._dot(flower, between(2.5, 4.5), "#ffffff" if number % 3 else "#ffe56b")

    def _road(self, road: Road) -> None:
        for width, paint in ((road.width + 12, "#fff6e0"), (road.width, "#66719b")):
            self._ring(road, width, paint)
        self._dashes(road, "#ffffff")
        for number, distance in enumerate(_every(40, road)):
            point, further = (road.at(distance, road.width / 2 + more)[0] for more in (5, 6))
            self._pennant(point, (further[0] - point[0], further[1] - point[1]), number)

    def _ring(self, road: Road, width: float, paint: str) -> None:
        """Each corner is a quarter of a circle, cut out by the clip."""
        canvas, scale = self._canvas, self._layout.scale
        pivots = self._pixels(around(road.center, *road.straights))
        radius, stroke = max(1, round((road.corner + width / 2) * scale)), max(1, round(width * scale))
        outer = pivots.inflate(2 * radius, 2 * radius)
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            quarter = pygame.Rect(0, 0, radius + 3, radius + 3)
            setattr(quarter, corner, getattr(outer.inflate(4, 4), corner))
            canvas.set_clip(quarter)
            pygame.draw.aacircle(canvas, paint, getattr(pivots, corner), radius, stroke)
            allow_interruption()
        canvas.set_clip(None)
        for top in (outer.top, outer.bottom - stroke + 1):
            pygame.draw.rect(canvas, paint, (pivots.left, top, pivots.width, stroke))
        for left in (outer.left, outer.right - stroke + 1):
            pygame.draw.rect(canvas, paint, (left, pivots.top, stroke, pivots.height))

    def _pennant(self, point: Point, way: Point, number: int) -> None:
        down = pygame.Vector2(way).normalize()
        corners = (down * 22, down.rotate(90) * 12, down.rotate(-90) * 12)
        self._shape([beside(point, *corner) for corner in corners], list(PAINT.values())[number % 4])
