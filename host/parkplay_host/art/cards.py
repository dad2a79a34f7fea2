"""The decks, the logo and the presets' pictures.

Each color is a road sign's shape, with the rank lit up inside it. All decks share the faces. One with a
look of its own has a trim, which is laid over any face, and a back.
"""

from typing import Literal

from parkplay_engine.for_host import COLOR_OF, RANK_OF, Card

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
    star,
    svg,
    turned,
)

Look = Literal["ruthless", "day", "night"]

_SHAPES = {
    "red": "M0-41 38 28H-38Z",
    "yellow": "M0-33A33 33 0 0 0 0 33 33 33 0 0 0 0-33Z",
    "green": "M-28-28H28V28H-28Z",
    "blue": "M0-40 37 0 0 40-37 0Z",
}
_GRADIENTS = {
    "red": ("#ff6a55", "#dc2f35"),
    "yellow": ("#ffd95a", "#ffb01c"),
    "green": ("#35cf88", "#12995f"),
    "blue": ("#55a0ff", "#2368ee"),
    "wild": ("#39426b", "#141a2b"),
    "back": ("#4a3fb5", "#1b1a52"),
    "ruthless": ("#4a1420", "#16080e"),
    "day": ("#6cc4ff", "#2f86e0"),
    "night": ("#262a6b", "#0b0d2a"),
}
# Strokes, about 30 by 50. A 6 and a 9 stand on a line, so that neither reads as the other.
RANKS = {
    "0": "M-15-10A15 15 0 0 1 15-10V10A15 15 0 0 1-15 10Z",
    "1": "M-10-16 4-25V25",
    "2": "M-14-13A14 13.5 0 1 1 10-2L-14 25H15",
    "3": "M-12-25H12L-2-6A15.5 15.5 0 1 1-15 17",
    "4": "M8 25V-25L-18 12H17",
    "5": "M12-25H-10L-12-2A16 15.5 0 1 1-14 19",
    "6": "M5-28-11-3A13.5 13.5 0 1 0-10-4.5M-12 32H12",
    "7": "M-15-25H15L-5 25",
    "8": "M0-3A11 11 0 0 1 0-25 11 11 0 0 1 0-3 14 14 0 0 0 0 25 14 14 0 0 0 0-3",
    "9": "M-5 19 11-7A13.5 13.5 0 1 0 10-5.5M-12 32H12",
    "S": "M0-23A23 23 0 0 0 0 23 23 23 0 0 0 0-23M15-15-15 15",
    "R": "M18 24V-10A14 14 0 0 0-10-10V18M-22 8-10 21 2 8",
    "D": "M-26 2H-8M-17-7V11M3-10A10.5 10.5 0 1 1 21-2L3 19H25",
    "W": "M0-22Q3-3 20 0 3 3 0 22-3 3-20 0-3-3 0-22ZM0-12V12M-10 0H10M-4-4 4 4M4-4-4 4",
    "E": "M20 9A22 22 0 1 1 17-14M20-27V-9H2",
    "A": "M0-25V9M-14-4 0 10 14-4M-19 24H19",
    "F": "M3-20A20 20 0 0 1 3 20ZM10-12V12M15-6V6M-11-14-19-21M-12 0H-24M-11 14-19 21",  # half a sun
    "+1": "M-24 2H-6M-15-7V11M6-12 17-19V19",
    "+4": "M-26 2H-12M-19-5V9M18 20V-19L-1 10H24",
    "+5": "M-26 2H-10M-18-6V10M22-19H5L3-2A12 11.5 0 1 1 2 15",
    "W6": "M-27 2H-11M-19-6V10M16-21 3 2A11.5 11.5 0 1 0 4 0",
    "W10": "M-31 2H-19M-25-4V8M-12-14-6-19V19M8-9A10 10 0 0 1 28-9V9A10 10 0 0 1 8 9Z",
    "WR4": "M-25-12H-13M-19-18V-6M16 3V-28L-1-5H23M22 19H-21M-14 12-22 19-14 26",
    "WX": "M-27 2H-11M-19-6V10M1-11A11 11 0 1 1 16 0Q12 2 12 8M12 21V21.5",
    "WC": "M0-23A23 23 0 0 0 0 23 23 23 0 0 0 0-23M-15-15 15 15M15-15-15 15",
}
RANKS |= {"W2": RANKS["D"], "W4": "M-28 2H-12M-20-6V10M18 20V-19L-2 10H25"}
_MOON = "M-2-23A23 23 0 1 0 23 3 19 19 0 0 1-2-23Z"
_BOLT = "M6-26-15 4H-2L-6 26 15-5H2Z"
_EDGE = "M-39-73H39Q48-73 48-64V64Q48 73 39 73H-39Q-48 73-48 64V-64Q-48-73-39-73Z"
_OUTLINE = "M-39-74H39Q49-74 49-64V64Q49 74 39 74H-39Q-49 74-49 64V-64Q-49-74-39-74Z"
_SHEEN = "M-39-74H39Q49-74 49-64V-40L-49 40V-64Q-49-74-39-74Z"
LETTER_P = "M-11 20V-20H2A12 12 0 0 1 2 4H-11"
_QUESTION = "M-9-9A9.5 9.5 0 1 1 4 0Q0 2 0 7M0 17V17.5"
_AROUND = {"red": (-1, -1), "yellow": (1, -1), "green": (-1, 1), "blue": (1, 1)}


def face(card: Card) -> str:
    return svg(_face_shapes(card), height=150)


def _face_shapes(card: Card) -> str:
    color, rank = COLOR_OF[card], RANKS[RANK_OF[card]]
    ink = INK if color == "yellow" else WHITE
    small_shape = soft(_SHAPES[color], ink, 14) if color else _four_suits(27, 0.55)
    corner = placed(-32, -57, 0.42, line(rank, ink, 10)) + placed(-32, -31, 0.19, small_shape)
    if color:
        sign = faint(0.9, line(_SHAPES[color], WHITE, 15)) + soft(_SHAPES[color], INK, 10)
        size, drop = {"red": (0.66, 4), "blue": (0.72, 0)}.get(color, (0.82, 0))
        middle = placed(0, 19 + drop, 0.98, sign, placed(0, drop, size, _lit(rank)))
    elif card == "W":
        middle = placed(0, 20, 1, _four_suits(19, 0.4))
    elif card == "WC":
        middle = placed(0, 23, 0.95, _wheel())
    else:
        middle = placed(0, 8, 1.15, _lit(rank)) + _suit_row(52, 20, 0.19)
    lane = faint(0.45, line("M-6-62H4M13-62H23M32-62H38", ink))
    return _stock(color or "wild") + lane + middle + corner


def back(look: Look | None = None) -> str:
    """A two-sided card has none. Screens show this one wherever its hidden face is a secret."""
    return svg(_back_shapes(look), height=150)


def _back_shapes(look: Look | None = None) -> str:
    frame = faint(
        0.3, line("M-35-66H35Q41-66 41-60V60Q41 66 35 66H-35Q-41 66-41 60V-60Q-41-66-35-66Z", WHITE, 1)
    )
    road = faint(0.4, line("M0-57V-50M0-43V-36M0 57V50", WHITE))
    sign = soft("M-17-17H17V17H-17Z", WHITE, 18) + placed(1, 0, 0.75, line(LETTER_P, "#2c2880", 10))
    middle = placed(0, -2, 1, _emblem(look) if look else sign)
    return _stock(look or "back") + (_edge(look) if look else frame) + road + middle + _suit_row(37, 15, 0.13)


def trim(look: Look) -> str:
    return svg(_trim_shapes(look), height=150)


def _trim_shapes(look: Look) -> str:
    """It keeps clear of the corner, which is all that a fanned card shows."""
    ground = _GRADIENTS[look][1]
    tab = soft("M-10-69H42L44-66V-45Q4-45-10-69Z", ground, 6)
    return tab + _edge(look) + placed(31, -58, 0.4, _emblem(look))


def _edge(look: Look) -> str:
    if look == "day":
        return line(_EDGE, CREAM, 3)
    if look == "night":
        return line(_EDGE, INK, 3) + line(_OUTLINE, "#a99cff", 2)
    stripes = "".join(f"M{x} 72l7-9h7l-7 9Z" for x in range(-42, 40, 14))
    tape = fill("M-47 63H47L44 72H-44Z", INK) + fill(stripes, GOLD)
    return line(_EDGE, INK, 3) + tape + line(_OUTLINE, ORANGE, 2)


def _emblem(look: Look) -> str:
    if look == "day":
        return soft(star(10, 26, 17), GOLD, 3) + dot(0, 0, 14, CREAM)
    return soft(_BOLT, GOLD, 4) if look == "ruthless" else fill(_MOON, CREAM) + dot(16, -15, 3.5, CREAM)


def _wheel() -> str:
    quarter = "M0 0-25-25A35.4 35.4 0 0 1 25-25Z"
    quarters = (
        turned(90 * place, fill(quarter, PAINT[color]), placed(0, -22, 0.2, soft(_SHAPES[color], INK, 12)))
        for place, color in enumerate(PAINT)
    )
    return dot(0, 0, 39, WHITE) + "".join(quarters) + dot(0, 0, 7, WHITE) + soft("M-6-46H6L0-35Z", WHITE, 4)


def logo() -> str:
    """A parking sign as the front card of a fan."""
    card = "M-15-66H15V-18H-15Z"
    fan = [("red", -30), ("green", 30), ("yellow", -15)]
    behind = "".join(turned(angle, soft(card, PAINT[color], 12)) for color, angle in fan)
    front = soft(card, WHITE, 16) + soft(card, PAINT["blue"], 11)
    front += placed(1, -42, 0.8, line(LETTER_P, WHITE, 10))
    return svg(placed(0, 43, 0.94, behind, turned(5, front)))


def suit_picture(color: str) -> str:
    return svg(placed(0, 5 * (color == "red"), 1.08, _suit(color)))


def suit_sign(color: str) -> str:
    return svg(placed(0, 6 * (color == "red"), 0.95, soft(_SHAPES[color], WHITE, 22), _suit(color)))


def preset_pictures() -> dict[str, str]:
    """For each preset, the cards that tell what it is about."""
    doubt = placed(27, 25, 0.8, dot(0, 0, 25, WHITE), dot(0, 0, 22, PAINT["yellow"]), line(_QUESTION, INK, 6))
    return {
        "standard": svg(_fan(20, "GS", "YR", "R7")),
        "official": svg(placed(-6, 0, 1, _fan(0, "W4", size=0.56)), doubt),
        "draw_to_match": svg(_fan(14, "back", "back", "back", "G5")),
        "party": svg(_fan(14, "B0", "Y7", "GD", "RD")),
        "junior": svg(_fan(27, "R1", "Y2", "B3", size=0.38)),
        "ruthless": svg(_fan(20, "R+4", "W6", "W10", looks=("ruthless",) * 3)),
        "day_and_night": svg(_fan(20, "YS", "BF", "G+5", looks=("day", "day", "night"))),
    }


def _stock(name: str) -> str:
    """A card with nothing on it."""
    light, dark = _GRADIENTS[name]
    return (
        f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" x1="0" y1="-75" x2="0" y2="75">'
        f'<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></linearGradient>'
        + fill(_OUTLINE, f"url(#{name})")
        + faint(0.07, fill(_SHEEN, WHITE))
        + faint(0.6, line(_OUTLINE, WHITE, 1.5))
    )


def _lit(rank: str) -> str:
    return line(rank, WHITE, 9)


def _suit(color: str) -> str:
    return soft(_SHAPES[color], PAINT[color], 12)


def _four_suits(spread: int, scale: float) -> str:
    return "".join(placed(x * spread, y * spread, scale, _suit(color)) for color, (x, y) in _AROUND.items())


def _suit_row(y: int, step: int, scale: float) -> str:
    return "".join(placed((place - 1.5) * step, y, scale, _suit(color)) for place, color in enumerate(PAINT))


def _fan(spread: int, *cards: str, size: float = 0.42, looks: tuple[Look, ...] = ()) -> str:
    """`spread` is in degrees from one card to the next."""
    shapes = [_back_shapes() if card == "back" else _face_shapes(card) for card in cards]
    for at, look in enumerate(looks):
        shapes[at] += _trim_shapes(look)
    middle = (len(cards) - 1) / 2
    fanned = (turned(spread * (at - middle), placed(0, -50, size, card)) for at, card in enumerate(shapes))
    return placed(0, 48, 1, *fanned)
