"""One frame as a list of sprites and of things to press. Screens fill it in; a painter shows it."""

import math
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from ...art.fairground import Sky
from ..controls import Action
from ..layout import Box, PageLayout, Point, around
from . import BY_DAY, TEXT, lettering, sprites
from .backdrop import backdrop, is_drawn
from .scenery import Scenery

Role = Literal["text", "code", "card", "face", "panel", "effect"]

_LEAST_ZOOM = 0.05
_SOFT_EDGE = 4  # pixels that turning a surface may add


class Sprite(NamedTuple):
    surface: Surface
    rect: tuple[int, int, int, int]  # all that it may cover; the surface's middle lies on this one's
    alpha: int
    role: Role
    text: str
    zoom: float = 1  # painters apply these two, so that a picture in motion stays one picture
    turn: float = 0  # degrees counterclockwise


class Target(NamedTuple):
    box: Box
    action: Action | None  # None only shields what lies under it
    primary: bool  # what Enter presses
    takes_focus: bool = True  # the steps of a slider don't, as it has keys of its own


class Scene:
    """Places and sizes are given in the layout's units."""

    def __init__(self, layout: PageLayout) -> None:
        self.layout = layout
        self.backdrop: Surface | None = None  # None is pure black
        self.spare: Surface | None = None  # the backdrop that may come next, which painters keep ready
        self.swept = 0  # pixels from the left in which that is seen already
        self.lacks_spare = False  # so another frame must follow
        self.sprites: list[Sprite] = []
        self.targets: list[Target] = []
        self.faces: dict[int, Box] = {}  # where each player is shown, by id
        # Where these go on this screen
        self.label, self.note, self.banner = layout.label, layout.note, layout.banner
        self._sunlit = [False, False]  # the spare, and the backdrop
        self._is_new = False  # the backdrop was drawn for this frame
        self._plates: list[Box] = []
        self._scale = layout.scale
        self._middle = (layout.screen.width / 2, layout.screen.height / 2)

    @property
    def focusable(self) -> list[Target]:
        """What the keyboard's focus counts through."""
        return [target for target in self.targets if target.action and target.takes_focus]

    def px(self, units: float) -> int:
        pixels = round(units * self._scale)
        return pixels if pixels > 1 else 1  # quicker than max, for hundreds of calls a frame

    def to_units(self, pixel: Point) -> Point:
        return (pixel[0] - self._middle[0]) / self._scale, (pixel[1] - self._middle[1]) / self._scale

    def target_at(self, pixel: Point) -> Target | None:
        point = self.to_units(pixel)
        return next((target for target in reversed(self.targets) if target.box.collidepoint(point)), None)

    def set_backdrop(self, scenery: Scenery, sky: Sky, color: str | pygame.Color) -> None:
        """Call it first, as lettering is dark wherever it lies on daylight."""
        self._sunlit[1] = sky == "day"
        self._is_new = not is_drawn(scenery, sky)
        self.backdrop = backdrop(scenery, sky, tuple(pygame.Color(color)))

    def set_spare(self, scenery: Scenery, sky: Sky, color: str | pygame.Color, swept: float = 0) -> None:
        """It is seen on the share `swept` of the screen. No frame waits for two backdrops to be drawn."""
        self.lacks_spare = self._is_new and not is_drawn(scenery, sky)
        if not self.lacks_spare:
            self.spare, self._sunlit[0] = backdrop(scenery, sky, tuple(pygame.Color(color))), sky == "day"
            self.swept = round(swept * self.layout.screen.width)

    def ink(self, color: str, point: Point) -> str:
        """The color, or what stands for it if there is nothing but daylight behind that point."""
        if not any(self._sunlit) or not self._sunlit[self.layout.to_pixels(point)[0] >= self.swept]:
            return color
        return color if Box(point, (1, 1)).collidelist(self._plates) >= 0 else BY_DAY.get(color, color)

    def put(
        self,
        surface: Surface,
        center: Point,
        role: Role = "effect",
        alpha: float = 1,
        text: str = "",
        *,
        zoom: float = 1,
        turn: float = 0,
    ) -> Box:
        """Animate with `zoom` and `turn`. A new surface in each frame would have to be sent to browsers."""
        if zoom == 1 and not turn:
            width, height = surface.size
        else:
            zoom, turn = round(max(zoom, _LEAST_ZOOM), 3), round(turn, 1)
            width, height = _extent(surface, zoom, turn)
        x, y = self.layout.to_pixels(center)
        rect = (x - width // 2, y - height // 2, width, height)
        self.sprites.append(Sprite(surface, rect, round(255 * alpha), role, text, zoom, turn))
        box = around(center, width / self._scale, height / self._scale)
        if role == "panel":
            self._plates.append(box)
        return box

    def art(self, name: str, center: Point, width: float, alpha: float = 1) -> None:
        self.put(sprites.art(name, self.px(width)), center, alpha=alpha)

    def icon(self, name: str, center: Point, width: float, color: str = TEXT) -> None:
        self.put(sprites.icon(name, self.px(width), self.ink(color, center)), center)

    def panel(self, box: Box, color: str, radius: float, edge: str | None = None) -> None:
        surface = sprites.panel(self.px(box.width), self.px(box.height), self.px(radius), color, edge)
        self.put(surface, box.center, "panel")

    def outline(self, box: Box, color: str, radius: float, stroke: float) -> None:
        width, height = self.px(box.width), self.px(box.height)
        self.put(sprites.outline(width, height, self.px(stroke), self.px(radius), color), box.center)

    def text(
        self, text: str, box: Box, size: float, color: str = TEXT, *, bold: bool = True, align: int = 0
    ) -> None:
        """Wrapped, shrunk and at last cut to stay in the box. `align` is -1 for left and 1 for right."""
        lines, pixels = lettering.fit(text, self.px(size), bold, self.px(box.width), self.px(box.height))
        step, color = pixels * lettering.LINE_HEIGHT / self._scale, self.ink(color, box.center)
        for number, words in enumerate(lines):
            surface = lettering.line(words, pixels, bold, color)
            x = box.centerx + align * (box.width - surface.get_width() / self._scale) / 2
            self.put(surface, (x, box.centery + (number - (len(lines) - 1) / 2) * step), "text", text=words)

    def width_of(self, text: str, size: float) -> float:
        return lettering.line(text, self.px(size), True, TEXT).get_width() / self._scale + 2

    def target(
        self, box: Box, action: Action | None, primary: bool = False, takes_focus: bool = True
    ) -> None:
        self.targets.append(Target(box, action, primary, takes_focus))


def _extent(surface: Surface, zoom: float, turn: float) -> tuple[int, int]:
    width, height = surface.get_size()
    if turn:
        cos, sin = abs(math.cos(math.radians(turn))), abs(math.sin(math.radians(turn)))
        across, down = width * cos + height * sin, width * sin + height * cos
        return math.ceil(across * zoom) + _SOFT_EDGE, math.ceil(down * zoom) + _SOFT_EDGE
    return (width, height) if zoom == 1 else (math.ceil(width * zoom), math.ceil(height * zoom))
