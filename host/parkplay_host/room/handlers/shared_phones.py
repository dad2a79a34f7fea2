"""Commands that pass a shared phone between its players."""

from ...protocol.commands import PassPhone, SetCover
from ...protocol.refusals import Refused
from ..change import Change
from ..roster import Key, Player
from ..sharing import Holder, moment
from ..state import RoomState


def pass_phone(state: RoomState, key: Key, command: PassPhone) -> Change:
    holder = _holder(state, key)
    player = None if command.player is None else state.table.roster.on_phone(key, command.player)
    holder.end_look(state.table.step)
    if player:
        holder.hand_to(player)
        holder.followed = moment(state.table)  # or a turn that came during a look would take it back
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
