"""Words that are shouted across the table."""

import pygame
from pygame import Surface

from . import lettering, sprites
from .cache import kept
from .theme import GROUND


@kept
def stamp(text: str, size: int, color: str, ink: str) -> Surface:
    words = lettering.line(text, size, True, ink)
    sticker = sprites.burst(round(words.width * 1.3 + size * 0.7), round(size * 2.1), color).copy()
    place = words.get_rect(center=sticker.get_rect().center)
    if ink != GROUND:
        sticker.blit(lettering.line(text, size, True, GROUND), place.move(0, size // 16))
    sticker.blit(words, place)
    return pygame.transform.rotozoom(sticker, 6, 1)
