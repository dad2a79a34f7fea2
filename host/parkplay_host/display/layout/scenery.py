"""Where the fair's rides and trees stand: wherever the game leaves room."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from .geometry import Box, Point, Road, around
from .page import PageLayout
from .seating import seating_of

# Largest first: the picture, the widths to try, and how many there may be.
_WANTED = (
    ("wheel", (400, 320, 250, 200), 1),
    ("tent", (230, 180, 140), 1),
    ("carousel", (210, 170, 135), 1),
    ("tent", (150, 120), 1),
    ("tree", (120, 92), 5),
    ("balloons", (96,), 3),
    ("pine", (92, 70), 9),
)
_SPOTS = 260


class Prop(NamedTuple):
    name: str
    center: Point
    width: float


class Scenery(NamedTuple):
    layout: PageLayout
    props: tuple[Prop, ...]  # farthest first
    road: Road | None = None  # without one, the fair is seen from afar, along the bottom


@lru_cache(maxsize=4)
def round_the_table(layout: PageLayout, count: int) -> Scenery:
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
    return Scenery(layout, tuple(sorted(props, key=lambda prop: prop.center[1])), road)


@lru_cache(maxsize=4)
def from_afar(layout: PageLayout) -> Scenery:
    row = [("pine", 120), ("wheel", 400), ("tree", 140), ("tent", 220), ("pine", 130), ("balloons", 130)]
    row += [("tree", 120), ("carousel", 210), ("pine", 150), ("tent", 160), ("tree", 150)]
    props: list[Prop] = []
    left = layout.safe.left
    while left < layout.safe.right:
        name, width = row[len(props) % len(row)]
        props.append(Prop(name, (left + width / 2, horizon(layout) + 24 - width * 0.44), width))
        left += width * 0.94
    return Scenery(layout, tuple(props))


def horizon(layout: PageLayout) -> float:
    return layout.safe.bottom - (190 if layout.round else 40)
