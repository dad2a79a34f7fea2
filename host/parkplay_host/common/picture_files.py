"""Reading a user's picture, and refusing one that would be slow to decode or would come out in part."""

import re
import struct
from pathlib import Path
from typing import NamedTuple

from .errors import BadInput
from .user_files import MB, read_bytes, show_size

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
