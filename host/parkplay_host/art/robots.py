"""The bots. Each is built from the car part that it is named after, and has a screen for a face."""

from .expressions import Character
from .shapes import (
    GOLD,
    INK,
    ORANGE,
    PAINT,
    WHITE,
    dot,
    fill,
    line,
    mirrored,
    oval,
    placed,
    soft,
    star,
    turned,
)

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
