"""The little car's journeys. It waits beside the seat on turn, facing the way that play goes."""

from typing import NamedTuple

from ...protocol.views import TableView
from ..layout.geometry import clamp
from .cue import CARD_IN_FLIGHT, Cue

_U_TURN, _CATCHING_UP, _DASH = 0.45, 0.25, 0.4  # seconds


class Pose(NamedTuple):
    position: float  # in seats, counted clockwise and on past each lap
    facing: float  # 1 is clockwise and -1 counterclockwise; in between, it is turning round


class _Leg(NamedTuple):
    start: float
    end: float
    origin: Pose
    goal: Pose


class Drive:
    def __init__(self) -> None:
        self._goal = Pose(0, 1)
        self._legs: list[_Leg] = []

    @property
    def arrives(self) -> float:
        return self._legs[-1].end if self._legs else float("-inf")

    def pose(self, now: float) -> Pose:
        leg = next((leg for leg in self._legs if now < leg.end), None)
        if leg is None:
            return self._goal
        share = clamp((now - leg.start) / (leg.end - leg.start))
        share *= share * (3 - 2 * share)
        return Pose(*(old + (new - old) * share for old, new in zip(leg.origin, leg.goal, strict=True)))

    def stop(self) -> None:
        self._legs = []

    def follow(self, table: TableView, moves: list[Cue], now: float) -> None:
        """Brings the car to where the table has it, in step with the moments that lead there."""
        seats, by_kind = len(table["counts"]), {cue.kind: cue for cue in moves}
        turn = table["outcome"]["winner"] if table["outcome"] else table["turn"] or 0
        if not moves:
            if (self._goal.position % seats, self._goal.facing) != (turn, table["direction"]):
                self._goal, self._legs = Pose(turn, table["direction"]), []
            return
        self._catch_up(now)
        if deal := by_kind.get("deal"):
            self._goal = Pose(deal.event["seat"] - seats, 1)
            self._go(seats, deal.start, deal.hit - deal.start)
        if jump := by_kind.get("jump_in"):
            self._go(self._steps_to(jump.event["seat"], seats), jump.start, _DASH)
        if self._goal.facing != table["direction"]:
            reverse = by_kind.get("reverse", moves[0])
            self._add(self._goal._replace(facing=table["direction"]), reverse.start, _U_TURN)
        if table["outcome"]:
            return
        blows = [cue for cue in moves if cue.kind in ("skip", "penalty", "pending")]
        steps = self._steps_to(turn, seats)
        if not steps and by_kind.keys() & CARD_IN_FLIGHT and any(cue.subject != turn for cue in blows):
            steps = seats  # with two players, passing the other by is a whole lap
        sets_off = blows[-1] if blows else moves[0]
        self._go(steps, sets_off.start, 0.3 + 0.25 * min(steps, 3))

    def _steps_to(self, seat: int, seats: int) -> int:
        return round((seat - self._goal.position) * self._goal.facing) % seats

    def _go(self, steps: int, start: float, seconds: float) -> None:
        if steps:
            position, facing = self._goal
            self._add(Pose(position + steps * facing, facing), start, seconds)

    def _add(self, goal: Pose, start: float, seconds: float) -> None:
        start = max(start, self.arrives)
        self._legs.append(_Leg(start, start + seconds, self._goal, goal))
        self._goal = goal

    def _catch_up(self, now: float) -> None:
        """What is left of earlier journeys becomes one short dash, so that the car never falls far behind."""
        end = min(self.arrives, now + _CATCHING_UP)
        self._legs = [_Leg(now, end, self.pose(now), self._goal)] if end > now else []
