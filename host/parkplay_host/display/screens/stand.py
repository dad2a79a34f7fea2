"""A kiosk's invitation: the code, and a caption that teaches the game a sentence at a time."""

from ...settings import LONGEST_TITLE
from ..layout.geometry import Box, at_most, columns, rows
from ..paint.lettering import legible
from ..paint.logo import logo
from ..paint.theme import RAISED, TEXT, YELLOW
from .base import Page
from .code import JoinCodes

CAPTION_SECONDS = 7
CAPTIONS = ("phone", "match", "draw", "wild", "call", "win")


class Stand(Page):
    def draw_in(self, box: Box) -> None:
        scene, settings = self.scene, self.context.settings
        scene.panel(box, RAISED, 36, self.accent)
        inside, own_sign = box.inflate(-28, -24), bool(settings.demo.title or settings.demo.logo)
        if self.layout.wide and (not settings.wifi or box.width > 550):
            sign, codes, caption = rows(
                at_most(inside, height=840), 170 if own_sign else 70, None, 170, gap=8
            )
        elif self.layout.wide:  # two codes need nearly the whole height
            sign, codes, caption = rows(inside, 64 * own_sign, None, 110)
        elif settings.wifi:
            sign, codes, caption = rows(inside, 44 * own_sign, None, 60)
        else:
            codes, side = columns(inside, inside.width * 0.54, None, gap=14)
            sign, caption = rows(side, side.height * 0.42 if own_sign else side.width / 4.6, None)
        if own_sign:
            self._own_sign(sign)
        elif sign.height:
            self.brand(sign)
        JoinCodes(scene, self.context).draw_in(codes, 28 if self.layout.round else 31)
        self._caption(caption.inflate(-16, 0))

    def _own_sign(self, box: Box) -> None:
        """The stand's logo, its title, or both."""
        scene, settings = self.scene, self.context.settings
        title = legible(settings.demo.title or "", LONGEST_TITLE)
        mark = words = box.inflate(-8, -4)
        if title and settings.demo.logo:
            mark, words = (
                rows(mark, None, None) if box.height > 100 else columns(mark, box.width * 0.24, None, gap=8)
            )
        if picture := logo(settings, scene.px(mark.width), scene.px(mark.height)):
            scene.put(picture, mark.center, "face")
        size = min(46, words.height * 0.8, words.width * max(1, words.height // 36) / (0.48 * len(title) + 1))
        if title:
            scene.text(title, words, size)

    def _caption(self, box: Box) -> None:
        slot, lonely = int(self.context.now) // CAPTION_SECONDS, self.context.status.lonely
        if self.context.headline:
            self.scene.text(self.say(self.context.headline), box, min(56, box.width / 6.5), YELLOW)
        elif lonely and slot % 3 == 2:
            self.scene.text(self.say("join.mobile_data"), box, 30, YELLOW, bold=False)
        else:
            slot -= slot // 3 * lonely
            self.scene.text(self.say(f"how.{CAPTIONS[slot % len(CAPTIONS)]}"), box, 33, TEXT, bold=False)
