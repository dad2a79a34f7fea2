"""slcan is spoken as python-can speaks it, but other ids are dropped early, for a busy bus."""

import os
import socket
import threading
from random import Random

import can
import pytest
import serial

from parkplay_host.rig.car import SETTINGS, slcan_line
from parkplay_host.sources.can.adapter import Adapter
from parkplay_host.sources.can.adapter_settings import bus_settings
from parkplay_host.sources.can.live import GARBLED
from parkplay_host.sources.can.slcan import FULL_READ
from parkplay_host.sources.frames import CanFrame, frame_of
from tests.support.waiting import wait_for

OURS = [(0x372, False), (0x18FEF1AB, True)]
LAST = b"t3721EE\r"


@pytest.fixture
def adapter(car):
    adapter = Adapter(bus_settings("slcan", str(car.device), SETTINGS))
    yield adapter
    adapter.close()


def heard(adapter):
    """The frames before LAST, with "garbled" for each line that can't be read."""
    frames = []

    def has_heard_last():
        try:
            while message := adapter.waiting():
                frames.append(frame_of(message, 0, ""))
        except GARBLED:
            frames.append("garbled")
        return frames[-1:] == [CanFrame(0, "", 0x372, False, b"\xee")]

    wait_for(has_heard_last)
    return frames[:-1]


def port_gives(monkeypatch, arrived):
    """To this thread. The pretend car reads on another."""
    read, here = os.read, threading.current_thread()
    monkeypatch.setattr(
        os, "read", lambda *what: arrived() if threading.current_thread() is here else read(*what)
    )


@pytest.mark.filterwarnings("ignore:The 'btr' argument")
@pytest.mark.parametrize(
    "settings", [{}, {"btr": "031C"}, *({"bitrate": each} for each in (10_000, 83_300, 500_000))], ids=str
)
def test_it_is_opened_listen_only_with_the_commands_that_python_can_sends(car, settings):
    def has_closed(times):
        car.write(b"")
        return car.commands.count(b"L\rC\r") == times

    Adapter(
        bus_settings("slcan", f"{car.device}@9600", SETTINGS | settings | {"may_acknowledge": True})
    ).close()
    wait_for(lambda: has_closed(1))
    ours = car.commands
    can.Bus(str(car.device), "slcan", listen_only=True, **SETTINGS, **settings).shutdown()
    wait_for(lambda: len(car.commands) >= 2 * len(ours))
    assert car.commands == 2 * ours and b"O" not in ours


@pytest.mark.parametrize(
    "settings",
    [{"bitrate": 500_000, "btr": "031C"}, {"btr": "0\rO"}, {"btr": 14}],
    ids=str,
)
def test_a_bitrate_that_it_cannot_set_is_refused(car, settings):
    with pytest.raises(ValueError, match="bitrate"):
        Adapter(bus_settings("slcan", str(car.device), SETTINGS | settings))


def test_a_port_that_fails_while_it_is_set_up_is_closed(car, monkeypatch):
    ports = []

    def fail(port, data):
        ports.append(port)
        raise OSError("pulled")

    monkeypatch.setattr(serial.Serial, "write", fail)
    with pytest.raises(OSError, match="pulled"):
        Adapter(bus_settings("slcan", str(car.device), SETTINGS))
    assert not ports[0].is_open


def test_whole_and_damaged_lines_mean_what_they_mean_to_python_can(car, adapter):
    random, expected, lines = Random(2), [], []
    whole = ["t3722AB00", "t3722AB00EA5F", "T18FEF1AB105", "x18FEF1AB0", "r3728", "R18FEF1AB2", "z", "V1013"]
    whole += [f"{start}9{'5A' * 12}" for start in ("d372", "b372", "D18FEF1AB", "B18FEF1AB")]
    with can.Bus("loop://", "slcan", **SETTINGS) as theirs:
        for _ in range(300):
            line = random.choice(whole)
            cut = random.randrange(len(line))
            line = random.choice([line, line[:cut], line[:cut] + random.choice("G9 \a") + line[cut + 1 :]])
            lines.append(f"{line}\r".encode())
            theirs.serialPortOrig.write(lines[-1])
            while theirs.serialPortOrig.in_waiting:
                try:
                    expected += [frame_of(message, 0, "")] if (message := theirs.recv(0)) else []
                except GARBLED:
                    expected.append("garbled")
    for line in [*lines, LAST]:
        car.write(line)
    assert heard(adapter) == expected


def test_only_our_frames_come_through_however_the_bytes_arrive(car, adapter):
    random, ids = Random(1), [*OURS, (0x372, True), (0x373, False), (0x18F, False), (0x18FEF1AC, True)]
    frames = [
        CanFrame(0, "", *random.choice(ids), random.randbytes(random.choice([0, 2, 8, 8, 12, 64])))
        for _ in range(400)
    ]
    text, got = b"".join(map(slcan_line, frames)), []
    adapter.narrow_to(OURS)
    while text:
        size = random.randrange(1, 90)
        car.write(text[:size])
        text = text[size:]
        got += (frame_of(message, 0, "") for message in iter(adapter.waiting, None))
    car.write(LAST)
    assert got + heard(adapter) == [frame for frame in frames if (frame.id, frame.extended) in OURS]


@pytest.mark.parametrize(
    ("line", "ids"),
    [
        (b"t5002AB00EA5F\r", []),  # with a timestamp
        (b"T18fef1ab0\r", [0x18FEF1AB]),
        (b"\at3720\r", [0x372]),
        (b"t5002AB\r", ["garbled"]),
        (b"t5G02AB00\r", ["garbled"]),
        (b"t50t5000\r", ["garbled"]),  # one that was cut short, and ran into the next
    ],
)
def test_a_line_is_dropped_only_if_it_is_flawless_and_foreign(car, adapter, line, ids):
    adapter.narrow_to(OURS)
    car.write(b"t5000\r" + line + b"t5000\r" + LAST)
    assert [getattr(frame, "id", frame) for frame in heard(adapter)] == ids


def test_a_bus_that_always_has_more_to_say_is_still_caught_up_with(adapter, monkeypatch):
    """As on a busy machine, where a frame arrives in the time that any system call takes."""
    port_gives(monkeypatch, lambda: LAST)
    assert [bool(adapter.waiting()) for _ in range(4)] == [True, False, True, False]


def test_a_long_backlog_is_not_taken_to_end_where_the_kernel_pauses(adapter, monkeypatch):
    full = LAST * (FULL_READ // len(LAST))
    reads = [full, LAST, full, full, LAST, LAST]
    port_gives(monkeypatch, lambda: reads.pop(0))
    assert len(list(iter(adapter.waiting, None))) == 3 * len(full) // len(LAST) + 3


def test_a_port_on_the_network_is_read_until_it_is_empty():
    with socket.create_server(("127.0.0.1", 0)) as server:
        adapter = Adapter(bus_settings("slcan", f"socket://127.0.0.1:{server.getsockname()[1]}", SETTINGS))
        with server.accept()[0] as peer:
            peer.sendall(LAST * 3)
            wait_for(adapter.waiting)
            assert len(list(iter(adapter.waiting, None))) == 2
            adapter.close()
