"""The car that drives round the table, and the players' own."""

from .expressions import Character, Mood, head
from .shapes import CREAM, GOLD, INK, PAINT, WHITE, dot, faint, fill, line, placed, soft, svg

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
