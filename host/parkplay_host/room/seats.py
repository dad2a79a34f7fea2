"""Phones coming and going, moving a seat to another phone, and passing a shared one on."""

from ..gate.verdict import LockKind, Verdict
from ..protocol.commands import AnswerClaim, Claim, PassPhone, SetCover
from ..protocol.replies import Refused
from ..protocol.views import HandOver
from .feed import PlayerEvent
from .presence import Holder, current_turn
from .roster import Key, Player, SeatClaim
from .state import Change, RoomState

# Moving a place to another phone: one phone asks, and someone else approves


def claim(state: RoomState, key: Key, command: Claim) -> Change:
    """Others are asked only about an absent player, or they could approve a peek at anyone's hand."""
    roster = state.table.roster
    player = roster.find(command.player)
    if player.key == key:
        raise Refused("already_joined")
    if key in player.former_keys:
        former = player.key
        roster.take_back(player, key)
        return Change(events=[_announce(state, "take_back", player, former)])
    movable = player in state.movable
    if not (movable or (state.policy.hands_over_seats and player in state.presence.absent(roster))):
        raise Refused("seat_in_use")
    earlier = roster.claims.get(player.id)
    if earlier and earlier.claimant != key:  # or an approval could land on the wrong phone
        raise Refused("already_claimed")
    roster.check_room_on(key)
    roster.drop_claim(key)
    roster.claims[player.id] = SeatClaim(key, approver=player.key if movable else None)
    return Change()


def answer_claim(state: RoomState, key: Key | None, command: AnswerClaim) -> Change:
    """`key` is None for the head unit."""
    roster = state.table.roster
    if command.player not in state.claims_for(key):
        raise Refused("cannot_approve" if command.player in state.claims_for(None) else "no_claim")
    players = roster.returning(command.player)
    asked, former = roster.claims.pop(command.player), players[0].key
    if not command.approve:
        return Change()
    for player in players:
        roster.hand_over(player, asked.claimant, by_owner=asked.approver is not None)
    return Change(events=[_announce(state, "hand_over", player, former) for player in players])


def _announce(state: RoomState, kind: HandOver, player: Player, former: Key | None) -> PlayerEvent:
    """A phone that may take the place back is asked about that instead."""
    roster, messages = state.table.roster, state.table.messages
    others = [one for one in roster.people if one.key not in (player.key, former)]
    messages.tell_phones(others, kind, name=player.name)
    if former and former not in player.former_keys:
        messages.tell_phones(roster.players_of(former), "moved", name=player.name)
    return PlayerEvent(kind, player.id)


def _owner_returned(state: RoomState, key: Key) -> None:
    """Nobody else may now give its places away. A shared phone is asked itself; any other keeps its place."""
    roster = state.table.roster
    players = roster.players_of(key)
    for player in players:
        if (asked := roster.claims.pop(player.id, None)) and len(players) > 1:
            roster.claims[player.id] = asked._replace(approver=key)


def _owners_gone(state: RoomState) -> None:
    """A question to a shared phone outlasts a reload. Then it goes to the others."""
    roster = state.table.roster
    for player in state.presence.gone:
        if (asked := roster.claims.get(player.id)) and not state.policy.hands_over_seats:
            del roster.claims[player.id]
        elif asked:
            roster.claims[player.id] = asked._replace(approver=None)


# Passing a shared phone between its players


def pass_phone(state: RoomState, key: Key, command: PassPhone) -> Change:
    holder = _holder(state, key)
    player = None if command.player is None else state.table.roster.on_phone(key, command.player)
    holder.end_look(state.table.step)
    if player:
        holder.hand_to(player)
        holder.followed = current_turn(state.table)  # or a turn that came during a look would take it back
    else:
        holder.followed = None
    return Change(stored=False)


def show_cards(state: RoomState, key: Key, player: Player) -> Change:
    holder = _holder(state, key)
    if holder.player is not player or state.table.phase != "playing":  # the tap was made on an earlier cover
        raise Refused("stale")
    if player not in state.table.roster.seated:
        raise Refused("not_seated")
    holder.uncovered = True
    return Change(stored=False)


def set_cover(state: RoomState, key: Key, command: SetCover) -> Change:
    holder, cover_off = _holder(state, key), state.table.roster.cover_off
    if command.cover:
        cover_off.discard(key)
        holder.cover()
    else:
        cover_off.add(key)
    return Change()


def _holder(state: RoomState, key: Key) -> Holder:
    if key not in state.sharing.holders:
        raise Refused("not_shared")
    return state.sharing.holders[key]


# What happens without a command: the gate locks, time passes, and phones come and go

_MAY_BE_DRIVING: tuple[LockKind, ...] = ("gear", "brake", "moving", "running")  # unlike a lost signal


def follow_gate(state: RoomState, verdict: Verdict) -> Change | None:
    """Any lock pauses a match, even one that is already over again."""
    before, state.verdict = state.verdict, verdict
    if verdict.parked_ever_since(before) or (verdict.lock and verdict.lock == before.lock):
        return None if verdict.car_off == before.car_off else Change(stored=False)
    state.stopwatch.advance(running=False)
    if verdict.lock in _MAY_BE_DRIVING and not verdict.car_off:
        state.table.trip.has_driven = True
    for holder in state.sharing.holders.values():
        holder.cover()
    if state.table.mid_match and state.policy.pauses_at_a_lock:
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
        _owners_gone(state)
    host = presence.rightful_host(roster) if state.policy.has_host else None
    accepted = presence.accept_newcomers(roster)
    if new_host := host is not roster.host:
        roster.host = host
        table.messages.drop(lambda message: message["kind"] == "host")
        if host:
            table.messages.tell(host, "host")
    if table.fill_lobby(presence.gone) or new_host or accepted:
        return Change()
    return Change(stored=False) if catch_opened or presence_changed else None


def connect(state: RoomState, key: Key) -> Change:
    state.presence.connect(key)
    state.table.roster.drop_claim(key)  # a claim lapses with its connection, even one that this only replaces
    _owner_returned(state, key)
    if holder := state.sharing.holders.get(key):
        holder.cover()
    return Change(stored=False)


def disconnect(state: RoomState, key: Key) -> Change:
    state.presence.connected.discard(key)
    state.table.roster.drop_claim(key)
    return Change(stored=False)
