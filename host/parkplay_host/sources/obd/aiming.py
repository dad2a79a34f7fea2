"""The dongle settings that send a request to one control unit and let its answer through."""

from collections.abc import Iterable, Sequence
from typing import cast

from ..can.signals import CanSignal
from ..question import Question
from .reply import FRAME_BYTES

Aim = dict[str, str]  # commands without their AT, such as {"SH": "7E0"}, in the order in which to send them

_LET_THROUGH = range(0x7E8, 0x7F0)  # the answer ids that a dongle shows without being told to
# What a setting is put back to for a unit that doesn't need it, if another unit does.
_DEFAULTS = {"CEA": "", "CAF": "1", "FCSM": "0"}


def by_question(signals: Iterable[CanSignal]) -> dict[Question, list[CanSignal]]:
    """Signals that share an answer are asked for once."""
    grouped: dict[Question, list[CanSignal]] = {}
    for signal in signals:
        grouped.setdefault(cast(Question, signal.question), []).append(signal)
    return grouped


def aims(signals: Sequence[CanSignal], *, hand_made: bool) -> dict[Question, Aim]:
    """Only what this profile needs, since clones lack many commands, and each one takes time.

    With `hand_made` frames, an extended address is written into the request, and not set in the dongle.
    """
    questions = by_question(signals)
    filtered = any(int(question.answer, 16) not in _LET_THROUGH for question in questions)
    needs: dict[Question, Aim] = {}
    for question, carried in questions.items():
        aim = needs[question] = {"SH": question.header}
        if question.address:
            aim |= {"CAF": "0"} if hand_made else {"CEA": question.address}
        if filtered:
            aim["CRA"] = question.answer
        if _needs_flow_control(question, max(signal.field.frame_length for signal in carried)):
            aim |= {"FCSH": question.header, "FCSD": f"{question.address}300000", "FCSM": "1"}
    used = {name: value for name, value in _DEFAULTS.items() if any(name in aim for aim in needs.values())}
    return {
        question: aim | {name: value for name, value in used.items() if name not in aim}
        for question, aim in needs.items()
    }


def _needs_flow_control(question: Question, length: int) -> bool:
    """A long answer must be acknowledged. By itself, a dongle does that on the answer's id less 8."""
    fits = len(question.frame_start) + 1 + len(question.echo) + length <= FRAME_BYTES
    return not fits and int(question.answer, 16) - 8 != int(question.header, 16)
