"""A picture of a round as the table would show it, with no display."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from parkplay_engine import Round

from ..common.errors import BadInput
from ..protocol.choices import AVATARS
from ..protocol.views import PlayerView, PublicView
from ..room.feed import Feed
from ..room.table import Course, Trip
from ..room.views import preset_of, table_view, team_of, trip_view
from ..settings import Screen, Settings
from .paint.painter import Painter
from .room_link import Status
from .screens import Page, playing
from .timeline import Timeline

_SETTLED = 60.0  # seconds after the last move


def save_still(round: Round, names: Sequence[str], screen: Screen | None, path: Path) -> None:
    """Writes a PNG, whatever the file is called. Raises BadInput if it can't."""
    screen = screen or Screen(1920, 1080)
    view, timeline = view_of(round, names), Timeline()
    timeline.observe(view, 0)
    timeline.advance(_SETTLED)
    page = Page(screen, view, Status(), Settings(), timeline, now=_SETTLED)
    playing.draw(page)
    picture = pygame.Surface(screen[:2], depth=32)
    Painter(picture, screen.round).paint(page.scene)
    try:
        with path.open("wb") as file:
            pygame.image.save(picture, file, "png")
    except (OSError, pygame.error) as error:
        raise BadInput(f"{path}: can't be written: {getattr(error, 'strerror', error)}") from None


def view_of(round: Round, names: Sequence[str]) -> PublicView:
    """The public view of a round that is played in no room."""
    feed = Feed()
    feed.add(round.history)
    players: list[PlayerView] = [
        {
            "id": seat,
            "name": name,
            "avatar": seat % AVATARS,
            "bot": None,
            "away": False,
            "covered": False,
            "leaving": False,
            "team": team_of(seat, len(names), round.rules),
            "little": seat in round.little,
            "wears": [],
        }
        for seat, name in enumerate(names)
    ]
    return {
        "phase": Course().phase(round),
        "lock": None,
        "car_off": False,
        "signal": "can",
        "simulated": False,
        "paused": None,
        "turn": 0,
        "room": {
            "code": "",
            "players": players,
            "waiting": [],
            "next_deal": [],
            "host": None,
            "claims": [],
            "returning": [],
            "closed": False,
            "newcomer_host": False,
            "controls": None,
            "moves_lost": False,
            "rules": round.rules.options(),
            "preset": preset_of(round.rules),
            "target_chosen": False,
            "timer": 0,
            "minutes": 0,
            "lengths": [],
            "most_seats": len(names),
            "pace": "normal",
            "reactions": True,
            "tally": [],
            "trip": trip_view(Trip()),
            "kiosk": False,
            "nicknames": False,
        },
        "table": table_view(round, Course(), range(len(names))),
        "events": list(feed.events),
    }
