"""The background, with the table's glow.

Its brightness is drawn once, as a byte per pixel. A change of color then only swaps the palette.
"""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from .theme import GROUND

_NIGHT = (9, 13, 40)  # faint light is blue whatever the glow, or reds and yellows would turn brown
_STEPS = 72


class Light(NamedTuple):
    """In pixels. `rim` is the middle of the road round the table, where there is one."""

    size: tuple[int, int]
    center: tuple[int, int]
    reach: int
    rim: tuple[int, int, int, int] | None = None
    corner: int = 0
    road: int = 0  # half its width


@lru_cache(maxsize=8)
def backdrop(light: Light, glow: tuple[int, ...]) -> Surface:
    surface = pygame.image.frombuffer(_brightness(light), _padded(light), "P")
    surface.set_palette(_palette(glow))
    return surface


@lru_cache(maxsize=64)
def _palette(glow: tuple[int, ...]) -> list[pygame.Color]:
    ground = pygame.Color(GROUND)
    night = ground + pygame.Color(_NIGHT)
    dusk = [ground.lerp(night, level / 32) for level in range(32)]
    return dusk + [night.lerp(glow, (level / 223) ** 1.1) for level in range(224)]


@lru_cache(maxsize=2)
def _brightness(light: Light) -> bytearray:
    width, height = _padded(light)
    levels = bytearray(width * height)
    surface = pygame.image.frombuffer(levels, (width, height), "P")
    surface.fill(22 if light.rim else 0)
    for step in range(1, _STEPS + 1):
        radius = light.reach * (1 - (step / (_STEPS + 3)) ** 0.75)
        oval = Rect(
            0, 0, 2 * radius * max(1, width / height) ** 0.7, 2 * radius * max(1, height / width) ** 0.7
        )
        level = 22 + step if light.rim else step * 5 // 6
        pygame.draw.ellipse(surface, level, oval.move_to(center=light.center))
    # Four levels are blended at a time, as if they were the channels of one pixel.
    packed = pygame.image.frombuffer(levels, (width // 4, height), "RGBA")
    if light.rim:
        for layer, blend in zip(_road(light), (pygame.BLEND_RGBA_MIN, pygame.BLEND_RGBA_MAX), strict=True):
            packed.blit(pygame.image.frombuffer(layer, packed.size, "RGBA"), special_flags=blend)
    return levels


def _road(light: Light) -> tuple[bytearray, bytearray]:
    """What confines the light to the table, and the road with its lit curbs."""
    assert light.rim
    size, road = _padded(light), light.road
    straight = Rect(light.rim).inflate(-2 * light.corner, -2 * light.corner)
    inside, lights = bytearray(size[0] * size[1]), bytearray(size[0] * size[1])

    def fill(layer: bytearray, grow: int, level: int) -> None:
        surface = pygame.image.frombuffer(layer, size, "P")
        # As fills and circles: pygame's own rounded rectangle takes ten times as long.
        radius = light.corner + grow
        for center in {straight.topleft, straight.topright, straight.bottomleft, straight.bottomright}:
            pygame.draw.circle(surface, level, center, radius)
        surface.fill(level, straight.inflate(2 * radius, 0))
        surface.fill(level, straight.inflate(0, 2 * radius))

    fill(inside, -road, 255)
    spill = [round(road * 2.6 * (1 - step / 28) ** 1.7) for step in range(28)]
    for step, distance in enumerate(spill):
        fill(lights, road + 3 + distance, 2 * step)
    # A pixel at a time, up and down, which hides the steps in the curves.
    for inward, level in enumerate((66, 84, 102, 108, 92, 64, 40, 22)):
        fill(lights, road + 3 - inward, level)
    for inward, level in enumerate((48, 92, 145, 195, 220, 205, 170, 132)):
        fill(lights, 4 - road - inward, level)
    for step, distance in enumerate(reversed(spill)):
        fill(lights, -4 - road - distance // 2, 108 - round(18 * step**0.5))
    return inside, lights


def _padded(light: Light) -> tuple[int, int]:
    return light.size[0] + -light.size[0] % 4, light.size[1]
