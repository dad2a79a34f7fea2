"""Commands about people and settings."""

from typing import Any

from parkplay_engine import BadRules, Rules

from ..common.catalog import say
from ..protocol.commands import AddBot, CloseRoom, Join, React, SetAvatar, SetName, SetPace, SetRules
from ..protocol.replies import Refused
from .feed import PlayerEvent
from .roster import Key, Player, clean_name, nickname
from .state import Change, RoomState


def join(state: RoomState, key: Key, command: Join) -> Change:
    roster = state.table.roster
    if state.policy.nicknames:
        name = nickname(state.nickname_random, {player.name for player in roster.everyone})
    elif command.avatar is not None and not command.name.strip():
        name = say("en", f"animal.{command.avatar}")  # the page sends it in the phone's own language
    else:
        name = clean_name(command.name)
    if roster.closed:
        raise Refused("room_closed")
    player = roster.admit(key, name, command.avatar, state.presence.absent(roster))
    return Change(events=[PlayerEvent("join", player.id)])


def add_bot(state: RoomState, command: AddBot) -> Change:
    if state.table.seats_fixed:
        raise Refused("seats_fixed")
    state.table.roster.add_bot(command.level, state.table.most_seats)
    return Change()


def remove(state: RoomState, player: Player) -> Change:
    if player.leaving:
        raise Refused("already_leaving")
    state.table.roster.remove(player)
    return Change()


def take_seat(state: RoomState, player: Player, bot: Player) -> Change:
    roster = state.table.roster
    if player not in roster.waiting:
        raise Refused("already_seated")
    if not bot.bot or bot not in roster.seated:
        raise Refused("not_a_bot")
    if bot not in state.free_seats(player):
        raise Refused("holds_cards")
    roster.take_seat(player, bot)
    return Change()


def set_name(state: RoomState, player: Player, command: SetName) -> Change:
    if state.policy.nicknames:
        raise Refused("names_given")
    state.table.roster.rename(player, clean_name(command.name))
    return Change()


def set_avatar(player: Player, command: SetAvatar) -> Change:
    player.avatar = command.avatar
    return Change()


def react(state: RoomState, player: Player, command: React) -> Change:
    """The limit is the phone's, however many play on it."""
    now, sharers = state.clock(), state.table.roster.players_of(player.key or "")
    if now < max(sharer.reacted_at for sharer in sharers) + state.timing.react_every:
        raise Refused("too_fast")
    player.reacted_at = now
    return Change(stored=False, events=[PlayerEvent("react", player.id, command.reaction)])


def set_rules(state: RoomState, command: SetRules) -> Change:
    table = state.table
    if table.match:
        raise Refused("not_in_lobby")
    asked = _with_what_they_need(command.options)
    options = asked if command.preset else table.rules.options() | asked
    try:
        table.rules = Rules.preset(command.preset or "standard", **options)
    except BadRules:
        clash = options.get("partners") is True and options.get("scoring") == "lowest_wins"
        raise Refused("partners_scoring" if clash else "bad_rules") from None
    if command.preset or "target" in command.options:
        table.target_chosen = "target" in command.options
    if command.timer is not None:
        table.timer = command.timer
    if command.minutes is not None:
        table.minutes = command.minutes
    return Change()


def _with_what_they_need(options: dict[str, Any]) -> dict[str, Any]:
    """What stacks means nothing without stacking, so the two go on and off together."""
    if options.get("answers", "same") != "same":
        return {"stacking": True} | options
    return {"answers": "same"} | options if options.get("stacking") is False else options


def set_pace(state: RoomState, command: SetPace) -> Change:
    state.table.pace = command.pace
    return Change()


def clear_tally(state: RoomState) -> Change:
    state.table.tally = []
    return Change()


def close_room(state: RoomState, command: CloseRoom) -> Change:
    state.table.roster.closed = command.closed
    return Change()
