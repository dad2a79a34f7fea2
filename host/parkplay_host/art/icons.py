"""The head unit's signs and symbols, and the pictures that players react with."""

from .cards import LETTER_P, RANKS
from .characters import BALLOON
from .fairground import CONE, FLAME, MOON, SUN
from .shapes import (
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

_SPEAKER = "M-34-11H-21L-3-27V27L-21 11H-34Z"
_STROKES = {
    "menu": "M-28-22H28M-28 0H28M-28 22H28",
    "play": "M-18-28 28 0-18 28Z",
    "pause": "M-15-27V27M15-27V27",
    "back": "M10-28-18 0 10 28",
    "next": "M-10-28 18 0-10 28",
    "plus": "M-27 0H27M0-27V27",
    "minus": "M-27 0H27",
    "cross": "M-23-23 23 23M23-23-23 23",
    "check": "M-28 2-9 21 29-21",
    "again": "M29 8A30 30 0 1 1 22-20M26-36V-16H6",
    "flag": "M-26 36V-32H30L18-13 30 6H-26",
    "clock": "M0-33A33 33 0 0 0 0 33 33 33 0 0 0 0-33M0-16V2L13 11",
    "pace": "M-31-24-5 0-31 24M5-24 31 0 5 24",
    "rules": "M-32-23H32M-32 0H32M-32 23H32M-14-31V-15M16-8V8M-4 15V31",
    "players": "M0-34A15 15 0 0 0 0-4 15 15 0 0 0 0-34M-29 33Q-28 11 0 11 28 11 29 33",
    "code": "M-31-31H-9V-9H-31ZM9-31H31V-9H9ZM-31 9H-9V31H-31ZM10 10H12M29 10H31M20 20H21M10 31H12M29 31H31",
    "sound": _SPEAKER + "M13-11Q21 0 13 11M25-24Q43 0 25 24",
    "muted": _SPEAKER + "M15-11 37 11M37-11 15 11",
    "closed": "M-26-5H26V33H-26ZM-16-5V-18A16 16 0 0 1 16-18V-5",
    "open": "M-26-5H26V33H-26ZM-16-5V-18A16 16 0 0 1 14-26",
    "wifi": "M-38-12Q0-44 38-12M-22 6Q0-12 22 6M-1 26H1",
    "bluetooth": "M-19-17 19 17 0 35V-35L19-17-19 17",
    "plug": "M-24-14H24V0A24 22 0 0 1-24 0ZM-12-34V-14M12-34V-14M0 22V36",
    "power": "M-18-22A30 30 0 1 0 18-22M0-35V-2",
    "search": "M-7-31A24 24 0 0 0-7 17 24 24 0 0 0-7-31M11 11 31 31",
    "language": "M0-33A33 33 0 0 0 0 33 33 33 0 0 0 0-33Q-26 0 0 33 26 0 0-33M-33 0H33",
    "settings": "M0-22A22 22 0 0 0 0 22 22 22 0 0 0 0-22M0-34V-24M0 24V34M-34 0H-24M24 0H34"
    "M-24-24-17-17M17 17 24 24M24-24 17-17M-17 17-24 24M0 0H1",
    "smile": "M0-34A34 34 0 0 0 0 34 34 34 0 0 0 0-34M-15 9Q0 24 15 9M-12-12V-8M12-12V-8",
    "erase": "M-17-24H36V24H-17L-38 0ZM0-9 18 9M18-9 0 9",
    "no_network": "M-38-12Q0-44 38-12M-22 6Q0-12 22 6M-1 26H1M-30-34 32 32",
}
_SIGNS = {
    "parking": soft("M-32-32H32V32H-32Z", WHITE, 34)
    + soft("M-32-32H32V32H-32Z", PAINT["blue"], 27)
    + placed(1, 0, 1.25, line(LETTER_P, WHITE, 10)),
    "lever": oval(0, 43, 19, 6, "#3f3b8c")
    + line("M0 42V-10", "#b0b4dc", 11)
    + dot(0, -20, 29, WHITE)
    + dot(0, -20, 25, PAINT["red"])
    + line("M-16-23Q-15-35-4-37", "#ffd9d4", 5),
    "skip": dot(0, 0, 49, WHITE) + placed(0, 0, 1.62, line(RANKS["S"], PAINT["red"], 9)),
    "paused": dot(0, 0, 49, WHITE) + dot(0, 0, 45, PAINT["yellow"]) + mirrored(line("M13-18V18", INK, 13)),
    "u_turn": dot(0, 0, 49, WHITE)
    + dot(0, 0, 44, PAINT["blue"])
    + placed(2, 0, 1.1, line(RANKS["R"], WHITE, 10)),
    "roulette": dot(0, 0, 49, WHITE)
    + "".join(
        turned(45 * slot, fill("M0 0V-44A44 44 0 0 1 31.1-31.1Z", paint), line("M0 0V-44", INK, 2))
        for slot, paint in enumerate([*PAINT.values()] * 2)
    )
    + dot(0, 0, 17)
    + soft(star(4, 12, 4), WHITE, 2),
    "sun": SUN,
    "moon": MOON,
    "flame": FLAME,
    "cone": CONE,
    "balloon": BALLOON,
    "crown": soft("M-32 26-39-16-17 2 0-28 17 2 39-16 32 26Z", PAINT["yellow"])
    + mirrored(dot(39, -20, 7, PAINT["yellow"]))
    + dot(0, -31, 7, PAINT["yellow"])
    + dot(0, 11, 6, PAINT["red"]),
    "trophy": mirrored(line("M24-32H39Q41-5 16 0", "#e39a12", 7))
    + line("M0 8V30", "#e39a12", 11)
    + soft("M-25-41H25V-20Q25 12 0 12-25 12-25-20Z", PAINT["yellow"])
    + soft("M-20 33H20V43H-20Z", "#7a55d6")
    + line("M-18-33V-19Q-18-9-14-4", "#fff1d6", 4)
    + placed(2, -17, 1, soft(star(5, 13, 6), WHITE, 2)),
    "finish": line("M-32 44V-40", WHITE, 8)
    + soft("M-28-40H40V11H-28Z", WHITE, 5)
    + fill(
        "".join(
            f"M{17 * x - 28} {17 * y - 40}h17v17h-17z" for x in range(4) for y in range(3) if (x + y) % 2
        ),
        INK,
    ),
}


def icon_picture(name: str, color: str) -> str:
    """Signs keep their own colors."""
    return svg(_SIGNS.get(name) or line(_STROKES[name], color, 9))


def reaction_pictures() -> dict[str, str]:
    face = dot(0, 0, 46, GOLD)
    wide_eyes = mirrored(dot(14, 0, 10, WHITE), dot(13, 0, 6), dot(14, -2, 2, WHITE))
    hand = soft("M-10 8H10V22Q0 34-10 22Z", GOLD, 12) + line(
        "M-12 8V-16M-4 8V-23M4 8V-25M12 8V-19M-10 24-24 6", GOLD, 8
    )
    pictures = {
        "laugh": (
            face,
            mirrored(line("M25-20 11-13 25-8", INK, 5)),
            soft("M-25 6H25Q22 32 0 32-22 32-25 6Z", INK),
            oval(0, 27, 12, 6, PINK),
            line("M-20 8H20", WHITE, 5),
        ),
        "wow": (face, placed(0, -11, 1.15, wide_eyes), oval(0, 22, 10, 13)),
        "cry": (
            face,
            mirrored(line("M20-2V32", WATER, 10), line("M10-8Q19-2 29-8M10-25 26-19", INK, 5)),
            soft("M-8 24Q0 4 8 24Z", INK),
        ),
        "cool": (
            face,
            mirrored(soft("M0-17H38L31 0Q14 6 7-4L5-15Z", INK), line("M16-6 22-12", WHITE, 2)),
            line("M-14 22Q6 31 20 16", INK, 5),
        ),
        "clap": (
            placed(10, 8, 1.1, turned(22, hand.replace(GOLD, ORANGE))),
            placed(-6, 10, 1.1, turned(-12, hand)),
            mirrored(line("M0-36V-46M24-33 30-41M38-22 45-26", WHITE, 4)),
        ),
        "hurry": (
            mirrored(line("M18-37 34-25", GOLD, 13), line("M20 34 27 44", GOLD, 6)),
            dot(0, 5, 38, PAINT["red"]),
            dot(0, 5, 29, WHITE),
            line("M0-14V5L14 13", INK, 5),
        ),
        "horn": (
            placed(
                -4,
                2,
                1,
                turned(
                    -18,
                    soft("M-14-5Q12-6 26-25V25Q12 6-14 5Z", GOLD, 4),
                    oval(26, 0, 7, 26, "#b8770a"),
                    oval(-27, 0, 18, 16, PAINT["red"]),
                    line("M-37-4Q-34-10-27-10", WHITE, 3),
                    line("M-9-7V7", "#8792ad", 6),
                    line("M40-16 47-22M42 0H50M40 16 47 22", WATER, 4),
                ),
            ),
        ),
    }
    return {name: svg(*parts) for name, parts in pictures.items()}
