"""The characters that people choose from, in the order of their avatar numbers."""

from .expressions import Character
from .shapes import CREAM, GOLD, INK, ORANGE, PINK, WHITE, dot, fill, line, mirrored, oval, soft, turned

_BROWN, _SLATE, _LEAF, _PLUM, _CORAL = "#a96a42", "#5b668f", "#5fd068", "#7a55d6", "#ff5d73"
_NOSE = oval(0, 11, 4.5, 3)
_BEAK = soft("M-4 8H4L0 13Z", ORANGE, 5)


def _round_head(color: str) -> str:
    return oval(0, 6, 34, 30, color)


def _pointed_ears(color: str, inside: str) -> str:
    return mirrored(soft("M10-18 29-32 30-2Z", color), fill("M18-16 27-25 27-9Z", inside))


_FOX = Character(
    "#1fa39a",
    _pointed_ears(ORANGE, INK)
    + soft("M-35 8Q-30-20 0-20 30-20 35 8 24 34 0 34-24 34-35 8Z", ORANGE)
    + mirrored(soft("M35 9Q12 3 0 14V34Q24 34 35 9Z", WHITE, 6)),
    eyes=(14, -3),
    mouth=21,
    nose=oval(0, 13, 5.5, 4),
)
_PANDA = Character(
    "#7ccf6a",
    mirrored(dot(24, -19, 11))
    + _round_head(WHITE)
    + mirrored(turned(-16, oval(14.5, 6, 11.5, 13.5, "#3a4163")), dot(14.5, 0, 8, WHITE)),
    eyes=(14.5, 0),
    mouth=21,
    nose=oval(0, 14, 4.5, 3),
)
_FROG = Character(
    "#2b6cb8",
    mirrored(dot(17, -15, 15, _LEAF))
    + oval(0, 10, 37, 25, _LEAF)
    + mirrored(dot(17, -15, 11, WHITE), dot(4, 3, 1.3), oval(25, 10, 5, 3, PINK)),
    eyes=(17, -15),
    mouth=14,
)
_CAT = Character(
    "#ffb3c4",
    _pointed_ears(_SLATE, PINK)
    + _round_head(_SLATE)
    + oval(0, 20, 15, 13, "#dbe2f4")
    + mirrored(dot(14, 0, 9, GOLD), line("M20 15 39 12M20 20 37 24", WHITE, 1.5)),
    mouth=19,
    nose=oval(0, 11, 4.5, 3, "#f0678c"),
)
_OWL = Character(
    "#ffd95a",
    mirrored(soft("M6-20 29-28 30-2Z", _PLUM))
    + _round_head(_PLUM)
    + oval(0, 20, 17, 14, "#b79cff")
    + mirrored(dot(14, 0, 15, "#b79cff"))
    + mirrored(dot(14, 0, 10, WHITE)),
    mouth=21,
    nose=_BEAK,
)
_BEAR = Character(
    "#8fd3ff",
    mirrored(dot(24, -19, 11, _BROWN), dot(24, -19, 5, CREAM))
    + _round_head(_BROWN)
    + oval(0, 19, 16, 14, CREAM),
    eyes=(14, -2),
    mouth=19,
    nose=_NOSE,
)
_PIG = Character(
    _PLUM,
    mirrored(soft("M12-18 31-26 29-4Z", "#f0678c")) + _round_head("#ffb3c4"),
    eyes=(15, -4),
    mouth=23,
    nose=oval(0, 11, 11, 7.5, "#f0678c") + mirrored(oval(4, 11, 1.8, 3)),
)
_PENGUIN = Character(
    "#5fdbe0",
    oval(0, 3, 34, 35, "#263052") + mirrored(oval(12, 1, 15, 19, WHITE)) + oval(0, 18, 27, 17, WHITE),
    eyes=(13, -1),
    mouth=21,
    nose=_BEAK,
)
_RABBIT = Character(
    "#f0678c",
    mirrored(turned(10, oval(10, -24, 8, 20, WHITE), oval(10, -24, 3.5, 13, PINK)))
    + oval(0, 15, 31, 27, WHITE),
    eyes=(13, 8),
    mouth=26,
    nose=oval(0, 18, 4, 2.8, "#f0678c"),
)
_LION = Character(
    "#1d7a55",
    "".join(turned(angle, soft("M-22-22H22V22H-22Z", "#c9501c", 24)) for angle in (0, 30, 60))
    + mirrored(dot(20, -20, 7, GOLD))
    + oval(0, 3, 30, 28, GOLD)
    + oval(0, 17, 15, 13, CREAM),
    eyes=(13, -4),
    mouth=17,
    nose=oval(0, 9, 4.5, 3),
)
_KOALA = Character(
    "#ff9d4d",
    mirrored(dot(28, -12, 15, "#8792ad"), dot(28, -12, 8, WHITE)) + _round_head("#aab4cc"),
    eyes=(17, -1),
    mouth=23,
    nose=oval(0, 8, 6.5, 10),
)
_OCTOPUS = Character(
    "#233a8f",
    mirrored(line("M7 15Q6 36 15 36M19 10Q24 30 35 21", _CORAL, 11)) + oval(0, -5, 31, 30, _CORAL),
    eyes=(13, -8),
    mouth=8,
)

ANIMALS = (_FOX, _PANDA, _FROG, _CAT, _OWL, _BEAR, _PIG, _PENGUIN, _RABBIT, _LION, _KOALA, _OCTOPUS)
