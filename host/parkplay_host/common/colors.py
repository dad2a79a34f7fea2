"""Colors as people copy them from a style guide or a drawing program."""

import re


def parse_color(text: str) -> str:
    """As "#rrggbb". Raises ValueError."""
    text = "".join(text.lower().split())
    if found := re.fullmatch(r"(?:#|0x)?(?:([0-9a-f]{3})|([0-9a-f]{6})(?:ff)?)", text):  # ff: fully opaque
        return "#" + (found[2] or "".join(digit * 2 for digit in found[1]))
    if found := re.fullmatch(r"(?:rgb)?\(?(\d{1,3}),(\d{1,3}),(\d{1,3})\)?", text):
        levels = [int(level) for level in found.groups()]
        if max(levels) <= 255:
            return "#" + bytes(levels).hex()
    raise ValueError('write a color as "#ff8800", "#f80" or "rgb(255, 136, 0)"')
