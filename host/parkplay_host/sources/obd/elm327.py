"""The ELM327's language: the settings that address a control unit, and the replies that come back."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple, cast

from ..profiles.signals import BROADCASTS, CanSignal, Question

# Replies. Each line is a CAN frame: its id, then its bytes. A long answer is split as ISO-TP has it: the
# first frame gives the length, and the others are numbered. Dongles also print what is left of earlier
# answers, other programs' traffic, and lines that were cut short.

_SINGLE, _FIRST, _CONSECUTIVE = range(3)  # the high half of a frame's first byte
FRAME_BYTES = 8
_REFUSAL, _WAIT = 0x7F, 0x78
_REFUSED = "the car's refusal"
_PARTIAL, _FOREIGN = "a partial answer", "an answer from another unit, or to another request"

_SILENCE = (["NO DATA"], ["CAN ERROR"])  # the second if no unit is awake to acknowledge the request
_BUS_ERRORS = ("CAN ERROR", "BUS ERROR", "BUS BUSY", "UNABLE TO CONNECT")
# What some clones print after a frame: one word set off by two spaces, or three digits, which are no byte.
_JUNK = re.compile(r"(?<=.{5})(  +\S+| [0-9A-F]{3})$")


class DongleReply(NamedTuple):
    """With neither answers nor trouble, the car is silent."""

    answers: list[bytes]  # the whole ones to this request, without its echo. Each unit may give one
    trouble: str | None  # why they can't be trusted, or what came instead: "a partial answer"

    @property
    def is_whole(self) -> bool:
        return bool(self.answers) and not self.trouble

    @property
    def is_refusal(self) -> bool:
        return (self.trouble or "").startswith(_REFUSED)


class _Message(NamedTuple):
    data: bytes
    whole: bool


def read_reply(question: Question, lines: Iterable[str]) -> DongleReply:
    """The lines are without the dongle's echo and prompt."""
    lines = [_JUNK.sub("", line.strip()) for line in lines if not line.startswith("SEARCHING")]
    if lines in _SILENCE:
        return DongleReply([], None)
    packed = [line.replace(" ", "") for line in lines]
    by_unit = [_read_unit(question, frames) for frames in _frames_by_unit(question, packed).values()]
    answers = [answer for unit in by_unit for answer in unit.answers]
    if not by_unit:
        trouble: str | None = _FOREIGN if lines else "an empty reply"
    else:
        # After a broadcast, units may refuse what they don't know. But half an answer may hide anything.
        troubles = [unit.trouble for unit in by_unit]
        trouble = _PARTIAL if _PARTIAL in troubles else troubles[0] if all(troubles) else None
    for line, digits in zip(lines, packed, strict=True):
        if line in _BUS_ERRORS:
            return DongleReply(answers, f"a bus error ({line})")
        # After a request to wait, NO DATA only says that the wait was in vain.
        if not re.fullmatch("[0-9A-F]+", digits) and not (line == "NO DATA" and trouble):
            return DongleReply(answers, f"the dongle's message {line[:40]!a}")
    return DongleReply(answers, trouble)


def lacks_ids(question: Question, lines: Iterable[str]) -> bool:
    """Whether they hold an answer as a dongle shows it after a reset, with no word of who sent it."""
    bare = re.compile(f"(0:)?{question.echo.hex().upper()}")
    return any(bare.match(line.replace(" ", "")) for line in lines)


def _frames_by_unit(question: Question, lines: Iterable[str]) -> dict[str, list[bytes]]:
    """The frames from each unit that was asked, without address. A damaged one is empty."""
    sender = re.compile(question.answer.replace("X", "[0-9A-F]") + question.frame_start.hex().upper())
    frames: dict[str, list[bytes]] = {}
    for line in lines:
        if start := sender.match(line):
            sound = re.fullmatch(rf"([0-9A-F]{{2}}){{1,{FRAME_BYTES}}}", line[len(question.answer) :])
            frames.setdefault(start[0], []).append(bytes.fromhex(line[start.end() :]) if sound else b"")
    return frames


def _read_unit(question: Question, frames: Iterable[bytes]) -> DongleReply:
    answers: list[bytes] = []
    trouble: str | None = _FOREIGN
    refusal = bytes([_REFUSAL]) + bytes.fromhex(question.request[:2])
    # The last message about this request decides, since one before it may be left over.
    for data, whole in _messages(frames, FRAME_BYTES - len(question.frame_start)):
        if whole and data.startswith(question.echo):
            answers.append(data.removeprefix(question.echo))
            trouble = None
        elif whole and data.startswith(refusal):
            waiting = data[2:] == bytes([_WAIT])
            trouble = "a request to wait" if waiting else f"{_REFUSED} {data.hex(' ').upper()}"
        elif not whole and data[: len(question.echo)] == question.echo[: len(data)]:
            trouble = _PARTIAL
    return DongleReply(answers, trouble)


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

Addressing = dict[str, str]  # by what they set, commands without their AT, such as {"header": "SH7E0"}

# What a dongle has after a reset. These are put back for a unit that doesn't need what another did.
DEFAULTS = {"priority": "CP18", "address": "CEA", "framing": "CAF1", "flow": "FCSM0"}
BROADCAST_HEADERS = [f"SH{header[-6:]}" for header in BROADCASTS]
_LET_THROUGH = re.compile("7E[89A-FX]|18DAF1XX")  # the answers that a dongle shows without being told to


def by_question(signals: Iterable[CanSignal]) -> dict[Question, list[CanSignal]]:
    """Signals that share an answer are asked for once."""
    grouped: dict[Question, list[CanSignal]] = {}
    for signal in signals:
        grouped.setdefault(cast(Question, signal.question), []).append(signal)
    return grouped


def addressing_for(question: Question, length: int, *, hand_made: bool, long_header: bool) -> Addressing:
    """Only what it needs, since clones lack many commands, and each one takes time. In the order of sending.

    `length` is that of the longest answer. With `hand_made` frames, an extended address is written into the
    request, and not set in the dongle. With a `long_header`, all eight digits of an id are set at once, which
    some dongles refuse.
    """
    settings = {"protocol": "SP7" if question.extended else "SP6"}  # CAN at 500 kbit/s, with 29 or 11 bits
    if has_own_priority(question) and not long_header:
        settings["priority"] = f"CP{question.header[:2]}"
    settings["header"] = f"SH{question.header if long_header else question.header[-6:]}"
    if question.address:
        settings |= {"framing": "CAF0"} if hand_made else {"address": f"CEA{question.address}"}
    if not _LET_THROUGH.fullmatch(question.answer):
        settings["filter"] = f"CRA{question.answer}"
    if not fits_one_frame(question, length) and not _is_mirrored(question):
        settings["flow"] = f"FCSH{question.header} FCSD{question.address}300000 FCSM1"
    return settings


def filter_for_all(questions: Collection[Question]) -> str | None:
    """The narrowest filter that lets all their answers through, if they would otherwise need several."""
    answers = {question.answer for question in questions}
    digits, *other_widths = {len(answer) for answer in answers}
    if len(answers) == 1 or other_widths or "X" in "".join(answers) or all(map(_LET_THROUGH.match, answers)):
        return None
    ids = [int(answer, 16) for answer in answers]
    mask = (0x1FFFFFFF if digits == 8 else 0x7FF) & ~reduce(or_, (each ^ ids[0] for each in ids))
    return f"CF{ids[0] & mask:0{digits}X} CM{mask:0{digits}X}"


def has_own_priority(question: Question) -> bool:
    """Whether the top of its 29-bit id is not what a dongle sends by itself."""
    return question.extended and f"CP{question.header[:2]}" != DEFAULTS["priority"]


def fits_one_frame(question: Question, length: int) -> bool:
    return len(question.frame_start) + 1 + len(question.echo) + length <= FRAME_BYTES


def _is_mirrored(question: Question) -> bool:
    """A long answer must be acknowledged, and by itself a dongle does that only on the standard's ids."""
    header = question.header
    if header in BROADCASTS:
        return True
    if question.extended:
        return question.answer == header[:4] + header[6:] + header[4:6]
    return question.answer_id == int(header, 16) + 8
