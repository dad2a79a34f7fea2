"""The faces that every character can pull."""

from typing import Literal, NamedTuple

from .shapes import GOLD, INK, PINK, WATER, WHITE, dot, fill, line, mirrored, oval, placed, soft, star, svg

Mood = Literal["calm", "worried", "smug", "delighted", "shocked"]


class Character(NamedTuple):
    ground: str  # behind the head, and the paint of its car
    head: str
    eyes: tuple[float, float] = (14, 0)  # the middle of the right one
    mouth: float = 20  # how far down
    nose: str = ""  # drawn over the mouth
    eye_ink: str = INK
    mouth_ink: str = INK


def portrait(character: Character, mood: Mood = "calm") -> str:
    return svg(dot(0, 0, 50, character.ground), head(character, mood))


def head(character: Character, mood: Mood) -> str:
    across, down = character.eyes
    return (
        character.head
        + placed(0, down, 1, _eyes(mood, across, character.eye_ink))
        + placed(0, character.mouth, 1, _mouth(mood, character.mouth_ink))
        + character.nose
        + _SIGNS.get(mood, "")
    )


_DROP = "M0-10Q7 0 7 4A7 7 0 0 1-7 4Q-7 0 0-10Z"
_SIGNS: dict[Mood, str] = {
    "worried": placed(-32, -20, 1.1, soft(_DROP, WHITE, 4), fill(_DROP, WATER)),
    "smug": placed(-34, -22, 1, soft(star(4, 12, 3), WHITE, 2)),
    "shocked": "".join(
        placed(x, y, size, soft(star(5, 9, 4), INK, 5), soft(star(5, 9, 4), GOLD, 2))
        for x, y, size in ((-28, -29, 1), (0, -39, 0.8), (28, -29, 1))
    ),
}


def _eyes(mood: Mood, across: float, ink: str) -> str:
    def both(*parts: str) -> str:
        return mirrored(placed(across, 0, 1, *parts))

    match mood:
        case "calm":
            return both(dot(0, 0, 5, ink), dot(1.3, -1.8, 1.7, WHITE))
        case "worried":
            return both(dot(0, 1, 7.5, ink), dot(0, 1, 6, WHITE), dot(-1, 0, 3.2), line("M-6-13 8-8", ink, 3))
        case "smug":  # both look to one side, so they aren't mirror images
            eye = line("M-7-1H7", ink, 3.5) + fill("M-2-1A4.5 5.5 0 0 0 7-1Z", ink)
            return placed(-across, 0, 1, eye, line("M-7-8 6-6", ink, 3)) + placed(
                across, 0, 1, eye, line("M-6-9Q1-15 8-10", ink, 3)
            )
        case "delighted":
            return both(line("M-6.5 3Q0-9 6.5 3", ink, 4), oval(8, 11, 5, 3, PINK))
        case "shocked":
            return both(line("M6-6-5 0 6 6", ink, 4))


def _mouth(mood: Mood, ink: str) -> str:
    match mood:
        case "calm":
            return line("M-7 0Q0 7 7 0", ink, 2.8)
        case "worried":
            return line("M-10 5Q-6.5-1-3.3 3 0 7 3.3 3 6.5-1 10 5", ink, 2.8)
        case "smug":
            return line("M-7 3Q5 7 12-3", ink, 3)
        case "delighted":
            return soft("M-11-2H11Q10 11 0 11-10 11-11-2Z", ink, 2.5) + oval(0, 8, 5.5, 3.2, "#ff5d73")
        case "shocked":
            return oval(0, 5, 7, 8.5, ink) + oval(0, 9.5, 4, 2.8, "#ff5d73")
