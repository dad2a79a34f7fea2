"""The family's count of matches won. It goes by name, so that it outlasts a seat and a phone."""

from collections.abc import Iterable

from ..protocol.views import WinsView
from .names import look_of
from .roster import Player

MOST_NAMES = 20


def with_win(tally: list[WinsView], winners: Iterable[Player]) -> list[WinsView]:
    """Bots aren't counted. Past the limit, whoever has the fewest and oldest wins is forgotten."""
    people = {look_of(player.name): player for player in winners if not player.bot}
    earlier = {look_of(entry["name"]): entry["wins"] for entry in tally}
    latest: list[WinsView] = [
        {"name": player.name, "avatar": player.avatar, "wins": earlier.get(look, 0) + 1}
        for look, player in people.items()
    ]
    others = [entry for entry in tally if look_of(entry["name"]) not in people]
    return sorted(latest + others[: MOST_NAMES - len(latest)], key=lambda entry: -entry["wins"])
