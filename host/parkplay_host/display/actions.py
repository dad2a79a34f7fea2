"""What a press can do: a command for the room, or one of these, which concern the screen alone."""

from dataclasses import dataclass
from typing import Literal

from ..protocol.commands import AnyCommand

PageName = Literal[
    "menu", "players", "length", "rules", "options", "tally", "code", "end_match", "new_match", "clear_tally",
    "remove",
]  # fmt: skip


@dataclass(frozen=True)
class Open:
    page: PageName
    player: int | None = None  # whom the page is about
    sheet: int = 0  # of a list too long for the screen


@dataclass(frozen=True)
class Back:
    pass


@dataclass(frozen=True)
class Mute:
    pass


@dataclass(frozen=True)
class Volume:
    change: int


Action = AnyCommand | Open | Back | Mute | Volume
