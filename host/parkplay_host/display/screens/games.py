"""The lobby's first question: which game."""

from ...protocol.choices import GAMES
from ..layout import Box, at_most, beside, columns, rows
from ..paint import GROUND, MUTED, TEXT, YELLOW, sprites
from .base import Page
from .menus import set_preset

_GAP, _NAME_HEIGHT = 6, 44


def draw(page: Page, box: Box) -> None:
    """A row of tiles. A browser's table has nothing to press, so it shows the pictures alone."""
    box = at_most(box, len(GAMES) * (box.height * 1.4 + _GAP))
    shares = [1.2 if game == "day_and_night" else 1 for game in GAMES]  # its name is long in every language
    unit = (box.width - _GAP * (len(GAMES) - 1)) / sum(shares)
    for game, cell in zip(GAMES, columns(box, *(unit * share for share in shares), gap=_GAP), strict=True):
        _tile(page, game, cell, game == page.room["preset"])


def _tile(page: Page, game: str, cell: Box, chosen: bool) -> None:
    scene, box = page.scene, cell.inflate(-8, -8 if chosen else -22)
    if page.takes_presses:
        scene.put(sprites.poster(game, scene.px(box.width), scene.px(box.height)), box.center, "panel")
        scene.target(cell, set_preset(page.room, game))
        if chosen:
            scene.panel(rows(box, None, _NAME_HEIGHT)[1].inflate(6, 4), YELLOW, 16)
            scene.outline(cell.inflate(2, 2), YELLOW, min(box.size) * 0.13 + 3, 7)
    picture, name = rows(box.inflate(-10, -4), None, _NAME_HEIGHT - 4)
    side = min(picture.width * 1.04, picture.height * 1.16)
    alpha = 1 if chosen or page.takes_presses else 0.45
    scene.art(f"preset/{game}", beside(picture.center, 0, 0.03, picture.height), side, alpha)
    inks = (TEXT, GROUND) if page.takes_presses else (MUTED, YELLOW)
    words = page.say(f"preset.{game}")
    size = min(32, cell.height * 0.18, cell.width * 1.8 / max(10, len(words)))
    scene.text(words, name, size, inks[chosen])
