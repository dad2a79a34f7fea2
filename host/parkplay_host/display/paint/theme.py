"""The table's colors. The phones use the same ones."""

from ...art import PAINT

GROUND, RAISED, EDGE = "#070a12", "#141a2b", "#303a5c"
LANE = "#6b76a3"
TEXT, MUTED = "#f4f6fb", "#a3adc8"
RED, YELLOW, GREEN, BLUE = (PAINT[color] for color in ("red", "yellow", "green", "blue"))
ACCENT = "#6f6bff"  # the glow while no color is in force
TEAMS = ("#5fdbe0", "#ff8fa8", "#b79cff", "#ff9d4d", "#a5e36b")


def glow_of(color: str | None) -> str:
    return PAINT[color] if color else ACCENT
