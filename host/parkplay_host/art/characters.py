"""The animals that people choose from, the bots, and the faces that they can pull."""

from typing import Literal, NamedTuple

from .shapes import (
    CREAM,
    GOLD,
    INK,
    ORANGE,
    PAINT,
    PINK,
    WATER,
    WHITE,
    dot,
    fill,
    line,
    mirrored,
    oval,
    placed,
    soft,
    star,
    svg,
    turned,
)

Mood = Literal["calm", "worried", "smug", "delighted", "shocked"]


class Character(NamedTuple):
    ground: str  # behind the head, and the paint of its car
    head: str
    eyes: tuple[float, float] = (14, 0)  # the middle of the right one
    mouth: float = 20  # how far down
    nose: str = ""  # drawn over the mouth
    eye_ink: str = INK
    mouth_ink: str = INK


def portrait(character: Character, mood: Mood = "calm") -> str:
    return svg(dot(0, 0, 50, character.ground), head(character, mood))


def lineup(characters: tuple[Character, ...]) -> str:
    """Their portraits, side by side in one picture."""
    middle = (len(characters) - 1) / 2
    portraits = (
        placed(100 * (at - middle), 0, 1, dot(0, 0, 50, character.ground), head(character, "calm"))
        for at, character in enumerate(characters)
    )
    return svg(*portraits, width=100 * len(characters))


def head(character: Character, mood: Mood) -> str:
    across, down = character.eyes
    return (
        character.head
        + placed(0, down, 1, _eyes(mood, across, character.eye_ink))
        + placed(0, character.mouth, 1, _mouth(mood, character.mouth_ink))
        + character.nose
        + _SIGNS.get(mood, "")
    )


_DROP = "M0-10Q7 0 7 4A7 7 0 0 1-7 4Q-7 0 0-10Z"
_SIGNS: dict[Mood, str] = {
    "worried": placed(-32, -20, 1.1, soft(_DROP, WHITE, 4), fill(_DROP, WATER)),
    "smug": placed(-34, -22, 1, soft(star(4, 12, 3), WHITE, 2)),
    "shocked": "".join(
        placed(x, y, size, soft(star(5, 9, 4), INK, 5), soft(star(5, 9, 4), GOLD, 2))
        for x, y, size in ((-28, -29, 1), (0, -39, 0.8), (28, -29, 1))
    ),
}


def _eyes(mood: Mood, across: float, ink: str) -> str:
    def both(*parts: str) -> str:
        return mirrored(placed(across, 0, 1, *parts))

    match mood:
        case "calm":
            return both(dot(0, 0, 5, ink), dot(1.3, -1.8, 1.7, WHITE))
        case "worried":
            return both(dot(0, 1, 7.5, ink), dot(0, 1, 6, WHITE), dot(-1, 0, 3.2), line("M-6-13 8-8", ink, 3))
        case "smug":  # both look to one side, so they aren't mirror images
            eye = line("M-7-1H7", ink, 3.5) + fill("M-2-1A4.5 5.5 0 0 0 7-1Z", ink)
            return placed(-across, 0, 1, eye, line("M-7-8 6-6", ink, 3)) + placed(
                across, 0, 1, eye, line("M-6-9Q1-15 8-10", ink, 3)
            )
        case "delighted":
            return both(line("M-6.5 3Q0-9 6.5 3", ink, 4), oval(8, 11, 5, 3, PINK))
        case "shocked":
            return both(line("M6-6-5 0 6 6", ink, 4))


def _mouth(mood: Mood, ink: str) -> str:
    match mood:
        case "calm":
            return line("M-7 0Q0 7 7 0", ink, 2.8)
        case "worried":
            return line("M-10 5Q-6.5-1-3.3 3 0 7 3.3 3 6.5-1 10 5", ink, 2.8)
        case "smug":
            return line("M-7 3Q5 7 12-3", ink, 3)
        case "delighted":
            return soft("M-11-2H11Q10 11 0 11-10 11-11-2Z", ink, 2.5) + oval(0, 8, 5.5, 3.2, "#ff5d73")
        case "shocked":
            return oval(0, 5, 7, 8.5, ink) + oval(0, 9.5, 4, 2.8, "#ff5d73")


# The characters that people choose from, in the order of their avatar numbers.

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


# The hats that the trip's cup earns. Each has its brim at the bottom of its picture.

_RED, _NAVY = PAINT["red"], "#263052"


def _outlined(outline: str, color: str) -> str:
    return soft(outline, WHITE, 9) + soft(outline, color, 4)


HATS = {
    "party": _outlined("M0-32 24 38Q0 46-24 38Z", "#e0407a")
    + line("M-8-4 6-12M-16 19 13 6M-13 39 20 25", GOLD, 6)
    + dot(0, -36, 10, WHITE)
    + dot(0, -36, 7.5, GOLD),
    "cap": _outlined("M-35 38Q-37 0-4 0 27 0 27 28 44 29 45 38Z", PAINT["blue"])
    + soft("M6 30H27Q44 30 45 38H0Z", _RED, 4)
    + placed(-8, 17, 1, soft(star(5, 10, 4.5), WHITE, 1)),
    "cowboy": _outlined(
        "M-45 18Q-38 30-24 28L-19-6Q-10-12 0-4 10-12 19-6L24 28Q38 30 45 18 42 43 0 43-42 43-45 18Z",
        "#b9793f",
    )
    + line("M-22 25Q0 31 22 25", "#5c3417", 7)
    + placed(0, 11, 1, soft(star(5, 8, 3.6), GOLD, 1)),
    "pirate": _outlined("M-45 38Q-44 18-30 16-24-10 0-10 24-10 30 16 44 18 45 38 0 28-45 38Z", _NAVY)
    + line("M-42 35Q0 25 42 35", GOLD, 4)
    + line("M-13 22 13 11M13 22-13 11", WHITE, 3.5)
    + dot(0, 6, 9, WHITE)
    + mirrored(dot(3.5, 6, 2.3)),
    "wizard": _outlined("M-43 38-22 27Q-14-24 8-44L26-34 12-28Q14 0 23 27L43 38Q0 47-43 38Z", _PLUM)
    + "".join(
        placed(x, y, s, soft(star(5, 9, 4), GOLD, 1))
        for x, y, s in ((-6, 18, 1), (3, -8, 0.7), (14, 27, 0.6))
    ),
    "viking": mirrored(_outlined("M24 28Q50 22 40-18 36 8 18 10Z", CREAM))
    + _outlined("M-29 39Q-29 0 0 0 29 0 29 39Z", "#8792ad")
    + line("M-28 36H28M0 2V34", GOLD, 7)
    + mirrored(dot(9, 36, 1.8), dot(22, 36, 1.8)),
    "top": _outlined("M-38 34H-22L-26-24H26L22 34H38V40H-38Z", GOLD)
    + line("M-20 24H20", _RED, 10)
    + line("M-16-15-14 10", CREAM, 4),
}

# A little one's sign
BALLOON = (
    line("M0 16Q-9 30 2 36 9 41 4 47", WHITE, 4)
    + oval(0, -16, 29, 33, WHITE)
    + soft("M0 14 6 23H-6Z", "#ff6fa8", 3)
    + oval(0, -16, 25, 29, "#ff6fa8")
    + line("M-16-20Q-15-33-4-37", WHITE, 5)
)


# The bots. Each is built from the car part that it is named after, and has a screen for a face.

_STEEL, _CHROME = "#8792ad", "#dbe2f4"
_SCREEN = soft("M-15-3H15V15H-15Z", INK, 20)


def _robot(ground: str, glow: str, *body: str, screen: str = _SCREEN) -> Character:
    return Character(ground, "".join(body) + screen, (12, 0), 12, eye_ink=glow, mouth_ink=glow)


def _box(color: str) -> str:
    return soft("M-19-7H19V19H-19Z", color, 24)


PLAIN = _robot(
    "#46527a",
    "#5ff0ff",
    line("M0-20V-31M-34 0V12M34 0V12", _STEEL, 6),
    dot(0, -33, 5, PAINT["red"]),
    _box(_CHROME),
)

ROBOTS = {
    "Axle": _robot(
        "#e8702a",
        "#5ff0ff",
        line("M-36 6H36", _CHROME, 8),
        mirrored(soft("M36-12H40V24H36Z", INK, 9), line("M35-9H41M35 1H41M35 11H41M35 21H41", _STEEL, 1.5)),
        soft("M-17-12H17V20H-17Z", "#4f8cff", 22),
        mirrored(dot(9, -18, 2, WHITE)),
    ),
    "Blinker": _robot(
        "#5b4bc4",
        GOLD,
        mirrored(line("M17-33 24-37M19-25H27", GOLD, 3)),
        fill("M-12-18V-28A12 12 0 0 1 12-28V-18Z", ORANGE),
        line("M-5-27Q-5-33 0-34", WHITE, 2.5),
        mirrored(soft("M34-1 44 7 34 15Z", ORANGE, 4)),
        _box(WHITE),
    ),
    "Clutch": _robot(
        "#1b7f86",
        "#ffb3c4",
        placed(
            0, 4, 1, *(turned(angle, soft("M-4-39H4V39H-4Z", "#f0678c", 5)) for angle in range(0, 180, 36))
        ),
        dot(0, 4, 34, "#f0678c"),
        screen=dot(0, 4, 27),
    ),
    "Dash": _robot(
        "#a83f55",
        "#a5e36b",
        soft("M-35 26V0A35 35 0 0 1 35 0V26Z", WHITE, 9),
        line("M-27-16A31 31 0 0 1-6-31", PAINT["green"], 5),
        line("M2-31A31 31 0 0 1 14-28", GOLD, 5),
        line("M21-24 27-16", PAINT["red"], 5),
        line("M0-14 12-23", INK, 3.5),
    ),
    "Fender": _robot(
        "#3f7a3c",
        "#ffffff",
        soft("M-22-16H22L31 24H-31Z", PAINT["red"], 16),
        mirrored(dot(21, -23, 8, _CHROME), dot(21, -23, 5, GOLD)),
        line("M-32 31H32", _CHROME, 10),
        mirrored(line("M14 27V36", _STEEL, 4)),
    ),
    "Gasket": _robot(
        "#233a8f",
        "#5ff0ff",
        soft("M-38 4-19-29H19L38 4 19 37H-19Z", "#d98a4e", 7),
        mirrored(dot(16, -22, 4), dot(33, 4, 3.5), dot(16, 31, 3.5)),
    ),
    "Hubcap": _robot(
        "#ffd95a",
        "#b79cff",
        dot(0, 0, 44),
        dot(0, 0, 36, _CHROME),
        *(turned(angle, line("M0-33V33", _STEEL, 4)) for angle in range(15, 180, 30)),
        screen=dot(0, 4, 26),
    ),
    "Piston": _robot(
        "#8a4a86",
        "#ff9d4d",
        line("M0 28V43", _CHROME, 12),
        soft("M-24-32H24V26H-24Z", _STEEL, 11),
        line("M-29-29H29M-29-20H29", _CHROME, 4),
    ),
    "Spark": _robot(
        "#2368ee",
        "#fff36b",
        soft("M5-46-11-27H-1L-4-14 12-34H2Z", "#fff36b", 2),
        mirrored(placed(37, -14, 1, soft(star(4, 7, 2), WHITE, 1))),
        soft("M-12 30H12V39H-12Z", _STEEL, 5),
        _box(GOLD),
    ),
    "Turbo": _robot(
        "#8fd3ff",
        "#ff8f7a",
        mirrored(soft("M26 14 45-16 24-4Z", ORANGE, 4)),
        soft("M-13-18Q-16-32-7-38-6-30-2-30-3-40 5-46 5-35 12-31 16-25 13-18Z", PAINT["red"], 2),
        oval(0, -22, 6, 8, GOLD),
        oval(0, 7, 34, 28, "#22b573"),
    ),
}
