"""The path from a dongle's reply to the gate."""

from collections.abc import Sequence
from typing import cast

from ...gate.gate import Gate
from ...gate.reading import Reading
from ..can.signals import CanSignal
from ..question import Question
from .aiming import by_question
from .reply import Reply


class Answers:
    def __init__(self, signals: Sequence[CanSignal], stay: float) -> None:
        self.signals = signals
        self.questions = by_question(signals)
        self.gate = Gate((signal.requirement for signal in signals), stay)
        # The questions that have never been answered, each with what came instead.
        self._unanswered: dict[Question, str] = {}
        self._answered: set[Question] = set()

    def hear(self, question: Question, reply: Reply, asked_at: float, now: float) -> bool:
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
