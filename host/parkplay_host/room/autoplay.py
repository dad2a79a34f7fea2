"""Moves that nobody taps: those of bots, of covered seats and of an expired turn timer."""

from random import Random

from parkplay_engine import Bot, Move, Round
from parkplay_engine.for_host import BOTS, interject, take_turn

from ..protocol.choices import BotLevel, Pace
from .timing import Timing

# Seconds, drawn without regard to the hand, so that the wait gives nothing away.
THINK = (1.0, 1.9)
WATCH_THE_DEAL = 2.0
NOTICE = (0.4, 1.6)  # until a bot catches or jumps in, so that people get the first chance

# These multiply them.
PACES: dict[Pace, float] = {"slow": 2.0, "normal": 1.0, "fast": 0.5}
HURRIED = 0.25

STAND_IN: BotLevel = "normal"

Levels = list[BotLevel | None]  # who plays each seat; None is a person


class Autoplay:
    """All times are game time."""

    def __init__(self, timing: Timing, random: Random) -> None:
        self._timing, self._random = timing, random
        self._turn_began = 0.0
        self._thinks_for = 0.0
        self._notices_after: dict[int, float] = {}  # by seat

    def begin_turn(self, round: Round, now: float, *, dealt: bool = False) -> None:
        """The pace is applied later, so that a change of it counts at once."""
        between = self._random.uniform
        self._turn_began = now
        self._thinks_for = between(*THINK) + dealt * WATCH_THE_DEAL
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
