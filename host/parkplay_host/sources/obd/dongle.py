"""One connection to an ELM327-style dongle: setting it up, and one command at a time."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Self

from ...common.clock import Clock
from ...gate.verdict import LockKind, Objection
from .elm327 import BROADCAST_HEADERS, DEFAULTS, Addressing
from .ports import Port, Stream

MOST_BYTES = 65536  # in one reply

# Seconds
GIVE_UP = 2.5  # without a prompt. A reset takes a real dongle about one
GIVE_UP_BAUDRATE = 0.7  # at any but the likeliest, since there are many to try

_NICE_TO_HAVE = (
    *("ATL0", "ATS0"),  # no line feeds or spaces: fewer bytes, but any are understood
    "ATST26",  # wait 155 ms for an answer, not 205. Without a count of frames, it waits as long after each
)
_BANNER = re.compile(r"ELM ?32|OBD|STN\d|V\d\.\d|LV RESET", re.IGNORECASE)
_VALUE = re.compile(r"((?<=SH)|(?<=CP)|(?<=CRA)|(?<=CEA)).*")  # of a setting, as against its name
SETTINGS_LOST = "the dongle has lost its settings"


class DongleFault(Exception):
    """The connection is of no further use."""

    def __init__(self, kind: LockKind, reason: str) -> None:
        super().__init__(reason)
        self.objection: Objection = (kind, reason)


class Dongle:
    """A context manager. Entering resets the dongle. All that talks to it may raise DongleFault.

    `on_command` is called just before each command is sent.
    """

    def __init__(self, port: Port, clock: Clock, on_command: Callable[[], object] = lambda: None) -> None:
        self.name = ""  # as it calls itself
        self.command_seconds = math.inf  # the least that it has taken over any command
        self.settings: Addressing = {}  # that have been made, with "" for one that is no longer known
        self.long_headers = False  # once it has had eight digits, six would leave the top two in place
        self._port, self._clock, self._on_command = port, clock, on_command
        self._stream: Stream
        self._unread = b""
        self._reply: Literal["none", "awaited", "in hand"] = "none"
        self._echoed = False  # the last command
        self._echo_shows_restart = False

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

    def command(self, command: str) -> list[str]:
        """The lines of its reply. Anything but an AT command reaches the car."""
        _check_for_restart(self._take_unasked())
        lines = _check_for_restart(self._exchange(command, GIVE_UP))
        if self._echo_shows_restart and self._echoed and command.startswith("AT"):
            raise DongleFault("restarted", SETTINGS_LOST)
        return lines

    def voltage(self) -> float | None:
        """At the OBD socket, or None if the dongle can't tell. It measures this by itself."""
        found = re.fullmatch(r"(\d+(\.\d+)?) ?V?", "".join(self.command("ATRV")))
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

    # Settings

    def tries(self, name: str, commands: str) -> bool:
        """Makes a setting, unless it is so already. Returns whether the dongle knows these commands."""
        if self.settings.get(name) == commands:
            return True
        for command in commands.split():
            if not self._accepts(f"AT{command}"):
                return False
            self.settings[name] = ""
        self.settings[name] = commands
        return True

    def require(self, name: str, commands: str) -> None:
        if not self.tries(name, commands):
            raise self.lack(f"the command AT{_VALUE.sub('', commands)}, which")

    def lack(self, what: str) -> DongleFault:
        return DongleFault("unsupported", f"this dongle ({self.name}) lacks {what} this car needs")

    def doubt_settings(self) -> None:
        """They are made again, if it might have restarted unnoticed."""
        if not self._echo_shows_restart:
            for name, commands in self.settings.items():
                # The protocol outlasts a restart, and setting it again and again would wear out the memory.
                if name != "protocol" and commands not in (*DEFAULTS.values(), *BROADCAST_HEADERS):
                    self.settings[name] = ""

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
            raise self.lack("the command ATH1, which")
        self._echo_shows_restart = echoed_at_first and not self._echoed

    def _accepts(self, command: str) -> bool:
        lines = self.command(command)
        if lines[-1:] not in (["OK"], ["?"]):
            raise DongleFault("garbled", f"the dongle answered {command} with {' '.join(lines)[:40]!a}")
        return lines[-1] == "OK"

    # One exchange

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
