"""Saving what an adapter hears."""

import can
import pytest

from parkplay_host.common.errors import BadInput, Failure
from parkplay_host.rig.car import SETTINGS
from parkplay_host.sources import listening
from parkplay_host.sources.listening import GARBLED_IN_A_ROW, check_signal, record, recorded_frames


@pytest.fixture
def log(tmp_path):
    return tmp_path / "car.log"


@pytest.fixture
def records(log):
    """Once the adapter is open, `act` runs. The recording ends with that many frames."""

    def records(signal, act, frames, settings=SETTINGS):
        acts = [act]

        def is_over(seconds, count):
            if acts:
                acts.pop()()
            return count == frames or seconds > 30

        return record(signal, settings, lambda: log.open("w"), is_over)

    return records


def test_every_kind_of_frame_is_read_back_by_python_can_and_by_us(records, log):
    sent = [
        can.Message(arbitration_id=0x12, data=b"\1\2", is_extended_id=False),
        can.Message(arbitration_id=0x12, data=b""),
        can.Message(arbitration_id=0x35, data=bytes(range(32)), is_extended_id=False, is_fd=True),
        can.Message(arbitration_id=0x36, is_remote_frame=True, is_extended_id=False),
        can.Message(is_error_frame=True),
    ]
    with can.Bus(interface="virtual", channel="my car") as bus:
        assert records("can:virtual:my car", lambda: list(map(bus.send, sent)), 5, {}) == 5
    with can.LogReader(log) as reader:
        read = list(reader)
    assert (
        all(a.equals(b, None, False, False) for a, b in zip(sent[:4], read, strict=False))
        and read[4].is_error_frame
    )
    assert [frame[2:] for frame in recorded_frames(f"log:{log}", {})] == [
        (each.arbitration_id, each.is_extended_id, each.data) for each in sent[:3]
    ]


def test_garbled_lines_are_counted_and_left_out(records, log, car, caplog):
    records(car.signal, lambda: car.write(b"t1231AA\rt1?\rt1232AA\rt1231BB\r"), 2)
    assert [line.split()[2] for line in log.read_text().splitlines()] == ["123#AA", "123#BB"]
    assert "2 garbled lines" in caplog.text


def test_what_was_heard_is_kept_when_the_adapter_fails(records, log, car):
    with pytest.raises(Failure, match="the CAN adapter is lost"):
        records(car.signal, lambda: car.write(b"t1231AA\r" + b"t1?\r" * GARBLED_IN_A_ROW), 2)
    assert "123#AA" in log.read_text()


def test_a_silent_bus_leaves_no_file_and_socketcan_is_checked_for_listen_only(records, log, monkeypatch):
    open_bus = can.Bus
    monkeypatch.setattr(listening, "SILENT_AFTER", 0.05)
    monkeypatch.setattr(can, "Bus", lambda **settings: open_bus(**settings | {"interface": "virtual"}))
    with pytest.raises(Failure, match="pretend1 may not be listen-only"):
        records("can:socketcan:pretend1", lambda: None, 1, {})
    with pytest.raises(Failure, match=r"no CAN frames arrive\. Check the ignition"):
        records("can:socketcan:pretend1", lambda: None, 1, {"may_acknowledge": True})
    assert not log.exists()


@pytest.mark.parametrize(
    ("signal", "message"),
    [
        (None, r"say what to listen to with --signal: can:INTERFACE:CHANNEL \(an adapter\) or log:FILE"),
        ("sim:parked", "can't be 'sim:parked' here"),
        ("can:can0", "can't be 'can:can0' here; choose can:INTERFACE:CHANNEL"),
        ("log:", "can't be 'log:' here"),
        ("obd:COM3", "A dongle only answers questions"),
    ],
)
def test_a_signal_without_frames_is_refused(signal, message):
    assert check_signal("log:a:b", "can", "log") == "log:a:b"
    with pytest.raises(BadInput, match=message):
        check_signal(signal, "can", "log")
