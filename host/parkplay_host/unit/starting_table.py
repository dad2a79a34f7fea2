"""The table that a head unit starts with."""

from contextlib import suppress

from parkplay_engine import Rules

from ..protocol.refusals import Refused
from ..room.kiosk import TURN_SECONDS
from ..room.table import Table
from ..settings import Settings

KIOSK_RULES = Rules(target=200)  # the rules that every visitor knows, and a winner every few minutes


def starting_table(saved: Table | None, settings: Settings) -> Table:
    """The settings shape the next match. One that was saved in play goes on as it was."""
    table = saved or Table()
    if not table.roster.people:
        table.roster.closed = False
    if settings.rules:
        table.rules, table.target_chosen, table.minutes = Rules.preset(settings.rules), False, 0
    if table.match is None:
        with suppress(Refused):  # the table is full
            for _ in range(settings.bots - sum(bool(player.bot) for player in table.roster.everyone)):
                table.roster.add_bot("normal", table.most_seats)
    return table


def kiosk_table(settings: Settings) -> Table:
    return Table(rules=Rules.preset(settings.rules) if settings.rules else KIOSK_RULES, timer=TURN_SECONDS)
