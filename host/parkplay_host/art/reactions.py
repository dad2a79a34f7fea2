"""The pictures that players react with."""

from .shapes import (
    GOLD,
    INK,
    ORANGE,
    PAINT,
    PINK,
    WATER,
    WHITE,
    dot,
    line,
    mirrored,
    oval,
    placed,
    soft,
    svg,
    turned,
)


def pictures() -> dict[str, str]:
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
    }
    return {name: svg(*parts) for name, parts in pictures.items()}
