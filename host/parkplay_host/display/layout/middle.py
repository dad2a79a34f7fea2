"""The middle of the table: the piles, the color in force and the caption."""

from typing import NamedTuple

from .geometry import Box, Point, around, beside

DISCARD_WIDTH, DRAW_PILE_WIDTH, SIGN_WIDTH = 196, 112, 108  # at size 1


class Middle(NamedTuple):
    center: Point  # of the discards
    size: float
    round: bool  # on a round screen, where the page's note goes above the piles

    @classmethod
    def filling(cls, center: Point, size: float, round: bool) -> "Middle":
        """With all of it, caption included, centered on a point."""
        return cls(beside(center, 0, -21 if round else -42, size), size, round)

    @property
    def draw_pile(self) -> Point:
        return beside(self.center, -174, -12, self.size)

    @property
    def sign(self) -> Point:
        return beside(self.center, 176, -20, self.size)

    @property
    def line(self) -> Box:
        return self._box(196, 470 if self.round else 500, 80)

    @property
    def note(self) -> Box | None:
        return self._box(-178, 330, 40) if self.round else None

    @property
    def boxes(self) -> list[Box]:
        note = self.note
        return [self._box(0, 230, 310), self._box(4, 472, 210), self.line, *([note] if note else [])]

    def _box(self, down: float, width: float, height: float) -> Box:
        return around(beside(self.center, 0, down, self.size), width * self.size, height * self.size)
