"""The car that drives round the table, and the players' own."""

from .characters import HATS, Character, Mood, head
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
    placed,
    soft,
    svg,
    turned,
)

_GLASS = "#1c2a55"
_BODY = "M-31-23H24Q46-23 46 0 46 23 24 23H-31Q-45 23-45 0-45-23-31-23Z"
_ROADSTER = "M-66 33V16Q-66 6-54 6H-36Q-12 18 18 8H42Q68 10 68 26V33Z"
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


def racer(character: Character, mood: Mood, wears: tuple[str, ...] = ()) -> str:
    """An open car from the side, heading right, with the character at the wheel. `wears` names prizes."""
    return svg(*_racer(character, mood, wears), width=RACER_SHAPE[0], height=RACER_SHAPE[1])


def prize(name: str) -> str:
    """One by itself, such as hat/party or car/taxi."""
    kind, _, which = name.partition("/")
    return svg(HATS[which] if kind == "hat" else placed(0, -8, 0.66, _CARS[which]))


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


def _car(paint: str, *markings: str, body: str = _ROADSTER, wheels: str = _wheels(-39, 41)) -> str:
    return soft(body, WHITE, 10) + soft(body, paint, 5) + "".join(markings) + wheels


_WINDSHIELD = line("M33 7 25-12", "#bfe6ff", 5)
_LAMPS = dot(64, 19, 5.5, "#fff36b") + line("M-68 14V20", "#ff2d2d", 5)

# Those that the trip's cup earns
_CARS = {
    "taxi": _WINDSHIELD
    + line("M-55 6V-8", WHITE, 4)
    + soft("M-66-20H-46V-10H-66Z", WHITE, 7)
    + line("M-63-15H-49", INK, 4)
    + _car(GOLD, fill("".join(f"M{x * 7 - 60} {16 + x % 2 * 7}h7v7h-7z" for x in range(17)), INK), _LAMPS),
    "tractor": line("M44 0V-26H50", "#8792ad", 7)
    + _car(
        PAINT["green"],
        line("M54 6V22M61 6V22", GOLD, 3),
        body="M-56 33V10H16L22-3H64V33Z",
        wheels=_wheels(46) + placed(-44, -30, 1.5, _wheels(0)) + dot(-44, 27, 11, GOLD),
    ),
    "fire_engine": soft("M44 2V-7Q50-15 56-7V2Z", PAINT["blue"], 4)
    + placed(-58, -14, 1, turned(-22, line("M-6-26V24M6-26V24M-6-18H6M-6-7H6M-6 4H6", "#dbe2f4", 3.5)))
    + _car(PAINT["red"], line("M-62 20H58", WHITE, 6), _LAMPS, body="M-67 33V8H24L28 2H67V33Z"),
    "racing": line("M-58 14-62-10", INK, 5)
    + line("M-71-13H-50", WHITE, 8)
    + _car(
        "#2b3bd6",
        line("M-62 22H40", GOLD, 4),
        dot(2, 24, 10, WHITE),
        line("M0 21 3 18V30", INK, 3),
        body="M-66 35V12H20L69 29V35Z",
    ),
    "rocket": soft("M-56 12-73 18-64 24-73 31-56 36Z", ORANGE, 3)
    + soft("M-38 12-62-14-56 12ZM-38 36-62 53-56 36Z", PAINT["red"], 4)
    + _car(
        "#dbe2f4",
        fill("M40 7Q60 10 72 24 60 38 40 41Z", PAINT["red"]),
        *(dot(x, 25, 8, PAINT["blue"]) + dot(x - 2, 23, 2.5, WHITE) for x in (-30, -4, 22)),
        body="M-55 12Q30-1 68 24 30 49-55 38Z",
        wheels="",
    ),
}
PRIZE_NAMES = [*(f"hat/{name}" for name in HATS), *(f"car/{name}" for name in _CARS)]


def _racer(character: Character, mood: Mood, wears: tuple[str, ...] = ()) -> tuple[str, ...]:
    """With a hat, the driver sits lower."""
    prizes = dict(name.split("/") for name in wears)
    driver = dot(0, 0, 47, character.ground) + head(character, mood)
    own_car = _WINDSHIELD + _car(character.ground, faint(0.75, line("M-60 22H58", WHITE, 3)), _LAMPS)
    if "hat" in prizes:
        driver = placed(0, 14, 0.84, driver, placed(0, -48, 0.74, HATS[prizes["hat"]]))
    return placed(-10, -17, 0.78, driver), _CARS.get(prizes.get("car", ""), own_car)
