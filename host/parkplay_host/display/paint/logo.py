"""The logo of a kiosk's stand, from the file that the settings name."""

import io
import logging
import re
import struct
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from ...common.errors import BadInput
from ...common.user_files import MB, read_bytes, show_size
from ...settings import Settings
from .cache import kept

# Reading a user's picture, and refusing one that would be slow to decode or would come out in part.

LARGEST_PICTURE = 8 * MB
LARGEST_SVG = 1 * MB  # it is drawn anew for each size
LONGEST_SIDE = 4096  # pixels

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # the segments that give the size
_MOST_JPEG_SEGMENTS = 1000
_DAMAGED = "the picture is damaged or cut short; copy or export it again"


class PictureFile(NamedTuple):
    content: bytes
    is_svg: bool


def read_picture(path: Path) -> PictureFile:
    """A PNG, JPEG or SVG, whatever its name says. Raises BadInput."""
    content = read_bytes(path, LARGEST_PICTURE, plain_file=True)
    try:
        if content.startswith(b"\x89PNG"):
            _check_size(*struct.unpack_from(">II", content, 16))
        elif content.startswith(b"\xff\xd8"):
            _check_size(*_jpeg_size(content))
        else:
            _check_svg(content)
            return PictureFile(content, is_svg=True)
    except struct.error:
        raise BadInput(f"{path}: {_DAMAGED}") from None
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    return PictureFile(content, is_svg=False)


def _check_size(width: int, height: int) -> None:
    """From the header, since a small file can unpack to gigabytes."""
    if max(width, height) > LONGEST_SIDE:
        raise ValueError(
            f"the picture has {width}x{height} pixels; scale it to at most {LONGEST_SIDE} a side"
        )


def _jpeg_size(content: bytes) -> tuple[int, int]:
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        kind, length = struct.unpack_from(">xBH", content, at)
        # Without its end mark, the decoder would fill the rest in with gray and say nothing.
        if kind in _JPEG_FRAMES and content.find(b"\xff\xd9", at) > 0:
            height, width, channels = struct.unpack_from(">HHB", content, at + 5)
            if channels == 4:  # the decoder takes these for screen colors, so that red comes out blue
                raise ValueError("the picture is in CMYK, for print; export it in RGB")
            return width, height
        at += 1 if kind == 0xFF else 2 + length  # 0xFF is padding
    raise ValueError(_DAMAGED)


def _check_svg(content: bytes) -> None:
    if not (content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in content):
        raise ValueError("this isn't a PNG, JPEG or SVG picture; export it as one of those")
    if len(content) > LARGEST_SVG:
        raise ValueError(
            f"the file is larger than {show_size(LARGEST_SVG)}, the limit for an SVG; export a PNG"
        )
    if b"</svg" not in content:
        raise ValueError(_DAMAGED)
    if found := re.search(rb"<(text|image|use)[\s>]", content):
        raise ValueError(
            f"an SVG's <{found[1].decode()}> can't be drawn; turn it into paths, or export a PNG"
        )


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
