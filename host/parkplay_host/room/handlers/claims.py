"""Moving a player's place to another phone: one phone asks, and someone else approves."""

from ...protocol.commands import AnswerClaim, Claim
from ...protocol.refusals import Refused
from ..change import Change
from ..feed import PlayerEvent
from ..roster import Key, SeatClaim
from ..state import RoomState


def claim(state: RoomState, key: Key, command: Claim) -> Change:
    """Others are asked only about an absent player, or they could approve a peek at anyone's hand."""
    roster = state.table.roster
    player = roster.find(command.player)
    if player.key == key:
        raise Refused("already_joined")
    if key in player.former_keys:
        roster.take_back(player, key)
        return Change(events=[PlayerEvent("take_back", player.id)])
    movable = player in state.movable
    if not movable and (state.kiosk or player not in state.presence.absent(roster)):
        raise Refused("seat_in_use")
    earlier = roster.claims.get(player.id)
    if earlier and earlier.claimant != key:  # or an approval could land on the wrong phone
        raise Refused("already_claimed")
    roster.check_room_on(key)
    roster.drop_claim(key)
    roster.claims[player.id] = SeatClaim(key, approver=player.key if movable else None)
    return Change()


def answer(state: RoomState, key: Key | None, command: AnswerClaim) -> Change:
    """`key` is None for the head unit."""
    roster = state.table.roster
    if command.player not in state.claims_for(key):
        raise Refused("cannot_approve" if command.player in state.claims_for(None) else "no_claim")
    asked, player = roster.claims.pop(command.player), roster.find(command.player)
    if not command.approve:
        return Change()
    roster.hand_over(player, asked.claimant, by_owner=asked.approver is not None)
    return Change(events=[PlayerEvent("hand_over", player.id)])


def owner_returned(state: RoomState, key: Key) -> None:
    """Nobody else may now give its places away. A shared phone is asked itself; any other keeps its place."""
    roster = state.table.roster
    players = roster.players_of(key)
    for player in players:
        if (asked := roster.claims.pop(player.id, None)) and len(players) > 1:
            roster.claims[player.id] = asked._replace(approver=key)


def owners_gone(state: RoomState) -> None:
    """A question to a shared phone outlasts a reload. Then it goes to the others, except in a kiosk."""
    roster = state.table.roster
    for player in state.presence.gone:
        if (asked := roster.claims.get(player.id)) and state.kiosk:
            del roster.claims[player.id]
        elif asked:
            roster.claims[player.id] = asked._replace(approver=None)
