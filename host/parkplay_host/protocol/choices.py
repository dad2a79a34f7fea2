"""What people can choose from. The table's menus read these lists, and phones get them with the view."""

from typing import Annotated, Literal, get_args

from pydantic import Field
from typing_extensions import TypedDict  # pydantic reads typing's own only from Python 3.12

from parkplay_engine import Rules
from parkplay_engine.for_host import CHOICES, MAX_TARGET, MIN_SEATS, PRESETS

BotLevel = Literal["easy", "normal", "hard"]
Reaction = Literal["laugh", "wow", "cry", "cool", "clap", "hurry", "horn"]
Pace = Literal["slow", "normal", "fast"]

AVATARS = 12
Avatar = Annotated[int, Field(ge=0, lt=AVATARS)]

QUICK_REACTIONS: tuple[Reaction, ...] = ("laugh", "horn", "clap")  # a phone has these within one tap

# What the trip's cup points earn, by the points that each takes. People wear their latest hat and car.
PRIZES = {
    "hat/party": 1, "hat/cap": 4, "car/taxi": 7, "hat/cowboy": 10, "car/tractor": 14, "hat/pirate": 18,
    "car/fire_engine": 23, "hat/wizard": 28, "car/racing": 34, "hat/viking": 40, "car/rocket": 47,
    "hat/top": 55,
}  # fmt: skip

# The presets that the lobby shows as pictures. The others are a step further away.
GAMES = ("standard", "junior", "party", "ruthless", "day_and_night")

# What the menus offer. A command may also set any other number.
TARGETS = (0, 100, 200, 300, 500, 1000)  # points; 0 is a single round
MINUTES = (10, 20, 30)  # for a timed match
USUAL_MINUTES = 20  # a stop. By default the match ends then, unless someone reaches the target first
TIMERS = (0, 10, 15, 20, 30, 60)  # seconds for a turn; 0 is no limit

# The single options, under the headings and in the order in which menus list them.
GROUPS = {
    "cards": ("deck", "hand_size"),
    "turn": ("draw", "force_play", "runs", "jump_in", "seven_zero"),
    "penalties": ("wild_draw_four", "stacking", "answers", "uno_penalty"),
    "winning": ("plain_finish", "knockout", "partners", "scoring"),
}


class Choices(TypedDict):
    presets: list[str]
    games: list[str]  # those of the presets to show first
    options: dict[str, list[str | bool | int]]  # the values of each rule but the target
    usual: dict[str, str | bool | int]  # their standard values
    groups: dict[str, list[str]]
    targets: list[int]
    max_target: int  # it is never reached, so only the clock ends such a match
    timers: list[int]
    levels: list[BotLevel]
    paces: list[Pace]
    reactions: list[Reaction]
    quick_reactions: list[Reaction]
    prizes: dict[str, int]  # the cup points that each takes
    avatars: int  # how many there are
    min_seats: int


OFFERED: Choices = {
    "presets": list(PRESETS),
    "games": list(GAMES),
    "options": {option: list(values) for option, values in CHOICES.items()},
    "usual": {option: getattr(Rules(), option) for option in CHOICES},
    "groups": {heading: list(options) for heading, options in GROUPS.items()},
    "targets": list(TARGETS),
    "max_target": MAX_TARGET,
    "timers": list(TIMERS),
    "levels": list(get_args(BotLevel)),
    "paces": list(get_args(Pace)),
    "reactions": list(get_args(Reaction)),
    "quick_reactions": list(QUICK_REACTIONS),
    "prizes": PRIZES,
    "avatars": AVATARS,
    "min_seats": MIN_SEATS,
}
