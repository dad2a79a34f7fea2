"""A real python-can bus, mostly slcan on a pseudo-terminal, and a clock that moves only when told."""

import os
import socket
import threading
import time
from contextlib import ExitStack
from select import select

import can
import psutil
import pytest
import serial

from parkplay_host.rig.car import SETTINGS, PretendCar
from parkplay_host.sources.can import adapter_settings, live
from parkplay_host.sources.can.adapter import Adapter
from parkplay_host.sources.can.live import GARBLED_IN_A_ROW, QUIET_LIMIT
from parkplay_host.sources.opening import open_source
from tests.support.can_logs import UNCOUNTED
from tests.support.stalls import Stall
from tests.support.waiting import FakeClock, wait_for

PARK, DRIVE, STILL = b"t37280000000000000000\r", b"t37280000050000000000\r", b"t38620000\r"


class Wire:
    """A source and whatever writes to it."""

    def __init__(self, signal, write, adapter, stay_minutes):
        self.clock, self.write, self.hints = FakeClock(), write, []
        self.source = open_source(signal, UNCOUNTED, adapter, self.clock, stay_minutes=stay_minutes)
        self.source.on_change = lambda: self.hints.append(self.source.verdict().lock)
        self.source.start()

    def catch_up(self):
        wait_for(lambda: self.source._reader.listening and self.source._reader.alive_at == self.clock())

    def run(self, seconds, text=PARK + STILL):
        for _ in range(round(seconds * 8)):
            self.clock.advance(1 / 8)
            self.catch_up()
            self.write(text)
            wait_for(lambda: [r.at for r in self.source.decoder.gate.latest().values()] == [self.clock()] * 2)

    def park(self):
        self.run(1.25)
        assert self.source.verdict().parked

    def locks(self, kind):
        """Waits for the hint too: the head unit is told, and doesn't have to ask."""
        wait_for(lambda: self.hints[-1:] == [kind])
        assert self.source.verdict().lock == kind
        return self.source.verdict().reason


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(live, "LOOK_EVERY", 0.005)
    monkeypatch.setattr(live, "RETRY_AFTER", 0.02)


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def connect(signal, write=None, stay_minutes=0, **adapter):
            wire = Wire(signal, write, adapter, stay_minutes)
            stack.callback(wire.source.stop)
            return wire

        yield connect


@pytest.fixture
def wire(car, connect):
    wire = connect(car.signal, car.write, bitrate=500000, **SETTINGS)
    wire.park()
    return wire


@pytest.fixture
def stall(monkeypatch):
    with Stall(monkeypatch, Adapter, "waiting") as stall:
        yield stall


def test_it_follows_the_lever_and_only_ever_listens(wire, car):
    wire.write(DRIVE)
    assert wire.locks("gear") == "the gear is D, not Park"
    wire.park()
    wire.source.stop()
    wait_for(lambda: car.commands.endswith(b"C\r"))
    assert car.commands.split() == [b"C", b"S6", b"L", b"L", b"C"]
    assert wire.source.verdict().lock == "adapter"


def test_python_cans_own_settings_are_not_read(car, connect, monkeypatch):
    monkeypatch.setenv("CAN_CONFIG", '{"listen_only": false, "bitrate": 125000}')
    monkeypatch.setitem(can.rc, "listen_only", False)
    connect(car.signal, car.write, **SETTINGS).run(0.25)
    assert car.commands == b"L\r"


def test_a_sleeping_bus_locks_and_wakes(wire):
    wire.clock.advance(0.25)
    assert "ignition" in wire.locks("silent")
    wire.park()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "lock"),
    [
        (lambda car: car.write(DRIVE), "gear"),
        (lambda car: car.write(b"t3?\r"), "garbled"),
        (PretendCar.unplug, "adapter"),
    ],
    ids=["Drive", "garbled", "pulled"],
)
def test_while_staying_parked_the_adapter_is_kept_open_and_watched(car, connect, fault, lock):
    wire = connect(car.signal, car.write, stay_minutes=5, **SETTINGS)
    wire.park()
    for _ in range(round(QUIET_LIMIT * 3)):
        wire.clock.advance(0.375)
        wire.catch_up()
    car.write(b"")
    assert wire.source.verdict().staying and car.commands == b"L\r"
    fault(car)
    wire.locks(lock)


def test_an_error_frame_on_a_sleeping_bus_ends_the_stay(connect):
    def send(text):
        for id in (0x372, 0x386):
            car.send(can.Message(arbitration_id=id, data=bytes(8), is_extended_id=False))

    with can.Bus(interface="virtual", channel="erring") as car:
        wire = connect("can:virtual:erring", send, stay_minutes=5)
        wire.park()
        wire.clock.advance(0.375)
        assert wire.source.verdict().staying
        car.send(can.Message(is_error_frame=True))
        assert "after a bus error" in wire.locks("silent")


def test_frames_that_are_not_the_signal_refresh_nothing(wire):
    wire.clock.advance(0.125)
    wire.catch_up()
    wire.write(b"r3728\rT0000037280000000000000000\rt37220000\rt1230\r\r\az\r" + STILL)
    wait_for(lambda: wire.source.decoder.gate.latest()["speed"].at == wire.clock())
    assert wire.source.verdict().parked
    wire.clock.advance(0.125)
    assert "gear" in wire.locks("silent")


@pytest.mark.parametrize(
    "line", [b"t3G28xx\r", b"t37\r", b"t3728000000\r"], ids=["not hex", "no length", "cut"]
)
def test_a_garbled_line_locks_without_losing_the_adapter(wire, car, line):
    wire.write(line)
    wire.locks("garbled")
    wire.run(0.75)
    assert wire.source.verdict().lock == "garbled"
    wire.park()
    assert car.commands.count(b"S6") == 1


@pytest.mark.parametrize("noise", [b"\xff\xfe\r", b"tXYZ\r" * 150], ids=["not text", "nothing else"])
def test_noise_locks_as_garbled_and_the_adapter_is_opened_again(wire, car, noise):
    wire.write(noise)
    wait_for(lambda: "garbled" in wire.hints and car.commands.count(b"S6") == 2)
    wire.park()


def test_a_pulled_adapter_locks_and_is_found_again_without_a_leak(wire, car):
    def pull_and_plug():
        car.unplug()
        assert "lost" in wire.locks("adapter")
        car.plug_in()
        wire.locks("starting")
        return psutil.Process().num_fds()

    first = pull_and_plug()
    assert [pull_and_plug() for _ in range(3)][-1] <= first
    wire.park()
    assert b"O" not in car.commands


def test_a_missing_adapter_is_tried_again_after_a_pause(tmp_path, connect, monkeypatch):
    tries, open_port = [], serial.Serial.open
    monkeypatch.setattr(serial.Serial, "open", lambda port: tries.append(time.monotonic()) or open_port(port))
    wire = connect(f"can:slcan:{tmp_path}/none")
    assert "No such file" in wire.locks("adapter")
    wait_for(lambda: len(tries) >= 6)
    assert wire.source.opened.is_set() and tries[5] - tries[0] >= 4 * live.RETRY_AFTER


def test_a_missing_adapter_does_not_fill_the_log(connect, monkeypatch, caplog):
    # Any socket will do for one that can't be bound, and not every kernel has CAN.
    monkeypatch.setattr("can.interfaces.socketcan.socketcan.create_socket", socket.socket)
    monkeypatch.setattr(socket.socket, "setsockopt", lambda *_: None)
    monkeypatch.setattr(
        "can.interfaces.socketcan.socketcan.bind_socket", lambda _, name: socket.if_nametoindex(name)
    )
    caplog.set_level("WARNING", "can")
    assert "no interface with this name" in connect("can:socketcan:absent0").locks("adapter")
    assert not caplog.text


def test_a_backlog_after_a_stall_never_unlocks(wire, stall):
    since = wire.source.verdict().since
    stall.begin()
    wire.write((PARK + STILL + b"\r") * 100)
    wire.clock.advance(2)
    assert wire.source.verdict().lock == "hung"
    wire.hints.clear()
    stall.end()
    wire.catch_up()
    assert wire.source.decoder.gate.latest() == {}
    assert None not in wire.hints
    wire.park()
    assert wire.source.verdict().since > since + 2


def test_a_short_backlog_is_as_old_as_the_stall(wire, stall):
    stall.begin()
    wire.write(PARK + STILL)
    wire.clock.advance(0.375)
    stall.end()
    wire.catch_up()
    assert wire.source.verdict().lock == "silent"


def test_a_reader_that_never_catches_up_never_unlocks(connect, monkeypatch):
    with can.Bus(interface="virtual", channel="behind") as bus:
        wire = connect("can:virtual:behind")
        wire.catch_up()
        waiting, verdicts = Adapter.waiting, []

        def slowly(adapter):
            if len(verdicts) < 100:
                for id in (0x372, 0x386):
                    bus.send(can.Message(arbitration_id=id, data=bytes(8), is_extended_id=False))
            wire.clock.advance(0.02)
            verdicts.append(wire.source.verdict().lock)
            return waiting(adapter)

        monkeypatch.setattr(Adapter, "waiting", slowly)
        wait_for(lambda: len(verdicts) >= 100)
        assert "settling" in verdicts and None not in verdicts and verdicts[99] == "hung"


def test_frames_that_were_read_together_are_as_old_as_that_look_at_the_port(wire, monkeypatch):
    """The machine stalls after the look. What comes meanwhile must not be dated by the end of the stall."""
    with Stall(monkeypatch, Adapter, "waiting", when=lambda adapter: adapter.has_read_ahead) as stall:
        stall.begin(lambda: wire.write(PARK + STILL + PARK))
        wire.write(PARK + STILL)
        wire.clock.advance(0.375)
    is_behind = wire.source._reader.hurry()
    wait_for(lambda: not is_behind())
    assert wire.source.verdict().lock == "silent"


@pytest.mark.parametrize("garbled_lines", [1, GARBLED_IN_A_ROW])
def test_what_came_before_the_adapter_opened_is_dropped(car, connect, stall, garbled_lines):
    stall.on = True
    wire = connect(car.signal, car.write, **SETTINGS)
    stall.begin()
    wire.write(b"t3\r" * garbled_lines + PARK + STILL)
    with os.fdopen(os.open(car.device, os.O_RDONLY | os.O_NOCTTY), "rb") as port:
        wait_for(lambda: select([port], [], [], 0)[0])
    stall.end()
    wire.catch_up()
    assert wire.source.decoder.gate.latest() == {}
    wire.park()


def test_a_hung_reader_is_replaced_and_says_nothing_afterwards(wire, stall):
    stall.begin()
    hung, stall.on = wire.source._reader, False
    wire.clock.advance(4)
    wait_for(lambda: "hung" in wire.hints and wire.source._reader is not hung)
    wire.park()
    before = wire.source.verdict()
    stall.end()
    hung.join()
    assert wire.source.verdict() == before


def test_hung_readers_do_not_pile_up_nor_hold_up_a_stop(connect, stall):
    stall.on = True
    wire = connect("can:virtual:stuck")
    for count in range(1, live.MOST_STUCK_READERS + 1):
        wait_for(lambda count=count: len(stall.stuck) == count)
        wire.clock.advance(13)
    wait_for(lambda: wire.source._reader.dismissed)
    waits, wait = [], wire.source._stopping.wait
    wire.source._stopping.wait = lambda seconds: waits.append(seconds) or wait(seconds)
    wait_for(lambda: len(waits) > 3)
    assert len(stall.stuck) == live.MOST_STUCK_READERS and wire.locks("hung")
    wire.source.stop()
    assert wire.source._reader.is_alive()


def test_a_reader_that_opens_after_being_stopped_closes_again(connect, monkeypatch):
    opening, go_on, open_bus = [], threading.Event(), can.Bus

    def slowly(**settings):
        opening.append(bus := open_bus(**settings))
        go_on.wait()
        return bus

    monkeypatch.setattr(can, "Bus", slowly)
    wire = connect("can:virtual:slow")
    wait_for(lambda: opening)
    wire.source.stop()
    go_on.set()
    wire.source._reader.join()
    assert wire.source.verdict().lock == "adapter"
    with pytest.raises(can.CanOperationError):
        opening[0].recv(0)


def test_a_socketcand_server_that_vanishes_is_called_again(connect):
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack:
        server.settimeout(30)

        def answer():
            server.accept()[0].close()  # the first call only asks whether it is there
            peer = stack.enter_context(server.accept()[0])
            peer.sendall(b"< hi >")
            for _ in ("open", "rawmode"):
                peer.recv(100)
                peer.sendall(b"< ok >")
            wire.write = lambda text: peer.sendall(b"< frame 372 1.0 00000000 >< frame 386 1.0 0000 >")
            return peer

        wire = connect(
            "can:socketcand:can0", may_acknowledge=True, host="127.0.0.1", port=server.getsockname()[1]
        )
        for _ in range(2):
            peer = answer()
            wire.park()
            peer.close()
            first = wire.source._reader
            for _ in range(12):
                wire.catch_up()
                wire.clock.advance(0.25)
            first.join()
            assert wire.source.verdict().lock == "silent"
    wire.locks("adapter")


def test_socketcan_is_checked_for_listen_only_and_then_filtered_by_the_kernel(connect, monkeypatch):
    link, buses, open_bus = {}, [], can.Bus

    def virtual_instead(**settings):
        buses.append(open_bus(**settings | {"interface": "virtual"}))
        return buses[-1]

    def send(text):
        for id in (0x372, 0x386):
            car.send(can.Message(arbitration_id=id, data=bytes(8), is_extended_id=False))

    monkeypatch.setattr(adapter_settings, "socketcan_link", lambda name: link)
    monkeypatch.setattr(can, "Bus", virtual_instead)
    with open_bus(interface="virtual", channel="pretend0") as car:
        wire = connect("can:socketcan:pretend0", send)
        wait_for(lambda: "pretend0 may not be listen-only" in wire.source.verdict().reason)
        link["linkinfo"] = {"info_kind": "vcan"}
        wire.catch_up()
        assert not buses[-1].filters
        wire.park()
    assert [each["can_id"] for each in buses[-1].filters] == [0x372, 0x386]


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (NameError("name 'canGetNumberOfChannels' is not defined"), "driver is not installed"),
        (ImportError("Please install python-ics"), "driver can't be loaded: Please install python-ics"),
        (can.CanInterfaceNotImplementedError("Only on Windows"), "driver can't be loaded: Only on Windows"),
    ],
)
def test_a_missing_driver_is_not_called_a_lost_adapter(connect, monkeypatch, error, reason):
    def open_without_driver(**settings):  # a real one may be installed on this machine
        raise error

    monkeypatch.setattr(can, "Bus", open_without_driver)
    assert connect("can:virtual:driverless").locks("adapter").endswith(reason)
