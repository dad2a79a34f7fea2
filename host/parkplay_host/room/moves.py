"""Moves: played at once or, while someone may still call or catch, held for a moment first."""

from parkplay_engine import Move, Round
from parkplay_engine.for_host import ASIDES, SEAT_LETTERS, exchanges_hands

from ..protocol.commands import MakeMove
from ..protocol.replies import Refused
from .feed import bot_reactions
from .matches import end_round
from .roster import Player
from .state import Change, RoomState
from .timing import STAND_IN, Held, Levels


def make_move(state: RoomState, player: Player, command: MakeMove) -> Change:
    table, seat = state.table, state.table.roster.seat_of(player)
    if table.match is None:
        raise Refused("no_match_in_play")
    if seat is None:
        raise Refused("not_seated")
    if table.paused:
        raise Refused("paused")
    try:
        move = Move.parse(f"{SEAT_LETTERS[seat]} {command.move}")
    except ValueError:
        raise Refused("malformed") from None
    # A player may tap UNO! before the view with their own play has come back, so a call may be a step late.
    if command.turn != table.step and not (move.action == "uno" and command.turn == table.step - 1):
        raise Refused("stale")
    round = table.match.round
    # Any other answer to a player whose cards are covered would tell of those cards.
    if not (state.sharing.in_sight(table, player) or state.referee.needs_no_cards(round, move)):
        raise Refused("cannot_call" if move.action == "uno" else "not_shown")
    if move.action not in ASIDES and command.holding not in (None, len(round.hands[seat])):
        raise Refused("caught_first")
    state.referee.check(round, move, state.stopwatch.now)
    if move.action in ASIDES:
        if move.action == "catch" and not state.sharing.in_sight(table, player):  # a cover shows no news
            table.messages.tell(player, "caught", seat=move.target)
        return _play_or_hold(state, move, automatic=False)

    # Whoever plays on has seen enough.
    table.messages.played_on(player, table.roster.players_of(player.key or ""))
    if holder := state.sharing.holders.get(player.key or ""):
        holder.end_look(table.step)
        holder.looking = command.look and _brings_cards(round, move)
    return _play_or_hold(state, move, automatic=False)


def _brings_cards(round: Round, move: Move) -> bool:
    if move.card:
        return exchanges_hands(round, move.seat, move.card)
    return move.action == "draw" or (move.action == "color" and round.facing is not None)


def make_automatic(state: RoomState, move: Move) -> Change:
    table, player = state.table, state.table.roster.seated[move.seat]
    assert table.match
    state.referee.check(table.match.round, move, state.stopwatch.now)
    if player in state.presence.covered:
        player.covered_moves += 1
        table.messages.tell(player, "covered")
    elif not player.bot:
        player.timed_out_moves += 1
        table.messages.tell(player, "timed_out")
    return _play_or_hold(state, move, automatic=True)


def _play_or_hold(state: RoomState, move: Move, *, automatic: bool) -> Change:
    assert state.table.match
    now = state.stopwatch.now
    if state.referee.due(state.table.match.round, move, now) <= now:
        return _play(state, move, automatic=automatic)
    state.referee.held = Held(move, now, automatic)
    return Change(holds_move=True)


def release_held(state: RoomState) -> Change | None:
    """Plays the held move, if there is one and its time has come."""
    assert state.table.match
    round, referee, now = state.table.match.round, state.referee, state.stopwatch.now
    held = referee.held
    if held is None or now < referee.due(round, held.move, held.since):
        return None
    referee.held = None
    return _play(state, held.move, automatic=held.automatic)._replace(held_reply={"ok": True})


def take_automatic(state: RoomState) -> list[Move]:
    """The moves that a bot or the turn timer wants to make now. Each is given once."""
    table, referee, now = state.table, state.referee, state.stopwatch.now
    assert table.match
    round = table.match.round
    levels: Levels = [
        player.bot or (STAND_IN if player in state.presence.covered else None)
        for player in table.roster.seated
    ]
    may_play = not referee.held and now >= referee.catch_window_end(round)
    return state.autoplay.take_due_moves(
        round, levels, table.timer, now, pace=state.bot_pace, may_play=may_play
    )


def _play(state: RoomState, move: Move, *, automatic: bool) -> Change:
    table, match, now = state.table, state.table.match, state.stopwatch.now
    assert match
    on_turn, events = match.round.turn, match.play(move)
    table.messages.tell_of_move(table.roster.seated, match.round, events, automatic=automatic)
    if move.action == "play" and on_turn is not None and on_turn not in (move.seat, match.round.turn):
        table.messages.tell(table.roster.seated[on_turn], "jumped_in", seat=move.seat)
    if move.action not in ASIDES:
        table.step += 1
        if move.action != "color":  # which leaves an exposed player so, since the play before it
            state.referee.played_at = now
        state.autoplay.begin_turn(match.round, now, events)
    held = state.referee.held
    caught = move.action == "catch" and held and held.move.seat == move.target
    reactions = bot_reactions(table.roster.seated, move.seat, events, table.step) if table.reactions else []
    change = Change(
        events=[*events, *reactions],
        held_reply=state.referee.drop_held("caught_first") if caught else None,  # chosen from another hand
    )
    return end_round(state, change._replace(record=table.record())) if match.round.outcome else change
