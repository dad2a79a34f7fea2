"""What the room waits for: bots, the turn timer, and the moments that calls and catches need."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from parkplay_engine import Bot, Event, Move, Round
from parkplay_engine.for_host import ASIDES, BOTS, exchanges_hands, interject, left_after, take_turn, why_not

from ..common.clock import Clock
from ..protocol.choices import BotLevel, Pace
from ..protocol.replies import Reason, Refused, Reply

# A bot's waits in seconds, drawn without regard to the hand, so that they give nothing away.
THINK = (1.0, 1.9)
WATCH_A_SHOW = 2.0  # after the deal, a Flip, a knockout, or cards taken up to a color
NOTICE = (0.4, 1.6)  # until a bot catches or jumps in, so that people get the first chance

# Factors on those waits
PACES: dict[Pace, float] = {"slow": 2.0, "normal": 1.0, "fast": 0.5}
HURRIED = 0.25

STAND_IN: BotLevel = "normal"

Levels = list[BotLevel | None]  # who plays each seat; None is a person


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    catch_from: float = 1.0  # a catch counts only this long after the play, so that lag doesn't punish
    catch_until: float = 3.0  # the next move waits this long after it, so that a catch is possible
    call_grace: float = 2.0  # under the automatic penalty, a play waits this long for its player's call
    cover_after: float = 20.0  # time to wake a phone, before a bot plays its seat
    host_after: float = 10.0  # longer than a reload. Then the absent lose the host's role, and count as gone
    react_every: float = 1.5
    bot_pace: float = 1.0  # multiplies the time that a bot takes to move


class Stopwatch:
    """Game time. Deadlines are read on it, so that a lock or a pause freezes them all."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._read_at = clock()
        self._running = False
        self.now = 0.0

    def advance(self, running: bool) -> None:
        """Adds the time since the last call, if the game was running both then and now."""
        at = self._clock()
        if running and self._running:
            self.now += at - self._read_at
        self._read_at, self._running = at, running


class Autoplay:
    """Moves that nobody taps: of bots, of covered seats and of an expired turn timer. Times are game time."""

    def __init__(self, timing: Timing, random: Random) -> None:
        self._timing, self._random = timing, random
        self._turn_began = 0.0
        self._thinks_for = 0.0
        self._notices_after: dict[int, float] = {}  # by seat

    def begin_turn(self, round: Round, now: float, events: Sequence[Event] = ()) -> None:
        """The pace is applied later, so that a change of it counts at once."""
        between = self._random.uniform
        self._turn_began = now
        self._thinks_for = between(*THINK) + any(map(_is_a_show, events)) * WATCH_A_SHOW
        noteworthy = round.exposed is not None or round.rules.jump_in
        self._notices_after = {
            seat: between(*NOTICE) for seat in range(len(round.hands) if noteworthy else 0)
        }

    def time_left(self, timer: int, now: float) -> float | None:
        return max(0.0, self._turn_began + timer - now) if timer else None

    def take_due_moves(
        self, round: Round, levels: Levels, timer: int, now: float, *, pace: float, may_play: bool
    ) -> list[Move]:
        """One seat's move, with its call, if it is time for any.

        Without `may_play`, bots only catch, call late or jump in. Each gets one such chance in a turn.
        """
        wait = self._timing.catch_from if round.exposed is not None else pace * NOTICE[0]
        for seat, delay in sorted(self._notices_after.items(), key=lambda entry: entry[1]):
            if self._turn_began + wait + min(pace, 1) * delay > now:  # any slower, and a catch would be late
                break
            del self._notices_after[seat]
            if (level := levels[seat]) and (moves := interject(self._bot(level), round.view(seat))):
                return moves
        if round.turn is None or not may_play:
            return []
        level = levels[round.turn]
        if now >= self._turn_began + pace * self._thinks_for if level else self.time_left(timer, now) == 0:
            return take_turn(self._bot(level or STAND_IN), round.view(round.turn))
        return []

    def _bot(self, level: BotLevel) -> Bot:
        # A bot keeps nothing between moves, so a restart or a change of seat can't confuse it.
        return BOTS[level](self._random)


def _is_a_show(event: Event) -> bool:
    return event.kind in ("deal", "flip", "knockout") or (event.kind == "penalty" and event.color is not None)


class Held(NamedTuple):
    """A legal move that waits until others have had their chance to catch, or its maker to call."""

    move: Move
    since: float
    automatic: bool  # a bot made it


class Referee:
    """Gives calls and catches the time that a network needs; the engine has no clock. Times are game time."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.played_at = 0.0
        self.held: Held | None = None
        self._catchable = False

    def review(self, round: Round | None, now: float) -> bool:
        """Notes whether someone can be caught. True if that has only now become so."""
        before = self._catchable
        self._catchable = round is not None and round.exposed is not None and self.catches_count(now)
        return self._catchable and not before

    def drop_held(self, reason: Reason) -> Reply | None:
        """Forgets the held move, if there is one, and returns the reply for its sender."""
        held, self.held = self.held, None
        return {"ok": False, "reason": reason} if held else None

    def check(self, round: Round, move: Move, now: float) -> None:
        if reason := why_not(round, move) or self.why_not_yet(move, now):
            raise Refused(reason)

    def why_not_yet(self, move: Move, now: float) -> Reason | None:
        if move.action == "catch" and not self.catches_count(now):
            return "too_early"
        if self.held and move.action not in ASIDES:
            return "move_on_its_way"
        return None

    def needs_no_cards(self, round: Round, move: Move) -> bool:
        """A catch, or the call for a card that is already played. Neither depends on what is in the hand."""
        waiting = self.held is not None and self.held.move.seat == move.seat
        has_played = round.exposed == move.seat or move.seat in round.called or waiting
        return move.action == "catch" or (move.action == "uno" and has_played)

    def catches_count(self, now: float) -> bool:
        return now >= self.played_at + self._timing.catch_from

    def catch_window_end(self, round: Round) -> float:
        return 0.0 if round.exposed is None else self.played_at + self._timing.catch_until

    def due(self, round: Round, move: Move, asked_at: float) -> float:
        """When a legal move may take effect. Calls and catches never wait."""
        if move.action in ASIDES:
            return asked_at
        if _invites_penalty(round, move):
            return asked_at + self._timing.call_grace
        return self.catch_window_end(round)


def _invites_penalty(round: Round, move: Move) -> bool:
    return (
        round.rules.uno_penalty == "automatic"
        and move.card is not None
        and len(left_after(round.hands[move.seat], move.card)) == 1
        and move.seat not in round.called | round.little
        and not exchanges_hands(round, move.seat, move.card)
    )
