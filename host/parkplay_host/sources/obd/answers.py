"""The path from a dongle's replies to the gate: for a car that tells Park, and for one that must be off."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, cast

from ...gate.gate import Gate
from ...gate.policy import Reading
from ...gate.switched_off import SwitchedOffGate
from ...settings import LONGEST_STAY
from ..profiles.signals import CanSignal, EngineSignal, Question
from .elm327 import DongleReply, by_question

# Seconds from one round of questions to the next
WHILE_OPEN = 0.2  # with an answer's own 50 ms, leaving Park locks within 300 ms
WHILE_STANDING = 0.6  # out of Park, which may be selected at any moment
WHILE_MOVING = 2.0  # and while a locked car says nothing

LEAST_BATTERY = 9.0  # volts. Out of its socket, a dongle on USB reads 5 at most
BAD_VOLTAGE_LASTS = WHILE_MOVING + 1.0  # until after the next round
NO_VOLTAGE = "no battery voltage from the dongle (ATRV)"


class Answers(ABC):
    gate: Gate | SwitchedOffGate
    needs_switching_off: ClassVar[bool] = False

    def __init__(self, signals: Sequence[CanSignal]) -> None:
        self.signals = signals
        self.questions = by_question(signals)
        # The questions that have never been answered, each with what came instead.
        self._unanswered: dict[Question, str] = {}
        self._answered: set[Question] = set()
        self._running: dict[Question, bool] = {}  # whether its last reply was that of a car that is on

    def hear(self, question: Question, reply: DongleReply, asked_at: float, now: float) -> None:
        self._running[question] = self._judge(self.questions[question], reply, asked_at, now)
        if reply.is_whole:
            self._answered.add(question)
        else:
            self._unanswered[question] = reply.trouble or "NO DATA"

    def hear_voltage(self, volts: float | None, now: float) -> None:
        """A dongle that has been pulled from its socket gets no answers either."""
        if volts is not None and volts < LEAST_BATTERY:
            reason = f"the dongle reads {volts:g} V, not the car's battery; is it in the OBD socket?"
            self.gate.fail(("adapter", reason), until=now + BAD_VOLTAGE_LASTS)
        else:
            self._judge_voltage(volts, now)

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

    def must_follow_the_drive(self, now: float) -> bool:
        """Whether to go on asking although nobody plays."""
        return False

    @abstractmethod
    def needs_voltage_after(self, question: Question) -> bool: ...

    @abstractmethod
    def pause(self, now: float) -> float:
        """Seconds from the start of one round of questions to the next."""

    @abstractmethod
    def _judge(self, signals: list[CanSignal], reply: DongleReply, asked_at: float, now: float) -> bool:
        """Returns whether the car answered as one does that is switched on."""

    @abstractmethod
    def _judge_voltage(self, volts: float | None, now: float) -> None: ...

    def _ends_round(self, question: Question) -> bool:
        return question == next(reversed(self.questions))


def answers_for(signals: Sequence[CanSignal], stay: float = 0) -> Answers:
    """`stay` is in seconds."""
    return (_WhileOff if isinstance(signals[0], EngineSignal) else _InPark)(signals, stay)


class _InPark(Answers):
    gate: Gate

    def __init__(self, signals: Sequence[CanSignal], stay: float) -> None:
        super().__init__(signals)
        self.gate = Gate((signal.requirement for signal in signals), stay)

    def needs_voltage_after(self, question: Question) -> bool:
        return self._ends_round(question) and not all(self._running.values())

    def pause(self, now: float) -> float:
        objections = {finding.objection[0] for finding in self.gate.latest().values() if finding.objection}
        lock = self.gate.verdict(now).lock
        if lock in (None, "settling"):
            return min(WHILE_OPEN, *(signal.requirement.timeout / 4 for signal in self.signals))
        awake = any(self._running.values()) or lock == "hung"
        return WHILE_STANDING if awake and "moving" not in objections else WHILE_MOVING

    def _judge(self, signals: list[CanSignal], reply: DongleReply, asked_at: float, now: float) -> bool:
        running = False
        for data in reply.answers:
            readings = {signal.name: read_answer(signal, data, asked_at) for signal in signals}
            if reply.trouble:  # it may still lock, but it refreshes nothing
                readings = _objecting(signals, readings)
            self.gate.read(readings, "", now)
            running = not (reply.trouble or any(reading.off for reading in readings.values()))
        if reply.trouble:
            self.gate.doubt((signal.name for signal in signals), reply.trouble, now)
        return running

    def _judge_voltage(self, volts: float | None, now: float) -> None:
        if volts is None:
            self.gate.doubt((signal.name for signal in self.signals), NO_VOLTAGE, now)


class _WhileOff(Answers):
    gate: SwitchedOffGate
    needs_switching_off = True

    def __init__(self, signals: Sequence[CanSignal], stay: float) -> None:
        super().__init__(signals)
        engine, speed = signals
        self.gate = SwitchedOffGate(engine.requirement, speed.requirement, stay or LONGEST_STAY * 60)

    def must_follow_the_drive(self, now: float) -> bool:
        """A stop that went unseen can't be proved afterwards, and a car on the move charges its battery."""
        return self.gate.verdict(now).lock == "moving"

    def needs_voltage_after(self, question: Question) -> bool:
        return self._ends_round(question) or not self._running[question]

    def pause(self, now: float) -> float:
        """Never long: people switch off within seconds of stopping, and on again only for a moment."""
        is_watching = self.gate.verdict(now).lock in (None, "settling", "running")
        return WHILE_OPEN if is_watching else WHILE_STANDING

    def _judge(self, signals: list[CanSignal], reply: DongleReply, asked_at: float, now: float) -> bool:
        if reply.is_refusal and signals == [self.signals[0]]:  # a car with no engine: the voltage must tell
            self.gate.read(signals[0].requirement, [Reading(asked_at, 0, invalid=reply.trouble)], now)
            return True
        if reply.answers:
            for signal in signals:
                readings = [read_answer(signal, data, asked_at) for data in reply.answers]
                self.gate.read(signal.requirement, readings, now)
        if reply.trouble:
            self.gate.doubt(reply.trouble)
        elif not reply.answers:
            self.gate.silence(asked_at, now)
        return bool(reply.answers)

    def _judge_voltage(self, volts: float | None, now: float) -> None:
        if volts is None:
            self.gate.fail(("unsupported", f"there is {NO_VOLTAGE}"), until=now + BAD_VOLTAGE_LASTS)
        else:
            self.gate.voltage(volts, now)


def read_answer(signal: CanSignal, data: bytes, asked_at: float) -> Reading:
    """A whole answer of the wrong length is another car's or another gearbox's, so it objects."""
    question = cast(Question, signal.question)
    if question.has_length_of(data) and (reading := signal.read(data, asked_at)):
        return reading
    needed = " or ".join(map(str, sorted(question.lengths))) or f"at least {signal.field.codec.length}"
    why = f"the answer for the {signal.name} has a length of {len(data)}, but the profile needs {needed}"
    return Reading(asked_at, 0, invalid=why)


def _objecting(signals: Sequence[CanSignal], readings: dict[str, Reading]) -> dict[str, Reading]:
    return {
        signal.name: readings[signal.name]
        for signal in signals
        if signal.requirement.judge(readings[signal.name]).objection
    }
