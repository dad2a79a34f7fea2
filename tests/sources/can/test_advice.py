"""What the owner is told to check when signals aren't heard."""

import pytest

from parkplay_host.rig.car import SETTINGS
from parkplay_host.sources.can import decoder
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.opening import open_source
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.can_logs import candump
from tests.support.waiting import FakeClock, wait_for


@pytest.fixture
def listen(request):
    def listen(signal, vehicle="hyundai-ev", **adapter):
        source = open_source(signal, vehicle, adapter, FakeClock())
        source.start()
        request.addfinalizer(source.stop)
        wait_for(source.opened.is_set)
        return source

    return listen


def test_a_silent_slcan_adapter_is_taken_for_a_stock_canable_until_a_frame_comes(car, listen):
    source = listen(car.signal, **SETTINGS)
    for words in ("No frames at all", "CANable", "candleLight", "can:socketcan:can0", "ignition", "bitrate"):
        assert words in source.advice()
    car.write(b"t1230\r")
    wait_for(lambda: source.decoder.unheard.frames)
    assert "probably wrong." in source.advice() and "CANable" not in source.advice()


def test_nothing_else_is_blamed_on_a_canable(listen, tmp_path, watch, caplog):
    assert listen("can:virtual:quiet").advice().endswith("Check the ignition, the wiring and the bitrate.")
    assert "CANable" not in listen(f"can:slcan:{tmp_path}/absent").advice()
    watch(candump((2, "123#00")))
    assert "never appeared" in caplog.text and "CANable" not in caplog.text


def test_a_vehicle_with_can_fd_that_is_not_heard_names_what_the_adapter_needs(listen):
    assert "fd=true" in listen("can:virtual:quiet", "hyundai-canfd").advice()
    advice = open_source("can:socketcan:can3", "hyundai-canfd").advice()
    assert "--data-bitrate" in advice and "can3 up type can bitrate 500000 dbitrate 2000000 fd on" in advice
    assert "CAN FD" not in open_source("can:socketcan:can3", "hyundai-ev").advice()


def test_a_bounded_sample_of_the_bus_is_kept_until_every_signal_is_heard(monkeypatch):
    monkeypatch.setattr(decoder, "MOST_SAMPLES", 2)
    bus = decoder.Decoder(load_profile("hyundai-ev").signals)
    for id, data in [(1, b"a"), (2, b"b"), (3, b"c"), (1, b"d"), (0x372, bytes(8)), (0x386, bytes(8))]:
        bus.hear(CanFrame(0.0, "can0", id, False, data), 0.0)
    bus.hear(CanFrame(0.0, "can0", 2, False, b"e"), 0.0)
    assert bus.unheard.samples == {(1, False): b"d", (2, False): b"b"}
