"""A dongle as the source: asks the car at the pace that the lock needs, and sets a lost dongle up again."""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import cast

from ...common.clock import Clock
from ...gate.gate import HOLD_SECONDS, Gate
from ...gate.policy import Finding, Reading
from ...gate.verdict import Objection, Verdict
from ..profiles.signals import CanSignal, Question
from ..source import Source
from .dongle import Dongle, DongleFault
from .elm327 import DongleReply, by_question
from .ports import Port

# Seconds from one round of questions to the next
WHILE_OPEN = 0.3  # with an answer's own 50 ms, leaving Park locks within 400 ms
WHILE_STANDING = 0.6  # out of Park, which may be selected at any moment
WHILE_MOVING = 2.0  # and while a locked car says nothing
WHILE_RESTING = 1.0  # for the voltage alone

# Seconds
LOOK_EVERY = 0.1
RETRY_AFTER = 0.5
STOP_TIMEOUT = 0.2

LATE_SHARE = 0.6  # of the shortest timeout, so that a hung dongle is named before a signal counts as silent

# Volts
LEAST_BATTERY = 9.0  # out of its socket, a dongle on USB reads 5 at most
# Switching on lifts a battery from about 12.5 to about 14. One that recovers from a load creeps up by less
# than this in a minute.
RISE = 0.5
VOLTAGES_KEPT = 60  # one a second

RESTING: Objection = ("resting", "nobody is playing, so the car is no longer asked")

_REMEDIES = {
    "adapter": "Check that the dongle is plugged in or paired, that this user may open its port (on Linux, "
    "the dialout group), and that no other program has it open.",
    "hung": "Check that this is the dongle's port, and that the dongle has power from the OBD socket.",
    "unsupported": "Many cheap copies of the ELM327 lack commands. Use another dongle.",
}


class LiveDongle(Source):
    kind = "can"
    simulated = False

    def __init__(
        self, signals: Sequence[CanSignal], port: Port, clock: Clock, stay: float = 0, idle_after: float = 0
    ) -> None:
        super().__init__()
        self._answers = Answers(signals, stay)
        self._gate = self._answers.gate
        self._rest = _Rest(idle_after, clock)
        self._port, self._clock = port, clock
        self._late_after = LATE_SHARE * min(signal.requirement.timeout for signal in signals)
        self._late_at = math.inf  # when the dongle, or this thread, counts as hung
        self._remedy: str | None = None
        self._holds_reply: Callable[[], bool] = lambda: False
        self._thread = threading.Thread(target=self._keep_asking, name="signal", daemon=True)
        self._stopping = threading.Event()

    def verdict(self) -> Verdict:
        if self._stopping.is_set():
            return Verdict("adapter", "the dongle was closed")
        self._lock_if_late()
        return self._gate.verdict(self._clock())

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(STOP_TIMEOUT)

    def notice_person(self) -> None:
        self._rest.wake()

    def findings(self) -> dict[str, Finding | None]:
        latest = self._gate.latest()
        return {signal.name: latest.get(signal.name) for signal in self._answers.signals}

    def advice(self) -> str | None:
        return self._remedy or self._answers.advice()

    def _backlog(self) -> Callable[[], bool]:
        return self._holds_reply

    def _keep_asking(self) -> None:
        while not self._stopping.is_set():
            try:
                with Dongle(self._port, self._clock, self._before_command) as dongle:
                    dongle.prepare(self._answers.signals)
                    self._use(dongle)
            except DongleFault as fault:
                self._late_at = math.inf
                self._remedy = _REMEDIES.get(fault.objection[0])
                self._gate.fail(fault.objection, until=math.inf)
                self.opened.set()
                self.hint_if_changed()
                self._stopping.wait(RETRY_AFTER)

    def _use(self, dongle: Dongle) -> None:
        self._remedy, self._late_at = None, self._clock() + self._late_after
        self._holds_reply = dongle.holds_reply
        self.opened.set()
        while True:  # until a command raises, as the next one does once the source is stopped
            self._watch_voltage_while_resting(dongle)
            self._gate.recover()
            while not self._rest.due:
                began = self._clock()
                pause = self._pause(car_is_running=self._ask_all(dongle))
                dongle.reply_is_dealt_with()
                self._wait(began + pause, resting=False)

    def _watch_voltage_while_resting(self, dongle: Dongle) -> None:
        while self._rest.due:
            began = self._clock()
            self._gate.fail(RESTING, until=math.inf)
            self.hint_if_changed()
            self._rest.note_voltage(dongle.voltage())
            dongle.reply_is_dealt_with()
            self._wait(began + WHILE_RESTING, resting=True)

    def _ask_all(self, dongle: Dongle) -> bool:
        """Returns whether any answer was that of a car that is switched on."""
        running = []
        for question in self._answers.questions:
            asked_at, reply = dongle.ask(question)
            if self._lock_if_late():
                reply = reply._replace(trouble="a late answer")
            running.append(self._answers.hear(question, reply, asked_at, self._clock()))
            self.hint_if_changed()
        if not all(running):
            self._check_battery(dongle.voltage())
        return any(running)

    def _pause(self, *, car_is_running: bool) -> float:
        """From the start of one round of questions to the next."""
        objections = {finding.objection[0] for finding in self._gate.latest().values() if finding.objection}
        lock = self.verdict().lock
        if lock in (None, "settling"):
            return min(WHILE_OPEN, self._late_after / 2)
        awake = car_is_running or lock == "hung"
        return WHILE_STANDING if awake and "moving" not in objections else WHILE_MOVING

    def _check_battery(self, volts: float | None) -> None:
        """A dongle that has been pulled from its socket gets no answers either."""
        now = self._clock()
        if volts is None:
            names = (signal.name for signal in self._answers.signals)
            self._gate.doubt(names, "no battery voltage from the dongle (ATRV)", now)
        elif volts < LEAST_BATTERY:
            reason = f"the dongle reads {volts:g} V, not the car's battery; is it in the OBD socket?"
            self._gate.fail(("adapter", reason), until=now + WHILE_MOVING + HOLD_SECONDS)
        self.hint_if_changed()

    def _wait(self, until: float, *, resting: bool) -> None:
        """Ends early when it is time to rest, or to wake."""
        self._expect(until)
        while (left := until - self._clock()) > 0 and self._rest.due == resting:
            if self._stopping.wait(min(left, LOOK_EVERY)):
                return

    def _before_command(self) -> None:
        if self._stopping.is_set():
            raise DongleFault("adapter", "the dongle was closed")
        if self._late_at < math.inf:  # setting up takes longer, and the gate is locked meanwhile
            self._expect(self._clock())

    def _expect(self, at: float) -> None:
        """Notes when the next step is due. A late step locks even if no verdict was asked for meanwhile."""
        self._lock_if_late()
        self._late_at = max(at, self._clock()) + self._late_after

    def _lock_if_late(self) -> bool:
        """Safe on any thread."""
        now = self._clock()
        if late := now > self._late_at:
            self._gate.fail(("hung", "the dongle has stopped answering in time"), until=now + HOLD_SECONDS)
        return late


class Answers:
    """The path from a dongle's reply to the gate."""

    def __init__(self, signals: Sequence[CanSignal], stay: float) -> None:
        self.signals = signals
        self.questions = by_question(signals)
        self.gate = Gate((signal.requirement for signal in signals), stay)
        # The questions that have never been answered, each with what came instead.
        self._unanswered: dict[Question, str] = {}
        self._answered: set[Question] = set()

    def hear(self, question: Question, reply: DongleReply, asked_at: float, now: float) -> bool:
        """Returns whether the car answered as one does that is switched on."""
        signals, running = self.questions[question], False
        for data in reply.answers:
            readings = {signal.name: _read(signal, data, asked_at) for signal in signals}
            if reply.trouble:  # it may still lock, but it refreshes nothing
                readings = _objecting(signals, readings)
            self.gate.read(readings, "", now)
            running = not (reply.trouble or any(reading.off for reading in readings.values()))
        if reply.trouble:
            self.gate.doubt((signal.name for signal in signals), reply.trouble, now)
        if reply.answers and not reply.trouble:
            self._answered.add(question)
        else:
            self._unanswered[question] = reply.trouble or "NO DATA"
        return running

    def advice(self) -> str | None:
        """What to check if a question has never been answered."""
        problems = [
            f"{question} ({self.questions[question][0].name}) got {instead}"
            for question, instead in self._unanswered.copy().items()
            if question not in self._answered
        ]
        if not problems:
            return None
        return f"{'; '.join(problems)}. Switch the ignition on. If it is on, the vehicle is probably wrong."


def _objecting(signals: Sequence[CanSignal], readings: dict[str, Reading]) -> dict[str, Reading]:
    return {
        signal.name: readings[signal.name]
        for signal in signals
        if signal.requirement.judge(readings[signal.name]).objection
    }


def _read(signal: CanSignal, data: bytes, asked_at: float) -> Reading:
    """A whole answer of the wrong length is another car's or another gearbox's, so it objects."""
    length = cast(Question, signal.question).length
    reading = signal.read(data, asked_at) if length in (None, len(data)) else None
    needed = length or f"at least {signal.field.codec.length}"
    why = f"the answer for the {signal.name} has a length of {len(data)}, but the profile needs {needed}"
    return reading or Reading(asked_at, 0, invalid=why)


class _Rest:
    """When to leave the car alone. Being asked keeps it awake, drains its battery and may set off its alarm.

    `idle_after` is in seconds, and 0 means never.
    """

    def __init__(self, idle_after: float, clock: Clock) -> None:
        self._idle_after, self._clock = idle_after, clock
        self._woken_at = clock()
        self._voltages: deque[float] = deque(maxlen=VOLTAGES_KEPT)

    @property
    def due(self) -> bool:
        return 0 < self._idle_after <= self._clock() - self._woken_at

    def wake(self) -> None:
        """Safe on any thread."""
        self._woken_at = self._clock()
        self._voltages = deque(maxlen=VOLTAGES_KEPT)

    def note_voltage(self, volts: float | None) -> None:
        """The readings outlast a lost connection, as a dongle may restart when the engine cranks."""
        if volts is not None:
            (voltages := self._voltages).append(volts)
            if round(volts - min(voltages), 2) >= RISE:
                self.wake()
