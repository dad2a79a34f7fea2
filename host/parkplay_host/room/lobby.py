"""Commands about people and settings."""

from typing import Any

from parkplay_engine import BadRules, Rules
from parkplay_engine.for_host import PRESETS

from ..common.catalog import LANGUAGES, say
from ..protocol.commands import (
    AddBot,
    CloseRoom,
    Join,
    MarkRead,
    React,
    SetAvatar,
    SetLittle,
    SetName,
    SetPace,
    SetReactions,
    SetRules,
)
from ..protocol.replies import Reason, Refused
from .feed import PlayerEvent
from .roster import Key, Player, clean_name, nickname
from .state import Change, RoomState
from .table import Trip


def join(state: RoomState, key: Key, command: Join) -> Change:
    table, roster = state.table, state.table.roster
    avatar = roster.free_avatar(command.avatar)
    if state.policy.nicknames:
        name = nickname(state.nickname_random, {player.name for player in roster.everyone})
    elif command.avatar is None:
        name = clean_name(command.name)
    else:  # the page sends the animal's name itself, in the phone's own language
        given = clean_name(command.name.strip() or say("en", f"animal.{command.avatar}"))
        name = _following_the_animal(given, command.avatar, avatar)
    if roster.closed:
        raise Refused("room_closed")
    player = roster.admit(key, name, avatar, state.presence.absent(roster))
    if roster.people == [player] and state.policy.has_host:  # which is no news to them
        roster.host = player
    if state.moves_lost and not table.mid_match:
        table.messages.tell_phones(roster.players_of(key), "moves_lost")
    return Change(events=[PlayerEvent("join", player.id)])


def _following_the_animal(name: str, before: int, now: int) -> str:
    """Whoever is called Fox after their animal doesn't stay so as a panda."""
    spoken = (each for each in LANGUAGES if before != now and name == say(each, f"animal.{before}"))
    return next((say(language, f"animal.{now}") for language in spoken), name)


def add_bot(state: RoomState, command: AddBot) -> Change:
    if state.table.seats_fixed:
        raise Refused("seats_fixed")
    state.table.roster.add_bot(command.level, state.table.most_seats)
    return Change()


def remove(state: RoomState, player: Player, *, own_wish: bool = False) -> Change:
    if player.leaving:
        raise Refused("already_leaving")
    roster, key = state.table.roster, player.key
    if key and not own_wish:
        sharers = [one for one in roster.players_of(key) if one is not player]
        state.table.messages.tell_phones(sharers, "taken_off", name=player.name)
    state.table.messages.drop(lambda message: message["player"] == player.id)
    roster.remove(player)
    return Change()


def take_seat(state: RoomState, player: Player, bot: Player) -> Change:
    roster = state.table.roster
    if player not in roster.waiting:
        raise Refused("already_seated")
    if not bot.bot or bot not in roster.seated:
        raise Refused("not_a_bot")
    if bot not in state.free_seats(player):
        raise Refused("knocked_out" if roster.seat_of(bot) in state.knocked_out else "holds_cards")
    roster.take_seat(player, bot)
    return Change()


def set_name(state: RoomState, player: Player, command: SetName) -> Change:
    if state.policy.nicknames:
        raise Refused("names_given")
    state.table.roster.rename(player, clean_name(command.name))
    return Change()


def set_avatar(state: RoomState, player: Player, command: SetAvatar) -> Change:
    roster = state.table.roster
    if command.avatar not in (player.avatar, roster.free_avatar(command.avatar)):
        raise Refused("avatar_taken")
    if not state.policy.nicknames:
        roster.rename(player, _following_the_animal(player.name, player.avatar, command.avatar))
    player.avatar = command.avatar
    return Change()


def mark_read(state: RoomState, key: Key, command: MarkRead) -> Change:
    own = state.table.messages.of(state.table.roster.players_of(key))
    state.table.messages.drop(lambda message: message in own and message["n"] in command.messages)
    return Change()


def react(state: RoomState, player: Player, command: React) -> Change:
    """The limit is the phone's, however many play on it."""
    if not state.table.reactions:
        raise Refused("reactions_off")
    target = player if command.player is None else state.table.roster.find(command.player)
    at = None if target is player else target.id
    now, sharers = state.clock(), state.table.roster.players_of(player.key or "")
    if now < max(sharer.reacted_at for sharer in sharers) + state.timing.react_every:
        raise Refused("too_fast")
    player.reacted_at = now
    return Change(stored=False, events=[PlayerEvent("react", player.id, command.reaction, at)])


def set_rules(state: RoomState, command: SetRules) -> Change:
    table = state.table
    if table.match:
        raise Refused("not_in_lobby")
    asked = _with_what_they_need(command.options)
    options = asked if command.preset else table.rules.options() | asked
    try:
        table.rules = Rules.preset(command.preset or "standard", **options)
    except BadRules:
        raise Refused(_clash(Rules().options() | PRESETS.get(command.preset or "", {}) | options)) from None
    if command.preset or "target" in command.options:
        table.target_chosen = "target" in command.options
    if command.timer is not None:
        table.timer = command.timer
    if command.minutes is not None:
        table.minutes = command.minutes
    return Change()


def _clash(options: dict[str, Any]) -> Reason:
    if options["partners"] is True and options["scoring"] == "lowest_wins":
        return "partners_scoring"
    return "partners_knockout" if options["partners"] is True and options["knockout"] else "bad_rules"


def _with_what_they_need(options: dict[str, Any]) -> dict[str, Any]:
    """What stacks means nothing without stacking, so the two go on and off together."""
    if options.get("answers", "same") != "same":
        return {"stacking": True} | options
    return {"answers": "same"} | options if options.get("stacking") is False else options


def set_pace(state: RoomState, command: SetPace) -> Change:
    state.table.pace = command.pace
    return Change()


def set_little(state: RoomState, command: SetLittle) -> Change:
    state.table.roster.find(command.player).little = command.little
    return Change()


def set_reactions(state: RoomState, command: SetReactions) -> Change:
    state.table.reactions = command.on
    return Change()


def clear_tally(state: RoomState) -> Change:
    """With no match played there is nobody to crown, so a second tap doesn't take the crown away."""
    table = state.table
    if table.trip.tally:
        table.trip = Trip(champions=table.trip.leaders())
        table.messages.drop(lambda message: message["kind"] == "trip_won")
        for champion in table.trip.champions:
            table.messages.tell_phones(table.roster.people, "trip_won", name=champion["name"])
    return Change()


def close_room(state: RoomState, command: CloseRoom) -> Change:
    state.table.roster.closed = command.closed
    return Change()
