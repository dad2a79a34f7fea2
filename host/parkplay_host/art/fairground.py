"""What stands round the table: each stop's scenery, and its sky.

Scenery is drawn in grays. In the dark, each stands for a shade of the color in force, from black through it
to white. By day, each is given a paint.
"""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

from .shapes import (
    CREAM,
    GOLD,
    INK,
    ORANGE,
    PAINT,
    WHITE,
    dot,
    faint,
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

Sky = Literal["night", "storm", "day"]


def _gray(level: int) -> str:
    return f"#{level:02x}{level:02x}{level:02x}"


_SHADOW, _DARK, _DIM, _LIT, _BRIGHT, _LAMP = map(_gray, (42, 58, 104, 138, 176, 240))


def _stripes(top: float, apex: float, bottom: float, half: float, count: int) -> str:
    """Canvas that widens from `apex` each side of the middle at the top to `half` at the bottom."""
    edges = [2 * edge / count - 1 for edge in range(count + 1)]
    return "".join(
        fill(
            f"M{apex * left:.1f} {top}H{apex * right:.1f}L{half * right:.1f} {bottom}H{half * left:.1f}Z",
            _DIM if number % 2 else _BRIGHT,
        )
        for number, (left, right) in enumerate(pairwise(edges))
    )


def _bulbs(y: float, half: float, count: int) -> str:
    return "".join(dot(round(half * (2 * bulb / (count - 1) - 1), 1), y, 1.7, _LAMP) for bulb in range(count))


def _pennant(y: float) -> str:
    return line(f"M0 {y + 14}V{y}", _LIT, 1.5) + fill(f"M0 {y}l13 4-13 4z", _BRIGHT)


def _wheel() -> str:
    ways = [math.tau * (cabin + 0.5) / 10 for cabin in range(10)]
    cabins = (
        placed(round(37 * math.sin(way), 1), round(-9 - 37 * math.cos(way), 1), 1, _cabin(number))
        for number, way in enumerate(ways)
    )
    spokes = (
        turned(
            angle, line("M0 0V-37", _DIM, 1.1), dot(0, -22, 1.1, _LAMP), turned(18, dot(0, -37, 1.3, _LAMP))
        )
        for angle in range(18, 360, 36)
    )
    rims = "".join(f'<circle r="{far}" fill="none" stroke="{_LIT}" stroke-width="1.3"/>' for far in (37, 22))
    return (
        oval(0, 45, 34, 4.5, _SHADOW)
        + placed(0, -9, 1, rims, *spokes)
        + line("M-19 44 0-9 19 44M-12 25H12", _LIT, 3)
        + placed(0, -9, 1, soft(star(5, 7, 3.2), _LAMP, 1))
        + "".join(cabins)
    )


def _cabin(number: int) -> str:
    return soft("M-4.5 3H4.5Q4.5 8 0 8-4.5 8-4.5 3Z", _LIT if number % 2 else _BRIGHT, 2) + line(
        "M-4 3Q0-5 4 3", _LIT, 1.1
    )


_PROPS = {
    "wheel": _wheel(),
    "tent": oval(0, 39, 48, 8, _SHADOW)
    + _pennant(-46)
    + _stripes(2, 38, 39, 41, 7)
    + fill("M0 8Q4 28 15 39H-15Q-4 28 0 8Z", _SHADOW)
    + _stripes(-33, 0, 4, 46, 7)
    + line("M-45 5H45", _DARK, 4)
    + _bulbs(5, 43, 11),
    "carousel": oval(0, 40, 47, 8, _SHADOW)
    + _pennant(-48)
    + fill("M-38-8H38V34H-38Z", _DARK)
    + line("M-37-8V34M37-8V34M-21-8V34M0-8V34M21-8V34", _LIT, 1.6)
    + "".join(
        placed(x, y, 1, soft("M-6 0H3L5-7 9-5 6 0V5H-6Z", _BRIGHT, 2), line("M-6 5-8 10M5 5 8 9", _BRIGHT, 2))
        for x, y in ((-21, 14), (0, 7), (21, 16))
    )
    + line("M-40 36H40", _LIT, 7)
    + _stripes(-35, 0, -9, 44, 9)
    + line("M-43-7H43", _DIM, 6)
    + _bulbs(-7, 41, 10),
    "tree": oval(0, 42, 26, 6, _SHADOW)
    + line("M0 41V10", _DIM, 7)
    + mirrored(dot(17, 3, 20, _DIM))
    + dot(0, -20, 25, _DIM)
    + dot(-6, -24, 17, _gray(120))
    + dot(-20, -1, 13, _gray(120))
    + "".join(
        dot(x, y, 2.2, _LAMP)
        for x, y in ((-26, 4), (-11, 9), (5, 7), (20, -1), (-12, -20), (2, -18), (14, -26))
    ),
    "pine": oval(0, 43, 22, 5, _SHADOW)
    + line("M0 42V26", _DIM, 6)
    + soft("M0-44 17-16H9L25 8H15L31 30H-31L-15 8H-25L-9-16H-17Z", _gray(96), 4)
    + soft("M0-44V30H-31L-15 8H-25L-9-16H-17Z", _gray(116), 4),
    "balloons": oval(0, 45, 12, 3, _SHADOW)
    + line("M-19-2 0 44 20 0M0 44V-12", _LIT, 1)
    + "".join(
        oval(x, y, 13, 16, shade) + oval(x - 4, y - 6, 2.5, 4, _LAMP)
        for x, y, shade in ((-20, -15, _LIT), (20, -13, _gray(120)), (0, -29, _BRIGHT))
    ),
    "lighthouse": oval(0, 44, 36, 5, _SHADOW)
    + mirrored(faint(0.3, fill("M6-30 49-42V-18Z", _LAMP)))
    + soft("M-28 44-17 33H15L29 44Z", _DARK, 4)
    + fill("M-8-22H8L15 36H-15Z", _BRIGHT)
    + fill("M-9.2-12H9.2L10.7 0H-10.7ZM-12.1 12H12.1L13.6 24H-13.6Z", _DIM)
    + fill("M-6-36H6V-23H-6Z", _LAMP)
    + soft("M0-46 9-37H-9Z", _DIM, 2)
    + line("M-12-22H12M0 29V35", _DARK, 3.5),
    "sailboat": oval(0, 38, 49, 10, _DARK)
    + line("M0-46V24", _LIT, 2)
    + soft("M4-42Q34-10 34 17H4Z", _BRIGHT, 2)
    + soft("M-4-32-30 17H-4Z", _LAMP, 2)
    + soft("M-37 24H38L26 37H-27Z", _DIM, 3),
    "parasol": oval(0, 40, 44, 7, _SHADOW)
    + soft("M-6 34H34L42 42H0Z", _LIT, 2)
    + dot(-28, 34, 8, _LAMP)
    + turned(12, line("M0-10V40", _LIT, 3), _stripes(-36, 0, -8, 42, 7)),
    "palm": oval(-6, 44, 22, 4.5, _SHADOW)
    + line("M-8 43Q-10 10 3-18", _LIT, 7)
    + placed(
        3,
        -20,
        1,
        *(
            mirrored(turned(angle, soft("M0 0Q20-20 40 2 20-6 0 0Z", _gray(120), 3)))
            for angle in (-42, -6, 30)
        ),
        mirrored(dot(4, 5, 4, _LAMP)),
    ),
    "peak": soft("M-14 44 22-16 48 44Z", _DARK, 2)
    + soft("M-48 44-10-42 30 44Z", _DIM, 2)
    + fill("M-10-42 30 44H2L-5 2Z", _gray(86))
    + soft("M-10-42 3-14-5-18-10-9-16-18-23-13ZM22-16 30 2 22-2 14 0Z", _LAMP, 2),
    "cabin": oval(0, 41, 47, 7, _SHADOW)
    + fill("M-33 40V0L0-26 33 0V40ZM17-34H27V-8H17Z", _DIM)
    + line("M-32 8H32M-32 19H32M-32 30H32", _DARK, 1.5)
    + line("M-41 3 0-29 41 3", _BRIGHT, 9)
    + fill("M-7 16H7V40H-7Z", _DARK)
    + mirrored(soft("M15 13H25V24H15Z", _LAMP, 2))
    + dot(0, -5, 5, _LAMP),
    "snowman": oval(0, 43, 28, 5, _SHADOW)
    + mirrored(line("M14 2 35-10M28-6 30-16", _DIM, 3))
    + dot(0, 20, 23, _BRIGHT)
    + dot(0, -14, 16, _BRIGHT)
    + line("M-12 0H12L14 13", _LIT, 6)
    + soft("M-15-27H15V-29H9V-43H-9V-29H-15Z", _DARK, 3)
    + mirrored(dot(6, -17, 2.2, _DARK))
    + fill("M-1-13 13-10-1-7Z", _LAMP),
    "windmill": oval(0, 45, 28, 4.5, _SHADOW)
    + soft("M-10-14H10L19 44H-19Z", _DIM, 2)
    + soft("M-13-13Q0-36 13-13Z", _DARK, 2)
    + line("M0 35V42M0 14V17", _LAMP, 6)
    + placed(
        0,
        -13,
        1,
        *(
            turned(angle, fill("M0-9H10V-38H0Z", _BRIGHT), line("M0 0V-39", _LIT, 2))
            for angle in range(40, 360, 90)
        ),
        dot(0, 0, 3.5, _LAMP),
    ),
    "barn": oval(0, 41, 47, 7, _SHADOW)
    + fill("M-37 40V-2L-24-24 0-35 24-24 37-2V40Z", _DIM)
    + line("M-41 2-25-25 0-36 25-25 41 2", _BRIGHT, 5)
    + line("M-16 39V8H16V39L-16 8M16 8-16 39", _BRIGHT, 3)
    + dot(0, -13, 7, _LAMP),
    "sheep": oval(0, 42, 34, 5, _SHADOW)
    + line("M-18 22V40M12 22V40", _DARK, 6)
    + "".join(dot(x, y, 16, _BRIGHT) for x, y in ((-24, 6), (-12, -6), (6, -6), (-12, 15), (8, 14), (16, 4)))
    + oval(30, -6, 12, 14, _DARK)
    + dot(28, -19, 8, _BRIGHT)
    + dot(34, -7, 2.5, _LAMP),
    "pyramid": oval(0, 41, 49, 5, _SHADOW)
    + fill("M8 38 30 2 50 38Z", _DIM)
    + fill("M-48 41-8-30 36 41Z", _BRIGHT)
    + fill("M-8-30 36 41H10Z", _LIT)
    + fill("M-8-30 0-17-5-15-16-16Z", _LAMP)
    + line("M-24 1H-1M-31 14H3M-39 27H6", _LIT, 1),
    "cactus": oval(0, 44, 24, 4.5, _SHADOW)
    + line("M0 38V-32", _gray(120), 17)
    + line("M0 14H-15Q-23 14-23 6V-10M0 2H15Q23 2 23-6V-22", _gray(120), 11)
    + line("M0-28V36", _DIM, 2)
    + dot(3, -41, 4.5, _LAMP),
}


class Place(NamedTuple):
    """The scenery of one stop. A trip comes to each in turn."""

    instead: dict[str, str]  # of the fair's things
    light: str | None  # in the dark, while no card's color is in force
    ground: tuple[str, str, str, str]  # by day, farthest first
    shade: str  # on that ground


PLACES = (
    Place({}, None, ("#c4ecb0", "#aae383", "#97da69", "#86d05c"), "#5fae4a"),
    Place(
        {"wheel": "lighthouse", "tent": "sailboat", "carousel": "parasol", "tree": "palm", "pine": "palm"},
        "#1fc8d8", ("#5cc8f5", "#fff6dc", "#ffe9b0", "#fbdf9a"), "#dfbd72",
    ),
    Place(
        {"wheel": "peak", "tent": "cabin", "carousel": "peak", "tree": "pine", "balloons": "snowman"},
        "#7fa8ff", ("#c3d6f5", "#ffffff", "#eaf2ff", "#dbe8fc"), "#aec4ea",
    ),
    Place(
        {"wheel": "windmill", "tent": "barn", "carousel": "windmill", "pine": "sheep", "balloons": "tree"},
        "#5fd068", ("#c4ecb0", "#f7e387", "#b5e378", "#f0d96e"), "#93b04a",
    ),
    Place(
        {"wheel": "pyramid", "carousel": "pyramid", "tree": "palm", "pine": "cactus", "balloons": "cactus"},
        "#ff6fa8", ("#ffdcb8", "#ffd49a", "#fcc884", "#f8bd74"), "#d99850",
    ),
)  # fmt: skip
CLOUD = "M-33 17A13 13 0 0 1-31-8 19 19 0 0 1 4-17 15 15 0 0 1 29-5 11 11 0 0 1 33 17Z"
_FLAME = "M2-46Q8-28 20-18L25-30Q42-6 36 16 30 42 0 42-30 42-36 16-41-4-26-24L-19-10Q-18-32 2-46Z"
_CONE = "M-7-38H7L25 32H-25Z"
_CONE_BANDS = "M-11.5-20H11.5L15-6H-15ZM-18 6H18L21.5 19H-21.5Z"

SUN = (
    faint(0.35, dot(0, 0, 49, "#fff8c4"))
    + soft(star(12, 43, 31), "#ffb01c", 4)
    + dot(0, 0, 28, "#ffe25a")
    + mirrored(line("M5-3Q10-10 15-3", "#a85a00", 3), oval(17, 6, 4.5, 3, "#ffa64d"))
    + line("M-9 8Q0 18 9 8", "#a85a00", 3)
)
MOON = (
    faint(0.25, dot(0, 0, 49, "#a99cff"))
    + soft("M-2-38A38 38 0 1 0 38 6 31 31 0 0 1-2-38Z", CREAM, 3)
    + line("M-27 3Q-21 10-15 3M-14 20Q-6 26 1 21", "#7a6bb8", 3)
    + "".join(
        placed(x, y, size, soft(star(4, 9, 3), GOLD, 1)) for x, y, size in ((20, -22, 1), (35, -9, 0.6))
    )
)

_IN_THE_SKY = {
    "sun": SUN,
    "cloud": placed(0, 3, 1, fill(CLOUD, "#d9edff")) + fill(CLOUD, WHITE),
    "hot_air": line("M-11 22-7 36M11 22 7 36", "#8a5a33", 1.5)
    + soft("M-7 36H7L6 44H-6Z", "#b9793f", 3)
    + "".join(
        fill(f"M0-46C{46 * w}-46 {38 * w} 2 {12 * w} 24H{-12 * w}C{-38 * w} 2 {-46 * w}-46 0-46Z", paint)
        for w, paint in ((1, PAINT["red"]), (0.68, GOLD), (0.3, WHITE))
    ),
    "thunder": fill("M2 8-9 29H-1L-6 49 13 21H4L11 8Z", _LAMP)
    + placed(0, 2, 1, fill(CLOUD, _LIT))
    + fill(CLOUD, _gray(30)),
}
# What a storm has in place of the gentler things.
_IN_A_STORM = {
    "tree": oval(0, 43, 24, 5, _SHADOW)
    + line("M0 42V8L-5-14", _DIM, 8)
    + line("M0 14 18-4 22-26M18-4 36-10M-2 2-22-8-30-28M-22-8-37-3M-5-14 4-30 1-44M-5-14-15-36", _DIM, 4),
    "pine": oval(0, 43, 32, 5, _SHADOW)
    + soft(_CONE, _BRIGHT, 4)
    + fill(_CONE_BANDS, _DARK)
    + line("M-32 37H32", _LIT, 8),
    "balloons": oval(0, 45, 24, 4, _SHADOW)
    + placed(0, -17, 0.66, fill(_FLAME, _gray(200)), placed(0, 19, 0.55, fill(_FLAME, _gray(255))))
    + soft("M-20 6H20V42H-20Z", _DIM, 4)
    + line("M-22 16H22M-22 32H22", _LIT, 3),
}

_WOOD = "#a96a42"
_LEAVES = {_DIM: "#2f9e57", _gray(120): "#4cbb68", _gray(96): "#1f8a55", _gray(116): "#33a866"}
_BY_DAY = {
    "wheel": {_DIM: "#8f9ac4", _LIT: PAINT["red"], _BRIGHT: PAINT["blue"], _LAMP: GOLD},
    "tent": {_DIM: WHITE, _BRIGHT: PAINT["red"], _DARK: PAINT["blue"], _LIT: "#8a5a33", _LAMP: GOLD},
    "carousel": {_DIM: PAINT["blue"], _BRIGHT: WHITE, _DARK: "#7a55d6", _LIT: GOLD, _LAMP: GOLD},
    "tree": _LEAVES | {_LAMP: "#ff6a55"},
    "pine": _LEAVES,
    "balloons": {_LIT: PAINT["blue"], _gray(120): GOLD, _BRIGHT: PAINT["red"], _LAMP: WHITE},
    "lighthouse": {_BRIGHT: WHITE, _DIM: PAINT["red"], _DARK: "#66719b", _LAMP: GOLD},
    "sailboat": {_DARK: "#5cc8f5", _LIT: _WOOD, _BRIGHT: WHITE, _LAMP: GOLD, _DIM: PAINT["red"]},
    "parasol": {_LIT: PAINT["blue"], _BRIGHT: PAINT["red"], _DIM: WHITE, _LAMP: PAINT["green"]},
    "palm": _LEAVES | {_LIT: _WOOD, _LAMP: "#6b3f1d"},
    "peak": {_DARK: "#93a3d6", _DIM: "#8292cc", _gray(86): "#6b79b8", _LAMP: WHITE},
    "cabin": {_DIM: _WOOD, _DARK: "#6b3f1d", _BRIGHT: PAINT["red"], _LAMP: GOLD},
    "snowman": {_DIM: _WOOD, _BRIGHT: "#c9dcfa", _LIT: PAINT["red"], _DARK: INK, _LAMP: ORANGE},
    "windmill": {_DIM: "#d9704a", _DARK: "#66719b", _BRIGHT: WHITE, _LIT: "#6b3f1d", _LAMP: GOLD},
    "barn": {_DIM: PAINT["red"], _BRIGHT: WHITE, _LAMP: GOLD},
    "sheep": {_DARK: "#3a4163", _BRIGHT: WHITE, _LAMP: WHITE},
    "pyramid": {_DIM: "#d99850", _BRIGHT: "#f2b04e", _LIT: "#c9822f", _LAMP: "#fff0a8"},
    "cactus": _LEAVES | {_LAMP: "#ff6fa8"},
}


def prop(name: str, sky: Sky, place: int) -> str:
    shapes = (sky == "storm" and _IN_A_STORM.get(name)) or _PROPS.get(name) or _IN_THE_SKY[name]
    if sky == "day":
        for gray, paint in ({_SHADOW: PLACES[place].shade} | _BY_DAY.get(name, {})).items():
            shapes = shapes.replace(gray, paint)
    return svg(shapes)


# What the big moments are shown with

FLAME = fill(_FLAME, PAINT["red"]) + "".join(
    placed(0, 42 * (1 - size), size, fill(_FLAME, paint)) for size, paint in ((0.8, ORANGE), (0.5, GOLD))
)
CONE = (
    line("M-32 37H32", INK, 15)
    + soft(_CONE, INK, 11)
    + soft(_CONE, ORANGE, 4)
    + fill(_CONE_BANDS, WHITE)
    + line("M-32 37H32", ORANGE, 8)
)
