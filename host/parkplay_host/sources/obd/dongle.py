"""One connection to an ELM327-style dongle: setting it up, and one command at a time."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, Self

from ...common.clock import Clock
from ...gate.verdict import LockKind, Objection
from ..profiles.signals import CanSignal, Question
from .elm327 import (
    BROADCAST_HEADERS,
    DEFAULTS,
    Addressing,
    DongleReply,
    addressing_for,
    by_question,
    filter_for_all,
    fits_one_frame,
    has_own_priority,
    read_reply,
)
from .ports import Port, Stream

MOST_BYTES = 65536  # in one reply
MOST_FRAMES = 15  # that a request can announce, with its one digit

# Seconds
GIVE_UP = 2.5  # without a prompt. A reset takes a real dongle about one
GIVE_UP_BAUDRATE = 0.7  # at any but the likeliest, since there are many to try
SLOW_COMMAND = 0.15  # from here on, every command that can be saved must be

_NICE_TO_HAVE = (
    *("ATL0", "ATS0"),  # no line feeds or spaces: fewer bytes, but any are understood
    "ATST26",  # wait 155 ms for an answer, not 205. Without a count of frames, it waits as long after each
)
_BANNER = re.compile(r"ELM ?32|OBD|STN\d|V\d\.\d|LV RESET", re.IGNORECASE)
_VALUE = re.compile(r"((?<=SH)|(?<=CP)|(?<=CRA)|(?<=CEA)).*")  # of a setting, as against its name
_SETTINGS_LOST = "the dongle has lost its settings"


class DongleFault(Exception):
    """The connection is of no further use."""

    def __init__(self, kind: LockKind, reason: str) -> None:
        super().__init__(reason)
        self.objection: Objection = (kind, reason)


class _Shortcut:
    """A way to save time. Some clones accept it, and then hear nothing, so it is on trial until it works."""

    def __init__(self, is_usable: bool = True) -> None:
        self.is_usable = is_usable
        self._worked_for: set[Question] = set()
        self._failures: Counter[Question] = Counter()

    def is_on_trial(self, question: Question) -> bool:
        return self.is_usable and question not in self._worked_for

    def note(self, question: Question, *, worked: bool) -> None:
        if worked:
            self._worked_for.add(question)
        elif self.is_on_trial(question):
            self._failures[question] += 1
            self.is_usable = self._failures[question] < 2  # once may be a lost answer


class Dongle:
    """A context manager. Entering resets the dongle. Only `ask` reaches the car. All may raise DongleFault.

    `on_command` is called just before each command is sent.
    """

    def __init__(self, port: Port, clock: Clock, on_command: Callable[[], object] = lambda: None) -> None:
        self.name = ""  # as it calls itself
        self.command_seconds = math.inf  # the least that it has taken over any command
        self._port, self._clock, self._on_command = port, clock, on_command
        self._stream: Stream
        self._unread = b""
        self._reply: Literal["none", "awaited", "in hand"] = "none"
        self._echoed = False  # the last command
        self._echo_shows_restart = False
        self._long_headers = False
        self._set_to: Addressing = {}  # "" where it is no longer known
        # The rest is for one car, and `prepare` sets it.
        self._hand_made: bool
        self._addressing: dict[Question, Addressing]
        self._ways: dict[Question, list[Question]]  # in which each may be asked, the next one first
        self._frames: dict[Question, int]  # in each one's last reply, if that was whole
        self._filter_for_all: str
        self._one_filter: _Shortcut
        self._counting: _Shortcut

    def __enter__(self) -> Self:
        for number, baudrate in enumerate(self._port.baudrates):
            try:
                self._stream = self._port.open(baudrate)
            except OSError as error:
                raise _lost(error) from None
            try:
                self._reset(GIVE_UP_BAUDRATE if number else GIVE_UP)
                self._port.baudrates.sort(key=baudrate.__ne__)  # the first to try next time
                self._set_up()
            except DongleFault as fault:
                self.__exit__()
                if self.name or fault.objection[0] == "adapter":
                    raise
            else:
                return self
        raise DongleFault("hung", f"no dongle answers on {self._port.name}")

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):
            self._stream.close()

    def prepare(self, signals: Sequence[CanSignal]) -> None:
        """Sends every setting that these signals will need, so that a clone that lacks one is found now."""
        questions = by_question(signals)
        lengths = {
            way: max(signal.field.frame_length for signal in carried)
            for question, carried in questions.items()
            for way in (question, question.otherwise)
            if way
        }
        self._hand_made = self._chooses_hand_made(lengths)
        if header := next((way.header for way in lengths if has_own_priority(way)), None):
            # For good, since six digits would leave the top of this header in place.
            has_priority = self._tries("priority", f"CP{header[:2]}")
            self._long_headers = not has_priority and self._tries("header", f"SH{header}")
        self._addressing = {
            way: addressing_for(way, length, hand_made=self._hand_made, long_header=self._long_headers)
            for way, length in lengths.items()
        }
        self._ways = {question: [*filter(None, (question, question.otherwise))] for question in questions}
        self._frames = {}
        self._filter_for_all = filter_for_all(lengths) or ""
        self._one_filter = _Shortcut(bool(self._filter_for_all))
        self._counting = _Shortcut()
        for question in reversed(questions):
            self._address(question)

    def ask(self, question: Question) -> tuple[float, DongleReply]:
        """When the request was sent, and what came of it.

        A question that has another form is asked in each by turns, until the car answers one.
        """
        ways = self._ways[question]
        asked_at, reply = self._ask(ways[0])
        if any(map(question.has_length_of, reply.answers)):
            self._ways[question] = [answered := ways[0]]
            for each in self._ways.values():  # a car keeps to one width of ids
                each[:] = [way for way in each if way.extended == answered.extended] or each
        else:
            ways.reverse()
        return asked_at, reply

    def voltage(self) -> float | None:
        """At the OBD socket, or None if the dongle can't tell. It measures this by itself."""
        found = re.fullmatch(r"(\d+(\.\d+)?) ?V?", "".join(self._command("ATRV")))
        return float(found[1]) if found else None

    def holds_reply(self) -> bool:
        """Whether some of a reply has arrived, and hasn't been dealt with. Safe on any thread."""
        try:
            waiting = self._stream.has_waiting()  # asked first, since the bytes move from there into our hand
        except (OSError, TypeError, ValueError):  # it is lost or closed, and the gate is about to lock
            waiting = True
        return self._reply == "in hand" or (waiting and self._reply == "awaited")

    def reply_is_dealt_with(self) -> None:
        """Ends `holds_reply`, as the next command also does."""
        self._reply = "none"

    # Setting it up

    def _reset(self, give_up: float) -> None:
        # A busy dongle drops the first letter, and an idle one may hold half a command. A bare CR would clear
        # that too, but it repeats the last request, whichever program made it.
        self._exchange("ATI", give_up)
        for command in ("ATZ", "ATI"):  # some say nothing of a reset
            self._take_unasked()
            try:
                self.name = _banner(self._exchange(command, GIVE_UP)) or ""
            except DongleFault as fault:
                if fault.objection[0] == "adapter":
                    raise
            if self.name:
                return
        raise DongleFault("garbled", "the dongle gave no banner")

    def _set_up(self) -> None:
        self._accepts("ATE0")
        echoed_at_first = self._echoed
        for command in _NICE_TO_HAVE:
            self._accepts(command)
        if not self._accepts("ATH1"):  # show who answers
            raise self._lack("the command ATH1, which")
        self._echo_shows_restart = echoed_at_first and not self._echoed

    def _chooses_hand_made(self, lengths: dict[Question, int]) -> bool:
        """Whether an extended address goes into each request. That saves a command, but ATCEA is safer.

        A dongle that has just restarted would take the address for the service.
        """
        address = next((question.address for question in lengths if question.address), None)
        if not address:
            return False
        hurries = self.command_seconds > SLOW_COMMAND and all(
            fits_one_frame(*each) for each in lengths.items()
        )
        for hand_made in (hurries, not hurries):
            if self._tries("framing", "CAF0") if hand_made else self._tries("address", f"CEA{address}"):
                return hand_made
        raise self._lack("both ATCEA and ATCAF0, one of which")

    def _address(self, question: Question, *, one_filter: bool = False) -> None:
        """Sends the settings that differ, and undoes those that were made for another unit."""
        wanted = dict(self._addressing[question])
        if one_filter:
            wanted["filter"] = self._filter_for_all
        elif "filter" in self._set_to:  # not every dongle can take a filter off again
            wanted["filter"] = f"CRA{question.answer}"
        for name in self._set_to.keys() & DEFAULTS.keys():
            wanted.setdefault(name, DEFAULTS[name])
        for name, commands in wanted.items():
            if not self._tries(name, commands):
                raise self._lack(f"the command AT{_VALUE.sub('', commands)}, which")

    def _tries(self, name: str, commands: str) -> bool:
        if self._set_to.get(name) == commands:
            return True
        for command in commands.split():
            if not self._accepts(f"AT{command}"):
                return False
            self._set_to[name] = ""
        self._set_to[name] = commands
        return True

    def _accepts(self, command: str) -> bool:
        lines = self._command(command)
        if lines[-1:] not in (["OK"], ["?"]):
            raise DongleFault("garbled", f"the dongle answered {command} with {' '.join(lines)[:40]!a}")
        return lines[-1] == "OK"

    def _lack(self, what: str) -> DongleFault:
        return DongleFault("unsupported", f"this dongle ({self.name}) lacks {what} this car needs")

    # Asking the car

    def _ask(self, question: Question) -> tuple[float, DongleReply]:
        """Shortcuts are tried one at a time, right after a whole answer, so that a miss is their own."""
        frames = self._frames.pop(question, 0)
        filter_on_trial = self._one_filter.is_on_trial(question)
        one_filter = self._one_filter.is_usable and (frames > 0 or not filter_on_trial)
        if one_filter and not self._tries("filter", self._filter_for_all):
            one_filter = self._one_filter.is_usable = False
        counted = self._counting.is_usable and 0 < frames <= MOST_FRAMES and not filter_on_trial
        self._address(question, one_filter=one_filter)
        request = question.request
        if self._hand_made and question.address:
            request = f"{question.address}{len(request) // 2:02X}{request}"
        asked_at = self._clock()
        # With a count, the dongle needn't wait for more frames.
        lines = self._command(f"{request}{frames:X}" if counted else request)
        if counted and lines == ["?"]:
            self._counting.is_usable = False
            return self._ask(question)
        reply = read_reply(question, lines)
        for shortcut, is_taken in ((self._one_filter, one_filter), (self._counting, counted)):
            if is_taken:
                shortcut.note(question, worked=reply.is_whole)
        if reply.is_whole and "X" not in question.answer:  # any number of units may answer that one
            self._frames[question] = len(lines)
        if not reply.answers:
            self._suspect_restart(question, lines)
        return asked_at, reply

    def _suspect_restart(self, question: Question, lines: list[str]) -> None:
        """A dongle may restart with no banner. It then shows no ids, or asks the wrong unit."""
        bare = re.compile(f"(0:)?{question.echo.hex().upper()}")
        if any(bare.match(line.replace(" ", "")) for line in lines):
            raise DongleFault("restarted", _SETTINGS_LOST)
        if not self._echo_shows_restart:
            for name, commands in self._set_to.items():
                # The protocol outlasts a restart, and setting it again and again would wear out the memory.
                if name != "protocol" and commands not in (*DEFAULTS.values(), *BROADCAST_HEADERS):
                    self._set_to[name] = ""

    # One command

    def _command(self, command: str) -> list[str]:
        _check_for_restart(self._take_unasked())
        lines = _check_for_restart(self._exchange(command, GIVE_UP))
        if self._echo_shows_restart and self._echoed and command.startswith("AT"):
            raise DongleFault("restarted", _SETTINGS_LOST)
        return lines

    def _take_unasked(self) -> list[str]:
        """Whatever came since the last prompt. It must never pass for the next command's reply."""
        text, self._unread = self._unread + self._read(wait=False), b""
        return _lines(text)

    def _exchange(self, command: str, give_up: float) -> list[str]:
        self._on_command()
        began, text = self._clock(), b""
        self._reply = "awaited"
        try:
            self._stream.write(f"{command}\r".encode())
        except OSError as error:
            raise _lost(error) from None
        while b">" not in text:
            if self._clock() > began + give_up or len(text) > MOST_BYTES:
                _check_for_restart(_lines(text))
                raise DongleFault("hung", f"the dongle has stopped answering, at {command}")
            # One byte first, so that `holds_reply` sees the rest waiting until the reply counts as in hand.
            self._reply = "awaited"
            text += self._read(wait=True)
            self._reply = "in hand"
            text += self._read(wait=False)
        text, _, self._unread = text.partition(b">")
        self.command_seconds = min(self.command_seconds, self._clock() - began)
        lines = _lines(text)
        reply = [line for line in lines if line.replace(" ", "") != command]
        self._echoed = reply != lines
        return reply

    def _read(self, *, wait: bool) -> bytes:
        try:
            return self._stream.read(wait=wait)
        except OSError as error:
            raise _lost(error) from None


def _lines(text: bytes) -> list[str]:
    """A stray NUL is documented as harmless. Any other odd byte stays in sight, and spoils its line."""
    lines = text.replace(b"\0", b"").splitlines()
    return [line.strip().decode("ascii", "replace") for line in lines if line.strip()]


def _banner(lines: list[str]) -> str | None:
    printable = (re.sub(r"[^ -~]", "", line).strip() for line in lines)
    return next((line[:40] for line in printable if _BANNER.search(line)), None)


def _check_for_restart(lines: list[str]) -> list[str]:
    if _banner(lines):
        raise DongleFault("restarted", "the dongle has restarted, as it may when the engine cranks")
    return lines


def _lost(error: OSError) -> DongleFault:
    return DongleFault("adapter", f"the dongle is lost or can't be opened: {error.strerror or error}")
