"""The verdict, worked out from the latest readings and the time."""

import math
import threading
from collections.abc import Iterable, Iterator, Mapping

from .policy import Finding, Requirement
from .reading import Reading
from .verdict import Objection, Verdict

# The hold: how long every signal must say parked before the gate opens.
HOLD_SECONDS = 1.0  # longer than a lever takes to pass through Park
# Added to the hold while some signal has not been heard again since the hold began. Toyota's gear comes
# every 1,023 ms, so a single Park frame from a lever on its way to Drive would otherwise open the gate.
SLOW_SIGNAL_GRACE = 0.08


class Gate:
    """Safe on any thread. Its time never runs backwards, so a lock that was reported can't be undone."""

    def __init__(self, requirements: Iterable[Requirement]) -> None:
        self._requirements = {requirement.name: requirement for requirement in requirements}
        self._findings: dict[str, dict[str, Finding]] = {name: {} for name in self._requirements}  # by bus
        self._now = self._hold_began = self._fault_until = -math.inf
        self._fault: Objection = ("starting", "")
        self._mutex = threading.Lock()

    def read(self, readings: Mapping[str, Reading], bus: str, now: float) -> None:
        """Readings by their signals' names. Those that came together count together, as one step."""
        with self._mutex:
            self._now = max(self._now, now)
            for signal, reading in readings.items():
                finding = self._requirements[signal].judge(reading)
                if finding.objection or self._objection():
                    self._hold_began = self._now
                earlier = self._findings[signal].get(bus)
                # A reading that comes out of order can still lock, but it can't overrule a newer one.
                if earlier is None or finding.objection or finding.at >= earlier.at:
                    self._findings[signal][bus] = finding

    def fail(self, fault: Objection, until: float) -> None:
        """Forget every reading, since one may have been missed, and give this reason until then."""
        with self._mutex:
            self._fault, self._fault_until = fault, until
            for by_bus in self._findings.values():
                by_bus.clear()

    def recover(self) -> None:
        """Stop giving the fault as the reason."""
        with self._mutex:
            self._fault_until = -math.inf

    def verdict(self, now: float) -> Verdict:
        with self._mutex:
            self._now = max(self._now, now)
            if self._now < self._fault_until:
                return Verdict(*self._fault)
            if objection := self._objection():
                return Verdict(*objection)
            confirmed = all(finding.at > self._hold_began for _, finding in self._latest())
            if self._now < self._opens_at(confirmed):
                return Verdict("settling", "stopped, but not yet for a full second")
            return Verdict(None, "parked and standing still", self._hold_began)

    def latest(self) -> dict[str, Finding]:
        with self._mutex:
            return dict(self._latest())

    def deadlines(self, before: float) -> list[float]:
        """The moments ahead at which the verdict could change without a new reading."""
        with self._mutex:
            moments = [self._fault_until, self._opens_at(True), self._opens_at(False)]
            for signal, by_bus in self._findings.items():
                moments += (self._stale_at(signal, finding) for finding in by_bus.values())
            return sorted(moment for moment in moments if self._now < moment < before)

    def _opens_at(self, confirmed: bool) -> float:
        return self._hold_began + HOLD_SECONDS + (0 if confirmed else SLOW_SIGNAL_GRACE)

    def _stale_at(self, signal: str, finding: Finding) -> float:
        return math.nextafter(finding.at + self._requirements[signal].timeout, math.inf)

    def _latest(self) -> Iterator[tuple[str, Finding]]:
        for signal, by_bus in self._findings.items():
            if by_bus:
                yield signal, max(by_bus.values(), key=lambda finding: finding.at)

    def _objection(self) -> Objection | None:
        """A signal that says not parked, on any bus, is named before one that is missing or stale."""
        missing: Objection | None = None
        for signal, by_bus in self._findings.items():
            fresh = [finding for finding in by_bus.values() if self._now < self._stale_at(signal, finding)]
            for finding in fresh:
                if finding.objection:
                    return finding.objection
            if not by_bus:
                missing = missing or ("starting", f"no {signal} signal yet; is the ignition on?")
            elif not fresh:
                missing = missing or ("silent", f"the {signal} signal went silent; is the ignition on?")
        return missing
