"""How to join: the QR code, the address to type, and a kiosk's invitation."""

from ...common.qr import wifi_code
from ...settings import LONGEST_TITLE
from ..controls import Action, Back
from ..layout.geometry import Box, around, at_most, columns, rows
from ..paint import sprites
from ..paint.lettering import legible
from ..paint.logo import logo
from ..paint.theme import MUTED, RAISED, TEXT, YELLOW
from .base import Button, Page

# How to join: the QR code, the address to type, and what to do when that fails.


class JoinCodes(Page):
    def draw_in(self, box: Box, size: float, press: Action | None = None) -> None:
        """`size` is that of the lettering."""
        status, wifi = self.context.status, self.context.settings.wifi
        if status.url is None:
            self._no_code(box, size)
            return
        address = status.url.removeprefix("http://")
        scan = self.say("join.closed" if self.room["closed"] else "join.scan")
        steps = [(scan, status.url, address)]
        if wifi:
            network = (self.say("join.wifi"), wifi_code(wifi.name, wifi.password), legible(wifi.name, 32))
            steps = [network, (scan if self.room["closed"] else self.say("join.then"), status.url, address)]
        lines = size * 2.8
        side_by_side = min(box.width / 2, box.height - lines) > min(box.width, box.height / 2 - lines)
        cut = columns if side_by_side else rows
        for step, cell in zip(steps, cut(box, *[None] * len(steps), gap=size * 0.6), strict=True):
            self._step(*step, cell, size * (0.85 if wifi else 1))
        if press:
            self.scene.target(box, press)

    def _step(self, title: str, content: str, detail: str, cell: Box, size: float) -> None:
        scene, line = self.scene, size * 1.6
        code = sprites.qr_code(content, scene.px(min(cell.width, cell.height - 2 * line)))
        side = code.get_width() / self.layout.scale
        above, middle, below = rows(at_most(cell, height=side + 2 * line), line, None, line)
        scene.text(title, above.inflate(0, -size * 0.3), size, YELLOW if self.room["closed"] else TEXT)
        scene.put(code, middle.center, "code")
        scene.text(detail, below.inflate(0, -size * 0.3), size, MUTED)

    def _no_code(self, box: Box, size: float) -> None:
        scene = self.scene
        if not self.context.status.no_network:
            scene.text(self.say("lock.settling"), box, size, MUTED)
            return
        sign, title, advice = rows(at_most(box, 640, size * 11), None, size * 2, size * 4.4)
        scene.icon("no_network", sign.center, sign.height, YELLOW)
        scene.text(self.say("join.no_network"), title, size * 1.2)
        scene.text(self.say("join.no_network.about"), advice, size * 0.9, MUTED, bold=False)


class CodeScreen(Page):
    """The code as large as it goes, for the back seat."""

    def draw(self) -> None:
        layout = self.layout
        self.set_scene()
        box = around((0, 10), 780, 900) if layout.round else layout.stage
        if layout.round and self.context.settings.wifi:
            box = around((0, 0), 1000, 600)
        self.scene.target(layout.safe, Back(), primary=True)
        JoinCodes(self.scene, self.context).draw_in(box, 40)
        self.button(Button("cross", "", Back()), layout.menu)


# A kiosk's invitation: the code, and a caption that teaches the game a sentence at a time.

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
