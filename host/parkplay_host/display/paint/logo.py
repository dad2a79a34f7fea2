"""The logo of a kiosk's stand, from the file that the settings name.

A picture is refused if it would be slow to decode, or would come out wrong or in part.
"""

import io
import logging
import re
from functools import cache
from pathlib import Path

import pygame
from pygame import Surface

from ...common.errors import BadInput
from ...common.user_files import MB, read_bytes, show_size
from ...settings import Settings
from .cache import kept

_LARGEST_FILE = 8 * MB
_LARGEST_SVG = 1 * MB  # it is drawn anew for each size
_LONGEST_SIDE = 4096  # pixels
_HELD_SIDE = 2048  # a larger picture is shrunk once, so that each new size is quick to make
_TRIAL_SIDE = 256

_PNG, _JPEG = b"\x89PNG", b"\xff\xd8"  # how each kind of file begins
_DAMAGED = "the picture is damaged or cut short; copy or export it again"

_Original = Surface | bytes  # an SVG stays text, to be sharp at any size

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
def _original(path: Path) -> _Original:
    """A PNG, JPEG or SVG, whatever its name says."""
    content = read_bytes(path, _LARGEST_FILE, plain_file=True)
    original: _Original = content
    try:
        if content.startswith((_PNG, _JPEG)):
            _check_bitmap(content)
            original = _decode(content)
        else:
            _check_svg(content)
        trial = _fitted(original, _TRIAL_SIDE, _TRIAL_SIDE)
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    except pygame.error as error:
        raise BadInput(f"{path}: the picture is damaged ({error}); copy or export it again") from None
    if not trial.get_bounding_rect():
        raise BadInput(f"{path}: the picture comes out blank; export it again, as a PNG")
    return original


def _check_bitmap(content: bytes) -> None:
    from PIL import JpegImagePlugin, PngImagePlugin  # heavy, and only a kiosk's logo needs it

    # Not Image.open, which refuses a huge picture without telling its width and height.
    read_header = PngImagePlugin.PngImageFile if content.startswith(_PNG) else JpegImagePlugin.JpegImageFile
    try:
        picture = read_header(io.BytesIO(content))
        if max(picture.size) <= _LONGEST_SIDE:  # a small file can unpack to gigabytes
            picture.load()  # SDL would fill in the missing end of a JPEG with gray, and say nothing
    except (OSError, SyntaxError):
        raise ValueError(_DAMAGED) from None
    except ValueError as error:  # such as a color profile or a comment that unpacks to over 1 MB
        raise ValueError(f"the picture can't be read ({error}); export it again, without metadata") from None
    if max(picture.size) > _LONGEST_SIDE:
        size = f"{picture.width}x{picture.height}"
        raise ValueError(f"the picture has {size} pixels; scale it to at most {_LONGEST_SIDE} a side")
    if picture.mode == "CMYK":  # SDL takes these for screen colors, so that red comes out blue
        raise ValueError("the picture is in CMYK, for print; export it in RGB")


def _check_svg(content: bytes) -> None:
    if not (content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in content):
        raise ValueError("this isn't a PNG, JPEG or SVG picture; export it as one of those")
    if len(content) > _LARGEST_SVG:
        raise ValueError(
            f"the file is larger than {show_size(_LARGEST_SVG)}, the limit for an SVG; export a PNG"
        )
    if b"</svg" not in content:
        raise ValueError(_DAMAGED)
    if found := re.search(rb"<(text|image|use)[\s>]", content):
        raise ValueError(
            f"an SVG's <{found[1].decode()}> can't be drawn; turn it into paths, or export a PNG"
        )


@kept
def _logo(path: Path, width: int, height: int) -> Surface:
    return _fitted(_original(path), width, height)


def _decode(content: bytes) -> Surface:
    picture = _with_alpha(pygame.image.load(io.BytesIO(content)))
    return _fitted(picture, _HELD_SIDE, _HELD_SIDE) if max(picture.size) > _HELD_SIDE else picture


def _fitted(original: _Original, width: int, height: int) -> Surface:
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
