"""The undocumented parts of python-can are where the adapter expects them."""

import socket
import zlib

import can
import pytest
import serial
from can.interfaces.socketcand import socketcand

from parkplay_host.rig.car import SETTINGS
from parkplay_host.sources.can import python_can_internals as internals


@pytest.mark.parametrize("interface", ["slcan", "serial"])
def test_a_serial_interfaces_port_is_found(car, interface):
    with can.Bus(interface=interface, channel=str(car.device), **SETTINGS) as bus:
        assert internals.serial_port_of(bus).port == str(car.device)
    with can.Bus(interface="virtual") as bus:
        assert internals.serial_port_of(bus) is None


def test_slcan_reads_from_the_port_that_it_is_given(car):
    with (
        can.Bus(interface="slcan", channel=str(car.device), **SETTINGS) as bus,
        internals.serial_port_of(bus),
    ):
        internals.replace_slcan_port(bus, other := serial.serial_for_url("loop://", timeout=0))
        other.write(b"t1D21E1\r")
        assert bus.recv(1).arbitration_id == 0x1D2


def test_a_blf_files_objects_are_read_across_blocks_and_counted(tmp_path):
    with can.BLFWriter(path := tmp_path / "drive.blf") as writer:
        for id in (1, 2, 3):
            writer.on_message_received(can.Message(arbitration_id=id))
    content, counted = path.read_bytes(), []
    data = zlib.decompress(content[144 + 32 :])  # after the headers of the file and of its one block
    objects = internals.BlfObjects(content[:144], lambda: counted.append(1))
    assert [message.arbitration_id for message in objects.messages_in(data[:100])] == [1, 2]
    assert objects.unfinished == 4 and len(counted) >= 2
    assert [message.arbitration_id for message in objects.messages_in(data[100:])] == [3]


def test_socketcand_gives_up_at_the_first_refusal(monkeypatch):
    monkeypatch.setattr(socketcand, "connect_to_server", socketcand.connect_to_server)  # fails if it has gone
    internals.make_socketcand_connect_once()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(
            ConnectionRefusedError
        ):  # left to itself, it raises TimeoutError after ten seconds
            can.Bus(interface="socketcand", channel="can0", host="127.0.0.1", port=closed.getsockname()[1])
