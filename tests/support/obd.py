"""Cars behind dongles, for tests. The positions are written out a second time, apart from the profiles."""

import json
import os
import socket
import termios
import threading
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

    def answers(self, gear="P", steps=0):
        """By question. The gear is a letter or a raw value."""
        lever, speed = (self.gear_place, self.positions.get(gear, gear)), (self.speed_place, steps)
        if self.gear_question == self.speed_question:
            return {self.gear_question: bytes.fromhex(pack(lever, speed, length=self.lengths[0]))}
        return {
            self.gear_question: bytes.fromhex(pack(lever, length=self.lengths[0])),
            self.speed_question: bytes.fromhex(pack(speed, length=self.lengths[1])),
        }


def _asked(gear, place, positions, speed, *rest):
    return AskedCar(Question(*gear.split()), place, positions, Question(*speed.split()), *rest)


def _prnd(*raws):
    return dict(zip("PRND", raws, strict=True))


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
}


class Clone(PretendDongle):
    """A dongle with whatever quirks a test gives it, in one of the ASKED_CARS. It starts in Park."""

    lacks, echoes, banner, only_at = (), False, BANNER, None
    instead = {}.get  # from a command, the lines to reply with, or None for the usual

    def __init__(self, folder, vehicle="bmw-mini-obd", delay=0.0, **quirks):
        self.car = ASKED_CARS[vehicle]
        super().__init__(folder, list(self.car.answers()), delay)
        vars(self).update(quirks)
        self.shift("P")

    def shift(self, gear, steps=0):
        return self.answer(self.car.answers(gear, steps))

    def answer(self, answers):
        return self.send([CanFrame(0, str(question), 0, False, data) for question, data in answers.items()])

    def switch_off(self):
        return self.answer({})

    @property
    def sent(self):
        return self.commands.decode().split("\r")[:-1]

    @property
    def requests(self):
        """The commands that reached the car."""
        return [command for command in self.sent if not command.startswith("AT")]

    @property
    def unread_bytes(self):
        """Whether the head unit's end of the line holds any."""
        return bool(select(self._ends[1:], [], [], 0)[0])

    def _reply(self, command):
        if self.only_at not in (None, termios.tcgetattr(self._ends[1])[4]):
            return ["\xf8\x80"]  # as any text looks at the wrong baudrate
        if (lines := self.instead(command)) is not None:
            return lines
        if command.startswith(tuple(self.lacks)):
            return ["?"]
        if self.echoes and command == "ATE0":
            return ["OK"]
        return [self.banner if line == BANNER else line for line in super()._reply(command)]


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
    rows = (Path(os.environ["PARKPLAY_OBD_DATA"]) / "answers.jsonl").read_text("utf-8").splitlines()
    return [json.loads(row) for row in rows]


def patient_profile(folder, vehicle="bmw-mini-obd", timeout_ms=5000):
    """With timeouts that a busy machine can't trip, for tests on the real clock."""
    text = built_in_vehicles()[vehicle].read_text().replace("timeout_ms = 1000", f"timeout_ms = {timeout_ms}")
    (folder / "patient.toml").write_text(text)
    return str(folder / "patient.toml")
