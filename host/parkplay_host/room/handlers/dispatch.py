"""Who may send which command, and which handler it goes to."""

from typing import assert_never

from ...protocol import commands as c
from ...protocol.refusals import Refused
from .. import own_commands as own
from ..change import Change
from ..roster import Key, Player
from ..senders import FromHeadUnit, FromPhone, Sender
from ..state import RoomState
from . import claims, endings, lobby, matches, moves, shared_phones, visitors


def handle(state: RoomState, sender: Sender, command: c.AnyCommand) -> Change:
    if isinstance(command, c.Join | c.Claim):
        if isinstance(sender, FromHeadUnit) or (state.knows(sender.key) and not command.share):
            raise Refused("already_joined")
        if isinstance(command, c.Join):
            return lobby.join(state, sender.key, command)
        return claims.claim(state, sender.key, command)

    by_host = isinstance(sender, FromHeadUnit) or _has_host(state, sender.key)
    if isinstance(command, c.AnswerClaim):  # who may depends on the claim
        key = sender.key if isinstance(sender, FromPhone) else None
        return claims.answer(state, key, command)
    if command.role == "host" and not by_host:
        raise Refused("host_only")
    if _is_stale(state, sender, command):
        raise Refused("stale")

    def player() -> Player:
        return state.table.roster.on_phone(_key(sender), command.by)

    match command:
        case c.Leave():
            return lobby.remove(state, player())
        case c.Remove():
            removed = state.table.roster.find(command.player)
            if removed.key and isinstance(sender, FromPhone) and state.table.roster.host_is_newcomer:
                raise Refused("newcomer_host")
            return lobby.remove(state, removed)
        case c.AddBot():
            return lobby.add_bot(state, command)
        case c.TakeSeat():
            return lobby.take_seat(state, player(), state.table.roster.find(command.player))
        case c.SetName():
            return lobby.set_name(state, player(), command)
        case c.SetAvatar():
            return lobby.set_avatar(player(), command)
        case c.React():
            return lobby.react(state, player(), command)
        case c.SetRules():
            return lobby.set_rules(state, command)
        case c.SetPace():
            return lobby.set_pace(state, command)
        case c.ClearTally():
            return lobby.clear_tally(state)
        case c.CloseRoom():
            return lobby.close_room(state, command)
        case c.Start():
            return matches.start(state)
        case c.NextRound():
            return matches.next_round(state)
        case c.Rematch():
            return matches.rematch(state, by_host=by_host)
        case c.Finish():
            return endings.finish(state)
        case c.EndMatch():
            return matches.end(state)
        case c.Pause():
            return matches.pause(state)
        case c.Resume():
            return matches.resume(state)
        case c.MakeMove():
            return moves.make_move(state, player(), command)
        case c.PassPhone():
            return shared_phones.pass_phone(state, _key(sender), command)
        case c.ShowCards():
            return shared_phones.show_cards(state, _key(sender), player())
        case c.SetCover():
            return shared_phones.set_cover(state, _key(sender), command)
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


def _key(sender: Sender) -> Key:
    if isinstance(sender, FromHeadUnit):
        raise Refused("not_joined")
    return sender.key


def _has_host(state: RoomState, key: Key) -> bool:
    players = state.table.roster.players_of(key)
    if not players:
        raise Refused("not_joined")
    return state.table.roster.host in players


def _is_stale(state: RoomState, sender: Sender, command: c.Command) -> bool:
    if not command.goes_stale or isinstance(command, c.MakeMove):  # its handler allows for a late call
        return False
    if command.turn is None:
        return isinstance(sender, FromPhone)  # the head unit sees no old views, so it may leave the step out
    return command.turn != state.table.step
