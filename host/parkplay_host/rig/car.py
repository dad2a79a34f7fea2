"""A pretend car, and the pretend adapter or dongle through which a head unit hears it."""

import os
import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from select import select
from typing import Self

from can.util import dlc2len, len2dlc

from ..common.clock import now
from ..common.errors import Failure
from ..sources.frames import CanFrame
from ..sources.obd.elm327 import FRAME_BYTES
from ..sources.profiles.signals import Field, Question
from .encoding import counted

COUNTER_STEPS = 4  # counters start again after this many, so that their frames can be made in advance

OnFrames = Callable[[float, Sequence[CanFrame]], None]  # told what a pretend car has sent, and when


class Repeater(ABC):
    """Sends frames again and again, as a real car does. A subclass calls `repeat` from a thread.

    Its methods return the time just before they acted.
    """

    def __init__(self, counters: Sequence[Field]) -> None:
        self.on_frames: OnFrames = lambda at, frames: None
        self._counters = counters
        self._rounds: list[list[CanFrame]] = [[]] * COUNTER_STEPS  # the frames for each step of the counters
        self._step, self._frozen = 0, False
        self._sending = threading.RLock()

    def send(self, frames: Sequence[CanFrame]) -> float:
        """What the car says from now on."""
        rounds = self._with_counters(frames)
        with self._sending:
            self._rounds, self._frozen = rounds, False
            return self.repeat()

    def send_once(self, frames: Sequence[CanFrame]) -> float:
        """These frames once, followed at once by the usual ones."""
        rounds = self._with_counters(frames)
        with self._sending:
            return self._tell(rounds[self._next_step()] + self._rounds[self._next_step()])

    def freeze(self) -> float:
        """Until the next `send`, it repeats its last frames as they were, like a frozen gateway."""
        with self._sending:
            self._frozen = True
            return self.repeat()

    def repeat(self) -> float:
        with self._sending:
            return self._tell(self._rounds[self._next_step()])

    @abstractmethod
    def _transmit(self, frames: Sequence[CanFrame]) -> float: ...

    def _tell(self, frames: Sequence[CanFrame]) -> float:
        at = self._transmit(frames)
        self.on_frames(at, frames)
        return at

    def _next_step(self) -> int:
        if not self._frozen:
            self._step = (self._step + 1) % COUNTER_STEPS
        return self._step

    def _with_counters(self, frames: Sequence[CanFrame]) -> list[list[CanFrame]]:
        return [[counted(frame, self._counters, step) for frame in frames] for step in range(COUNTER_STEPS)]


class PretendDevice(ABC):
    """A serial device on a pseudo-terminal, which the head unit can't tell from a real one.

    A context manager, with a thread of its own. Its methods return the time just before they acted.
    """

    def __init__(self, folder: Path) -> None:
        if not hasattr(os, "openpty"):
            raise Failure("the pretend car needs a pseudo-terminal, as on Linux or macOS")
        self.device = folder / "adapter"  # a link that keeps its name when plugged in again
        self.commands = b""  # all that the head unit has written to it
        self._ends: tuple[int, ...] = ()
        self._mutex = threading.RLock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pretend car", daemon=True)

    def __enter__(self) -> Self:
        self.plug_in()
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.unplug()

    @abstractmethod
    def send(self, frames: Sequence[CanFrame]) -> float:
        """What the car says from now on."""

    @abstractmethod
    def forbidden_command(self) -> str | None:
        """A complaint, if the head unit has written anything to it that it promises not to."""

    @abstractmethod
    def _run(self) -> None: ...

    def write(self, text: bytes) -> float:
        """Once, between whatever else it sends."""
        with self._mutex:
            at = now()
            if self._ends:
                with suppress(BlockingIOError):  # nobody reads, and a real device would overflow too
                    os.write(self._ends[0], text)
                self._collect_commands()
            return at

    def plug_in(self) -> None:
        import tty  # which Windows lacks

        with self._mutex:
            if not self._ends:
                self._ends = ours, theirs = os.openpty()
                tty.setraw(theirs)
                os.set_blocking(ours, False)
                self.device.symlink_to(os.ttyname(theirs))

    def unplug(self) -> float:
        with self._mutex:
            at = now()
            self.device.unlink(missing_ok=True)
            for end in self._ends:
                os.close(end)
            self._ends = ()
            return at

    def _collect_commands(self) -> None:
        with self._mutex, suppress(BlockingIOError):
            if self._ends:
                self.commands += os.read(self._ends[0], 4096)


# Behind an slcan adapter

SETTINGS = {"sleep_after_open": 0}  # for python-can: this adapter needs no time to boot
PERIOD = 0.02  # seconds


def slcan_line(frame: CanFrame) -> bytes:
    code = len2dlc(len(frame.data))
    letter = "t" if code <= 8 else "d"
    start = f"{letter.upper()}{frame.id:08X}" if frame.extended else f"{letter}{frame.id:03X}"
    return f"{start}{code:X}{frame.data.hex().upper().ljust(2 * dlc2len(code), '0')}\r".encode()


class PretendCar(Repeater, PretendDevice):
    """It repeats the frames last given to `send`, every `period` seconds, and moves their `counters` on."""

    def __init__(self, folder: Path, period: float = PERIOD, counters: Sequence[Field] = ()) -> None:
        Repeater.__init__(self, counters)
        PretendDevice.__init__(self, folder)
        self.signal = f"can:slcan:{self.device}"
        self._period = period

    def forbidden_command(self) -> str | None:
        commands = set(self.commands.split())
        return (
            None
            if b"L" in commands and commands <= {b"L", b"C", b"Y2"}
            else "the adapter was not kept listen-only"
        )

    def _transmit(self, frames: Sequence[CanFrame]) -> float:
        return self.write(b"".join(map(slcan_line, frames)))

    def _run(self) -> None:
        while not self._stopping.wait(self._period):
            self.repeat()


# Behind an ELM327 dongle

BANNER = "ELM327 v1.5"
LOOK_EVERY = 0.02  # seconds

# All that a head unit may send. It is not imported from the dongle's code, so that a change there fails.
_HARMLESS = re.compile(rb"AT[0-9A-Z]+|((01|21)[0-9A-F]{2}|22[0-9A-F]{4})[1-9A-F]?")
_SETTING = re.compile(r"AT(CAF|CEA|CRA|CF|CM|CP|FCSD|FCSH|FCSM|SH|SP|ST|E|H|L|S)([0-9A-F]*)")
_AFTER_RESET = {"E": "1", "H": "0", "S": "1", "ST": "32", "SH": "7DF", "CP": "18", "CAF": "1", "CEA": ""}
_WITHOUT_A_FILTER = re.compile("7E[89A-F]|18DAF1..")
OFF_VOLTS, CHARGING_VOLTS, USB_VOLTS = 12.6, 14.2, 4.8

Spoiler = Callable[[Question, list[str]], list[str]]  # changes the lines of an answer


def frame_lines(question: Question, message: bytes) -> list[str]:
    """A whole message from the unit that was asked, split as ISO-TP has it."""
    room = FRAME_BYTES - len(question.frame_start)
    if len(message) < room:
        frames = [bytes([len(message)]) + message]
    else:
        frames = [(0x1000 + len(message)).to_bytes(2) + message[: room - 2]]
        for number, start in enumerate(range(room - 2, len(message), room - 1), 1):
            frames.append(
                bytes([0x20 + number % 16]) + message[start : start + room - 1].ljust(room - 1, b"\0")
            )
    sender = f"{question.answer_id:0{len(question.answer)}X}"
    return [sender + (question.frame_start + frame).hex().upper() for frame in frames]


class PretendDongle(PretendDevice):
    """It takes `delay` seconds over each reply. The frames given to `send` have a question as their bus."""

    def __init__(self, folder: Path, questions: Sequence[Question], delay: float = 0.02) -> None:
        super().__init__(folder)
        self.signal = f"obd:{self.device}"
        self.delay, self.volts = delay, OFF_VOLTS
        self.on_frames: OnFrames = lambda at, frames: None  # told of each unspoiled answer
        self._questions = questions
        self._answers: dict[str, bytes] = {}
        self._spoiler: Spoiler | None = None
        self._hung = self._out_of_socket = False
        self._settings = {**_AFTER_RESET, "SP": "6"}

    def send(self, frames: Sequence[CanFrame]) -> float:
        """It also ends any fault."""
        at = now()
        self._answers, self._spoiler = {frame.bus: frame.data for frame in frames}, None
        self._hung = self._out_of_socket = False
        return at

    def spoil(self, spoiler: Spoiler) -> float:
        at, self._spoiler = now(), spoiler
        return at

    def hang(self) -> float:
        at, self._hung = now(), True
        return at

    def pull_from_socket(self) -> float:
        """It still has power from USB."""
        at, self._out_of_socket = now(), True
        return at

    def restart(self) -> float:
        with self._mutex:
            self._reset()
            return self.write(f"\r\r{BANNER}\r\r>".encode())

    def forbidden_command(self) -> str | None:
        for command in self.commands.split(b"\r")[:-1]:
            if not _HARMLESS.fullmatch(command):
                return f"the dongle was sent {command!r}, which is no read request"
        return None

    def _run(self) -> None:
        done = 0
        while not self._stopping.is_set():
            end = self.commands.find(b"\r", done)
            if end < 0:
                with suppress(OSError):  # it was unplugged meanwhile
                    select(self._ends[:1], [], [], LOOK_EVERY)
                self._collect_commands()
                continue
            command, done = self.commands[done:end].decode("ascii", "replace"), end + 1
            if not self._hung:
                self._serve(command)

    def _serve(self, command: str) -> None:
        echo = [command] if self._settings["E"] == "1" else []
        lines = self._reply(command)  # before the delay, so that it is as old as can be
        self._stopping.wait(self.delay)
        self.write("\r".join([*echo, *lines, "", ">"]).encode("latin-1"))

    def _reset(self) -> None:
        self._settings = {**_AFTER_RESET, "SP": self._settings["SP"]}  # the protocol is stored for good

    def _reply(self, command: str) -> list[str]:
        if command == "ATZ":
            self._reset()
        if command in ("ATZ", "ATI"):
            return ["", BANNER]
        if command == "ATRV":
            return [f"{USB_VOLTS if self._out_of_socket else self.volts:.1f}V"]
        if setting := _SETTING.fullmatch(command):
            name, value = setting.groups()
            if name == "SH" and len(value) == 8:
                self._settings["CP"], value = value[:2], value[2:]
            self._settings |= {"CF": value, "CM": "1FFFFFFF"} if name == "CRA" else {name: value}
            return ["OK"]
        if not (asked := re.fullmatch("((?:[0-9A-F]{2})+)([1-9A-F]?)", command)):
            return ["?"]
        lines = ["CAN ERROR"] if self._out_of_socket else self._ask_the_car(asked[1])
        return lines[: int(asked[2], 16)] if asked[2] else lines  # a last, odd digit counts the frames

    def _ask_the_car(self, request: str) -> list[str]:
        settings = self._settings
        header = settings["CP"] + settings["SH"] if settings["SP"] == "7" else settings["SH"]
        frame = request if settings["CAF"] == "0" else f"{settings['CEA']}{len(request) // 2:02X}{request}"
        replies = []
        for question in self._questions:
            wanted = f"{question.address}{len(question.request) // 2:02X}{question.request}"
            data = self._answers.get(str(question))
            if data is not None and (header, frame) == (question.header, wanted) and self._lets_in(question):
                replies.append(self._answer(question, data))
        return [line for reply in replies for line in reply] if replies else ["NO DATA"]

    def _lets_in(self, question: Question) -> bool:
        if "CM" not in self._settings:
            return bool(_WITHOUT_A_FILTER.fullmatch(f"{question.answer_id:X}"))
        return not (question.answer_id ^ int(self._settings["CF"], 16)) & int(self._settings["CM"], 16)

    def _answer(self, question: Question, data: bytes) -> list[str]:
        if self._settings["H"] == "0":
            return [(question.echo + data).hex().upper()]
        lines = frame_lines(question, question.echo + data)
        if self._settings["S"] == "1":
            id_end = 0 if question.extended else 3
            lines = [f"{line[:id_end]} {bytes.fromhex(line[id_end:]).hex(' ').upper()} " for line in lines]
        if spoiler := self._spoiler:
            return spoiler(question, lines)
        self.on_frames(now(), [CanFrame(0.0, str(question), question.answer_id, question.extended, data)])
        return lines
