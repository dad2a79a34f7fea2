"""How a match comes to its end: on the clock, by the host's word, or by the score."""

from math import ceil

from ...protocol.refusals import Refused
from ..awards import count_round
from ..change import Change
from ..state import RoomState
from ..tally import with_win

CLOCK_STEP = 5  # seconds; this often the time left is shown and saved


def finish(state: RoomState) -> Change:
    """Makes this round the last. If it has ended already, so has the match."""
    table = state.table
    if table.match is None or not table.mid_match:
        raise Refused("no_match_in_play")
    table.match.course.last_round = True
    return _end_if_over(state, Change())


def run_clock(state: RoomState, seconds: float) -> Change | None:
    """Takes game time that has passed off a timed match."""
    match = state.table.match
    if not (match and match.course.seconds_left and state.table.mid_match) or match.course.last_round:
        return None
    before = match.course.seconds_left
    left = match.course.seconds_left = max(0.0, before - seconds)
    if not left:
        return finish(state)
    return Change() if ceil(left / CLOCK_STEP) < ceil(before / CLOCK_STEP) else None


def end_round(state: RoomState, move: Change) -> Change:
    """Completes the change of the move with which someone has gone out."""
    match, players = state.table.match, [player.id for player in state.table.roster.seated]
    assert match
    match.course.deeds = count_round(match.course.deeds, match.round.history, players)
    return _end_if_over(state, move._replace(record=state.table.record()))


def _end_if_over(state: RoomState, change: Change) -> Change:
    table, seated = state.table, state.table.roster.seated
    assert table.match
    course, round = table.match.course, table.match.round
    if not course.is_over(round):
        return change
    if all(player.leaving for player in seated):  # nobody is left to win it
        table.end_match()
        return change._replace(events=(), forgets_events=True)
    course.left = frozenset(seat for seat, player in enumerate(seated) if player.leaving)
    table.paused = None  # there is nothing left to resume
    if not state.kiosk:
        table.tally = with_win(table.tally, (seated[seat] for seat in course.winners(round)))
    return change
