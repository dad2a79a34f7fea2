"""Telling a car that was switched off in Park from one whose signals have failed, and staying open for it.

on   --(while the gate is open, a signal says "off" or falls silent)-->  off
off  --(one signal comes back)-->                                        waking
waking --(the signals that it waited for are back)-->                    off
off, waking --(every signal says parked again)-->                        on
off, waking --(a signal objects, a doubt, a fault, waking too long)-->   on, and the gate locks
"""

import math

from .policy import Finding

WAKE_WITHIN = 3.0  # seconds. A car's control units wake together, and slow signals come once a second


class Ignition:
    """What the gate believes of it. Once it is off, the gate stays open for `stay` seconds."""

    def __init__(self, stay: float) -> None:
        self.stay = stay
        self._off_since: float | None = None
        self._wake_by = math.inf
        self._awaited: set[str] = set()  # the signals that have yet to come back

    @property
    def is_off(self) -> bool:
        """Also while it is waking."""
        return self._off_since is not None

    def is_staying(self, now: float) -> bool:
        return self._off_since is not None and now < self._off_since + self.stay

    def is_late_waking(self, now: float) -> bool:
        """Once one signal is back the car is on, so those that stay silent are broken."""
        return now >= self._wake_by

    def deadlines(self) -> list[float]:
        return [] if self._off_since is None else [self._off_since + self.stay, self._wake_by]

    def switch_off(self, at: float) -> None:
        if self._off_since is None:
            self._off_since = at

    def switch_on(self) -> None:
        """Also for when it can no longer be trusted to be off."""
        self._off_since, self._wake_by, self._awaited = None, math.inf, set()

    def hear(self, signal: str, finding: Finding, saying_off: set[str], silent: set[str], now: float) -> None:
        """For each reading while it is off. The two sets of signals are as they were before it."""
        if finding.objection and not finding.off:
            self.switch_on()
            return
        if not finding.off and signal in silent | saying_off:
            self._awaited |= silent
            self._wake_by = min(self._wake_by, now + WAKE_WITHIN)
        self._awaited.discard(signal)
        if not self._awaited:
            self._wake_by = math.inf
