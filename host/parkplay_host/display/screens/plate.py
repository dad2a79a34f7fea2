"""The plate under a seat, with its player's name and score."""

from functools import lru_cache
from typing import NamedTuple

from ..layout.geometry import Point, around, beside, columns
from ..layout.page import PageLayout
from ..layout.seating import SEAT_WIDTH
from ..paint.scene import Scene, Sprite
from ..paint.theme import EDGE, GROUND, RAISED, TEAMS, TEXT, YELLOW


class Plate(NamedTuple):
    name: str
    standing: str | None  # such as "away"
    score: int
    team: int | None
    on_turn: bool


@lru_cache(maxsize=20)  # plates seldom change, and laying out ten takes a quarter of a frame
def plate_sprites(layout: PageLayout, plate: Plate, center: Point, size: float) -> tuple[Sprite, ...]:
    scene, on_turn = Scene(layout), plate.on_turn
    box = around(center, SEAT_WIDTH * size, 90 * size)
    team = None if plate.team is None else TEAMS[plate.team]
    scene.panel(box, YELLOW if on_turn else RAISED, 34 * size, team or (TEXT if on_turn else EDGE))
    name = around(beside(box.center, 0, -13, size), box.width - 24 * size, 46 * size)
    scene.text(plate.name, name, 37 * size, GROUND if on_turn else TEXT)
    ink = GROUND if on_turn else team or YELLOW
    line = around(beside(box.center, 0, 24, size), name.width, 42 * size)
    if plate.standing:
        scene.text(f"{plate.standing} · {plate.score}", line.inflate(0, -8 * size), 28 * size, ink)
    else:
        width = scene.width_of(str(plate.score), 33 * size)
        flag, number = columns(around(line.center, width + 34 * size, line.height), None, width, gap=6 * size)
        scene.icon("finish", flag.center, 28 * size)
        scene.text(str(plate.score), number, 33 * size, ink)
    return tuple(scene.sprites)
