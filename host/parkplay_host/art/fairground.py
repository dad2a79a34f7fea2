"""What stands and drives round the table: a fair, its sky, and the cars.

The fair is drawn in grays. In the dark, each stands for a shade of the color in force, from black through it
to white. By day, each is given a paint.
"""

import math
from itertools import pairwise
from typing import Literal

from .characters import Character, Mood, head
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
}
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

_SHADE = "#5fae4a"
_LEAVES = {_DIM: "#2f9e57", _gray(120): "#4cbb68", _gray(96): "#1f8a55", _gray(116): "#33a866"}
_BY_DAY = {
    "wheel": {_DIM: "#8f9ac4", _LIT: PAINT["red"], _BRIGHT: PAINT["blue"], _LAMP: GOLD},
    "tent": {_DIM: WHITE, _BRIGHT: PAINT["red"], _DARK: PAINT["blue"], _LIT: "#8a5a33", _LAMP: GOLD},
    "carousel": {_DIM: PAINT["blue"], _BRIGHT: WHITE, _DARK: "#7a55d6", _LIT: GOLD, _LAMP: GOLD},
    "tree": _LEAVES | {_LAMP: "#ff6a55"},
    "pine": _LEAVES,
    "balloons": {_LIT: PAINT["blue"], _gray(120): GOLD, _BRIGHT: PAINT["red"], _LAMP: WHITE},
}


def prop(name: str, sky: Sky) -> str:
    shapes = (sky == "storm" and _IN_A_STORM.get(name)) or _PROPS.get(name) or _IN_THE_SKY[name]
    if sky == "day":
        for gray, paint in ({_SHADOW: _SHADE} | _BY_DAY.get(name, {})).items():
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


# The car that drives round the table, and the players' own.

_GLASS = "#1c2a55"
_BODY = "M-31-23H24Q46-23 46 0 46 23 24 23H-31Q-45 23-45 0-45-23-31-23Z"
BEAM_SHAPE = (320, 110)  # of the picture of a car with its lights on; the car itself is 100 long
RACER_SHAPE = (150, 114)
TOW_SHAPE = (350, 140)


def _both_sides(*parts: str) -> str:
    side = "".join(parts)
    return f'{side}<g transform="scale(1 -1)">{side}</g>'


def _from_above(color: str | None) -> str:
    """It heads right, and wears the color in force."""
    paint = PAINT[color] if color else "#b79cff"
    return (
        _both_sides(line("M-33-24H-21M19-24H31", INK, 8), line("M13-25 11-29", WHITE, 4))
        + soft(_BODY, WHITE, 4)
        + fill(_BODY, paint)
        + _both_sides(faint(0.9, line("M24-6H43", WHITE, 4)))
        + soft("M-34-15H14Q24 0 14 15H-34Q-38 0-34-15Z", _GLASS, 7)
        + soft("M-27-13H4V13H-27Z", WHITE, 7)
        + _both_sides(line("M-28-6H5", paint, 4))
        + _both_sides(
            dot(39, -15, 6.5, WHITE), dot(39.5, -15, 4.5, "#fff36b"), line("M-44-9-42-16", "#ff2d2d", 4)
        )
    )


def small_car(color: str | None = None) -> str:
    return svg(_from_above(color))


def car_with_lights(color: str | None) -> str:
    beam = (
        '<linearGradient id="beam" gradientUnits="userSpaceOnUse" x1="40" y1="0" x2="158" y2="0">'
        f'<stop offset="0" stop-color="{CREAM}" stop-opacity=".75"/>'
        f'<stop offset="1" stop-color="{GOLD}" stop-opacity="0"/></linearGradient>'
    )
    lights = _both_sides(fill("M40-20 158-36V8L40-10Z", "url(#beam)"))
    return svg(beam, lights, _from_above(color), width=BEAM_SHAPE[0], height=BEAM_SHAPE[1])


def racer(character: Character, mood: Mood) -> str:
    """An open car from the side, heading right, with the character at the wheel."""
    return svg(*_racer(character, mood), width=RACER_SHAPE[0], height=RACER_SHAPE[1])


def towed(character: Character) -> str:
    """Their car, on the hook of a tow truck."""
    body = "M-4 46V14H78V-26H120L140 4Q164 8 164 24V46Z"
    return svg(
        placed(-96, 0, 1, turned(-13, *_racer(character, "shocked"))),
        line("M-26-44-32 2", WHITE, 4),
        *(line("M50 14-26-46M14 14 8-18", paint, width) for paint, width in ((WHITE, 16), (INK, 10))),
        soft("M92-30V-40H106V-30Z", PAINT["red"], 7),
        soft(body, WHITE, 11),
        soft(body, GOLD, 5),
        soft("M90-16H115L127 3H90Z", _GLASS, 4),
        fill("".join(f"M{x} 32l9-14h9l-9 14Z" for x in range(-2, 66, 18)), INK),
        dot(160, 22, 5.5, WHITE),
        placed(0, 12, 1, _wheels(30, 128)),
        width=TOW_SHAPE[0],
        height=TOW_SHAPE[1],
    )


def _wheels(*places: int) -> str:
    return "".join(
        dot(x, 38, 17.5, "#8792ad") + dot(x, 38, 16) + dot(x, 38, 9.5, "#dbe2f4") + dot(x, 38, 3.5)
        for x in places
    )


def _racer(character: Character, mood: Mood) -> tuple[str, ...]:
    body = "M-66 33V16Q-66 6-54 6H-36Q-12 18 18 8H42Q68 10 68 26V33Z"
    return (
        placed(-10, -17, 0.78, dot(0, 0, 47, character.ground), head(character, mood)),
        line("M33 7 25-12", "#bfe6ff", 5),
        soft(body, WHITE, 10),
        soft(body, character.ground, 5),
        faint(0.75, line("M-60 22H58", WHITE, 3)),
        dot(64, 19, 5.5, "#fff36b"),
        line("M-68 14V20", "#ff2d2d", 5),
        _wheels(-39, 41),
    )
