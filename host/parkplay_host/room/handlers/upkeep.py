"""What happens without a command: the gate locks, time passes, and phones come and go."""

from ...gate.verdict import Verdict
from ..change import Change
from ..roster import Key
from ..state import RoomState
from . import claims


def follow_gate(state: RoomState, verdict: Verdict) -> Change | None:
    """Any lock pauses a match, even one that is already over again. A kiosk goes on by itself after it."""
    before, state.verdict = state.verdict, verdict
    if verdict.parked_ever_since(before) or (verdict.lock and verdict.lock == before.lock):
        return None if verdict.car_off == before.car_off else Change(stored=False)
    state.stopwatch.advance(running=False)
    for holder in state.sharing.holders.values():
        holder.cover()
    if state.table.mid_match and not state.kiosk:
        state.table.paused = state.table.paused or "locked"
    return Change(stored=False, held_reply=state.referee.drop_held("locked"))


def pass_time(state: RoomState) -> Change | None:
    """Moves game time on, and with it the catch window, the absent players' seats and the host's role."""
    state.stopwatch.advance(state.running)
    if not state.verdict.parked:
        return None
    table, roster, presence, now = state.table, state.table.roster, state.presence, state.clock()
    round = table.match.round if table.match else None
    catch_opened = state.referee.review(round, state.stopwatch.now)
    presence_changed = presence.review(roster, now, state.stopwatch.now)
    if presence_changed:
        claims.owners_gone(state)
    host = None if state.kiosk else presence.rightful_host(roster)
    accepted = presence.accept_newcomers(roster)
    if table.fill_lobby(presence.absent(roster), presence.gone) or host is not roster.host or accepted:
        roster.host = host
        return Change()
    return Change(stored=False) if catch_opened or presence_changed else None


def connect(state: RoomState, key: Key) -> Change:
    state.presence.connect(key)
    state.table.roster.drop_claim(key)  # a claim lapses with its connection, even one that this only replaces
    claims.owner_returned(state, key)
    if holder := state.sharing.holders.get(key):
        holder.cover()
    return Change(stored=False)


def disconnect(state: RoomState, key: Key) -> Change:
    state.presence.connected.discard(key)
    state.table.roster.drop_claim(key)
    return Change(stored=False)
