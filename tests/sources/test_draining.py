"""`drain` returns only once what has already arrived has been judged, whichever source it came through."""

import pytest

from parkplay_host.rig.car import SETTINGS
from parkplay_host.sources.can.adapter import Adapter
from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.can.live import HUNG_AFTER
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.opening import open_source
from tests.support.can_logs import DRIVE, PARK, STILL, UNCOUNTED, candump, patient_profile
from tests.support.stalls import Stall
from tests.support.waiting import FakeClock, wait_for


def frames(*texts):
    return [CanFrame(0, "", int(text[:3], 16), False, bytes.fromhex(text[4:])) for text in texts]


@pytest.fixture
def parked(car, tmp_path):
    clock = FakeClock()
    source = open_source(car.signal, patient_profile(tmp_path), SETTINGS, clock)
    car.send(frames(PARK, STILL))
    source.start()

    def a_little_later():
        clock.advance(0.05)
        return source.verdict().parked

    wait_for(a_little_later)
    yield source, clock
    source.stop()


def test_a_frame_in_the_adapter(parked, car, monkeypatch):
    source, _ = parked
    with Stall(monkeypatch, Adapter, "waiting") as stall:
        stall.begin()
        car.send(frames(DRIVE, STILL))
        assert stall.drain(source).lock == "gear"


def test_a_parked_car_stays_parked(parked, monkeypatch):
    source, _ = parked
    with Stall(monkeypatch, Adapter, "waiting") as stall:
        stall.begin()
        assert stall.drain(source).parked


def test_a_reader_that_stays_stuck_ends_the_wait_by_locking(parked, monkeypatch):
    source, clock = parked
    with Stall(monkeypatch, Adapter, "waiting") as stall:
        stall.begin()
        assert stall.drain(source, meanwhile=lambda: clock.advance(HUNG_AFTER + 0.1)).lock == "hung"


def test_a_frame_of_a_recording_that_is_due(tmp_path, monkeypatch):
    (tmp_path / "drive.log").write_text(candump((2, PARK, STILL), (1, DRIVE, STILL)))
    clock = FakeClock()
    source = open_source(f"log:{tmp_path / 'drive.log'}", UNCOUNTED, clock=clock)
    monkeypatch.setattr(source._stopping, "wait", clock.advance)
    with Stall(monkeypatch, Decoder, "hear", when=lambda _, frame, now: frame.data[2:3] == b"\5") as stall:
        stall.begin(source.start)
        assert stall.drain(source).lock is not None
    source.stop()
