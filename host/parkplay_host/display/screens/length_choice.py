"""The lobby's first question: how long the match should be."""

from parkplay_engine import Rules

from ...protocol.views import LengthView
from ..actions import Open
from ..layout.geometry import Box, columns, rows
from ..paint.theme import EDGE, GROUND, MUTED, RAISED, TEXT
from .base import Button, Page
from .rule_menus import choose, is_chosen


class LengthChoice(Page):
    def draw_in(self, box: Box) -> None:
        """One round, the timed matches and one score. Pressing the chosen one opens the whole list."""
        title, row = rows(box, 40, None, gap=4)
        self.scene.text(self.say("length.title"), title, 30)
        chosen = self._chosen()
        score = chosen["target"] if chosen["target"] and not chosen["minutes"] else Rules().target
        offered = [one for one in self.room["lengths"] if one["minutes"] or one["target"] in (0, score)]
        for length, cell in zip(offered, columns(row, *[None] * len(offered), gap=8), strict=True):
            self._chip(length, cell, length is chosen)

    def draw_as_button(self, box: Box) -> None:
        """For a screen that has no room for a row."""
        chosen = self._chosen()
        label = f"{self.goal(chosen['target'], chosen['minutes'])} · {self._estimate(chosen)}"
        self.button(Button("clock", label, Open("length")), box)

    def _chosen(self) -> LengthView:
        return next(length for length in self.room["lengths"] if is_chosen(self.room, length))

    def _estimate(self, length: LengthView) -> str:
        return self.say("length.about", count=length["estimate"])

    def _chip(self, length: LengthView, box: Box, chosen: bool) -> None:
        self.scene.panel(box, TEXT if chosen else RAISED, 22, None if chosen else EDGE)
        self.scene.target(box, Open("length") if chosen else choose(length))
        name, estimate = rows(box.inflate(-14, -16), None, 30)
        self.scene.text(self.goal(length["target"], length["minutes"]), name, 30, GROUND if chosen else TEXT)
        self.scene.text(self._estimate(length), estimate, 23, EDGE if chosen else MUTED, bold=False)
