"""A round in play: the seats round the table, and the piles in its middle."""

import pygame

from ...protocol.views import TableView
from ..layout.geometry import Box, around, beside, clamp, ease, rows
from ..layout.seating import seating_of
from ..paint import sprites
from ..paint.scene import Scene
from ..paint.theme import EDGE, LANE, MUTED, RAISED, RED, TEXT, glow_of
from ..timeline import GLOW_CHANGE
from .base import DrawContext, Page
from .moments import DISCARD_WIDTH, DRAW_PILE_WIDTH, Moments
from .narration import narrate
from .seat import Seat


class TableScreen(Page):
    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        assert context.view["table"]
        self.table: TableView = context.view["table"]
        self.seating = seating_of(self.layout, len(self.players))
        self.middle = self.seating.middle
        self.pile = context.timeline.pile(context.now)
        self.color = self.pile[-1].color if self.pile else None

    def draw(self) -> None:
        scene, seating = self.scene, self.seating
        scene.glow(self._glow(), seating.road.center, seating.road, seating.corner)
        scene.note = self.middle.note or scene.note
        self._lane()
        self._roundabout()
        self._draw_pile()
        self._discards()
        self._color()
        self._line(self.middle.line)
        coming = self.context.timeline.in_the_air(self.context.now)
        seats = Seat(scene, self.context)
        for seat, count in enumerate(self.table["counts"]):
            seats.draw_at(seating, self.table, seat, max(0, count - coming[seat]))
        Moments(scene, self.context).draw_on(seating, self.table)

    def _glow(self) -> pygame.Color:
        """It changes in a few steps, as each step repaints the whole screen."""
        glow = pygame.Color(glow_of(self.color))
        if len(self.pile) < 2:
            return glow
        steps = int(3 * clamp((self.context.now - self.pile[-1].lands) / GLOW_CHANGE)) + 1
        return pygame.Color(glow_of(self.pile[-2].color)).lerp(glow, min(1, steps / 3))

    def _lane(self) -> None:
        about_turn = 0 if self.table["direction"] > 0 else 180
        for place, heading in self.seating.lane:
            self.scene.put(sprites.chevron(self.scene.px(32), LANE, (heading + about_turn) % 360), place)

    def _roundabout(self) -> None:
        width, direction = self.scene.px(336 * self.middle.size), self.table["direction"]
        now = self.context.now
        reversals = (cue for cue in self.context.timeline.running(now) if cue.event["kind"] == "reverse")
        turn = next((-direction * 270 * ease(cue.progress(now)) for cue in reversals), 0)
        self.scene.put(
            sprites.roundabout(width, glow_of(self.color), direction), self.middle.center, turn=turn
        )

    def _draw_pile(self) -> None:
        scene, size, center = self.scene, self.middle.size, self.middle.draw_pile
        left = self.table["draw_pile"]
        back = sprites.card("back", scene.px(DRAW_PILE_WIDTH * size))
        for layer in reversed(range(min(4, 1 + left // 12))):
            scene.put(back, beside(center, layer * 2, layer * 4 - 16, size), "card", 1 if left else 0.2)
        count = around(beside(center, 2, 108, size), 130 * size, 44 * size)
        self.pill(str(left), count, 28 * size, RAISED, MUTED, EDGE)
        if penalty := self.table["penalty"]:
            badge = around(beside(center, 0, -16, size), 150 * size, 92 * size)
            self.pill(f"+{penalty}", badge, 56 * size, RED, TEXT, TEXT)

    def _discards(self) -> None:
        size = self.middle.size
        for discard in self.pile:
            card = sprites.card(discard.card, self.scene.px(DISCARD_WIDTH * size), discard.tilt)
            self.scene.put(card, self.middle.center, "card")

    def _color(self) -> None:
        if self.color:
            size = self.middle.size
            center = beside(self.middle.center, 245, -20, size)
            self.scene.art(f"suit/{self.color}", center, 104 * size)
            name = around(beside(center, 0, 82, size), 140 * size, 44 * size)
            self.scene.text(self.say(f"color.{self.color}"), name, 34 * size)

    def _line(self, box: Box) -> None:
        said = narrate(self)
        for row, line, color in zip(rows(box, None, None), said, (TEXT, MUTED), strict=False):
            self.scene.text(line, row if len(said) > 1 else box, 35 * self.middle.size, color)
