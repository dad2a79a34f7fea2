"""After a match: its awards, and the family's tally."""

from ...protocol.views import AwardView
from ..layout.geometry import Box, at_most, columns, rows
from ..paint.lettering import legible
from ..paint.theme import EDGE, MUTED, RAISED, YELLOW
from .base import Page

_AWARD_HEIGHT, _TALLY_HEIGHT, _GAP = 92, 44, 8
_NAMES_SHOWN = 3  # the menu has them all


class Honors(Page):
    def height_for(self, awards: list[AwardView]) -> float:
        return (_AWARD_HEIGHT + _GAP) * bool(awards) + _TALLY_HEIGHT * bool(self.room["tally"])

    def draw_in(self, box: Box, awards: list[AwardView]) -> None:
        strip, tally = rows(box, None, _TALLY_HEIGHT * bool(self.room["tally"]))
        strip = at_most(strip, 420 * len(awards), _AWARD_HEIGHT)
        for award, cell in zip(awards, columns(strip, *[None] * len(awards), gap=_GAP), strict=True):
            self._award(award, cell)
        leaders = self.room["tally"][:_NAMES_SHOWN]
        if names := " · ".join(f"{legible(won['name']) or '?'} {won['wins']}" for won in leaders):
            self.scene.text(f"{self.say('tally.title')}: {names}", tally, 30, MUTED, bold=False)

    def _award(self, award: AwardView, box: Box) -> None:
        scene, key, player = self.scene, f"award.{award['deed']}", self.players[award["seat"]]
        scene.panel(box, RAISED, 22, EDGE)
        face, words = columns(box.inflate(-18, -10), min(64, box.width * 0.2), None, gap=8)
        shown = dict(scene.faces)
        self.face(player, face.center, face.width)
        scene.faces |= shown
        title, about = rows(words, None, None)
        scene.text(self.say(key), title, 29, YELLOW, align=-1)
        scene.text(self.say(f"{key}.about", count=award["count"]), about, 24, MUTED, bold=False, align=-1)
