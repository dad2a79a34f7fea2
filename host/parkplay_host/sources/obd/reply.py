"""Finding whole answers among the lines that a dongle prints after a request.

Each line is a CAN frame: its id, then its bytes. An answer too long for one frame is split as ISO-TP has it:
the first frame gives the length, and the others are numbered. Dongles also print what is left of earlier
answers, other programs' traffic, and lines that were cut short.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..question import Question

SINGLE, FIRST, CONSECUTIVE = range(3)  # the high half of a frame's first byte
FRAME_BYTES = 8
REFUSAL, WAIT = 0x7F, 0x78

_BUS_ERRORS = ("CAN ERROR", "BUS ERROR", "BUS BUSY", "UNABLE TO CONNECT")


class Reply(NamedTuple):
    """With neither answers nor trouble, the dongle said NO DATA and nothing else: the car is silent."""

    answers: list[bytes]  # the whole ones to this request, without its echo. More than one is rare
    trouble: str | None  # why they can't be trusted, or what came instead: "a partial answer"


class _Message(NamedTuple):
    data: bytes
    whole: bool


def read_reply(question: Question, lines: Iterable[str]) -> Reply:
    """The lines are without the dongle's echo and prompt."""
    lines = [line for line in lines if not line.startswith("SEARCHING")]
    if lines == ["NO DATA"]:
        return Reply([], None)
    packed = [line.replace(" ", "") for line in lines]
    answers: list[bytes] = []
    trouble: str | None = "an answer from another unit, or to another request" if lines else "an empty reply"
    refusal = bytes([REFUSAL]) + bytes.fromhex(question.request[:2])
    # The last message about this request decides, since one before it may be left over.
    for data, whole in _messages(_frames(question, packed), FRAME_BYTES - len(question.frame_start)):
        if whole and data.startswith(question.echo):
            answers.append(data.removeprefix(question.echo))
            trouble = None
        elif whole and data.startswith(refusal):
            waiting = data[2:] == bytes([WAIT])
            trouble = "a request to wait" if waiting else f"the car's refusal {data.hex(' ').upper()}"
        elif not whole and data[: len(question.echo)] == question.echo[: len(data)]:
            trouble = "a partial answer"
    for line, digits in zip(lines, packed, strict=True):
        if line in _BUS_ERRORS:
            return Reply(answers, f"a bus error ({line})")
        # After a request to wait, NO DATA only says that the wait was in vain.
        if not re.fullmatch("[0-9A-F]+", digits) and not (line == "NO DATA" and trouble):
            return Reply(answers, f"the dongle's message {line[:40]!a}")
    return Reply(answers, trouble)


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
        kind, count = divmod(frame[0], 16) if frame else (SINGLE, 0)
        if begun is not None:
            number += 1
            if (kind, count) == (CONSECUTIVE, number % 16):
                begun += frame[1:]
                if len(begun) < length and len(frame) == full_frame:
                    continue
            yield _Message(begun[:length], len(begun) >= length)
            begun = None
        if kind == SINGLE:
            yield _Message(frame[1 : 1 + count], 0 < count < len(frame))
        elif kind == FIRST:
            length, number = int.from_bytes(frame[:2]) & 0xFFF, 0
            if len(frame) == full_frame <= length:
                begun = frame[2:]
            else:
                yield _Message(frame[2:], False)
    if begun is not None:
        yield _Message(begun, False)
