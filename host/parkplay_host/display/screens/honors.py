"""After a match: its awards, and the family's tally."""

from ...protocol.views import AwardView
from ..layout.geometry import Box, at_most, columns, rows
from ..paint.lettering import legible
from ..paint.theme import EDGE, MUTED, RAISED, YELLOW
from .base import Page

_TALLY_HEIGHT, _GAP = 44, 8
_NAMES_SHOWN = 3  # the menu has them all


class Honors(Page):
    @property
    def _award_height(self) -> float:
        """A wide screen has them beside the scores, where only upright ones fit."""
        return 178 if self.layout.wide else 92

    def height_for(self, awards: list[AwardView]) -> float:
        return (self._award_height + _GAP) * bool(awards) + _TALLY_HEIGHT * bool(self.room["tally"])

    def draw_in(self, box: Box, awards: list[AwardView]) -> None:
        strip, tally = rows(box, None, _TALLY_HEIGHT * bool(self.room["tally"]))
        strip = at_most(strip, 420 * len(awards), self._award_height)
        for award, cell in zip(awards, columns(strip, *[None] * len(awards), gap=_GAP), strict=True):
            self._award(award, cell)
        leaders = self.room["tally"][:_NAMES_SHOWN]
        if names := " · ".join(f"{legible(won['name']) or '?'} {won['wins']}" for won in leaders):
            self.scene.text(f"{self.say('tally.title')}: {names}", tally, 30, MUTED, bold=False)

    def _award(self, award: AwardView, box: Box) -> None:
        scene, key, player = self.scene, f"award.{award['deed']}", self.players[award["seat"]]
        scene.panel(box, RAISED, 22, EDGE)
        if self.layout.wide:
            face, words = rows(box.inflate(-12, -14), 62, None, gap=2)
        else:
            face, words = columns(box.inflate(-18, -10), min(64, box.width * 0.2), None, gap=8)
        shown = dict(scene.faces)
        self.face(player, face.center, min(face.size))
        scene.faces |= shown
        title, about = rows(words, 52 if self.layout.wide else None, None)
        align = 0 if self.layout.wide else -1
        scene.text(self.say(key), title, 29, YELLOW, align=align)
        scene.text(self.say(f"{key}.about", count=award["count"]), about, 24, MUTED, bold=False, align=align)
