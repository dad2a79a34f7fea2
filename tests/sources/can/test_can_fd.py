"""CAN FD on slcan, over a pseudo-terminal, and on PCAN, with a stand-in for its vendor's library."""

import ctypes
import json
from collections import deque
from functools import partial

import can
import pytest
from can.interfaces.pcan import basic
from can.util import len2dlc
from click.testing import CliRunner

from parkplay_host.cli import main
from parkplay_host.common.errors import BadInput, Failure
from parkplay_host.rig import bench
from parkplay_host.rig.car import SETTINGS
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.listening import Tap, record, recorded_frames
from parkplay_host.sources.opening import open_source
from tests.support.waiting import FakeClock, wait_for

PCAN = "can:pcan:PCAN_USBBUS1"
FD = {"bitrate": 500_000, "data_bitrate": 2_000_000}
PARK, DRIVE = 1, 4
DBC = """
BO_ {} Gearbox: 64 Car
 SG_ Lever : 496|8@1+ (1,0) [0|7] "" Car
 SG_ Speed : 504|8@1+ (1,0) [0|255] "km/h" Car
"""
PROFILE = """
dbc = "car.dbc"
gear = {signal = "Gearbox.Lever", parked = [1], timeout_ms = 5000}
speed = {signal = "Gearbox.Speed", unit = "km/h", timeout_ms = 5000}
"""


def gearbox(lever, extended=False, switch=True):
    id, data = 0x18FEF1AB if extended else 0x130, bytes(62) + bytes([lever, 0])
    return can.Message(arbitration_id=id, is_extended_id=extended, data=data, bitrate_switch=switch)


def slcan_line(message):
    letter, id = "b" if message.bitrate_switch else "d", message.arbitration_id
    start = f"{letter.upper()}{id:08X}" if message.is_extended_id else f"{letter}{id:03X}"
    return f"{start}F{message.data.hex()}\r".encode()


def behind(reference, kind):
    return ctypes.cast(reference, ctypes.POINTER(kind)).contents


class PcanLibrary:
    """PEAK's C library. As there, FD frames come only to a channel that was initialized for them."""

    def __init__(self):
        self.has_fd = self.is_plugged_in = True
        self.is_listen_only = self.is_fd = False
        self.openings = []  # the timing of each, and whether it was listen-only from the start
        self.arriving, self.sent = deque(), []

    def CAN_SetValue(self, channel, parameter, value, size):
        if parameter.value == basic.PCAN_LISTEN_ONLY.value:
            self.is_listen_only = bool(behind(value, ctypes.c_int).value)
        return basic.PCAN_ERROR_OK

    def CAN_GetValue(self, channel, parameter, value, size):
        if parameter.value == basic.PCAN_API_VERSION.value:
            ctypes.memmove(value, b"4.9.0", 5)
        return basic.PCAN_ERROR_OK

    def CAN_GetErrorText(self, error, language, text):
        ctypes.memmove(text, b"Not allowed", 11)
        return basic.PCAN_ERROR_OK

    def CAN_Initialize(self, channel, registers, *rest):
        self.openings.append((registers.value, self.is_listen_only))
        return basic.PCAN_ERROR_OK if self.is_plugged_in else basic.PCAN_ERROR_ILLHW

    def CAN_InitializeFD(self, channel, timing):
        pairs = (pair.split("=") for pair in timing.decode().split(", "))
        self.openings.append(({key: int(value) for key, value in pairs}, self.is_listen_only))
        self.is_fd = self.has_fd
        return basic.PCAN_ERROR_OK if self.has_fd else basic.PCAN_ERROR_ILLOPERATION

    def CAN_Uninitialize(self, channel):
        self.is_listen_only = self.is_fd = False
        return basic.PCAN_ERROR_OK

    def CAN_Read(self, channel, frame, time):
        return basic.PCAN_ERROR_QRCVEMPTY

    def CAN_ReadFD(self, channel, frame, time):
        if not (self.is_fd and self.arriving):
            return basic.PCAN_ERROR_QRCVEMPTY
        message, frame = self.arriving.popleft(), behind(frame, basic.TPCANMsgFD)
        frame.ID, frame.DLC = message.arbitration_id, len2dlc(len(message.data))
        frame.DATA[: len(message.data)] = message.data
        frame.MSGTYPE = (
            basic.PCAN_MESSAGE_FD.value
            | basic.PCAN_MESSAGE_BRS.value * message.bitrate_switch
            | basic.PCAN_MESSAGE_EXTENDED.value * message.is_extended_id
        )
        return basic.PCAN_ERROR_OK

    def CAN_WriteFD(self, channel, frame):
        frame = behind(frame, basic.TPCANMsgFD)
        self.sent.append((frame.ID, frame.DLC, frame.MSGTYPE))
        return basic.PCAN_ERROR_OK


@pytest.fixture
def pcan(monkeypatch):
    library = PcanLibrary()
    monkeypatch.setattr(basic, "find_library", lambda name: name)
    monkeypatch.setattr(basic.cdll, "LoadLibrary", lambda path: library)
    monkeypatch.setattr("can.interfaces.pcan.pcan.HAS_EVENTS", False)  # it has no file to wait on
    return library


@pytest.fixture(params=["slcan", "pcan"])
def wired(request, car, pcan):
    """An adapter's --signal, and what puts a message on its bus."""
    if request.param == "pcan":
        return PCAN, pcan.arriving.append
    return car.signal, lambda message: car.write(slcan_line(message))


@pytest.fixture
def listen(request):
    def listen(signal, vehicle, adapter, clock=None):
        source = open_source(signal, vehicle, SETTINGS | adapter, clock or FakeClock())
        source.start()
        request.addfinalizer(source.stop)
        wait_for(source.opened.is_set)
        return source

    return listen


def rates(timing):
    quanta = (
        timing[f"{phase}_brp"] * (1 + timing[f"{phase}_tseg1"] + timing[f"{phase}_tseg2"])
        for phase in ("nom", "data")
    )
    return tuple(timing["f_clock"] / each for each in quanta)


@pytest.mark.parametrize("extended", [False, True], ids=["11 bits", "29 bits"])
@pytest.mark.parametrize("switch", [False, True], ids=["one rate", "rate switch"])
def test_fd_frames_open_the_gate_and_lock_it(wired, listen, tmp_path, extended, switch):
    (tmp_path / "car.dbc").write_text(DBC.format(gearbox(PARK, extended).arbitration_id | extended << 31))
    (tmp_path / "car.toml").write_text(PROFILE)
    (signal, send), clock = wired, FakeClock()
    source = listen(signal, str(tmp_path / "car.toml"), {"bitrate": 500_000}, clock)

    def is_parked():
        send(gearbox(PARK, extended, switch))
        source.drain()
        clock.advance(0.1)
        return source.verdict().parked

    wait_for(is_parked)
    send(gearbox(DRIVE, extended, switch))
    wait_for(lambda: source.verdict().lock == "gear")


def test_fd_frames_are_recorded_whole(wired, tmp_path):
    (signal, send), log = wired, tmp_path / "car.log"
    messages = [gearbox(PARK), gearbox(DRIVE, extended=True, switch=False)]
    unsent = list(messages)

    def is_over(seconds, count):
        if unsent:
            send(unsent.pop(0))
        return count == len(messages)

    record(signal, SETTINGS | FD, partial(log.open, "w"), is_over)
    heard = [CanFrame(0, "", *frame[2:]) for frame in recorded_frames(f"log:{log}", {})]
    assert heard == [
        CanFrame(0, "", each.arbitration_id, each.is_extended_id, each.data) for each in messages
    ]


@pytest.mark.parametrize(
    ("vehicle", "adapter", "commands"),
    [
        ("ford", FD, "C S6 Y2 L L"),
        ("ford", {"bitrate": 83_300, "data_bitrate": 5_000_000}, "C S9 Y5 L L"),
        ("ford", {"bitrate": 500_000, "fd": True}, "C S6 Y2 L L"),
        ("ford", {"bitrate": 500_000}, "C S6 L L"),
        ("ford", FD | {"fd": False}, "C S6 L L"),
        ("hyundai-canfd", {"bitrate": 500_000}, "C S6 Y2 L L"),
        ("hyundai-canfd", {"bitrate": 500_000, "fd": False}, "C S6 L L"),
        ("hyundai-canfd", {"btr": "031C"}, "C s031C Y2 L L"),
        ("hyundai-canfd", {}, "C Y2 L"),
    ],
    ids=str,
)
def test_slcan_gets_its_data_bitrate_before_it_listens(car, listen, vehicle, adapter, commands):
    listen(car.signal, vehicle, adapter).stop()
    wait_for(lambda: car.commands.endswith(b"L\rC\r"))
    assert car.commands.decode().split() == [*commands.split(), "C"]


@pytest.mark.parametrize(
    ("vehicle", "adapter", "expected"),
    [
        ("ford", FD, (500_000, 2_000_000)),
        ("ford", {"fd": True}, (500_000, 2_000_000)),
        ("ford", {"bitrate": 1_000_000, "data_bitrate": 5_000_000}, (1_000_000, 5_000_000)),
        ("ford", {"bitrate": 250_000, "data_bitrate": 3_000_000}, (250_000, 3_000_000)),
        ("hyundai-canfd", {"bitrate": 500_000}, (500_000, 2_000_000)),
    ],
    ids=str,
)
def test_pcan_is_listen_only_before_it_gets_both_rates(pcan, listen, vehicle, adapter, expected):
    listen(PCAN, vehicle, adapter)
    [(timing, was_listen_only)] = pcan.openings
    assert rates(timing) == expected and was_listen_only


@pytest.mark.parametrize(("vehicle", "adapter"), [("ford", {"fd": True}), ("hyundai-canfd", {})])
def test_pcan_keeps_a_timing_that_the_owner_gave(pcan, listen, vehicle, adapter):
    timing = {"f_clock_mhz": 20, "nom_brp": 5, "nom_tseg1": 5, "nom_tseg2": 2, "nom_sjw": 1}
    timing |= {"data_brp": 2, "data_tseg1": 3, "data_tseg2": 1, "data_sjw": 1}
    listen(PCAN, vehicle, adapter | timing)
    assert pcan.openings == [(timing, True)]


@pytest.mark.parametrize("adapter", [{"bitrate": 250_000}, FD | {"bitrate": 250_000, "fd": False}], ids=str)
def test_pcan_stays_classic_unless_fd_is_wanted(pcan, listen, adapter):
    listen(PCAN, "ford", adapter)
    assert pcan.openings == [(basic.PCAN_BAUD_250K.value, True)]


def test_a_pcan_that_fails_to_open_is_told_of_fd_only_if_that_was_asked(pcan, listen):
    pcan.has_fd = pcan.is_plugged_in = False
    assert "CAN FD, which not every model has: Not allowed" in listen(PCAN, "ford", FD).verdict().reason
    assert listen(PCAN, "ford", {}).verdict().reason.endswith("can't be opened: Not allowed")


@pytest.mark.parametrize(
    ("signal", "adapter", "message"),
    [
        ("can:slcan:x", {"bitrate": 33_333}, "bitrate: can:slcan can't do 33333; choose from 10000, "),
        ("can:slcan:x", {"data_bitrate": 4_000_000}, "can't do 4000000; choose from 2000000, 5000000"),
        (PCAN, {"bitrate": 400_000}, "can:pcan can't do 400000; choose from 5000, "),
        (PCAN, {"data_bitrate": 7_000_000}, "bitrate=500000 and data_bitrate=7000000"),
        (PCAN, {"data_bitrate": 250_000}, "bitrate=500000 and data_bitrate=250000"),
        (PCAN, {"data_bitrate": 16_000_000}, "data_bitrate=16000000"),
        (PCAN, FD | {"bitrate": 2_000_000}, "with bitrate=2000000"),
    ],
)
def test_a_rate_that_the_adapter_cannot_do_is_bad_input(signal, adapter, message):
    with pytest.raises(BadInput, match=message):
        open_source(signal, "ford", adapter)


def test_silence_points_to_the_data_bitrate(wired, listen):
    signal, _ = wired
    with pytest.raises(Failure, match="--adapter data_bitrate=2000000"):
        raise Tap(signal, {}).silence()
    assert "only an adapter made for it" in listen(signal, "hyundai-canfd", {}).advice()


@pytest.fixture
def quick_bench(monkeypatch):
    monkeypatch.setattr(bench, "LISTEN_FOR", 0.01)
    monkeypatch.setattr(bench, "LISTEN_AGAIN", 0.01)


@pytest.mark.parametrize(("bitrate", "command"), [(500_000, b"S6"), (83_300, b"S9")])
def test_a_bench_sets_its_slcan_to_fd_for_listening_and_for_sending(car, quick_bench, bitrate, command):
    wiring = bench.Bench(f"slcan:{car.device}", "can:virtual:x", SETTINGS | {"bitrate": bitrate}, True)
    wiring.open().shutdown()
    wait_for(lambda: car.commands.endswith(b"O\rC\r"))
    start = [b"C", command, b"Y2"]
    assert car.commands.split() == [*start, b"L", b"L", b"C", *start, b"O", b"O", b"C"]


def test_a_bench_sends_fd_frames_through_pcan(pcan, quick_bench):
    with bench.BenchCar(bench.Bench("pcan:PCAN_USBBUS1", "can:virtual:x", {}, True), 0.01, ()) as sender:
        sender.send([CanFrame(0, "", 0x130, False, bytes(16))])
    opened = [(rates(timing), was_listen_only) for timing, was_listen_only in pcan.openings]
    assert opened == [((500_000, 2_000_000), True), ((500_000, 2_000_000), False)]
    assert pcan.sent[0] == (0x130, len2dlc(16), basic.PCAN_MESSAGE_FD.value)


@pytest.mark.slow
def test_detect_finds_a_car_with_can_fd_through_pcan(pcan):
    class Endless(deque):
        def popleft(self):
            self.rotate()
            return self[0]

    frames = [(0x130, bytes(8) + bytes([PARK]) + bytes(7)), (0xA0, bytes(24))]
    pcan.arriving = Endless(can.Message(arbitration_id=id, is_extended_id=False, data=d) for id, d in frames)
    flags = ["--signal", PCAN, "--adapter", "data_bitrate=2000000", "--json"]
    result = CliRunner().invoke(main, ["gate", "detect", *flags])
    assert json.loads(result.stdout)["vehicles"] == ["hyundai-canfd"]
