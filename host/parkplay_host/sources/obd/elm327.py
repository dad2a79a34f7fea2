"""The ELM327's language: the settings that address a control unit, and the replies that come back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from ..profiles.signals import CanSignal, Question

# Replies. Each line is a CAN frame: its id, then its bytes. A long answer is split as ISO-TP has it: the
# first frame gives the length, and the others are numbered. Dongles also print what is left of earlier
# answers, other programs' traffic, and lines that were cut short.

_SINGLE, _FIRST, _CONSECUTIVE = range(3)  # the high half of a frame's first byte
FRAME_BYTES = 8
_REFUSAL, _WAIT = 0x7F, 0x78

_BUS_ERRORS = ("CAN ERROR", "BUS ERROR", "BUS BUSY", "UNABLE TO CONNECT")


class DongleReply(NamedTuple):
    """With neither answers nor trouble, the dongle said NO DATA and nothing else: the car is silent."""

    answers: list[bytes]  # the whole ones to this request, without its echo. More than one is rare
    trouble: str | None  # why they can't be trusted, or what came instead: "a partial answer"


class _Message(NamedTuple):
    data: bytes
    whole: bool


def read_reply(question: Question, lines: Iterable[str]) -> DongleReply:
    """The lines are without the dongle's echo and prompt."""
    lines = [line for line in lines if not line.startswith("SEARCHING")]
    if lines == ["NO DATA"]:
        return DongleReply([], None)
    packed = [line.replace(" ", "") for line in lines]
    answers: list[bytes] = []
    trouble: str | None = "an answer from another unit, or to another request" if lines else "an empty reply"
    refusal = bytes([_REFUSAL]) + bytes.fromhex(question.request[:2])
    # The last message about this request decides, since one before it may be left over.
    for data, whole in _messages(_frames(question, packed), FRAME_BYTES - len(question.frame_start)):
        if whole and data.startswith(question.echo):
            answers.append(data.removeprefix(question.echo))
            trouble = None
        elif whole and data.startswith(refusal):
            waiting = data[2:] == bytes([_WAIT])
            trouble = "a request to wait" if waiting else f"the car's refusal {data.hex(' ').upper()}"
        elif not whole and data[: len(question.echo)] == question.echo[: len(data)]:
            trouble = "a partial answer"
    for line, digits in zip(lines, packed, strict=True):
        if line in _BUS_ERRORS:
            return DongleReply(answers, f"a bus error ({line})")
        # After a request to wait, NO DATA only says that the wait was in vain.
        if not re.fullmatch("[0-9A-F]+", digits) and not (line == "NO DATA" and trouble):
            return DongleReply(answers, f"the dongle's message {line[:40]!a}")
    return DongleReply(answers, trouble)


def _frames(question: Question, lines: Iterable[str]) -> Iterator[bytes]:
    """The frames from the unit that was asked, without address. A damaged one is empty."""
    start = question.answer + question.frame_start.hex().upper()
    for line in lines:
        if line.startswith(start):
            sound = re.fullmatch(rf"...([0-9A-F]{{2}}){{1,{FRAME_BYTES}}}", line)
            yield bytes.fromhex(line.removeprefix(start)) if sound else b""


def _messages(frames: Iterable[bytes], full_frame: int) -> Iterator[_Message]:
    begun: bytes | None = None  # a long message, as far as it has come
    length = number = 0
    for frame in frames:
        kind, count = divmod(frame[0], 16) if frame else (_SINGLE, 0)
        if begun is not None:
            number += 1
            if (kind, count) == (_CONSECUTIVE, number % 16):
                begun += frame[1:]
                if len(begun) < length and len(frame) == full_frame:
                    continue
            yield _Message(begun[:length], len(begun) >= length)
            begun = None
        if kind == _SINGLE:
            yield _Message(frame[1 : 1 + count], 0 < count < len(frame))
        elif kind == _FIRST:
            length, number = int.from_bytes(frame[:2]) & 0xFFF, 0
            if len(frame) == full_frame <= length:
                begun = frame[2:]
            else:
                yield _Message(frame[2:], False)
    if begun is not None:
        yield _Message(begun, False)


# Addressing: the dongle settings that send a request to one control unit and let its answer through.

Addressing = dict[str, str]  # commands without their AT, such as {"SH": "7E0"}, in the order of sending

_LET_THROUGH = range(0x7E8, 0x7F0)  # the answer ids that a dongle shows without being told to
# What a setting is put back to for a unit that doesn't need it, if another unit does.
_DEFAULTS = {"CEA": "", "CAF": "1", "FCSM": "0"}


def by_question(signals: Iterable[CanSignal]) -> dict[Question, list[CanSignal]]:
    """Signals that share an answer are asked for once."""
    grouped: dict[Question, list[CanSignal]] = {}
    for signal in signals:
        grouped.setdefault(cast(Question, signal.question), []).append(signal)
    return grouped


def addressing_for(signals: Sequence[CanSignal], *, hand_made: bool) -> dict[Question, Addressing]:
    """Only what this profile needs, since clones lack many commands, and each one takes time.

    With `hand_made` frames, an extended address is written into the request, and not set in the dongle.
    """
    questions = by_question(signals)
    filtered = any(int(question.answer, 16) not in _LET_THROUGH for question in questions)
    needs: dict[Question, Addressing] = {}
    for question, carried in questions.items():
        settings = needs[question] = {"SH": question.header}
        if question.address:
            settings |= {"CAF": "0"} if hand_made else {"CEA": question.address}
        if filtered:
            settings["CRA"] = question.answer
        if _needs_flow_control(question, max(signal.field.frame_length for signal in carried)):
            settings |= {"FCSH": question.header, "FCSD": f"{question.address}300000", "FCSM": "1"}
    used = {
        name: value
        for name, value in _DEFAULTS.items()
        if any(name in settings for settings in needs.values())
    }
    return {
        question: settings | {name: value for name, value in used.items() if name not in settings}
        for question, settings in needs.items()
    }


def _needs_flow_control(question: Question, length: int) -> bool:
    """A long answer must be acknowledged. By itself, a dongle does that on the answer's id less 8."""
    fits = len(question.frame_start) + 1 + len(question.echo) + length <= FRAME_BYTES
    return not fits and int(question.answer, 16) - 8 != int(question.header, 16)
