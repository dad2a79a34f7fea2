"""All that a kiosk does differently on the screen. Nothing else in `display` asks whether it is one."""

from typing import NamedTuple

from ..protocol.views import PublicView, everyone
from ..settings import Settings
from .paint import ACCENT


class ScreenPolicy(NamedTuple):
    """The defaults are those of a family's car."""

    has_buttons: bool = True  # and menus, the keys that work them, and a mouse pointer
    has_lobby: bool = True  # a kiosk deals at once
    has_stand: bool = False  # the panel that always shows the QR code, with captions that change by the clock
    staff_only: bool = False  # closing the window does nothing, and Ctrl+R resets the game
    suggests_setup: bool = True  # for playing with the car switched off
    accent: str = ACCENT
    unattended: bool = False  # only bots are there: the show runs, and the screen saver ignores their moves


def screen_policy(view: PublicView, settings: Settings) -> ScreenPolicy:
    room = view["room"]
    if not room["kiosk"]:
        return ScreenPolicy()
    return ScreenPolicy(
        has_buttons=False,
        has_lobby=False,
        has_stand=True,
        staff_only=True,
        suggests_setup=False,
        accent=settings.demo.accent or ACCENT,
        unattended=all(player["bot"] for player in everyone(room)),
    )
