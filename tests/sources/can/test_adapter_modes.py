"""CAN FD through SocketCAN, and listen-only modes. python-can's own code runs, over stand-ins."""

import json
import socket
import struct
import sys

import can
import pytest
from can.interfaces.kvaser import canlib
from can.interfaces.socketcan import constants, socketcan

from parkplay_host.sources.can.adapter import Adapter
from parkplay_host.sources.can.adapter_settings import NotListenOnly, bus_settings
from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.can.live import fault_of
from parkplay_host.sources.frames import frame_of
from parkplay_host.sources.profiles.profile import load_profile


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
        (can.CanInitializationError("unknown"), "opening"),
        (None, "opening"),
    ],
    ids=["silent mode", "none", "an error", "no function"],
)
def test_a_kvaser_that_does_not_confirm_silent_mode_is_refused(capabilities, refused, monkeypatch, opened):
    def get_channel_data(channel, item, buffer, size):
        assert (channel, item, size) == (3, 1, 4)
        if isinstance(capabilities, Exception):
            raise capabilities
        buffer._obj.value = capabilities

    monkeypatch.setattr(canlib, "canGetChannelData", get_channel_data, raising=False)
    if capabilities is None:
        monkeypatch.delattr(canlib, "canGetChannelData")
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
