"""The room: asks the gate, has a handler carry out each command, and takes note of what that changed."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import assert_never

from ..common.clock import Clock
from ..protocol import commands as c
from ..protocol.replies import Refused, Reply
from ..sources.source import Source
from . import lobby, matches, moves, seats
from .kiosk import Kiosk
from .roster import FromHeadUnit, FromPhone, Key, Player, Sender
from .state import Change, OwnStep, RoomPolicy, RoomState
from .table import Table
from .timing import Timing

REPLIES_KEPT = 32  # for each sender


class Room:
    """Use it from one thread. Nothing here yields, so no command can slip between a check and its commit.

    Before anything is played, the source is drained: the gate then knows all that the car has said so far.
    """

    def __init__(
        self,
        source: Source,
        table: Table,
        clock: Clock,
        *,
        timing: Timing = Timing(),  # noqa: B008 (frozen)
        seed: int | None = None,
        kiosk: Kiosk | None = None,
    ) -> None:
        self.state = RoomState(
            table,
            clock,
            timing,
            seed,
            verdict=source.verdict(),
            signal=source.kind,
            simulated=source.simulated,
            policy=kiosk.policy if kiosk else RoomPolicy(),
        )
        self.kiosk = kiosk
        self._source = source
        self._replies = _RecentReplies()
        self._held_reply: Future[Reply] = Future()

        # The publisher compares these counts with those that it has dealt with.
        self.shown_changes = 0
        self.stored_changes = 0
        self.on_round_end: Callable[[dict[str, object]], None] = lambda record: None

    @property
    def parked(self) -> bool:
        """What the gate says at this instant."""
        return self._source.verdict().parked

    def submit(self, sender: Sender, command: c.AnyCommand) -> "Future[Reply]":
        """The reply is ready at once, except for a move that is held."""
        self._source.notice_person()
        self._source.drain()
        self._catch_up()
        if self.kiosk and isinstance(sender, FromPhone):
            self.kiosk.heard_from(sender.key)
        reply = self._replies.earlier(sender, command.id) if self.state.verdict.parked else None
        if reply is None:
            reply = self._answer(sender, command)
            self._replies.remember(sender, command.id, reply)
            self.tick()
        return reply

    def tick(self) -> None:
        """Notice the time and the gate. Call it often, and whenever the source hints at a change."""
        if self.state.referee.held:
            self._source.drain()
        self._catch_up()
        if not self.state.running:
            return
        if self.kiosk and not self._carry_out(self.kiosk.due_steps(self.state)):
            return
        if self.state.table.phase != "playing":
            return
        if released := moves.release_held(self.state):
            self.note(released)
            return
        with suppress(Refused):  # a bot's jump-in loses to a move that is already on its way
            due = moves.take_automatic(self.state)
            self._carry_out(partial(moves.make_automatic, self.state, move) for move in due)

    def connect(self, key: Key) -> None:
        self._source.notice_person()
        self._note_presence(seats.connect(self.state, key))

    def disconnect(self, key: Key) -> None:
        self._note_presence(seats.disconnect(self.state, key))

    def note(self, change: Change | None) -> None:
        """Every handler's result comes here, so that no change can go unsaved or unshown."""
        if change is None:
            return
        self.state.review()
        self.shown_changes += 1
        self.stored_changes += change.stored
        if change.forgets_events:
            self.state.feed.events.clear()
        self.state.feed.add(change.events)
        if change.record:
            self.on_round_end(change.record)
        if change.held_reply:
            self._held_reply.set_result(change.held_reply)
        if change.holds_move:
            self._held_reply = Future()

    def _answer(self, sender: Sender, command: c.AnyCommand) -> "Future[Reply]":
        reply: Future[Reply] = Future()
        try:
            if not self.state.verdict.parked:
                raise Refused("locked")
            change = _handle(self.state, sender, command)
        except Refused as refusal:
            reply.set_result({"ok": False, "reason": refusal.reason})
            return reply
        self.note(change)
        if change.holds_move:
            return self._held_reply
        reply.set_result({"ok": True})
        return reply

    def _carry_out(self, steps: Iterable[OwnStep]) -> bool:
        """Returns False if a lock cut it short. Bots take time to think, so the gate is asked for each."""
        for step in steps:
            before = self.state.verdict
            self._source.drain()
            self._follow_gate()
            if not self.state.verdict.parked_ever_since(before):
                return False
            self.note(step())
        return True

    def _catch_up(self) -> None:
        """Brings the gate's verdict, game time and who is here up to now."""
        self._follow_gate()
        before = self.state.stopwatch.now
        self.note(matches.end_if_abandoned(self.state))
        self.note(seats.pass_time(self.state))
        self.note(matches.run_clock(self.state, self.state.stopwatch.now - before))

    def _follow_gate(self) -> None:
        self.note(seats.follow_gate(self.state, self._source.verdict()))

    def _note_presence(self, change: Change) -> None:
        self.note(change)
        players = {player.key for player in self.state.table.roster.people if player.key}
        self._replies.keep_only(map(FromPhone, self.state.presence.connected | players))
        self._catch_up()


class _RecentReplies:
    """So that a repeated command counts once."""

    def __init__(self) -> None:
        self._by_sender: dict[Sender, dict[str, Future[Reply]]] = {}

    def earlier(self, sender: Sender, id: str | None) -> "Future[Reply] | None":
        return self._by_sender.get(sender, {}).get(id) if id else None

    def remember(self, sender: Sender, id: str | None, reply: "Future[Reply]") -> None:
        if id:
            recent = self._by_sender.setdefault(sender, {})
            recent.setdefault(id, reply)
            if len(recent) > REPLIES_KEPT:
                del recent[next(iter(recent))]

    def keep_only(self, senders: Iterable[Sender]) -> None:
        self._by_sender = {sender: self._by_sender[sender] for sender in senders if sender in self._by_sender}


def _handle(state: RoomState, sender: Sender, command: c.AnyCommand) -> Change:
    """Checks that the sender may give this command, and passes it to its handler."""
    if isinstance(command, c.Join | c.Claim):
        if isinstance(sender, FromHeadUnit) or (state.knows(sender.key) and not command.share):
            raise Refused("already_joined")
        if isinstance(command, c.Join):
            return lobby.join(state, sender.key, command)
        return seats.claim(state, sender.key, command)

    by_host = isinstance(sender, FromHeadUnit) or _has_host(state, sender.key)
    if isinstance(command, c.AnswerClaim):  # who may depends on the claim
        key = sender.key if isinstance(sender, FromPhone) else None
        return seats.answer_claim(state, key, command)
    if command.role == "host" and not by_host:
        raise Refused("host_only")
    if _is_stale(state, sender, command):
        raise Refused("stale")

    def player() -> Player:
        return state.table.roster.on_phone(_key(sender), command.by)

    match command:
        case c.Leave():
            return lobby.remove(state, player(), own_wish=True)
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
            return lobby.set_avatar(state, player(), command)
        case c.React():
            return lobby.react(state, player(), command)
        case c.SetRules():
            return lobby.set_rules(state, command)
        case c.SetPace():
            return lobby.set_pace(state, command)
        case c.SetLittle():
            return lobby.set_little(state, command)
        case c.SetReactions():
            return lobby.set_reactions(state, command)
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
            return matches.finish(state, now=command.now)
        case c.EndMatch():
            return matches.end(state)
        case c.Pause():
            return matches.pause(state)
        case c.Resume():
            return matches.resume(state)
        case c.MakeMove():
            return moves.make_move(state, player(), command)
        case c.MarkRead():
            return lobby.mark_read(state, _key(sender), command)
        case c.PassPhone():
            return seats.pass_phone(state, _key(sender), command)
        case c.ShowCards():
            return seats.show_cards(state, _key(sender), player())
        case c.SetCover():
            return seats.set_cover(state, _key(sender), command)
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
