"""The logo of a kiosk's stand, from the file that the settings name."""

import io
import logging
from functools import cache
from pathlib import Path

import pygame
from pygame import Surface

from ...common.errors import BadInput
from ...common.picture_files import read_picture
from ...settings import Settings
from .cache import kept

HELD_SIDE = 2048  # pixels. A larger picture is shrunk once, so that each new size is quick to make
_TRIAL_SIDE = 256

Original = Surface | bytes  # an SVG stays text, to be sharp at any size

log = logging.getLogger(__name__)


def logo(settings: Settings, width: int, height: int) -> Surface | None:
    """The logo, as large as fits. None if there is none, or if its file went bad before it was first read."""
    path = settings.demo.logo
    return _logo(path, max(1, width), max(1, height)) if path and _usable(path) else None


def check_logo(path: Path) -> None:
    """Raises BadInput. Otherwise this process has the picture for good, whatever becomes of the file."""
    _original(path)


@cache
def _usable(path: Path) -> bool:
    """A browser table's process starts long after the check, and so may find the file gone."""
    try:
        check_logo(path)
    except BadInput as problem:
        log.warning("The logo is left out. %s", problem)
        return False
    return True


@cache
def _original(path: Path) -> Original:
    content, is_svg = read_picture(path)
    try:
        original = content if is_svg else _decode(content)
        trial = _fitted(original, _TRIAL_SIDE, _TRIAL_SIDE)
    except pygame.error as error:
        raise BadInput(f"{path}: the picture is damaged ({error}); copy or export it again") from None
    if not trial.get_bounding_rect():
        raise BadInput(f"{path}: the picture comes out blank; export it again, as a PNG")
    return original


@kept
def _logo(path: Path, width: int, height: int) -> Surface:
    return _fitted(_original(path), width, height)


def _decode(content: bytes) -> Surface:
    picture = _with_alpha(pygame.image.load(io.BytesIO(content)))
    return _fitted(picture, HELD_SIDE, HELD_SIDE) if max(picture.size) > HELD_SIDE else picture


def _fitted(original: Original, width: int, height: int) -> Surface:
    if isinstance(original, bytes):
        drawn = pygame.image.load_sized_svg(io.BytesIO(original), (width, height))
        return _with_alpha(drawn.subsurface(drawn.get_rect().clip(0, 0, width, height)))  # it rounds up
    scale = min(width / original.width, height / original.height)
    return pygame.transform.smoothscale(original, [max(1, round(side * scale)) for side in original.size])


def _with_alpha(picture: Surface) -> Surface:
    """Unlike `convert_alpha`, this needs no window."""
    copy = Surface(picture.size, pygame.SRCALPHA)
    copy.blit(picture)
    return copy
