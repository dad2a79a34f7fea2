"""Where the fair's rides and trees stand. They stay there by day and by night."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from ..layout import Box, PageLayout, Point, around, at_most, beside
from ..seating import Road, seating_of

SUN_WIDTH = 156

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


class Prop(NamedTuple):
    name: str
    center: Point
    width: float

    def is_above(self, horizon: float) -> bool:
        return self.center[1] + self.width * 0.45 < horizon


class Scenery(NamedTuple):
    layout: PageLayout
    props: tuple[Prop, ...]  # farthest first
    horizon: float  # how far down
    road: Road | None = None  # without one, the fair is seen from afar, along the bottom
    seats: int = 0
    place: int = 0  # of art.fairground.PLACES, which has other things for the fair's


@lru_cache(maxsize=4)
def round_the_table(layout: PageLayout, count: int) -> Scenery:
    """Rides and trees stand wherever so many seats leave room."""
    seating, random = seating_of(layout, count), Random(count)
    road, park = seating.road, seating.road.park
    taken = [*seating.seats, *(box.inflate(30, 10) for box in seating.middle.boxes), layout.stand or Box()]
    spots = [
        (random.uniform(park.left, park.right), random.uniform(park.top, park.bottom)) for _ in range(_SPOTS)
    ]
    props: list[Prop] = []
    for name, widths, most in _WANTED:
        tries = (Prop(name, spot, width) for width in widths for spot in spots)
        for prop in tries:
            box = around(prop.center, prop.width * 0.9, prop.width * 0.96)
            if box.collidelist(taken) < 0 and road.encloses(box):
                props.append(prop)
                taken.append(box)
                if not (most := most - 1):
                    break
    props.sort(key=lambda prop: prop.center[1])
    return Scenery(layout, tuple(props), park.top + 0.3 * park.height, road, count)


def behind_the_seats(scenery: Scenery) -> list[Prop]:
    """Where seats leave hardly any room, a faint row tells one stop from the next."""
    road = scenery.road
    if not road or len(scenery.props) > 3:
        return []
    spots = ((road.park.left + road.park.width * step / 10, road.park.bottom - 6) for step in range(1, 10))
    kinds = [("pine", 130), ("tree", 130), ("wheel", 340), ("pine", 90), ("balloons", 80), ("tree", 90)]
    kinds += [("tent", 200), ("carousel", 220), ("pine", 130)]
    row = (
        Prop(name, beside(spot, 0, -0.48, width), width)
        for spot, (name, width) in zip(spots, kinds, strict=True)
    )
    return [prop for prop in row if road.encloses(around(prop.center, prop.width * 0.6, prop.width * 0.8))]


def sun_place(scenery: Scenery) -> Point:
    """Where the least of it is hidden."""
    layout, _, horizon, road, count, _ = scenery
    if not road:
        return (370, -350) if layout.round else (layout.note.right - 30, layout.safe.top + 70)
    seating, safe = seating_of(layout, count), layout.safe
    taken = [*seating.seats, *seating.middle.boxes, layout.label, at_most(layout.note, 420), layout.menu]
    taken += filter(None, (layout.invite, layout.stand))

    def hidden(center: Point) -> float:
        points = [beside(center, x, y, SUN_WIDTH * 0.33) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        dots = ((around(point, 1, 1), road.depth(point)) for point in points)
        lost = (
            dot.collidelist(taken) >= 0 or -road.width < depth < 0 or not layout.holds(dot)
            for dot, depth in dots
        )
        return sum(lost) + abs(center[0] - safe.width * 0.15) / safe.width

    heights = (safe.top + 34 + (horizon - safe.top - 110) * step / 4 for step in range(5))
    return min(((safe.width * step / 40, y) for y in heights for step in range(-16, 17)), key=hidden)


@lru_cache(maxsize=4)
def from_afar(layout: PageLayout) -> Scenery:
    """Rides and trees stand in a row on the horizon."""
    row = [("pine", 120), ("wheel", 400), ("tree", 140), ("tent", 220), ("pine", 130), ("balloons", 130)]
    row += [("tree", 120), ("carousel", 210), ("pine", 150), ("tent", 160), ("tree", 150)]
    props: list[Prop] = []
    left = layout.safe.left
    while left < layout.safe.right:
        name, width = row[len(props) % len(row)]
        props.append(Prop(name, (left + width / 2, _far_horizon(layout) + 24 - width * 0.44), width))
        left += width * 0.94
    return Scenery(layout, tuple(props), _far_horizon(layout))


def _far_horizon(layout: PageLayout) -> float:
    return layout.safe.bottom - (190 if layout.round else 40)
