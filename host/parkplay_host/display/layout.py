"""Where things go on a screen of any shape: boxes, easing, and the places that every page shares.

A layout has units of its own, with the origin in the middle of the screen. Nothing here draws.
"""

import math
from functools import lru_cache

import pygame

from ..settings import Screen

Box = pygame.FRect
Point = tuple[float, float]

# The least room that a layout gets, in units. A screen's pixels are divided up to give it that.
_LONG_SIDE, _SHORT_SIDE, _DIAMETER = 1500, 900, 1200
_MARGIN = 15  # more than the screen saver's drift
_HEADER = 76  # its height


def around(center: Point, width: float, height: float) -> Box:
    return Box(center[0] - width / 2, center[1] - height / 2, width, height)


def beside(point: Point, right: float, down: float, scale: float = 1) -> Point:
    return (point[0] + right * scale, point[1] + down * scale)


def between(start: Point, end: Point, share: float) -> Point:
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def rows(box: Box, *heights: float | None, gap: float = 0) -> list[Box]:
    """The box cut from top to bottom. Rows of height None share what is left."""
    spare = box.height - sum(height or 0 for height in heights) - gap * (len(heights) - 1)
    cut, top = [], box.top
    for height in heights:
        cut.append(Box(box.left, top, box.width, spare / heights.count(None) if height is None else height))
        top = cut[-1].bottom + gap
    return cut


def columns(box: Box, *widths: float | None, gap: float = 0) -> list[Box]:
    return [_flipped(row) for row in rows(_flipped(box), *widths, gap=gap)]


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.height, box.width)


def grid(box: Box, count: int, across: int, gap: float = 0) -> list[Box]:
    """Equal cells, row by row."""
    lines = rows(box, *[None] * math.ceil(count / across), gap=gap)
    return [cell for line in lines for cell in columns(line, *[None] * across, gap=gap)][:count]


def at_most(box: Box, width: float = math.inf, height: float = math.inf) -> Box:
    return around(box.center, min(width, box.width), min(height, box.height))


def clamp(share: float) -> float:
    return min(1.0, max(0.0, share))


def ease(share: float) -> float:
    """A quick start and a soft landing."""
    return 1 - (1 - clamp(share)) ** 3


def glide(share: float) -> float:
    """A soft start and a soft landing."""
    share = clamp(share)
    return share * share * (3 - 2 * share)


def spring(share: float) -> float:
    """Overshoots a little, and ends on exactly 1."""
    left = clamp(share) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2


class PageLayout:
    """Boxes, in layout units.

    `stage` is for the page itself. Around it lie `label` (which marks a simulation), `note` (a line of small
    print), and the buttons `menu` and `invite`. `stand` is for a kiosk's QR code, and `banner` for a message.
    """

    def __init__(self, screen: Screen, has_stand: bool) -> None:
        self.screen, self.round = screen, screen.round
        self.wide = not screen.round and screen.width >= screen.height
        short, long = sorted(screen[:2])
        self.scale = short / _DIAMETER if self.round else min(short / _SHORT_SIDE, long / _LONG_SIDE)
        self.radius = _DIAMETER / 2 - _MARGIN
        self.stand: Box | None = None
        self.invite: Box | None = None
        if self.round:
            self._lay_out_disc(has_stand)
        else:
            self._lay_out_rectangle(has_stand)
        self.banner = at_most(rows(self.stage, 110, None)[0], 1100)

    def to_pixels(self, point: Point) -> tuple[int, int]:
        width, height, _ = self.screen
        return round(width / 2 + point[0] * self.scale), round(height / 2 + point[1] * self.scale)

    def holds(self, box: Box) -> bool:
        """Whether the box is within the safe area."""
        if self.round:
            return math.hypot(max(-box.left, box.right), max(-box.top, box.bottom)) <= self.radius
        return self.safe.contains(box)

    def _lay_out_disc(self, has_stand: bool) -> None:
        self.safe = around((0, 0), 2 * self.radius, 2 * self.radius)
        self.label = around((0, -530), 380, 42)
        self.note = around((0, -478), 580, 42)
        self.menu = around((0, 541), _HEADER, _HEADER)
        self.stage = around((0, 0), 820, 830)
        if has_stand:
            self.stand = Box(-300, 130, 600, 370)
            self.stage = Box(-390, -435, 780, 555)

    def _lay_out_rectangle(self, has_stand: bool) -> None:
        width, height = (side / self.scale - 2 * _MARGIN for side in self.screen[:2])
        self.safe = around((0, 0), width, height)
        header, self.stage = rows(self.safe.inflate(-20, -14), _HEADER, None, gap=4)
        if self.wide:
            if has_stand:
                _, self.stand = columns(self.safe.inflate(-20, -14), None, max(380, width * 0.25))
                header.width = self.stage.width = self.stand.left - 24 - header.left
            label, note, _, invite, self.menu = columns(
                header, 400, None, 32, 260 * (not has_stand), _HEADER, gap=16
            )
            self.invite = None if has_stand else invite
        else:
            if has_stand:
                self.stage, self.stand = rows(self.stage, None, 440, gap=16)
            label, note, self.menu = columns(header, 400, None, 0 if has_stand else _HEADER, gap=12)
        self.label, self.note = label.inflate(0, -28), note.inflate(0, -8)


@lru_cache(maxsize=4)
def layout_of(screen: Screen, has_stand: bool) -> PageLayout:
    return PageLayout(screen, has_stand)
