"""Cars behind dongles, for tests. The positions are written out a second time, apart from the profiles."""

import json
import os
import socket
import termios
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select
from typing import NamedTuple

from parkplay_host.rig.car import BANNER, PretendDongle
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.profiles.profile import built_in_vehicles
from parkplay_host.sources.profiles.signals import Question

from .can_logs import pack


class AskedCar(NamedTuple):
    gear_question: Question
    gear_place: str  # in DBC numbering, from the first byte after the echoed request
    positions: dict[str, int]
    speed_question: Question
    speed_place: str
    kmh_a_step: float
    lengths: tuple[int, int]  # of the two answers
    signed: bool = False
    guards: tuple = ()  # other places in the gear's answer, with what they must hold

    def answers(self, gear="P", steps=0):
        """By question. The gear is a letter or a raw value."""
        lever, speed = (self.gear_place, self.positions.get(gear, gear)), (self.speed_place, steps)
        if self.gear_question == self.speed_question:
            return {
                self.gear_question: bytes.fromhex(pack(lever, speed, *self.guards, length=self.lengths[0]))
            }
        return {
            self.gear_question: bytes.fromhex(pack(lever, length=self.lengths[0])),
            self.speed_question: bytes.fromhex(pack(speed, length=self.lengths[1])),
        }


def _asked(gear, place, positions, speed, *rest):
    return AskedCar(Question(*gear.split()), place, positions, Question(*speed.split()), *rest)


def _prnd(*raws):
    return dict(zip("PRND", raws, strict=True))


def _one_byte(gear, positions, speed):
    return _asked(gear, "0:8L", positions, speed, "0:8L", 1, (1, 1))


def _gearbox(request, place, positions, length, *guards):
    """Of a Hyundai or Kia, whose one answer holds the speed too."""
    asked = f"{request} 7E1 7E9"
    return _asked(asked, place, positions, asked, "48:8L", 1, (length, length), False, guards)


def _honda(gear, unit, place, positions):
    answer = f"18DAF1{unit}"
    return _asked(
        f"{gear} 18DA{unit}F1 {answer}", place, positions, f"010D 18DB33F1 {answer}", "0:8L", 1, (36, 1)
    )


STANDARD_SPEED = "010D 7E0 7E8"
IONIQ, KONA = "22E004 7E2 7EA", "2101 7E2 7EA"
ASKED_CARS = {
    "bmw-mini-obd": _asked(
        "22DA2E 6F1 618 18", "7:16B", _prnd(0, 0x101, 2, 0x103), "22D107 6F1 660 60", "7:16B", 0.1, (2, 2)
    ),
    "ford-obd": _asked("221E23 7E0 7E8", "0:8L", _prnd(70, 60, 50, 46), "22F40D 7E0 7E8", "0:8L", 1, (1, 1)),
    "ford-mach-e-obd": _asked(
        "221E12 7E6 7EE", "0:8L", _prnd(70, 60, 50, 40), "221505 7E0 7E8", "7:16B", 1 / 128, (1, 2)
    ),
    "nissan-leaf-obd": _asked(
        "221156 797 79A", "0:8L", _prnd(1, 2, 3, 4), "22121A 797 79A", "7:16B", 0.1, (1, 2)
    ),
    "toyota-obd": _asked("2125 7E0 7E8", "31:1L", _prnd(1, 0, 0, 0), "2121 7C0 7C8", "0:8L", 1, (6, 1)),
    "hyundai-ioniq5-obd": _asked(IONIQ, "112:8L", _prnd(0, 7, 6, 5), IONIQ, "80:16L", 1 / 64, (31, 31), True),
    "hyundai-kona-obd": _asked(KONA, "40:4L", _prnd(1, 2, 4, 8), KONA, "104:16L", 0.01609344, (22, 22), True),
    "stellantis-obd": _one_byte("225503 7E1 7E9", _prnd(13, 11, 0, 1), STANDARD_SPEED),
    "ford-hybrid-obd": _one_byte("221E23 7DF 7EE", _prnd(70, 60, 50, 43), STANDARD_SPEED),
    "ford-tcm-obd": _one_byte("221E23 7DF 7E9", _prnd(70, 60, 50, 46), STANDARD_SPEED),
    "ford-2018-obd": _one_byte("221E1F 7E0 7E8", _prnd(70, 130, 128, 1), "22F40D 7E0 7E8"),
    "hyundai-kia-21a0-obd": _gearbox("21A0", "160:8L", _prnd(11, 10, 9, 8), 53, ("8:8L", 0xBF)),
    "hyundai-kia-01a0-obd": _gearbox("2201A0", "160:8L", _prnd(11, 10, 9, 8), 39),
    "hyundai-kia-2025-obd": _gearbox("2201A0", "160:8L", _prnd(0, 7, 6, 5), 38),
    "hyundai-kia-01a4-obd": _gearbox(
        "2201A4", "175:16B", _prnd(0x101, 0x203, 1, 0x807), 46, ("200:8L", 0xF0)
    ),
    "gm-truck-obd": _one_byte("221B30 14DA18F1 142AF118", _prnd(2, 3, 1, 4), "010D 18DB33F1 18DAF111"),
    "honda-9at-obd": _honda("223086", "1E", "191:24B", _prnd(0x80F080, 0x40F040, 0x20F020, 0x10F010)),
    "honda-5at-obd": _honda("222221", "1D", "40:8L", _prnd(128, 64, 32, 16)),
    "jeep-renegade-obd": _one_byte(
        "22051A 18DA18F1 18DAF118", _prnd(221, 238, 0, 17), "010D 18DB33F1 18DAF118"
    ),
    "vw-id-obd": _asked(
        "22210E 17FC0076 17FE0076", "8:8L", _prnd(8, 7, 6, 5), "22F40D 17FC007B 17FE007B", "0:8L", 1, (2, 1)
    ),
    "chevrolet-bolt-obd": _one_byte("222889 7E1 7E9", _prnd(8, 7, 6, 3), "22000D 7E0 7E8"),
}
UNRECORDED = ("vw-id-obd", "chevrolet-bolt-obd")
LINGERING = {"command_seconds": 0.09, "lingers": True}  # the quirks of an ordinary Bluetooth dongle
ANY_CAR = "any-car-obd"
STANDARD_IDS = {11: ("7DF", "7E8"), 29: ("18DB33F1", "18DAF110")}  # by their bits


def standard_answers(bits=11, kmh=0, rpm=800):
    return {
        Question("010D", *STANDARD_IDS[bits]): bytes([kmh]),
        Question("010C", *STANDARD_IDS[bits]): (4 * rpm).to_bytes(2),
    }


def _uncounted(command):
    return command if command.startswith("AT") else command[: len(command) // 2 * 2]


class Clone(PretendDongle):
    """A dongle with whatever quirks a test gives it, in one of the ASKED_CARS. It starts in Park.

    In ANY_CAR it starts with the engine idling.
    """

    lacks, echoes, banner, only_at = (), False, BANNER, None
    instead = {}.get  # from a command without its count, the lines to reply with, or None for the usual
    junk = ""  # after each frame
    silence = "NO DATA"
    counts = True  # it takes a count of frames
    command_seconds = 0.0  # as the delay, but through `takes`
    answer_seconds = 0.0  # on top of that, for a request
    lingers = False  # it waits out ATST for more frames, unless it has its count
    takes = staticmethod(time.sleep)  # those seconds
    bits = 11  # of the ids on which ANY_CAR answers

    def __init__(self, folder, vehicle="bmw-mini-obd", delay=0.0, **quirks):
        self.car = ASKED_CARS.get(vehicle)
        super().__init__(folder, [], delay)
        vars(self).update(quirks)
        self.switch_on()

    def shift(self, gear, steps=0):
        return self.answer(self.car.answers(gear, steps))

    def run(self, kmh=0, rpm=800):
        return self.answer(standard_answers(self.bits, kmh, rpm))

    def answer(self, answers):
        self._questions = list(answers)
        frames = [CanFrame(0, str(question), 0, False, data) for question, data in answers.items()]
        return self.send(frames)

    def switch_on(self):
        return self.shift("P") if self.car else self.run()

    def switch_off(self):
        return self.answer({})

    @property
    def sent(self):
        return self.commands.decode().split("\r")[:-1]

    @property
    def requests(self):
        """The commands that reached the car, without any count of frames."""
        return [_uncounted(command) for command in self.sent if not command.startswith("AT")]

    @property
    def unread_bytes(self):
        """Whether the head unit's end of the line holds any."""
        return bool(select(self._ends[1:], [], [], 0)[0])

    def _reply(self, command):
        lines = self._lines_for(command)  # first, so that they are as old as can be
        self.takes(self.command_seconds)
        return lines

    def _lines_for(self, command):
        if self.only_at not in (None, termios.tcgetattr(self._ends[1])[4]):
            return ["\xf8\x80"]  # as any text looks at the wrong baudrate
        if (lines := self.instead(_uncounted(command))) is not None:
            return lines
        if command.startswith(tuple(self.lacks)):
            return ["?"]
        if self.echoes and command == "ATE0":
            return ["OK"]
        if command.startswith("AT"):
            return [self.banner if line == BANNER else line for line in super()._reply(command)]
        count = int(command[-1], 16) if len(command) % 2 else 0
        if count and not self.counts:
            return ["?"]
        lines = super()._reply(command)
        is_silent = lines == ["NO DATA"]
        waits = self.lingers and (is_silent or len(lines) != count)
        self.takes(self.answer_seconds + waits * int(self._settings["ST"], 16) * 0.004096)
        return [self.silence] if is_silent else [line + self.junk for line in lines]


@contextmanager
def over_wifi(dongle):
    """Serves the dongle on a loopback TCP port, and gives its signal and a function that hangs up."""
    stopping, peers = threading.Event(), []

    def hang_up():
        peers[-1].shutdown(socket.SHUT_RDWR)

    def carry(peer):
        with peer, suppress(OSError):
            while not stopping.is_set():
                ready = select([peer, line], [], [], 0.02)[0]
                if line in ready:
                    peer.sendall(os.read(line, 4096))
                if peer in ready and not os.write(line, peer.recv(4096)):
                    return

    def serve():
        while not stopping.is_set():
            if select([server], [], [], 0.02)[0]:
                peers.append(server.accept()[0])
                peers[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                carry(peers[-1])

    line = os.open(dongle.device, os.O_RDWR | os.O_NOCTTY)
    with socket.create_server(("127.0.0.1", 0)) as server:
        (thread := threading.Thread(target=serve, daemon=True)).start()
        try:
            yield f"obd:socket://127.0.0.1:{server.getsockname()[1]}", hang_up
        finally:
            stopping.set()
            thread.join()
            os.close(line)


def real_answers():
    """Other people's recordings of real cars' answers, or none without PARKPLAY_OBD_DATA."""
    if not os.environ.get("PARKPLAY_OBD_DATA"):
        return []
    files = (Path(os.environ["PARKPLAY_OBD_DATA"], name) for name in ("answers.jsonl", "more-answers.jsonl"))
    return [json.loads(row) for file in files for row in file.read_text("utf-8").splitlines()]


def patient_profile(folder, vehicle="bmw-mini-obd", timeout_ms=5000):
    """With timeouts that a busy machine can't trip, for tests on the real clock."""
    text = (
        built_in_vehicles()[vehicle].read_text().replace("\nrequest", f"\ntimeout_ms = {timeout_ms}\nrequest")
    )
    (folder / "patient.toml").write_text(text)
    return str(folder / "patient.toml")
