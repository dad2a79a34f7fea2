"""The table's layout: the road round it, and where the piles, the seats and a big moment's sign go."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

import pygame

from .layout import Box, PageLayout, Point, around, beside, between

# In layout units, for a middle or a seat of size 1
DISCARD_WIDTH, DRAW_PILE_WIDTH, SIGN_WIDTH = 196, 112, 108
SEAT_WIDTH, SEAT_HEIGHT, FACE_WIDTH = 232, 208, 130
_ROUNDING = 56  # of a seat's corners, which are mostly empty

CAR_LENGTH = 2  # in widths of the road

_OUTWARD = ((0, 1), (-1, 0), (0, -1), (1, 0))  # from the road's bottom, left, top and right sides
_SIZES = [2 * 0.96**step for step in range(60)]  # to try, largest first
_LEAST_MIDDLE = 1.05  # the middle's size, as a multiple of the seats'
_SAMPLES = 72  # places along the curb where a seat may stand

# What is tried for a big moment's sign
_DIRECTIONS = 24
_ZOOMS = (1, 0.85, 0.7)


class Road(NamedTuple):
    """The line down the road's middle: a rectangle with round corners, or a circle.

    Distances along it run clockwise from the right end of the bottom side.
    """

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


class Middle(NamedTuple):
    """The middle of the table: the piles, the sign of the color in force, and the caption."""

    center: Point  # of the discards
    size: float
    round: bool  # on a round screen, where the page's label and note go above the piles, clear of the road

    @classmethod
    def filling(cls, center: Point, size: float, round: bool) -> "Middle":
        """With all of it, caption included, centered on a point."""
        return cls(beside(center, 0, -7 if round else -42, size), size, round)

    @property
    def draw_pile(self) -> Point:
        return beside(self.center, -174, -12, self.size)

    @property
    def sign(self) -> Point:
        return beside(self.center, 176, -20, self.size)

    @property
    def caption(self) -> Box:
        return self._box(196, 470 if self.round else 500, 80)

    @property
    def note(self) -> Box | None:
        return self._box(-178, 330, 40) if self.round else None

    @property
    def label(self) -> Box | None:
        return self._box(-210, 290, 30) if self.round else None

    @property
    def boxes(self) -> list[Box]:
        above = filter(None, (self.note, self.label))
        return [self._box(0, 230, 310), self._box(4, 472, 210), self.caption, *above]

    def _box(self, down: float, width: float, height: float) -> Box:
        return around(beside(self.center, 0, down, self.size), width * self.size, height * self.size)


class Seating(NamedTuple):
    seats: list[Box]  # clockwise
    size: float
    middle: Middle
    road: Road
    stops: list[float]  # by seat, how far along the road the car waits for it. They increase

    def face(self, seat: int) -> Point:
        return beside(self.seats[seat].center, -47, -38, self.size)

    def hand(self, seat: int) -> Point:
        return beside(self.seats[seat].center, 62, -42, self.size)

    def distance(self, position: float) -> float:
        """How far along the road a position is that is counted in seats. Neither wraps round after a lap."""

        def stop(number: int) -> float:
            laps, seat = divmod(number, len(self.stops))
            return self.stops[seat] + laps * self.road.length

        behind = math.floor(position)
        return stop(behind) + (stop(behind + 1) - stop(behind)) * (position - behind)


@lru_cache(maxsize=12)
def seating_of(layout: PageLayout, count: int) -> Seating:
    """The largest arrangement of so many seats in which nothing touches."""
    road = Road.within(
        layout.safe if layout.round else layout.stage,
        math.inf if layout.round else 170,
        width=(80 if count <= 6 else 66) - 8 * bool(layout.round or layout.stand),
    )
    fixed = [layout.stand.inflate(8, 8) if layout.stand else layout.menu] if layout.round else []
    middles = [
        middle for middle in (_middle(layout, road, size) for size in _SIZES) if _fits(middle, road, fixed)
    ]
    gap, park = 22 if count <= 6 else 8, road.park
    for size in _SIZES:
        seat = around((0, 0), SEAT_WIDTH * size + gap, SEAT_HEIGHT * size + gap)
        if seat.height > park.height or count * seat.width * seat.height > 0.62 * park.width * park.height:
            continue
        large_enough = [middle for middle in middles if middle.size >= size * _LEAST_MIDDLE] or middles[:1]
        for places in _arrangements(
            layout,
            _circuit(road, size, layout.menu.top - gap / 2 - 1),
            seat,
            count,
            large_enough[-1].boxes + fixed,
        ):
            if any(len(one.collidelistall(places)) > 1 or one.collidelist(fixed) >= 0 for one in places):
                continue
            for middle in large_enough:
                if all(box.collidelist(places) < 0 for box in middle.boxes):
                    seats = [one.inflate(-gap, -gap) for one in places]
                    return Seating(seats, size, middle, road, _stops(layout, road, seats))
    raise AssertionError(f"no room for {count} seats on {layout.screen}")


def _middle(layout: PageLayout, road: Road, size: float) -> Middle:
    if layout.round and layout.stand:
        return Middle((0, layout.stand.top - 6 - 236 * size), size, True)
    return Middle.filling(road.center, size, layout.round)


def _fits(middle: Middle, road: Road, fixed: list[Box]) -> bool:
    return all(road.encloses(box.inflate(12, 12)) and box.collidelist(fixed) < 0 for box in middle.boxes)


def _circuit(road: Road, size: float, clear_of: float) -> list[Point]:
    """Where the middle of a seat is when it stands at the curb: once round, from the middle of the bottom.

    On a round screen, seats stay within `clear_of` of the middle, up and down.
    """
    across, down, rounding = (
        (SEAT_WIDTH / 2 - _ROUNDING) * size,
        (SEAT_HEIGHT / 2 - _ROUNDING) * size,
        _ROUNDING * size,
    )
    if any(road.straights):
        curb = road.park.inflate(-2 * (across + rounding + 12), -2 * (down + rounding + 10))
        ring = Road.within(curb, max(1, road.corner - road.width / 2 - rounding), 0)
        return [
            ring.at(ring.straights[0] / 2 + ring.length * step / _SAMPLES)[0] for step in range(_SAMPLES + 1)
        ]
    ways = [
        (-math.sin(math.tau * step / _SAMPLES), math.cos(math.tau * step / _SAMPLES))
        for step in range(_SAMPLES + 1)
    ]
    radius, highest = road.corner - road.width / 2 - rounding - 4, clear_of - SEAT_HEIGHT / 2 * size
    points = (beside(road.center, x, y, radius - abs(x) * across - abs(y) * down) for x, y in ways)
    return [(x, max(-highest, min(highest, y))) for x, y in points]


def _arrangements(
    layout: PageLayout, circuit: list[Point], seat: Box, count: int, avoid: list[Box]
) -> Iterator[list[Box]]:
    """Ways to spread the seats, best first: evenly all round, or else wherever the piles leave room."""
    for start in (0.5, 0) if layout.wide or layout.round else (0, 0.5):
        yield _spread(circuit, seat, [(place + start) / count for place in range(count)])
    if not layout.round:
        avoid = [avoid[0].unionall(avoid)]  # so that seats line up
    stretches = _free_stretches(circuit, seat, avoid)
    if not layout.round:
        yield from _shared_out(stretches, seat, count)
        return
    above_and_below = [stretch for stretch in stretches if stretch[0][0] * stretch[-1][0] < 0]
    for places in chain(_shared_out(stretches, seat, count), _shared_out(above_and_below, seat, count)):
        if abs(sum(place.centerx for place in places)) < seat.width / 4:  # or the circle would look lopsided
            yield places


def _shared_out(stretches: list[list[Point]], seat: Box, count: int) -> Iterator[list[Box]]:
    """Each stretch gets seats by its length. They keep away from its ends at first, then move out to them."""
    if not stretches:
        return
    lengths, counts = [sum(_steps(stretch, seat)) + 1 for stretch in stretches], [0] * len(stretches)
    for _ in range(count):
        counts[max(range(len(counts)), key=lambda at: round(lengths[at] / (counts[at] + 1), 1))] += 1
    for margin in (0.5, 0.25, 0.001):
        yield [
            place
            for stretch, seats in zip(stretches, counts, strict=True)
            for place in _spread(
                stretch, seat, [(at + margin) / (seats - 1 + 2 * margin) for at in range(seats)]
            )
        ]


def _free_stretches(circuit: list[Point], seat: Box, avoid: list[Box]) -> list[list[Point]]:
    marked = [(seat.move(point).collidelist(avoid) < 0, point) for point in circuit[:-1]]
    first = next((at for at, (free, _) in enumerate(marked) if not free), 0)
    runs = groupby(marked[first:] + marked[:first], key=lambda mark: mark[0])
    return [stretch for free, run in runs if free and len(stretch := [point for _, point in run]) > 1]


def _steps(course: list[Point], seat: Box) -> list[float]:
    """Distance is counted in seats, across or down, so that they lie as evenly as boxes can."""
    return [max(abs(b[0] - a[0]) / seat.width, abs(b[1] - a[1]) / seat.height) for a, b in pairwise(course)]


def _spread(course: list[Point], seat: Box, shares: list[float]) -> list[Box]:
    steps = _steps(course, seat)
    reached = [0, *accumulate(steps)]

    def place(goal: float) -> Point:
        index = min(max(1, bisect_left(reached, goal)), len(steps))
        return between(
            course[index - 1], course[index], (goal - reached[index - 1]) / (steps[index - 1] or 1)
        )

    return [seat.move(place(share * reached[-1])) for share in shares]


def _stops(layout: PageLayout, road: Road, seats: list[Box]) -> list[float]:
    """Where the car waits: beside each seat, but clear of the menu or the stand on a round screen's road."""
    sign = layout.stand or layout.menu
    car = around((0, 0), road.width * CAR_LENGTH, road.width)
    stops: list[float] = []
    for seat in seats:
        beside_it = road.nearest(seat.center)
        tries = (beside_it + 10 * step * way for step in range(40) for way in (-1, 1))
        stop = next((at for at in tries if not car.move(road.at(at)[0]).colliderect(sign)), beside_it)
        stops.append(stops[-1] + (stop - stops[-1]) % road.length if stops else stop)
    return stops


@lru_cache(maxsize=64)
def sign_place(layout: PageLayout, count: int, seat: int, size: Point) -> tuple[Point, float]:
    """The center and zoom of a big moment's sign: beside the seat that it hits, over as little as possible.

    It shrinks a little if that keeps the top card or the caption in sight.
    """
    seating = seating_of(layout, count)
    home, middle = seating.seats[seat], seating.middle
    top_card = around(middle.center, DISCARD_WIDTH * middle.size, 1.4 * DISCARD_WIDTH * middle.size)
    # What it costs to cover each thing with the whole sign.
    prices = [(top_card, 4.0), (middle.caption, 8.0), (middle.boxes[1], 0.5), (layout.stand or Box(), 20.0)]
    prices.append((layout.invite or Box(), 8.0))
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
