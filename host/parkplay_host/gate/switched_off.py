"""The verdict for a car that can't tell Park, and so counts as parked only while it is switched off.

Silence alone proves nothing, since a bus may fail on the move. It takes a whole chain of evidence:

1. The car answers that it stands, for STAND_FOR.
2. Then it is wholly silent for SILENT_FOR, while its battery can still be read.
3. A second sign agrees: the engine had stopped, or the voltage fell with the silence.
"""

import math
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from .policy import Finding, Reading, Requirement
from .verdict import Objection, Verdict

# Seconds
STAND_FOR, SILENT_FOR = 2.0, 3.0
LONGEST_GAP = 2.0  # between two links of the chain. Behind a slow dongle, one answer may be lost in it
LASTING = 1.0  # a shorter dip of the voltage is a door's lock or the parking brake's motor

# Volts. Dongles are off by up to a volt, so only changes count.
FALL = 0.3  # as the generator stops
RISE = 0.5  # as it starts again

_AGAIN = "switch the ignition on, and off again"


@dataclass
class _Standstill:
    """An unbroken run of answers with a speed of 0, and the silence since."""

    began: float
    last: float
    volts: deque[tuple[float, float]] = field(default_factory=lambda: deque(maxlen=100))  # (when, volts)
    volts_when_on: float | None = None
    settled_volts: float = math.inf
    silent_since: float = math.inf
    silent_until: float = -math.inf
    opened_at: float | None = None

    @property
    def is_long_enough(self) -> bool:
        return self.last - self.began >= STAND_FOR

    def volts_since(self, moment: float) -> list[float]:
        return [volts for at, volts in self.volts if at >= moment]


class SwitchedOffGate:
    """Safe on any thread. Once open, it stays so for `stay` seconds at most."""

    def __init__(self, engine: Requirement, speed: Requirement, stay: float) -> None:
        self.is_patient = False  # the source is slow, so a silence counts for as long as the speed allows
        self._engine, self._speed, self._stay = engine, speed, stay
        self._latest: dict[str, Finding] = {}
        self._standstill: _Standstill | None = None
        self._missing = "the car has not answered yet"  # why there is no chain
        self._now = self._fault_until = self._woke_at = -math.inf
        self._fault: Objection = ("starting", "")
        self._mutex = threading.Lock()

    def read(self, signal: Requirement, readings: Sequence[Reading], now: float) -> None:
        """What one or more of the car's units said to one question. The worst counts."""
        with self._mutex:
            findings = map(signal.judge, readings)
            finding = self._latest[signal.name] = max(findings, key=lambda each: bool(each.objection))
            standstill = self._standstill
            if standstill and standstill.opened_at is not None:
                self._woke_at = now
            if standstill and (
                standstill.opened_at is not None or finding.at > standstill.last + LONGEST_GAP
            ):
                self._break("the car answered, but didn't tell its speed")
            if signal is self._speed and finding.objection:
                self._break("the car was not standing when it last answered")
            elif signal is self._speed:
                self._standstill = self._standstill or _Standstill(began=now, last=finding.at)
                self._standstill.last = finding.at
            if standstill := self._standstill:
                standstill.silent_since, standstill.silent_until = math.inf, -math.inf
                # Only readings from before an answer are known to be those of a car that is on.
                before = standstill.volts_since(now - STAND_FOR)
                standstill.volts_when_on = median(before) if before else None
                standstill.settled_volts = standstill.volts_when_on or math.inf

    def silence(self, asked_at: float, now: float) -> None:
        """No unit answered a question."""
        with self._mutex:
            self._advance(now)
            if standstill := self._standstill:
                if asked_at > max(standstill.last, standstill.silent_until) + LONGEST_GAP:
                    self._break("the car was not asked for a while")
                standstill.silent_since = min(standstill.silent_since, asked_at)
                standstill.silent_until = asked_at

    def voltage(self, volts: float, now: float) -> None:
        """Of the car's battery. Give it after each silence, and once a round while the car answers."""
        with self._mutex:
            self._advance(now)
            if standstill := self._standstill:
                standstill.volts.append((now, volts))
                if standstill.silent_since <= now:
                    self._judge_silence(standstill, volts, now)

    def doubt(self, what: str) -> None:
        """Something came that is neither an answer nor silence. It might have said that the car moves."""
        with self._mutex:
            self._break(f"there was {what}")

    def fail(self, fault: Objection, until: float) -> None:
        """Forget the evidence, since a link may have been missed, and give this reason until then."""
        with self._mutex:
            self._fault, self._fault_until = fault, until
            self._latest.clear()
            self._break("the car was not watched for a while")

    def recover(self) -> None:
        """Stop giving the fault as the reason."""
        with self._mutex:
            self._fault_until = -math.inf

    def verdict(self, now: float) -> Verdict:
        with self._mutex:
            self._advance(now)
            standstill, speed = self._standstill, self._latest.get(self._speed.name)
            if self._now < self._fault_until:
                return Verdict(*self._fault)
            if not standstill:
                if speed and speed.objection and self._now < speed.at + SILENT_FOR:
                    return Verdict(*speed.objection)
                if self._now < self._woke_at + LASTING:
                    return Verdict("settling", "the car answers again")
                return Verdict("unproven", f"{self._missing}; {_AGAIN}")
            if standstill.opened_at is not None:
                reason = f"switched off while standing; parked for up to {self._stay / 60:g} min"
                return Verdict(None, reason, standstill.opened_at, car_off=True)
            if not standstill.is_long_enough:
                return Verdict("settling", f"stopped, but not yet for {STAND_FOR:g} s")
            if standstill.silent_until > standstill.silent_since + LASTING:  # more than a lost answer
                return Verdict("settling", f"silent, but not yet for {SILENT_FOR:g} s")
            return Verdict("running", "the car is switched on; switch it off to play")

    def latest(self) -> dict[str, Finding]:
        with self._mutex:
            return dict(self._latest)

    def _judge_silence(self, standstill: _Standstill, volts: float, now: float) -> None:
        lasting = max(standstill.volts_since(now - LASTING))
        standstill.settled_volts = min(standstill.settled_volts, lasting)
        if round(volts - standstill.settled_volts, 2) >= RISE:
            self._break(f"the voltage rose to {volts:g} V, as it does when a car starts")
        elif standstill.opened_at is None and standstill.silent_until >= standstill.silent_since + SILENT_FOR:
            # It is decided once. On the move, a generator may also rest at any later time.
            engine = self._latest.get(self._engine.name)
            has_stopped = engine and not engine.objection and engine.at >= standstill.last - LONGEST_GAP
            has_fallen = round((standstill.volts_when_on or 0) - lasting, 2) >= FALL
            if not standstill.is_long_enough:
                self._break(f"the car fell silent before it had stood for {STAND_FOR:g} s")
            elif not (has_stopped or has_fallen):
                self._break("the car fell silent, but neither its engine nor its voltage says that it is off")
            else:
                standstill.opened_at = now

    def _advance(self, now: float) -> None:
        """Being off expires like any reading, unless the silence and the voltage are seen again and again."""
        self._now = max(self._now, now)
        standstill = self._standstill
        if standstill and standstill.opened_at is not None:
            seen_at = min(standstill.silent_until, standstill.volts[-1][0])
            if self._now > seen_at + self._speed.timeout + self._speed.patience * self.is_patient:
                self._break("the car was not asked for a while")
            elif self._now >= standstill.opened_at + self._stay:
                self._break(f"the car has been off for {self._stay / 60:g} min")

    def _break(self, why: str) -> None:
        self._standstill, self._missing = None, why
