"""slcan on a busy bus: other ids are dropped early, and the reader needn't find the port empty."""

import socket
from random import Random

import pytest

from parkplay_host.rig.car import SETTINGS, slcan_line
from parkplay_host.sources.can.adapter import GULP, Adapter, SlcanPort
from parkplay_host.sources.can.adapter_settings import bus_settings
from parkplay_host.sources.can.live import GARBLED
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
    monkeypatch.setattr(SlcanPort, "_arrived", lambda _: LAST)
    assert [bool(adapter.waiting()) for _ in range(4)] == [True, False, True, False]


def test_a_long_backlog_is_not_taken_to_end_where_the_kernel_pauses(adapter, monkeypatch):
    full = LAST * (GULP // len(LAST))
    reads = [full, LAST, full, full, LAST, LAST]
    monkeypatch.setattr(SlcanPort, "_arrived", lambda _: reads.pop(0))
    assert len(list(iter(adapter.waiting, None))) == 3 * len(full) // len(LAST) + 3


def test_a_port_on_the_network_is_read_until_it_is_empty():
    with socket.create_server(("127.0.0.1", 0)) as server:
        adapter = Adapter(bus_settings("slcan", f"socket://127.0.0.1:{server.getsockname()[1]}", SETTINGS))
        with server.accept()[0] as peer:
            peer.sendall(LAST * 3)
            wait_for(lambda: adapter._port.in_waiting)
            assert len(list(iter(adapter.waiting, None))) == 3
            adapter.close()
