"""A screen's shape in layout units, and the places that every page shares."""

import math
from functools import lru_cache

from ...settings import Screen
from .geometry import Box, Point, around, columns, rows

# The least room that a layout gets, in units. A screen's pixels are divided up to give it that.
LONG_SIDE, SHORT_SIDE, DIAMETER = 1500, 900, 1200
MARGIN = 15  # more than the screen saver's drift
HEADER = 76


class PageLayout:
    """Boxes, in layout units.

    `stage` is for the page itself. Around it lie `label` (which marks a simulation), `note` (a line of small
    print), and the buttons `menu` and `invite`. In a kiosk, `stand` holds the QR code.
    """

    def __init__(self, screen: Screen, kiosk: bool) -> None:
        self.screen, self.round = screen, screen.round
        self.wide = not screen.round and screen.width >= screen.height
        short, long = sorted(screen[:2])
        self.scale = short / DIAMETER if self.round else min(short / SHORT_SIDE, long / LONG_SIDE)
        self.radius = DIAMETER / 2 - MARGIN
        self.stand: Box | None = None
        self.invite: Box | None = None
        if self.round:
            self._lay_out_disc(kiosk)
        else:
            self._lay_out_rectangle(kiosk)

    def to_pixels(self, point: Point) -> tuple[int, int]:
        width, height, _ = self.screen
        return round(width / 2 + point[0] * self.scale), round(height / 2 + point[1] * self.scale)

    def holds(self, box: Box) -> bool:
        """Whether the box is within the safe area."""
        if self.round:
            return math.hypot(max(-box.left, box.right), max(-box.top, box.bottom)) <= self.radius
        return self.safe.contains(box)

    def _lay_out_disc(self, kiosk: bool) -> None:
        self.safe = around((0, 0), 2 * self.radius, 2 * self.radius)
        self.label = around((0, -530), 380, 42)
        self.note = around((0, -478), 580, 42)
        self.menu = around((0, 541), HEADER, HEADER)
        self.stage = around((0, 0), 820, 830)
        if kiosk:
            self.stand = Box(-300, 130, 600, 370)
            self.stage = Box(-390, -435, 780, 555)

    def _lay_out_rectangle(self, kiosk: bool) -> None:
        width, height = (side / self.scale - 2 * MARGIN for side in self.screen[:2])
        self.safe = around((0, 0), width, height)
        header, self.stage = rows(self.safe.inflate(-20, -14), HEADER, None, gap=4)
        if self.wide:
            if kiosk:
                _, self.stand = columns(self.safe.inflate(-20, -14), None, max(380, width * 0.25))
                header.width = self.stage.width = self.stand.left - 24 - header.left
            label, note, _, invite, self.menu = columns(
                header, 400, None, 32, 260 * (not kiosk), HEADER, gap=16
            )
            self.invite = None if kiosk else invite
        else:
            if kiosk:
                self.stage, self.stand = rows(self.stage, None, 440, gap=16)
            label, note, self.menu = columns(header, 400, None, 0 if kiosk else HEADER, gap=12)
        self.label, self.note = label.inflate(0, -28), note.inflate(0, -8)


@lru_cache(maxsize=4)
def layout_of(screen: Screen, kiosk: bool) -> PageLayout:
    return PageLayout(screen, kiosk)
