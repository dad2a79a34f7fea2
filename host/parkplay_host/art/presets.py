"""A picture for each preset: the cards that tell what it is about."""

from .cards import back_shapes, face_shapes
from .shapes import INK, PAINT, WHITE, dot, line, placed, svg, turned

_QUESTION = "M-9-9A9.5 9.5 0 1 1 4 0Q0 2 0 7M0 17V17.5"


def pictures() -> dict[str, str]:
    doubt = placed(27, 25, 0.8, dot(0, 0, 25, WHITE), dot(0, 0, 22, PAINT["yellow"]), line(_QUESTION, INK, 6))
    return {
        "standard": svg(_fan(20, "GS", "YR", "R7")),
        "official": svg(placed(-6, 0, 1, _fan(0, "W4", size=0.56)), doubt),
        "draw_to_match": svg(_fan(14, "back", "back", "back", "G5")),
        "party": svg(_fan(14, "B0", "Y7", "GD", "RD")),
        "junior": svg(_fan(27, "R1", "Y2", "B3", size=0.38)),
    }


def _fan(spread: int, *cards: str, size: float = 0.42) -> str:
    """`spread` is in degrees from one card to the next."""
    shapes = (back_shapes() if card == "back" else face_shapes(card) for card in cards)
    middle = (len(cards) - 1) / 2
    fanned = (turned(spread * (at - middle), placed(0, -50, size, card)) for at, card in enumerate(shapes))
    return placed(0, 48, 1, *fanned)
