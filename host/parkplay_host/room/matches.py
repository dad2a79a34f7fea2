"""Starting, pausing and ending matches and rounds."""

from math import ceil

from ..protocol.replies import Refused
from .messages import OF_THE_ROUND
from .state import Change, RoomState
from .table import awards, count_round

CLOCK_STEP = 5  # seconds; this often the time left is shown and saved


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
    if state.lacks_people:
        raise Refused("nobody_here")
    state.table.start_match(state.new_seed(), presence.gone, presence.unseen(roster))
    return _dealt(state)


def next_round(state: RoomState) -> Change:
    if state.table.phase != "round_over":
        raise Refused("round_not_over")
    if state.table.paused:
        raise Refused("paused")
    state.table.next_round(state.new_seed(), state.presence.gone)
    return _dealt(state)


def end(state: RoomState) -> Change:
    if state.table.match is None:
        raise Refused("no_match_in_play")
    state.table.end_match()
    return Change(forgets_events=True, held_reply=state.referee.drop_held("stale"))


def end_if_abandoned(state: RoomState) -> Change | None:
    """Once the last person has left, the next to come gets a lobby, and not a match between bots."""
    abandoned = state.table.match and state.policy.waits_for_people and not state.table.roster.people
    return end(state) if abandoned and state.verdict.parked else None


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
    state.autoplay.begin_turn(round, state.stopwatch.now, round.history)
    return Change(events=round.history, forgets_events=True, held_reply=state.referee.drop_held("stale"))


# How a match comes to its end: on the clock, by the host's word, or by the score


def finish(state: RoomState, *, now: bool = False) -> Change:
    """Makes this round the last. If it has ended already, or is broken off `now`, so has the match."""
    table = state.table
    if table.match is None or not table.mid_match:
        raise Refused("no_match_in_play")
    if now and table.phase == "playing":
        table.match.break_off()
        table.step += 1
        return end_round(state, Change(held_reply=state.referee.drop_held("stale")))
    table.match.course.finished_now = now
    if table.phase == "playing" and table.may_go_on:
        table.messages.tell_phones(table.roster.people, "last_round")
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


def end_round(state: RoomState, change: Change) -> Change:
    """Completes the change with which a round has ended."""
    match, players = state.table.match, [player.id for player in state.table.roster.seated]
    assert match
    state.table.messages.drop(lambda message: message["kind"] in OF_THE_ROUND)
    match.course.deeds = count_round(match.course.deeds, match.round.history, players)
    return _end_if_over(state, change)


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
    if state.policy.keeps_tally:
        given = awards(course.deeds, [player.id for player in seated])
        table.trip.add_match(seated, course.places(round), course.winners(round), given)
    return change
