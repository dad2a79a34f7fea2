"""Choosing a source, and what an adapter is opened with."""

import subprocess
import sys

import can
import pytest
from can.interfaces import BACKENDS

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.adapter_settings import bus_settings
from parkplay_host.sources.opening import open_source
from tests.support.can_logs import PARK, STILL, candump
from tests.support.command import run


@pytest.mark.parametrize(
    ("signal", "adapter", "message"),
    [
        (None, {}, "Run `parkplay setup` .* sim:parked, sim:driving, can:"),
        ("sim:flying", {}, "can't be 'sim:flying'"),
        ("can:slcan", {}, "can:INTERFACE:CHANNEL"),
        ("log:", {}, "log:FILE"),
        ("can:sockectan:can0", {}, "did you mean socketcan"),
        ("can:socketcand:can0", {}, "missing .*'host'.* --adapter"),
        ("can:slcan:x", {"bitrate": "500k"}, "bitrate: .* such as 500000"),
        ("can:slcan:x", {"bitrate": 500}, "bitrate: .* such as 500000"),
        ("can:slcan:x", {"listen_only": False}, "always opened listen-only"),
        ("can:pcan:x", {"state": "ACTIVE"}, "always opened listen-only"),
        ("can:kvaser:0", {"driver_mode": True}, "always opened listen-only"),
        ("can:slcan:x", {"interface": "serial"}, "interface: this can't be set"),
        ("can:slcan:x", {"ignore_config": False}, "ignore_config: this can't be set"),
    ],
)
def test_what_no_retry_could_mend_is_bad_input(signal, adapter, message):
    with pytest.raises(BadInput, match=message):
        open_source(signal, "gm", adapter)


def test_a_driver_that_is_not_installed_is_bad_input(monkeypatch):
    monkeypatch.setitem(BACKENDS, "plugin", ("not_installed", "Bus"))
    with pytest.raises(BadInput, match=r"needs a driver .*not_installed"):
        open_source("can:plugin:0", "gm")


@pytest.mark.parametrize(
    ("interface", "key", "value"),
    [
        ("slcan", "listen_only", True),
        ("vector", "listen_only", True),
        ("nixnet", "listen_only", True),
        ("pcan", "state", can.BusState.PASSIVE),
        ("systec", "state", can.BusState.PASSIVE),
        ("kvaser", "driver_mode", False),
        ("cantact", "monitor", True),
        ("seeedstudio", "operation_mode", "silent"),
    ],
)
def test_each_interface_that_can_listen_only_is_told_to(interface, key, value, caplog):
    settings = bus_settings(interface, "0", {"bitrate": 250000, "listen_only": "true", "state": "passive"})
    assert settings == {
        "interface": interface,
        "channel": 0,
        "bitrate": 250000,
        "ignore_config": True,
        key: value,
    }
    assert "listen-only" not in caplog.text


@pytest.mark.slow
def test_an_interface_that_cannot_listen_only_is_refused_unless_the_owner_accepts_that(tmp_path, caplog):
    signal = ["--signal", f"can:serial:{tmp_path}/port"]
    for command in ("play --headless --vehicle gm", "gate watch --vehicle gm", "gate detect"):
        result = run(*command.split(), *signal)
        assert result.returncode == 2 and "--adapter may_acknowledge=true" in result.stderr
    with pytest.raises(BadInput, match="can:serial can't be opened listen-only"):
        bus_settings("serial", "port", {"may_acknowledge": False})
    with pytest.raises(BadInput, match="may_acknowledge: can't be 'no'"):
        bus_settings("serial", "port", {"may_acknowledge": "no"})
    assert bus_settings("serial", "port", {"may_acknowledge": True, "baudrat": 9600})["channel"] == "port"
    assert "did you mean baudrate" in caplog.text


def test_a_simulation_is_parked_at_once_and_remembers_a_drive():
    source, hints = open_source("sim:parked"), []
    source.on_change = lambda: hints.append(source.verdict().lock)
    source.start()
    source.drain()
    before = source.verdict()
    source.shift(parked=False)
    source.shift(parked=True)
    source.stop()
    assert source.opened.is_set() and before.parked and hints == ["gear", None]
    assert source.verdict().since != before.since
    assert not open_source("sim:driving").verdict().parked


def test_a_simulation_does_not_load_the_can_libraries():
    script = (
        "import sys, parkplay_host.sources.opening as s; s.open_source('sim:parked'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "parkplay_host.sources.source" in loaded and not {"can", "cantools"} & set(loaded)


def test_only_a_simulation_can_be_shifted_and_only_a_live_bus_is_not_simulated(tmp_path):
    (tmp_path / "drive.log").write_text(candump((2, PARK, STILL)))
    for signal, simulated, can_shift in [
        ("sim:driving", True, True),
        (f"log:{tmp_path}/drive.log", True, False),
        ("can:virtual:unshiftable", False, False),
    ]:
        source = open_source(signal, "hyundai-ev")
        source.shift(parked=True)
        assert (source.simulated, source.can_shift, source.verdict().parked) == (
            simulated,
            can_shift,
            can_shift,
        )
        assert (source.fast_forward() is not None) == signal.startswith("log")
        assert (source.advice() is None) == (source.findings() == {}) == can_shift
