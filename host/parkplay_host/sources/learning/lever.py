"""A candidate for the lever, which is the gear or the parking brake, and what it did during the marks."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from .marks import GEARS, Mark, moving, standing
from .traces import Candidate

SAME_MOMENT = 0.15  # seconds: signals that change within this of each other tell of one event


@dataclass(frozen=True, eq=False)
class Lever(Candidate):
    @cached_property
    def held(self) -> dict[Mark, int]:
        """Its value during each mark in which the car stands. Only meaningful if it holds steady."""
        return {mark: self.bits.read(self.trace.during[mark][0]) for mark in standing(self.trace.marks)}

    @cached_property
    def positions(self) -> dict[str, set[int]]:
        return {
            mark.name: {self.held[each] for each in self.held if each.name == mark.name} for mark in self.held
        }

    @cached_property
    def parked(self) -> set[int]:
        return {value for mark, value in self.held.items() if mark.parked}

    @cached_property
    def changes(self) -> list[tuple[float, int]]:
        return self.runs(self.trace.marked)

    @property
    def tells_positions_apart(self) -> bool:
        """R, N and D must differ too: "not D" would do for the marks, and call Reverse parked on the road."""
        others = {mark.name: value for mark, value in self.held.items() if not mark.parked}
        gears = [others[name] for name in GEARS if name in others]
        return (
            len(set(gears)) == len(gears)
            and all(len(self.positions[name]) == 1 for name in others)
            and not self.parked & (set(others.values()) | self.values(*moving(self.trace.marks)))
        )

    @property
    def ticks(self) -> bool:
        """Whether it changes at an even pace from beginning to end, as a slow counter does."""
        times = [at for at, _ in self.runs(slice(None))] + self.trace.times[-1:]
        first, *lengths, last = (later - earlier for earlier, later in pairwise(times))
        # The marks may be evenly spaced too, so there must be more changes than they can explain.
        return len(lengths) >= len(self.trace.marks) - 1 and max(first, *lengths, last) < 1.2 * min(lengths)

    @cached_property
    def shifts(self) -> list[float]:
        """For each change of position: when it left Park or, from any other, when it reached the next."""
        times = []
        for earlier, later in pairwise(self.held):
            if earlier.name != later.name:
                changed = [at for at, _ in self.changes if earlier.end < at <= later.end]
                times.append((changed or [later.start])[0 if earlier.parked else -1])
        return times

    @cached_property
    def delay(self) -> float:
        """How late it may tell of leaving Park, at most. The lever stays there until its mark ends."""
        shifts = [(earlier, later) for earlier, later in pairwise(self.held) if earlier.name != later.name]
        delays = (at - mark.end for (mark, _), at in zip(shifts, self.shifts, strict=True) if mark.parked)
        return min(delays, default=math.inf)

    def is_ever_ahead_of(self, other: "Lever") -> bool:
        return any(
            mine < theirs - SAME_MOMENT for mine, theirs in zip(self.shifts, other.shifts, strict=True)
        )

    def is_ever_behind(self, other: "Lever") -> bool:
        return other.is_ever_ahead_of(self)

    @property
    def times_in_park(self) -> int:
        return sum(value in self.parked for _, value in self.changes)

    @property
    def moves_in_a_known_position(self) -> bool:
        return self.values(*moving(self.trace.marks)) <= set(self.held.values())

    @property
    def is_called_park(self) -> bool:
        """By the value table in the owner's DBC."""
        names = self.field.names if self.field else {}
        return any(re.search(r"(?i)(?<![a-z])p(ark\w*)?(?![a-z])", names.get(raw, "")) for raw in self.parked)
