"""Scenes, the sprites and text that they are made of, and the painter that puts them on the panel.

This file has the table's colors. The phones use the same ones.
"""

from ...art import PAINT

GROUND, RAISED, EDGE = "#070a12", "#1b1a4a", "#3f3b8c"
TEXT, MUTED = "#f4f6fb", "#b0b4dc"
RED, YELLOW, GREEN, BLUE = (PAINT[color] for color in ("red", "yellow", "green", "blue"))
FOCUS = "#ffffff"
BY_DAY = {TEXT: "#12123a", MUTED: "#26285e", YELLOW: "#5a1466", FOCUS: "#e0106e"}  # on a sunlit backdrop
ACCENT = "#8a63ff"  # the fair's color while no card's is in force
TEAMS = ("#5fdbe0", "#ff8fa8", "#b79cff", "#ff9d4d", "#a5e36b")
