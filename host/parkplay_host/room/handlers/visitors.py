"""Commands that only the kiosk sends, as its visitors come and go."""

from ...protocol.choices import BotLevel
from ..change import Change
from ..own_commands import ClearTable, DealMatch, SeatNewBot
from ..state import RoomState
from ..table import Table
from .matches import deal_first_round

LEVELS: tuple[BotLevel, ...] = ("normal", "easy", "hard")


def seat_new_bot(state: RoomState, command: SeatNewBot) -> Change:
    roster = state.table.roster
    roster.seated[command.seat] = roster.new_bot("normal")
    return Change()


def deal_match(state: RoomState, command: DealMatch) -> Change:
    roster = state.table.roster
    roster.seat(list(command.people), state.presence.absent(roster))
    for number in range(command.seats - len(command.people)):
        roster.seated.append(roster.new_bot(LEVELS[number % len(LEVELS)]))
    return deal_first_round(state)


def clear_table(state: RoomState, command: ClearTable) -> Change:
    old = state.table
    state.table = Table(rules=old.rules, timer=old.timer, step=old.step)
    state.presence.connected &= command.newcomers  # the server dismisses every other phone
    return Change(forgets_events=True, held_reply=state.referee.drop_held("stale"))
