"""Commands that start, pause and end matches and rounds."""

from ...protocol.refusals import Refused
from ..change import Change
from ..state import RoomState


def start(state: RoomState) -> Change:
    if state.table.match:
        raise Refused("not_in_lobby")
    return deal_first_round(state)


def rematch(state: RoomState, *, by_host: bool) -> Change:
    """Anyone may ask for one after a match. The host may also give up a match from before a restart."""
    if state.table.phase != "match_over":
        if state.table.paused != "restarted":  # after any other pause, one stray tap must not lose it
            raise Refused("match_not_over")
        if not by_host:
            raise Refused("host_only")
    return deal_first_round(state)


def deal_first_round(state: RoomState) -> Change:
    roster, presence = state.table.roster, state.presence
    if not (state.kiosk or presence.anyone(roster)):
        raise Refused("nobody_here")
    state.table.start_match(state.new_seed(), presence.absent(roster), presence.unseen(roster))
    return _dealt(state)


def next_round(state: RoomState) -> Change:
    if state.table.phase != "round_over":
        raise Refused("round_not_over")
    if state.table.paused:
        raise Refused("paused")
    state.table.next_round(state.new_seed(), state.presence.absent(state.table.roster))
    return _dealt(state)


def end(state: RoomState) -> Change:
    if state.table.match is None:
        raise Refused("no_match_in_play")
    state.table.end_match()
    return Change(forgets_events=True, held_reply=state.referee.drop_held("stale"))


def pause(state: RoomState) -> Change:
    if not state.table.mid_match:
        raise Refused("no_match_in_play")
    if state.table.paused:
        raise Refused("paused")
    state.table.paused = "asked"
    return Change(held_reply=state.referee.drop_held("paused"))


def resume(state: RoomState) -> Change:
    if not state.table.paused:
        raise Refused("not_paused")
    state.table.paused = None
    return Change()


def _dealt(state: RoomState) -> Change:
    assert state.table.match
    round = state.table.match.round
    state.autoplay.begin_turn(round, state.stopwatch.now, dealt=True)
    return Change(events=round.history, forgets_events=True, held_reply=state.referee.drop_held("stale"))
