"""A pretend car behind a pretend ELM327 dongle."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from select import select

from ..common.clock import now
from ..sources.can.frame import CanFrame
from ..sources.obd.reply import FRAME_BYTES
from ..sources.question import Question
from .device import PretendDevice
from .repeater import OnFrames

BANNER = "ELM327 v1.5"
LOOK_EVERY = 0.02  # seconds

# What is promised is stated here again, so that a head unit that sends more fails.
_HARMLESS = re.compile(rb"AT[0-9A-Z]+|(01|21)[0-9A-F]{2}|22[0-9A-F]{4}")
_SETTING = re.compile(r"AT(CAF|CEA|CRA|FCSD|FCSH|FCSM|SH|SP|ST|E|H|L|S)([0-9A-F]*)")
_AFTER_RESET = {"E": "1", "H": "0", "S": "1", "SH": "7DF", "CAF": "1", "CEA": "", "CRA": "7E[89A-F]"}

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
    return [question.answer + (question.frame_start + frame).hex().upper() for frame in frames]


class PretendDongle(PretendDevice):
    """It takes `delay` seconds over each reply. The frames given to `send` have a question as their bus."""

    def __init__(self, folder: Path, questions: Sequence[Question], delay: float = 0.02) -> None:
        super().__init__(folder)
        self.signal = f"obd:{self.device}"
        self.delay, self.volts = delay, 12.6
        self.on_frames: OnFrames = lambda at, frames: None  # each answer that it gives unspoiled
        self._questions = questions
        self._answers: dict[str, bytes] = {}
        self._spoiler: Spoiler | None = None
        self._hung = False
        self._settings = dict(_AFTER_RESET)

    def send(self, frames: Sequence[CanFrame]) -> float:
        """It also stops misbehaving."""
        at = now()
        self._answers, self._spoiler, self._hung = {frame.bus: frame.data for frame in frames}, None, False
        return at

    def spoil(self, spoiler: Spoiler) -> float:
        at, self._spoiler = now(), spoiler
        return at

    def hang(self) -> float:
        at, self._hung = now(), True
        return at

    def restart(self) -> float:
        with self._mutex:
            self._settings = dict(_AFTER_RESET)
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
        lines = self._reply(command)  # before the delay: the oldest that an answer can be
        self._stopping.wait(self.delay)
        self.write("\r".join([*echo, *lines, "", ">"]).encode("latin-1"))

    def _reply(self, command: str) -> list[str]:
        if command == "ATZ":
            self._settings = dict(_AFTER_RESET)
            return ["", BANNER]
        if command == "ATRV":
            return [f"{self.volts:.1f}V"]
        if setting := _SETTING.fullmatch(command):
            self._settings[setting[1]] = setting[2]
            return ["OK"]
        return self._ask_the_car(command) if re.fullmatch("([0-9A-F]{2})+", command) else ["?"]

    def _ask_the_car(self, request: str) -> list[str]:
        settings = self._settings
        frame = request if settings["CAF"] == "0" else f"{settings['CEA']}{len(request) // 2:02X}{request}"
        for question in self._questions:
            wanted = f"{question.address}{len(question.request) // 2:02X}{question.request}"
            data = self._answers.get(str(question))
            reached = (settings["SH"], frame) == (question.header, wanted)
            if reached and data is not None and re.fullmatch(settings["CRA"], question.answer):
                if settings["H"] == "0":
                    return [(question.echo + data).hex().upper()]
                lines = frame_lines(question, question.echo + data)
                if settings["S"] == "1":
                    lines = [f"{line[:3]} {bytes.fromhex(line[3:]).hex(' ').upper()} " for line in lines]
                if spoiler := self._spoiler:
                    return spoiler(question, lines)
                self.on_frames(now(), [CanFrame(0.0, str(question), int(question.answer, 16), False, data)])
                return lines
        return ["NO DATA"]
