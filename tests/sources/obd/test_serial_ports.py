"""Opening a serial port."""

import errno
import termios
from contextlib import closing

import pytest
import serial

from parkplay_host.sources.obd.ports import Port
from tests.support.obd import Clone
from tests.support.waiting import wait_for


@pytest.mark.parametrize(
    "busy",
    [
        serial.SerialException(errno.EBUSY, "could not open port"),
        serial.SerialException(
            "could not open port 'COM5': PermissionError(13, 'Access is denied.', None, 5)"
        ),
    ],
)
def test_a_port_that_is_busy_for_a_moment_is_waited_for(tmp_path, monkeypatch, busy):
    def at_the_third_attempt(*arguments, **options):
        if refusals:
            raise refusals.pop()
        return real(*arguments, **options)

    real, refusals = serial.Serial, [busy, busy]
    monkeypatch.setattr(serial, "Serial", at_the_third_attempt)
    with Clone(tmp_path) as clone, closing(Port(str(clone.device), {}).open(38400)) as stream:
        stream.write(b"ATZ\r")
        wait_for(lambda: clone.sent == ["ATZ"])
    assert not refusals


@pytest.mark.parametrize("baudrate", [500000, 230400, 57600, 19200])
def test_rarer_baudrates_are_tried_after_the_usual_ones(tmp_path, baudrate):
    with Clone(tmp_path, only_at=getattr(termios, f"B{baudrate}")) as clone:
        port, heard = Port(str(clone.device), {}), bytearray()
        assert baudrate in port.baudrates[3:]
        with closing(port.open(baudrate)) as stream:
            stream.write(b"ATZ\r")
            wait_for(lambda: heard.extend(stream.read(wait=False)) or b"ELM327" in heard)


@pytest.mark.parametrize("name", ["/dev/rfcomm0", "ble:00:1D:A5:68:98:8B", "bt:00:1D:A5:68:98:8B"])
def test_bluetooth_has_no_baudrate_to_search_for(name):
    assert len(Port(name, {}).baudrates) == 1
