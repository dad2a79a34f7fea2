"""The verdict, worked out from the latest readings and the time."""

import math
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .policy import Finding, Reading, Requirement, stuck_reason
from .staying import Ignition
from .verdict import Objection, Verdict

# The hold: how long every signal must say parked before the gate opens.
HOLD_SECONDS = 1.0  # longer than a lever takes to pass through Park
# Added to the hold while some signal has not been heard again since the hold began. Toyota's gear comes
# every 1,023 ms, so a single Park frame from a lever on its way to Drive would otherwise open the gate.
SLOW_SIGNAL_GRACE = 0.08
# Added to the timeout of a polled signal that objects. A car that isn't parked is asked less often.
POLLED_OBJECTION_LASTS = 3.0


@dataclass(slots=True)
class _Kept:
    finding: Finding
    stale_at: float


class Gate:
    """Safe on any thread. Its time never runs backwards, so a lock that was reported can't be undone.

    If the car is switched off while the gate is open, it stays open for `stay` seconds more.
    """

    def __init__(self, requirements: Iterable[Requirement], stay: float = 0.0) -> None:
        self.is_patient = False  # the source is slow, so new readings last as long as their signals allow
        self._requirements = {requirement.name: requirement for requirement in requirements}
        self._findings: dict[str, dict[str, _Kept]] = {name: {} for name in self._requirements}  # by bus
        self._latest: dict[str, _Kept] = {}  # the newest of each signal, on whichever bus
        self._doubts: dict[str, str] = {}  # by signal: what went wrong since its last reading
        # Why, for each (signal, bus) whose latest reading had a stuck counter. With any, the car isn't off.
        self._stuck: dict[tuple[str, str], str] = {}
        self._now = self._hold_began = self._fault_until = -math.inf
        self._fault: Objection = ("starting", "")
        self._ignition = Ignition(stay)
        self._mutex = threading.Lock()

    def read(self, readings: Mapping[str, Reading], bus: str, now: float) -> None:
        """Readings by their signals' names. Those that came together count together, as one step."""
        with self._mutex:
            objected = self._advance(now) is not None
            self._note_counters(readings, bus)
            for signal, reading in readings.items():
                finding = self._requirements[signal].judge(reading)
                if reading.stuck and not finding.objection:
                    continue
                if finding.off and not (objected or self._stuck) and self._hold_is_over(self._now):
                    self._ignition.switch_off(finding.at)
                if self._ignition.is_off:
                    saying_off = {name for name, kept in self._latest.items() if kept.finding.off}
                    self._ignition.hear(signal, finding, saying_off, set(self._silent()), self._now)
                objected = objected or finding.objection is not None
                self._doubts.pop(signal, None)
                self._keep(signal, bus, finding)
            if objected and not self._staying:
                self._hold_began = self._now
            if self._ignition.is_off and not self._objection():
                self._ignition.switch_on()

    def doubt(self, signals: Iterable[str], what: str, now: float, *, ends_stay: bool = True) -> None:
        """Something came instead of a reading, such as "a short frame".

        While the car is on, that locks nothing. But if these signals now fall silent, the car isn't just off.
        """
        with self._mutex:
            self._advance(now)
            self._doubts |= dict.fromkeys(signals, what)
            if ends_stay and self._staying:
                self._fail(("garbled", f"while the car was off, there was {what}"), now + HOLD_SECONDS)

    def fail(self, fault: Objection, until: float) -> None:
        """Forget every reading, since one may have been missed, and give this reason until then."""
        with self._mutex:
            self._fail(fault, until)

    def recover(self) -> None:
        """Stop giving the fault as the reason."""
        with self._mutex:
            self._fault_until = -math.inf

    def verdict(self, now: float) -> Verdict:
        with self._mutex:
            objection = self._advance(now)
            if self._now < self._fault_until:
                return Verdict(*self._fault)
            if self._staying:
                reason = f"switched off in Park; staying parked for up to {self._ignition.stay / 60:g} min"
                return Verdict(None, reason, self._hold_began, car_off=True)
            if objection:
                return objection
            if not self._hold_is_over(self._now):
                return Verdict("settling", "stopped, but not yet for a full second")
            return Verdict(None, "parked and standing still", self._hold_began)

    def latest(self) -> dict[str, Finding]:
        with self._mutex:
            return {signal: kept.finding for signal, kept in self._latest.items()}

    def deadlines(self, before: float) -> list[float]:
        """The moments ahead at which the verdict could change without a new reading, as known so far."""
        with self._mutex:
            moments = [self._fault_until, self._opens_at(True), self._opens_at(False)]
            moments += [kept.stale_at for by_bus in self._findings.values() for kept in by_bus.values()]
            moments += self._ignition.deadlines()
            return sorted([moment for moment in moments if self._now < moment < before])

    @property
    def _staying(self) -> bool:
        return self._ignition.is_staying(self._now)

    def _advance(self, now: float) -> Verdict | None:
        """Moves time on, notices whether silence means that the car is off, and returns any objection."""
        self._now = max(self._now, now)
        objection, ignition = self._objection(), self._ignition
        if objection is None or (objection.lock != "silent" and not ignition.is_off):
            return objection
        silent = self._silent()
        if not (ignition.is_off or self._stuck) and self._hold_is_over(stopped := min(silent.values())):
            ignition.switch_off(stopped)
        doubted = self._stuck or self._doubts.keys() & silent
        if ignition.is_off and (doubted or ignition.is_late_waking(self._now)):
            ignition.switch_on()
            self._hold_began = self._now
        return self._objection()

    def _note_counters(self, readings: Mapping[str, Reading], bus: str) -> None:
        for signal, reading in readings.items():
            if not reading.stuck:
                self._stuck.pop((signal, bus), None)
                continue
            reason = self._stuck[signal, bus] = stuck_reason(signal, reading.stuck)
            if self._staying:
                self._fail(("garbled", reason), self._now + HOLD_SECONDS)
            self._ignition.switch_on()

    def _keep(self, signal: str, bus: str, finding: Finding) -> None:
        """A reading that comes out of order can still lock, but it can't overrule a newer one."""
        requirement, by_bus = self._requirements[signal], self._findings[signal]
        if bus in by_bus and finding.at < by_bus[bus].finding.at and not finding.objection:
            return
        longer = POLLED_OBJECTION_LASTS if requirement.polled and finding.objection else 0
        longer += requirement.patience if self.is_patient else 0
        by_bus[bus] = _Kept(finding, math.nextafter(finding.at + requirement.timeout + longer, math.inf))
        self._latest[signal] = max(by_bus.values(), key=lambda kept: kept.finding.at)

    def _fail(self, fault: Objection, until: float) -> None:
        self._fault, self._fault_until = fault, until
        self._ignition.switch_on()
        self._latest.clear()
        for by_bus in self._findings.values():
            by_bus.clear()

    def _hold_is_over(self, at: float) -> bool:
        confirmed = True
        for signal, kept in self._latest.items():
            # Nothing is known between two polls, so a polled signal must also say parked at the hold's end.
            if self._requirements[signal].polled and kept.finding.at < self._opens_at(True):
                return False
            confirmed = confirmed and kept.finding.at > self._hold_began
        return at >= max(self._opens_at(confirmed), self._fault_until)

    def _opens_at(self, confirmed: bool) -> float:
        return self._hold_began + HOLD_SECONDS + (0 if confirmed else SLOW_SIGNAL_GRACE)

    def _silent(self) -> dict[str, float]:
        """The signals that have timed out, with the time of each one's last reading."""
        return {
            signal: kept.finding.at for signal, kept in self._latest.items() if self._now >= kept.stale_at
        }

    def _objection(self) -> Verdict | None:
        """First a signal that says not parked, on any bus; then one that says off; then a missing one."""
        off: Verdict | None = None
        missing: Verdict | None = None
        for signal, by_bus in self._findings.items():
            is_fresh = False
            for kept in by_bus.values():
                if self._now >= kept.stale_at:
                    continue
                is_fresh = True
                if objection := kept.finding.objection:
                    if not kept.finding.off:
                        return Verdict(*objection)
                    off = off or Verdict(*objection, car_off=True)
            if not is_fresh:
                missing = missing or self._missing(signal)
        return off or missing

    def _missing(self, signal: str) -> Verdict:
        for (stuck, _), reason in self._stuck.items():
            if stuck == signal:
                return Verdict("silent", reason)
        doubt = self._doubts.get(signal)
        if not self._findings[signal]:
            instead = f", only {doubt}" if doubt else ""
            return Verdict("starting", f"no {signal} signal yet{instead}; is the ignition on?")
        after = f" after {doubt}" if doubt else ""
        reason = f"the {signal} signal went silent{after}; is the ignition on?"
        return Verdict("silent", reason, car_off=self._ignition.is_off)
