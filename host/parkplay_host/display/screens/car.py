"""The little car, which shows whose turn it is and which way play goes."""

import math

from ..layout.seating import CAR_LENGTH, Seating
from ..paint import sprites
from ..paint.theme import TEXT, YELLOW
from .base import Page

_PUFFS = 5
_ARROWS_APART = 110


class Car(Page):
    def draw_on(self, seating: Seating, color: str | None) -> None:
        self.seating, self.length = seating, seating.road.width * CAR_LENGTH
        now, timeline = self.context.now, self.context.timeline
        for cue in timeline.running(now):
            if cue.kind == "reverse" and now >= cue.hit:
                self._arrows(seating.stops[cue.subject], cue.recovery(now))
        self._exhaust()
        place, heading = self._at(now)
        self.scene.put(sprites.car(color, self.scene.px(self.length)), place, turn=-heading % 360)

    def _at(self, time: float) -> tuple[tuple[float, float], float]:
        position, facing = self.context.timeline.drive.pose(time)
        place, heading = self.seating.road.at(
            self.seating.distance(position), inward=self.length * 0.2 * (1 - facing**2)
        )
        return place, heading + 90 * (1 - facing)

    def _exhaust(self) -> None:
        """Puffs stay where the car's tail was, if it was moving."""
        every, pose = 0.07, self.context.timeline.drive.pose
        if self.context.now >= self.context.timeline.drive.arrives:
            return
        for puff in range(_PUFFS):
            time = (self.context.now // every - puff) * every
            if pose(time) != pose(time - every):
                (x, y), heading = self._at(time)
                tail, age = math.radians(heading), (self.context.now - time) / (every * _PUFFS)
                place = (x - math.cos(tail) * self.length * 0.5, y - math.sin(tail) * self.length * 0.5)
                self.scene.put(
                    sprites.halo(self.scene.px(self.length * 0.5), TEXT), place, alpha=0.6 * (1 - age)
                )

    def _arrows(self, origin: float, progress: float) -> None:
        """After a Reverse, they light up once round the road, in the new direction."""
        assert self.view["table"]
        road, direction = self.seating.road, self.view["table"]["direction"]
        count = round(road.length / _ARROWS_APART)
        for arrow in range(1, count):
            if 0 < (lit := (progress * 1.6 - arrow / count) / 0.6) < 1:
                place, heading = road.at(origin + direction * road.length * arrow / count)
                heading = round((heading + 180 * (direction < 0)) / 10) % 36 * 10
                arrow_picture = sprites.chevron(self.scene.px(road.width), YELLOW, heading)
                self.scene.put(arrow_picture, place, alpha=min(1, 3 * (1 - lit)))
