"""What the gate remembers about a car that was switched off while it was parked."""

import math
from dataclasses import dataclass, field

FOLLOW_WITHIN = 3.0  # seconds. A car's control units wake together, and slow signals come once a second


@dataclass
class SwitchedOff:
    """It lasts from the first signal that stops, until all are back or something shows that it isn't off."""

    since: float
    # Once one signal is back, the car is on, and those that stay silent after this time are broken.
    follow_by: float = math.inf
    _awaited: set[str] = field(default_factory=set)

    def came_back(self, now: float, still_silent: set[str]) -> None:
        self._awaited |= still_silent
        self.follow_by = min(self.follow_by, now + FOLLOW_WITHIN)

    def heard(self, signal: str) -> None:
        self._awaited.discard(signal)
        if not self._awaited:
            self.follow_by = math.inf
