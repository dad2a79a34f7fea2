"""Parkplay's pictures as SVG: one source for the table and the phones.

SDL's SVG reader drops <text>, <use> and clipPath, so everything is drawn with plain shapes.
"""

from functools import cache

from parkplay_engine import COLORS
from parkplay_engine.for_host import COLOR_OF

from . import cards, faces, presets
from .shapes import PAINT

__all__ = ["PAINT", "all_art"]


@cache
def all_art() -> dict[str, str]:
    """By name, such as card/R5, suit/red, avatar/0 or logo. Cards are 100 by 150, and the rest square."""
    return {
        **{f"card/{card}": cards.face(card) for card in COLOR_OF},
        "card/back": cards.back(),
        "logo": cards.logo(),
        **{f"suit/{color}": cards.suit_picture(color) for color in COLORS},
        **{f"avatar/{name}": picture for name, picture in faces.avatars().items()},
        **{f"reaction/{name}": picture for name, picture in faces.reactions().items()},
        **{f"preset/{name}": picture for name, picture in presets.pictures().items()},
    }
