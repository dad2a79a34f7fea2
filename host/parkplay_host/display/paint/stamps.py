"""Words that are slapped on the table, like a sticker."""

import pygame
from pygame import Surface

from . import lettering, sprites
from .cache import kept
from .theme import TEXT


@kept
def stamp(text: str, size: int, color: str, ink: str) -> Surface:
    words = lettering.line(text, size, True, ink)
    width, height = words.get_width() + round(size * 0.8), round(size * 1.65)
    sticker = Surface((width + 4, height + 4), pygame.SRCALPHA)
    sticker.blit(sprites.panel(width, height, size // 2, color, TEXT), (2, 2))
    sticker.blit(words, words.get_rect(center=sticker.get_rect().center))
    return pygame.transform.rotozoom(sticker, 6, 1)
