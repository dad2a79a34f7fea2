"""How to join: the QR code, the address to type, and what to do when that fails."""

from ...common.qr import wifi_code
from ..actions import Action, Back
from ..layout.geometry import Box, around, at_most, columns, rows
from ..paint import sprites
from ..paint.lettering import legible
from ..paint.theme import MUTED, TEXT, YELLOW
from .base import Button, Page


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
