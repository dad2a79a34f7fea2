"""A round in play: the piles in the middle, the seats round them, and the car on the road outside."""

import math

import pygame

from ...art import PAINT
from ..layout.geometry import around, beside, clamp, rows
from ..layout.middle import DISCARD_WIDTH, DRAW_PILE_WIDTH, SIGN_WIDTH
from ..layout.scenery import round_the_table
from ..layout.seating import seating_of
from ..paint import sprites
from ..paint.scene import Scene
from ..paint.theme import EDGE, MUTED, RAISED, RED, TEXT, YELLOW
from .base import DrawContext, Page
from .car import Car
from .flights import Flights
from .moments import Moments, starring
from .narration import narrate
from .seat import Seats

_COLOR_CHANGE = 0.25  # seconds


class TableScreen(Page):
    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        self.table = context.timeline.table(context.now)
        self.seating = seating_of(self.layout, len(self.players))
        self.middle = self.seating.middle
        self.pile = context.timeline.pile(context.now)
        self.color = self.pile[-1].color if self.pile else None

    def draw(self) -> None:
        scene, context, seating = self.scene, self.context, self.seating
        scene.set_in(round_the_table(self.layout, len(self.players)), self._light())
        scene.note = self.middle.note or scene.note
        moments, seats = Moments(scene, context), Seats(scene, context, seating, self.table)
        Car(scene, context).draw_on(seating, self.color)
        moments.draw_behind(seating)
        self._draw_pile()
        self._discards()
        self._color()
        stars = starring(context.timeline.running(context.now))
        for seat in range(len(self.players)):
            if seat not in stars:
                seats.draw_seat(seat)
        Flights(scene, context).draw_on(seating)
        moments.draw_on(seating)
        self._caption()
        for seat in sorted(stars):
            seats.draw_seat(seat)

    @property
    def _color_change(self) -> float:
        """How far the last change of color has got."""
        if len(self.pile) < 2 or self.pile[-2].color == self.color:
            return 1
        return clamp((self.context.now - self.pile[-1].lands) / _COLOR_CHANGE)

    def _light(self) -> pygame.Color:
        """It changes in a few steps, as each step repaints the whole screen."""
        lights = [self.accent] * 2 + [PAINT.get(discard.color or "", self.accent) for discard in self.pile]
        return pygame.Color(lights[-2]).lerp(lights[-1], min(1, (int(3 * self._color_change) + 1) / 3))

    def _draw_pile(self) -> None:
        scene, size, center = self.scene, self.middle.size, self.middle.draw_pile
        left = self.table["draw_pile"]
        back = sprites.card("back", scene.px(DRAW_PILE_WIDTH * size))
        for layer in reversed(range(min(4, 1 + left // 12))):
            scene.put(back, beside(center, -layer, layer * 4 - 8, size), "card", 1 if left else 0.2)
        label = around(beside(center, 0, 98, size), 110 * size, 42 * size)
        self.pill(str(left), label, 28 * size, RAISED, MUTED, EDGE)
        if penalty := self.table["penalty"]:
            badge = around(beside(center, 0, -10, size), 136 * size, 92 * size)
            self.pill(f"+{penalty}", badge, 56 * size, RED, TEXT, TEXT)

    def _discards(self) -> None:
        for discard in self.pile:
            card = sprites.card(discard.card, self.scene.px(DISCARD_WIDTH * self.middle.size), discard.tilt)
            self.scene.put(card, self.middle.center, "card")

    def _color(self) -> None:
        if self.color:
            size, center = self.middle.size, self.middle.sign
            sign = sprites.color_sign(self.color, self.scene.px(SIGN_WIDTH * size))
            self.scene.put(sign, center, zoom=1 + 0.4 * math.sin(math.pi * self._color_change))
            name = around(beside(center, 0, 82, size), 122 * size, 44 * size)
            self.scene.text(self.say(f"color.{self.color}"), name, 34 * size)

    def _caption(self) -> None:
        box, said = self.middle.line, narrate(self)
        for row, line, color in zip(rows(box, None, None), said, (TEXT, YELLOW), strict=False):
            self.scene.text(line, row, 32 * self.middle.size, color)
