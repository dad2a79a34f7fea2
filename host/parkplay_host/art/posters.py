"""The grounds of the lobby's game tiles. Each game's cards and name are laid over its own."""

from .fairground import CLOUD, MOON, SUN
from .shapes import GOLD, INK, PAINT, WHITE, dot, faint, fill, placed, soft, star, svg, turned

_GROUNDS = {
    "standard": ("#3f8dff", "#1c3fae"),
    "junior": ("#35cf88", "#0b6e4a"),
    "party": ("#f25cc1", "#6d22a8"),
    "ruthless": ("#c2222c", "#2a060d"),
    "day_and_night": ("#14123e", "#3b349a"),
}


def poster(game: str, width: int, height: int) -> str:
    """Its foot is dark enough for white lettering."""
    light, dark = _GROUNDS[game]
    x, y, side = width / 2, height / 2, min(width, height)
    corner = side * 0.13
    ground = (
        f'<linearGradient id="a" gradientUnits="userSpaceOnUse" x1="0" y1="{-y}" x2="0" y2="{y * 0.6}">'
        f'<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></linearGradient>'
        f'<rect x="{-x}" y="{-y}" width="{width}" height="{height}" rx="{corner}" fill="url(#a)"/>'
    )
    if game == "day_and_night":
        top_left = f"V{corner - y}A{corner} {corner} 0 0 1 {corner - x} {-y}"
        ground += fill(f"M{-x} {y * 0.3}{top_left}H{x * 0.4}L{-x * 0.3} {y * 0.3}Z", "#6cc4ff")
    left, right = _ORNAMENTS[game]
    corners = (
        placed(way * (x - side * 0.17), side * 0.17 - y, side / 360, one)
        for way, one in ((-1, left), (1, right))
    )
    return svg(ground, *corners, width=width, height=height)


def _confetti(*colors: str) -> str:
    return "".join(
        turned(125 * number, placed(0, -26, 1, soft(star(4, 17, 8), color, 4)))
        for number, color in enumerate(colors)
    )


_SPARKLE = faint(0.8, soft(star(4, 32, 8), WHITE, 4))
_BOLT = placed(
    0, 0, 1.5, soft("M6-26-15 4H-2L-6 26 15-5H2Z", INK, 8), soft("M6-26-15 4H-2L-6 26 15-5H2Z", GOLD, 3)
)
_BALLOON = soft("M-4 34H4L0 26Z", GOLD, 4) + dot(0, -2, 30, GOLD) + dot(-10, -12, 7, WHITE)
_ORNAMENTS = {
    "standard": (_SPARKLE, placed(0, 0, 0.7, _SPARKLE)),
    "junior": (_BALLOON, fill(CLOUD, WHITE)),
    "party": (_confetti(GOLD, WHITE, PAINT["blue"]), _confetti(WHITE, PAINT["green"], GOLD)),
    "ruthless": (_BOLT, _BOLT),
    "day_and_night": (SUN, MOON),
}
