"""What stands and drives round the table: a fair at night, and the cars.

The fair is drawn in grays. Each stands for a shade of the color in force, from black through it to white.
"""

import math
from itertools import pairwise

from .characters import Character, Mood, head
from .shapes import (
    CREAM,
    GOLD,
    INK,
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


def prop(name: str) -> str:
    return svg(_PROPS[name])


# The car that drives round the table, and the players' own.

_GLASS = "#1c2a55"
_BODY = "M-31-23H24Q46-23 46 0 46 23 24 23H-31Q-45 23-45 0-45-23-31-23Z"
BEAM_SHAPE = (320, 110)  # of the picture of a car with its lights on; the car itself is 100 long
RACER_SHAPE = (150, 114)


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


def small_car() -> str:
    return svg(_from_above(None))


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
    body = "M-66 33V16Q-66 6-54 6H-36Q-12 18 18 8H42Q68 10 68 26V33Z"
    wheels = (dot(x, 38, 16) + dot(x, 38, 9.5, "#dbe2f4") + dot(x, 38, 3.5) for x in (-39, 41))
    return svg(
        placed(-10, -17, 0.78, dot(0, 0, 47, character.ground), head(character, mood)),
        line("M33 7 25-12", "#bfe6ff", 5),
        soft(body, WHITE, 10),
        soft(body, character.ground, 5),
        faint(0.75, line("M-60 22H58", WHITE, 3)),
        dot(64, 19, 5.5, "#fff36b"),
        line("M-68 14V20", "#ff2d2d", 5),
        *(dot(x, 38, 17.5, "#8792ad") for x in (-39, 41)),
        *wheels,
        width=RACER_SHAPE[0],
        height=RACER_SHAPE[1],
    )
