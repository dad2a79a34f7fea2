"""One connection to an ELM327-style dongle: setting it up, and one command at a time."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, Self

from ...common.clock import Clock
from ...gate.verdict import LockKind, Objection
from ..profiles.signals import CanSignal, Question
from .elm327 import Addressing, DongleReply, addressing_for, read_reply
from .ports import Port, Stream

MOST_BYTES = 65536  # in one reply

# Seconds
GIVE_UP = 2.5  # without a prompt. A reset takes a real dongle about one

_NICE_TO_HAVE = (
    *("ATE0", "ATL0", "ATS0"),  # no echo, line feeds or spaces: fewer bytes, but any are understood
    "ATST26",  # wait 155 ms for an answer, not 205. Some clones wait that long again after each one
)
_NEEDED = ("ATH1", "ATSP6")  # show who answers; CAN with 11-bit ids at 500 kbit/s
_BANNER = re.compile(r"ELM ?32|OBD|STN\d|V\d\.\d|LV RESET", re.IGNORECASE)


class DongleFault(Exception):
    """The connection is of no further use."""

    def __init__(self, kind: LockKind, reason: str) -> None:
        super().__init__(reason)
        self.objection: Objection = (kind, reason)


class Dongle:
    """A context manager. Entering resets the dongle. Only `ask` reaches the car. All may raise DongleFault.

    `on_command` is called just before each command is sent.
    """

    def __init__(self, port: Port, clock: Clock, on_command: Callable[[], object] = lambda: None) -> None:
        self.name = ""  # as it calls itself
        self._port, self._clock, self._on_command = port, clock, on_command
        self._stream: Stream
        self._unread = b""
        self._reply: Literal["none", "awaited", "in hand"] = "none"
        self._hand_made = False  # the extended address goes into each request, for a dongle without ATCEA
        self._addressing: dict[Question, Addressing] = {}
        self._set_to: Addressing = {}  # as far as is known

    def __enter__(self) -> Self:
        for baudrate in self._port.baudrates:
            try:
                self._stream = self._port.open(baudrate)
            except OSError as error:
                raise _lost(error) from None
            try:
                self._reset()
            except DongleFault as fault:
                self.__exit__()
                if fault.objection[0] == "adapter":
                    raise
            else:
                self._port.baudrates.sort(key=baudrate.__ne__)  # the first to try next time
                return self
        raise DongleFault("hung", f"no dongle answers on {self._port.name}")

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):
            self._stream.close()

    def prepare(self, signals: Sequence[CanSignal]) -> None:
        """Sends every setting that these signals will need, so that a clone that lacks one is found now."""
        for command in _NICE_TO_HAVE:
            self._accepts(command)
        for command in _NEEDED:
            self._require(command)
        self._addressing = addressing_for(signals, hand_made=False)
        address = next((question.address for question in self._addressing if question.address), None)
        if address and not self._accepts(f"ATCEA{address}"):
            self._require("ATCAF0", "both ATCEA and ATCAF0, one of which")
            self._hand_made, self._addressing = True, addressing_for(signals, hand_made=True)
        for question in self._addressing:
            self._address(question)

    def ask(self, question: Question) -> tuple[float, DongleReply]:
        """When the request was sent, and what came of it."""
        self._address(question)
        request = question.request
        if self._hand_made and question.address:
            request = f"{question.address}{len(request) // 2:02X}{request}"
        asked_at = self._clock()
        lines = self._command(request)
        reply = read_reply(question, lines)
        if not reply.answers:
            # A dongle may restart with its banner lost. It then asks the wrong unit, or shows no ids.
            self._set_to = {}
            bare = re.compile(f"(0:)?{question.echo.hex().upper()}")
            if any(bare.match(line.replace(" ", "")) for line in lines):
                raise DongleFault("restarted", "the dongle has lost its settings")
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

    def _reset(self) -> None:
        # Twice, since a busy dongle drops the first letter, and an idle one may hold half a command.
        # A bare CR would clear that too, but it repeats the last request, whichever program made it.
        for _ in range(2):
            self._take_unasked()
            if banner := _banner(self._exchange("ATZ")):
                self.name = banner
                return
        raise DongleFault("garbled", "the dongle gave no banner")

    def _address(self, question: Question) -> None:
        for name, value in self._addressing[question].items():
            if self._set_to.get(name) != value:
                self._require(f"AT{name}{value}", f"the command AT{name}, which")
                self._set_to[name] = value

    def _require(self, command: str, lack: str = "") -> None:
        if not self._accepts(command):
            lack = lack or f"the command {command}, which"
            raise DongleFault("unsupported", f"this dongle ({self.name}) lacks {lack} this car needs")

    def _accepts(self, command: str) -> bool:
        lines = self._command(command)
        if lines[-1:] not in (["OK"], ["?"]):
            raise DongleFault("garbled", f"the dongle answered {command} with {' '.join(lines)[:40]!a}")
        return lines[-1] == "OK"

    def _command(self, command: str) -> list[str]:
        _check_for_restart(self._take_unasked())
        return _check_for_restart(self._exchange(command))

    def _take_unasked(self) -> list[str]:
        """Whatever came since the last prompt. It must never pass for the next command's reply."""
        text, self._unread = self._unread + self._read(wait=False), b""
        return _lines(text)

    def _exchange(self, command: str) -> list[str]:
        self._on_command()
        deadline, text = self._clock() + GIVE_UP, b""
        self._reply = "awaited"
        try:
            self._stream.write(f"{command}\r".encode())
        except OSError as error:
            raise _lost(error) from None
        while b">" not in text:
            if self._clock() > deadline or len(text) > MOST_BYTES:
                _check_for_restart(_lines(text))
                raise DongleFault("hung", f"the dongle has stopped answering, at {command}")
            # One byte first, so that `holds_reply` sees the rest waiting until the reply counts as in hand.
            self._reply = "awaited"
            text += self._read(wait=True)
            self._reply = "in hand"
            text += self._read(wait=False)
        text, _, self._unread = text.partition(b">")
        return [line for line in _lines(text) if line.replace(" ", "") != command]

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
