"""Painting scenes on the panel: only what has changed, and turned the way that the panel is mounted."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ...settings import Screen
from ..layout import Point
from .scene import Scene, Sprite

_MOST_PATCHES = 150  # with more, the whole panel is painted


class SaverEffect(NamedTuple):
    """What the screen saver does to the whole picture."""

    drift: tuple[int, int]  # pixels right and down
    brightness: int  # of 255


AWAKE = SaverEffect((0, 0), 255)


class _Ground(NamedTuple):
    """What lies behind a scene's sprites."""

    backdrop: Surface | None
    spare: Surface | None
    swept: int

    def at(self, x: int) -> Surface | None:
        return self.spare if x < self.swept else self.backdrop

    def differences(self, other: "_Ground", whole: Rect) -> list[Rect]:
        cuts = pairwise(sorted({0, self.swept, other.swept, whole.width}))
        return [Rect(x, 0, end - x, whole.height) for x, end in cuts if self.at(x) is not other.at(x)]


class Painter:
    """`rotate` turns the picture clockwise. `screen` is its shape as the passengers see it."""

    def __init__(self, panel: Surface, round: bool = False, rotate: int = 0) -> None:
        self._panel, self._rotate = panel, rotate
        width, height = panel.get_size()[:: -1 if rotate % 180 else 1]
        self.screen = Screen(width, height, round)
        self._canvas = Surface((width, height), 0, panel) if rotate else panel
        self._bezel = _bezel(width, height) if round else None
        self._painted: dict[Sprite, int] = {}  # with their places in the order of painting
        self._ground: _Ground | None = None
        self.saver = AWAKE

    def paint(
        self, scene: Scene, saver: SaverEffect = AWAKE, give_way: Callable[[], None] = lambda: None
    ) -> list[Rect]:
        """Returns the parts of the panel that changed."""
        whole, sprites = self._canvas.get_rect(), {sprite: at for at, sprite in enumerate(scene.sprites)}
        different = [*sprites.keys() ^ self._painted.keys(), *_reordered(self._painted, sprites)]
        changed = [Rect(sprite.rect).move(saver.drift).clip(whole) for sprite in different]
        ground = _Ground(scene.backdrop, scene.spare, scene.swept)
        strips = ground.differences(self._ground, whole) if self._ground and saver == self.saver else [whole]
        changed = [whole] if whole in strips or len(changed) > _MOST_PATCHES else changed + strips
        self._painted, self._ground, self.saver = sprites, ground, saver
        places = [Rect(sprite.rect).move(saver.drift) for sprite in scene.sprites]
        patches = _merged(changed)
        for patch in patches:
            self._repaint(patch, scene, places, give_way)
        return [self._rotated(patch) for patch in patches] if self._rotate else patches

    def to_scene(self, point: Point) -> Point:
        """Where in the scene a point of the panel is."""
        (x, y), (width, height) = point, self._panel.get_size()
        x, y = {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[
            self._rotate
        ]
        return x - self.saver.drift[0], y - self.saver.drift[1]

    def _repaint(self, patch: Rect, scene: Scene, places: list[Rect], give_way: Callable[[], None]) -> None:
        canvas, saver = self._canvas, self.saver
        width, height = canvas.get_size()
        if scene.swept:
            self._lay(scene.spare, patch.clip(0, 0, scene.swept, height))
        self._lay(scene.backdrop, patch.clip(scene.swept, 0, width, height))
        canvas.set_clip(patch)
        for index in patch.collidelistall(places):
            give_way()
            sprite = scene.sprites[index]
            surface = _posed(sprite)
            surface.set_alpha(sprite.alpha)
            canvas.blit(surface, surface.get_rect(center=places[index].center))
            surface.set_alpha(255)
        if saver.brightness < 255:
            canvas.fill([saver.brightness] * 3, patch, pygame.BLEND_RGB_MULT)
        if self._bezel:
            canvas.blit(self._bezel)
        canvas.set_clip(None)

    def _lay(self, backdrop: Surface | None, patch: Rect) -> None:
        canvas, drift = self._canvas, self.saver.drift
        if not patch:
            return
        canvas.set_clip(patch)
        if not backdrop:
            canvas.fill("black")
            return
        if not canvas.get_rect(topleft=drift).contains(patch):  # it has drifted off this edge
            if backdrop.get_bitsize() == 8:
                canvas.fill(backdrop.get_palette_at(0))
            else:
                canvas.blit(backdrop)
        canvas.blit(backdrop, drift)

    def _rotated(self, patch: Rect) -> Rect:
        turned = pygame.transform.rotate(self._canvas.subsurface(patch), -self._rotate)
        width, height = self._panel.get_size()
        place = {
            90: (width - patch.bottom, patch.left),
            180: (width - patch.right, height - patch.bottom),
            270: (patch.top, height - patch.right),
        }
        return self._panel.blit(turned, place[self._rotate])


def _reordered(before: dict[Sprite, int], now: dict[Sprite, int]) -> list[Sprite]:
    """Those that have moved up past others or, if they are fewer, those that have moved down."""
    kept = [sprite for sprite in now if sprite in before]
    places = [before[sprite] for sprite in kept]
    if places == sorted(places):
        return []
    highest, lowest = accumulate(places, max), reversed([*accumulate(reversed(places), min)])
    moved = (
        [sprite for sprite, place, bound in zip(kept, places, bounds, strict=True) if place != bound]
        for bounds in (highest, lowest)
    )
    return min(moved, key=len)


def _posed(sprite: Sprite) -> Surface:
    if sprite.zoom == 1 and not sprite.turn:
        return sprite.surface
    return _transformed(sprite.surface, sprite.zoom, sprite.turn)


@lru_cache(maxsize=8)  # a sprite may lie in several patches
def _transformed(surface: Surface, zoom: float, turn: float) -> Surface:
    if turn:
        return pygame.transform.rotozoom(surface, turn, zoom)
    return pygame.transform.smoothscale_by(surface, zoom)  # which is quicker


def _merged(rects: list[Rect]) -> list[Rect]:
    """Those that mostly overlap become one, so that little is painted twice."""
    patches: list[Rect] = []
    for rect in sorted(filter(None, rects), key=_area, reverse=True):
        for index in rect.collidelistall(patches):
            if _area(union := rect.union(patches[index])) <= _area(rect) + _area(patches[index]):
                patches[index] = union
                break
        else:
            patches.append(rect)
    return patches


def _area(rect: Rect) -> int:
    return rect.width * rect.height


def _bezel(width: int, height: int) -> Surface:
    """Black with a round hole. Run-length encoding makes the hole free to blit."""
    bezel = Surface((width, height))
    pygame.draw.circle(bezel, "white", (width // 2, height // 2), min(width, height) // 2 - 1)
    bezel.set_colorkey("white", pygame.RLEACCEL)
    return bezel
