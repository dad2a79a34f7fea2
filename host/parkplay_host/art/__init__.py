"""Parkplay's pictures as SVG: one source for the table and the phones.

SDL's SVG reader drops <text>, <use> and clipPath, so everything is drawn with plain shapes.
"""

from functools import cache
from typing import get_args

from parkplay_engine import COLORS
from parkplay_engine.for_host import COLOR_OF

from . import cards
from .cars import PRIZE_NAMES, prize, small_car
from .characters import ANIMALS, PLAIN, ROBOTS, lineup, portrait
from .icons import icon_picture, reaction_pictures
from .shapes import PAINT, WHITE

__all__ = ["PAINT", "all_art", "art_to_join", "prize_art"]


@cache
def all_art() -> dict[str, str]:
    """By name, such as card/R5, suit/red, avatar/0 or logo. Cards, backs and trims are 100 by 150."""
    return {
        **{f"card/{card}": cards.face(card) for card in COLOR_OF},
        "card/back": cards.back(),
        **{f"back/{look}": cards.back(look) for look in get_args(cards.Look)},
        **{f"trim/{look}": cards.trim(look) for look in get_args(cards.Look)},
        "logo": cards.logo(),
        **{f"suit/{color}": cards.suit_picture(color) for color in COLORS},
        "car": small_car(),
        "trophy": icon_picture("trophy", WHITE),
        **{f"avatar/{number}": portrait(animal) for number, animal in enumerate(ANIMALS)},
        **{f"cheer/{number}": portrait(animal, "delighted") for number, animal in enumerate(ANIMALS)},
        "avatar/bot": portrait(PLAIN),
        **{f"bot/{name}": portrait(robot) for name, robot in ROBOTS.items()},
        **{f"reaction/{name}": picture for name, picture in reaction_pictures().items()},
        **{f"preset/{name}": picture for name, picture in cards.preset_pictures().items()},
    }


@cache
def prize_art() -> dict[str, str]:
    """By name, such as hat/party. A phone fetches only those that it shows."""
    return {name: prize(name) for name in PRIZE_NAMES}


def art_to_join() -> dict[str, str]:
    """What a phone shows before it has a place. `animals` has the numbered avatars in a row."""
    return {"animals": lineup(ANIMALS), "avatar/bot": portrait(PLAIN), "logo": cards.logo()}
