import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from parkplay_host.app.watchdog import Watchdog
from tests.support.command import PARKPLAY, head_unit
from tests.support.waiting import FakeClock

UNIT = Path(__file__).parents[2] / "install" / "parkplay.service"


@pytest.fixture
def systemd(tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        listening.bind(str(tmp_path_factory.mktemp("s") / "n"))
        listening.settimeout(20)
        yield listening


@pytest.mark.slow
@pytest.mark.parametrize("signal", ["sim:parked", "sim:driving"])
def test_the_real_command_reports_to_systemd_parked_or_not(tmp_path, systemd, signal):
    environment = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "400000"}
    with head_unit(tmp_path, "--wait", signal=signal, headless=False, env=environment) as unit:
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        unit.process.terminate()
        while (message := systemd.recv(99)) == b"WATCHDOG=1":
            pass
        assert (message, unit.wait()) == (b"STOPPING=1", 0)


def test_pings_need_both_a_frame_and_a_server_that_moves(systemd):
    clock = FakeClock()
    watchdog = Watchdog({"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "10000000"}, clock)
    systemd.setblocking(False)

    def after_a_frame(ticks):
        clock.advance(3)
        watchdog.frame_drawn(ticks)
        try:
            return systemd.recv(99)
        except BlockingIOError:
            return None

    assert [after_a_frame(ticks) for ticks in (0, 1, 2, 2, 2, 3)] == [
        *(None, b"READY=1", b"WATCHDOG=1"),
        *(None, None, b"WATCHDOG=1"),
    ]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/parkplay/bin/parkplay", f'"{PARKPLAY}"'))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (result.returncode, UNIT.name in result.stderr) == (0, False), result.stderr
