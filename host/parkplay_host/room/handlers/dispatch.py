"""Who may send which command, and which handler it goes to."""

from typing import assert_never

from ...protocol import commands as c
from ...protocol.refusals import Refused
from .. import own_commands as own
from ..change import Change
from ..roster import Player
from ..senders import FromHeadUnit, FromPhone, Sender
from ..state import RoomState
from . import lobby, matches, moves, visitors


def handle(state: RoomState, sender: Sender, command: c.AnyCommand) -> Change:
    if isinstance(command, c.Join | c.Claim):
        if isinstance(sender, FromHeadUnit) or state.knows(sender.key):
            raise Refused("already_joined")
        if isinstance(command, c.Join):
            return lobby.join(state, sender.key, command)
        return lobby.claim(state, sender.key, command)

    by_host = isinstance(sender, FromHeadUnit) or _player(state, sender) is state.table.roster.host
    if command.role == "host" and not by_host:
        raise Refused("host_only")
    if _is_stale(state, sender, command):
        raise Refused("stale")

    match command:
        case c.AnswerClaim():
            return lobby.answer_claim(state, command)
        case c.Leave():
            return lobby.remove(state, _player(state, sender))
        case c.Remove():
            return lobby.remove(state, state.table.roster.find(command.player))
        case c.AddBot():
            return lobby.add_bot(state, command)
        case c.TakeSeat():
            return lobby.take_seat(state, _player(state, sender), state.table.roster.find(command.player))
        case c.SetName():
            return lobby.set_name(state, _player(state, sender), command)
        case c.SetAvatar():
            return lobby.set_avatar(_player(state, sender), command)
        case c.React():
            return lobby.react(state, _player(state, sender), command)
        case c.SetRules():
            return lobby.set_rules(state, command)
        case c.CloseRoom():
            return lobby.close_room(state, command)
        case c.Start():
            return matches.start(state)
        case c.NextRound():
            return matches.next_round(state)
        case c.Rematch():
            return matches.rematch(state, by_host=by_host)
        case c.EndMatch():
            return matches.end(state)
        case c.Pause():
            return matches.pause(state)
        case c.Resume():
            return matches.resume(state)
        case c.MakeMove():
            return moves.make_move(state, _player(state, sender), command)
        case _:
            assert_never(command)


def handle_own(state: RoomState, command: own.OwnCommand) -> Change:
    match command:
        case own.AutoMove():
            return moves.make_automatic(state, command.move)
        case own.SeeOff():
            return lobby.remove(state, command.visitor)
        case own.SeatVisitor():
            return lobby.take_seat(state, command.visitor, command.in_place_of)
        case own.DealNextRound():
            return matches.next_round(state)
        case own.SeatNewBot():
            return visitors.seat_new_bot(state, command)
        case own.DealMatch():
            return visitors.deal_match(state, command)
        case own.ClearTable():
            return visitors.clear_table(state, command)
        case _:
            assert_never(command)


def _player(state: RoomState, sender: Sender) -> Player:
    if isinstance(sender, FromPhone) and (player := state.table.roster.holder(sender.key)):
        return player
    raise Refused("not_joined")


def _is_stale(state: RoomState, sender: Sender, command: c.Command) -> bool:
    if not command.goes_stale or isinstance(command, c.MakeMove):  # its handler allows for a late call
        return False
    if command.turn is None:
        return isinstance(sender, FromPhone)  # the head unit sees no old views, so it may leave the step out
    return command.turn != state.table.step
