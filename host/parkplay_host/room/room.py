"""The room: asks the gate, has a handler carry out each command, and takes note of what that changed."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress

from ..common.clock import Clock
from ..protocol.commands import AnyCommand
from ..protocol.refusals import Refused
from ..protocol.replies import Reply
from ..sources.source import Source
from .change import Change
from .handlers import dispatch, endings, moves, upkeep
from .kiosk import Kiosk
from .own_commands import AutoMove, OwnCommand
from .replies import Replies
from .roster import Key
from .senders import FromPhone, Sender
from .state import RoomState
from .table import Table
from .timing import Timing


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
            kiosk=kiosk is not None,
            nicknames=kiosk is not None and kiosk.nicknames,
        )
        self.kiosk = kiosk
        self._source = source
        self._replies = Replies()
        self._held_reply: Future[Reply] = Future()

        # The publisher compares these counts with those that it has dealt with.
        self.shown_changes = 0
        self.stored_changes = 0
        self.on_round_end: Callable[[dict[str, object]], None] = lambda record: None

    @property
    def parked(self) -> bool:
        """What the gate says at this instant."""
        return self._source.verdict().parked

    def submit(self, sender: Sender, command: AnyCommand) -> "Future[Reply]":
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
        if self.kiosk and not self._carry_out(self.kiosk.commands(self.state)):
            return
        if self.state.table.phase != "playing":
            return
        if released := moves.release_held(self.state):
            self._note(released)
            return
        with suppress(Refused):  # a bot's jump-in loses to a move that is already on its way
            self._carry_out(map(AutoMove, moves.take_automatic(self.state)))

    def connect(self, key: Key) -> None:
        self._source.notice_person()
        self._note_presence(upkeep.connect(self.state, key))

    def disconnect(self, key: Key) -> None:
        self._note_presence(upkeep.disconnect(self.state, key))

    def _answer(self, sender: Sender, command: AnyCommand) -> "Future[Reply]":
        reply: Future[Reply] = Future()
        try:
            if not self.state.verdict.parked:
                raise Refused("locked")
            change = dispatch.handle(self.state, sender, command)
        except Refused as refusal:
            reply.set_result({"ok": False, "reason": refusal.reason})
            return reply
        self._note(change)
        if change.holds_move:
            return self._held_reply
        reply.set_result({"ok": True})
        return reply

    def _carry_out(self, commands: Iterable[OwnCommand]) -> bool:
        """Returns False if a lock cut it short. Bots take time to think, so the gate is asked for each."""
        for command in commands:
            before = self.state.verdict
            self._source.drain()
            self._follow_gate()
            if not self.state.verdict.parked_ever_since(before):
                return False
            self._note(dispatch.handle_own(self.state, command))
        return True

    def _catch_up(self) -> None:
        """Brings the gate's verdict, game time and who is here up to now."""
        self._follow_gate()
        before = self.state.stopwatch.now
        self._note(upkeep.pass_time(self.state))
        self._note(endings.run_clock(self.state, self.state.stopwatch.now - before))

    def _follow_gate(self) -> None:
        self._note(upkeep.follow_gate(self.state, self._source.verdict()))

    def _note_presence(self, change: Change) -> None:
        self._note(change)
        players = {player.key for player in self.state.table.roster.people if player.key}
        self._replies.keep_only(map(FromPhone, self.state.presence.connected | players))
        self._catch_up()

    def _note(self, change: Change | None) -> None:
        """Every handler's result comes here, so that no change can go unsaved or unshown."""
        if change is None:
            return
        self.state.review_phones()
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
