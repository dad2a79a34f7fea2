"""A kiosk's invitation: the code, and a caption that teaches the game a sentence at a time."""

from ..layout.geometry import Box, at_most, columns, rows
from ..paint.theme import EDGE, RAISED, TEXT, YELLOW
from .base import Page
from .code import JoinCodes

CAPTION_SECONDS = 7
CAPTIONS = ("phone", "match", "draw", "wild", "call", "win")


class Stand(Page):
    def draw_in(self, box: Box) -> None:
        scene, wifi = self.scene, self.context.settings.wifi
        scene.panel(box, RAISED, 36, EDGE)
        inside = box.inflate(-28, -24)
        brand: Box | None
        if self.layout.wide and (not wifi or box.width > 550):  # or two codes need the whole height
            brand, codes, caption = rows(at_most(inside, height=800), 70, None, 170, gap=8)
        elif wifi:
            brand, (codes, caption) = None, rows(inside, None, 110 if self.layout.wide else 60)
        else:
            codes, side = columns(inside, inside.width * 0.54, None, gap=14)
            brand, caption = rows(at_most(side, height=330), side.width / 4.6, None)
        caption = caption.inflate(-16, 0)
        if brand:
            self.brand(brand)
        JoinCodes(scene, self.context).draw_in(codes, 28 if self.layout.round else 31)
        slot = int(self.context.now) // CAPTION_SECONDS
        if self.context.status.lonely and slot % 3 == 2:
            scene.text(self.say("join.mobile_data"), caption, 30, YELLOW, bold=False)
        else:
            slot -= slot // 3 * self.context.status.lonely
            scene.text(self.say(f"how.{CAPTIONS[slot % len(CAPTIONS)]}"), caption, 33, TEXT, bold=False)
