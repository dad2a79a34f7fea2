"""Listen-only modes, and the quirks of each interface. python-can's own code runs, over stand-ins."""

import ctypes
import json
import socket
import struct
import sys
from types import SimpleNamespace

import can
import can.interfaces.kvaser
import pytest
from can.interfaces.socketcan import constants, socketcan

from parkplay_host.sources.can.adapter import Adapter
from parkplay_host.sources.can.adapter_settings import NotListenOnly, bus_settings
from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.can.live import fault_of
from parkplay_host.sources.frames import frame_of
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.waiting import wait_for


class CanSocket(socket.socket):
    """Not every kernel has CAN. This one is local, and keeps the options that only a CAN socket knows."""

    def __init__(self, end):
        super().__init__(fileno=end.detach())
        self.options = {}

    def setsockopt(self, level, option, value):
        if level == constants.SOL_CAN_RAW:
            self.options[option] = value
        else:
            super().setsockopt(level, option, value)


@pytest.mark.skipif(sys.platform != "linux", reason="SocketCAN is Linux's")
def test_socketcan_hears_both_kinds_of_frame_with_no_setting_and_after_filtering(monkeypatch, request):
    kernel, end = socket.socketpair(type=socket.SOCK_DGRAM)
    request.addfinalizer(kernel.close)
    ours = CanSocket(end)
    monkeypatch.setattr(socketcan, "create_socket", lambda: ours)
    monkeypatch.setattr(socketcan, "bind_socket", lambda *_: None)
    decoder = Decoder(load_profile("hyundai-canfd-ev").signals)
    opened = Adapter(bus_settings("socketcan", "can0", {"may_acknowledge": True}))
    request.addfinalizer(opened.close)
    opened.narrow_to(decoder.ids)
    assert ours.options[constants.CAN_RAW_FD_FRAMES] == 1
    assert struct.unpack("=4I", ours.options[constants.CAN_RAW_FILTER]) == (
        0x35,
        0x9FFFFFFF,
        0xA0,
        0x9FFFFFFF,
    )

    # The kernel's can_frame has room for 8 bytes, and its canfd_frame for 64.
    for id, length, room, lock in [
        (0x35, 32, 64, "starting"),
        (0xA0, 8, 8, "starting"),
        (0xA0, 24, 64, "settling"),
    ]:
        kernel.send(struct.pack("=IB3x", id, length) + bytes(room))
        frame = frame_of(opened.waiting(), 0.0, "can0")
        decoder.hear(frame, 0.0)
        assert (len(frame.data), decoder.gate.verdict(0.0).lock) == (length, lock)


def test_an_owner_may_still_turn_can_fd_off():
    assert bus_settings("socketcan", "can0", {"fd": False})["fd"] is False


def refusals(interface, channel, adapter={}):  # noqa: B006
    """Where an adapter is refused: at the "start" of a command, or only on "opening"."""
    stage = "start"
    try:
        settings = bus_settings(interface, channel, adapter)
        stage = "opening"
        Adapter(settings).close()
    except NotListenOnly as refused:
        assert "may_acknowledge = true under [adapter]" in fault_of(refused)[1]
        return stage
    return None


@pytest.fixture
def opened(monkeypatch):
    """Every bus that is opened is a virtual one, and is noted."""
    buses, open_bus = [], can.Bus
    monkeypatch.setattr(
        can, "Bus", lambda **settings: buses.append(settings) or open_bus(interface="virtual")
    )
    return buses


@pytest.mark.parametrize(
    ("capabilities", "refused"),
    [
        (0x00200001, None),
        (0x001FFFFF, "start"),
        (-3, "opening"),
        (None, "opening"),
    ],
    ids=["silent mode", "none", "an error", "no library"],
)
def test_a_kvaser_that_does_not_confirm_silent_mode_is_refused(capabilities, refused, monkeypatch, opened):
    def get_channel_data(channel, item, buffer, size):
        assert (channel.value, item, size.value) == (3, 1, 4)
        buffer.contents.value = capabilities
        return min(capabilities, 0)

    def load(name):
        if capabilities is None:
            raise OSError(f"{name}: cannot open shared object file")
        return SimpleNamespace(canInitializeLibrary=lambda: None, canGetChannelData=get_channel_data)

    monkeypatch.setattr(ctypes, "CDLL", load)
    assert refusals("kvaser", "3") == refused and bool(opened) == (refused != "start")
    assert refusals("kvaser", "3", {"may_acknowledge": True}) is None and "may_acknowledge" not in opened[-1]


ACTIVE = {"info_kind": "can", "info_data": {"state": "ERROR-ACTIVE"}}


@pytest.mark.parametrize(
    ("link", "refused"),
    [
        ({"linkinfo": {"info_kind": "can", "info_data": {"ctrlmode": ["LISTEN-ONLY"]}}}, None),
        ({"linkinfo": {"info_kind": "vcan"}}, None),
        ({"operstate": "UP", "linkinfo": ACTIVE}, "start"),
        ({"operstate": "UNKNOWN"}, "start"),
        ({"operstate": "DOWN", "linkinfo": ACTIVE}, "opening"),
        (None, "opening"),
    ],
    ids=["listen-only", "virtual", "active", "slcand", "not yet set up", "no ip command"],
)
def test_a_socketcan_link_that_could_acknowledge_is_refused(link, refused, tmp_path, monkeypatch, opened):
    if link:
        (tmp_path / "ip").write_text(f"#!/bin/sh\necho '{json.dumps([link])}'\n")
        (tmp_path / "ip").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusals("socketcan", "can0") == refused
    assert refusals("socketcan", "can0", {"may_acknowledge": True}) is None


@pytest.mark.parametrize(
    ("interface", "frame"), [("seeedstudio", "AA C1 7203 05 55"), ("serial", "AA 00000000 01 72030000 05 BB")]
)
def test_on_a_serial_port_stray_bytes_hide_no_frame_and_silence_does_not_block(car, interface, frame):
    adapter = Adapter(bus_settings(interface, str(car.device), {"may_acknowledge": True, "timeout": 1000}))
    try:
        assert adapter.waiting() is None
        car.write((b"\0\0" + bytes.fromhex(frame)) * 2)
        wait_for(adapter.waiting)
        assert adapter.waiting().arbitration_id == 0x372
        assert adapter.waiting() is None
        car.unplug()
        with pytest.raises((OSError, can.CanOperationError)):
            adapter.waiting()
    finally:
        adapter.close()


def test_socketcand_gives_up_at_the_first_refusal():
    """Left to itself, python-can raises TimeoutError after ten seconds."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = {"host": "127.0.0.1", "port": closed.getsockname()[1], "may_acknowledge": True}
        with pytest.raises(ConnectionRefusedError):
            Adapter(bus_settings("socketcand", "can0", server))
