"""What people can choose from. The table's menus read these lists, and phones get them with the view."""

from typing import Annotated, Literal, TypedDict, get_args

from pydantic import Field

from parkplay_engine.for_host import CHOICES, MIN_SEATS, PRESETS

BotLevel = Literal["easy", "normal", "hard"]
Reaction = Literal["laugh", "wow", "cry", "cool", "clap", "hurry"]

AVATARS = 12
Avatar = Annotated[int, Field(ge=0, lt=AVATARS)]

# What the menus offer. A command may also set any other number.
TARGETS = (0, 100, 200, 300, 500, 1000)  # points; 0 is a single round
TIMERS = (0, 10, 15, 20, 30, 60)  # seconds for a turn; 0 is no limit


class Choices(TypedDict):
    presets: list[str]
    options: dict[str, list[str | bool]]  # the values of each rule but the target
    targets: list[int]
    timers: list[int]
    levels: list[BotLevel]
    reactions: list[Reaction]
    avatars: int  # how many there are
    min_seats: int


OFFERED: Choices = {
    "presets": list(PRESETS),
    "options": {option: list(values) for option, values in CHOICES.items()},
    "targets": list(TARGETS),
    "timers": list(TIMERS),
    "levels": list(get_args(BotLevel)),
    "reactions": list(get_args(Reaction)),
    "avatars": AVATARS,
    "min_seats": MIN_SEATS,
}
