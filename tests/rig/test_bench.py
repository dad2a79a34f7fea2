"""`gate test --bench` transmits, but never beside another sender, and never unasked."""

import json
import os
import pty
import threading
from contextlib import contextmanager

import can
import pytest
from click.testing import CliRunner

from parkplay_host.cli import main
from parkplay_host.gate import gate
from parkplay_host.rig import bench, results
from parkplay_host.rig.car import PretendCar
from parkplay_host.rig.encoding import encode
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.can_logs import patient_profile
from tests.support.command import Running
from tests.support.waiting import TIMEOUT, wait_for

QUICK_SLCAN = ["--adapter", "sleep_after_open=0"]


@pytest.fixture
def run_on(tmp_path, monkeypatch):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    monkeypatch.setattr(bench, "LISTEN_FOR", 0.1)
    monkeypatch.setattr(bench, "LISTEN_AGAIN", 0.05)
    monkeypatch.setattr(results, "LOCK_WITHIN", 5.0)  # these run on the real clock

    def run_on(name, *flags, vehicle=None):
        vehicle = vehicle or patient_profile(tmp_path)
        return CliRunner().invoke(main, ["gate", "test", "--vehicle", vehicle, "--bench", name, *flags])

    return run_on


@pytest.fixture
def witness(request):
    with can.Bus(request.node.name, "virtual") as bus:
        yield bus


def heard_by(bus):
    return list(iter(lambda: bus.recv(0), None))


@contextmanager
def meanwhile(action):
    thread = threading.Thread(target=action, daemon=True)
    thread.start()
    yield
    thread.join(TIMEOUT)


@pytest.fixture
def adapters(tmp_path):
    """Two pretend slcan adapters, with nothing on their bus."""
    for name in "ab":
        (tmp_path / name).mkdir()
    with PretendCar(tmp_path / "a", 0.002) as sender, PretendCar(tmp_path / "b", 0.002) as listener:
        yield sender, listener


@pytest.mark.slow
def test_the_scenarios_go_over_a_virtual_bus_with_no_confirmation(run_on, witness):
    result = run_on(f"virtual:{witness.channel_id}", "--only", "gear: R", "--json")
    told = json.loads(result.stdout)
    assert result.exit_code == 0 and told["passed"], result.stdout
    levers = [message.data[2] for message in heard_by(witness) if message.arbitration_id == 0x372]
    assert list(dict.fromkeys(levers)) == [5, 0, 7]
    assert any("'adapter loss'" in claim for claim in told["not_shown"])


@pytest.mark.slow
def test_the_head_unit_listens_through_a_second_adapter(run_on, adapters):
    sender, listener = adapters
    passed_on, write = 0, sender.write

    def wire(text):
        nonlocal passed_on
        lines = sender.commands.split(b"\r")[passed_on:-1]
        passed_on += len(lines)
        listener.write(b"".join(line + b"\r" for line in lines if line.startswith(b"t")))
        return write(text)

    sender.write = wire
    flags = ["--signal", listener.signal, "--no-vehicle-attached", "--only", "gear: R", *QUICK_SLCAN]
    result = run_on(f"slcan:{sender.device}", *flags)
    assert result.exit_code == 0, result.output
    modes = [command for command in sender.commands.split() if command in (b"L", b"O")]
    assert modes[0] == b"L" and modes[-1] == b"O"
    assert listener.forbidden_command() is None


@pytest.mark.parametrize("line", [b"t1230\r", b"r1230\r", b"t1?Z8garbled\r"])
def test_a_bus_with_anything_on_it_is_refused_without_leaving_listen_only(run_on, adapters, line):
    sender, listener = adapters
    write = sender.write
    sender.write = lambda text: write(line)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bench, "LISTEN_FOR", TIMEOUT)
        result = run_on(
            f"slcan:{sender.device}", "--signal", listener.signal, "--no-vehicle-attached", *QUICK_SLCAN
        )
    assert result.exit_code == 2 and "something else is talking" in result.stderr
    wait_for(lambda: sender.commands.endswith(b"C\r"))
    assert sender.forbidden_command() is None


def test_a_car_that_wakes_while_the_adapter_is_reopened_is_refused(run_on, witness, monkeypatch):
    hear = bench.Bench.hear

    def wake_first(*arguments):
        witness.send(can.Message(is_error_frame=True))
        return hear(*arguments)

    monkeypatch.setattr(bench.Bench, "hear", wake_first)
    result = run_on(f"virtual:{witness.channel_id}")
    assert result.exit_code == 2 and "an error frame" in result.stderr and heard_by(witness) == []


@pytest.mark.slow
def test_it_stops_at_the_first_foreign_frame_even_one_that_looks_like_its_own(run_on, witness, tmp_path):
    def echo_the_first_park():
        while (message := witness.recv(TIMEOUT)).data[2] != 0 or message.arbitration_id != 0x372:
            pass
        witness.send(message)
        heard_by(witness)

    with meanwhile(echo_the_first_park):
        result = run_on(f"virtual:{witness.channel_id}", "--json", "--html", str(tmp_path / "gate.html"))
    first, *rest = json.loads(result.stdout)["scenarios"]
    assert result.exit_code == 1 and "foreign frame with id 0x372" in first["failure"]
    assert rest and all(each["failure"].startswith("not run, since the bench stopped") for each in rest)
    assert len(heard_by(witness)) <= 4  # what was already on its way
    assert "not run, since" in (tmp_path / "gate.html").read_text()


def test_a_send_that_fails_ends_the_run_with_its_likely_causes(run_on):
    with can.Bus("full", "virtual", rx_queue_size=1):
        result = run_on("virtual:full")
    assert result.exit_code == 1 and "acknowledges frames" in result.stdout


def test_can_fd_frames_go_out_as_such(witness, monkeypatch):
    monkeypatch.setattr(bench, "LISTEN_FOR", 0)
    with bench.BenchCar(bench.Bench(f"virtual:{witness.channel_id}", None, {}), 0.02, []) as car:
        car.send(encode(load_profile("hyundai-canfd-ev"), {}))
    assert {(message.is_fd, message.dlc) for message in heard_by(witness)} == {(True, 32), (True, 24)}


def test_without_a_terminal_a_real_adapter_is_not_even_opened(run_on, adapters):
    sender, listener = adapters
    result = run_on(f"slcan:{sender.device}", "--signal", listener.signal)
    assert result.exit_code == 2 and "--no-vehicle-attached" in result.stderr
    sender.write(b"")
    assert sender.commands == b""


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "opens"), [(b"\n", False), (b"y\n", True)])
def test_on_a_terminal_it_asks(adapters, answer, opens):
    sender, listener = adapters
    sender.send(encode(load_profile("gm"), {}))
    keyboard, terminal = pty.openpty()
    flags = [
        "--vehicle",
        "gm",
        "--bench",
        f"slcan:{sender.device}",
        "--signal",
        listener.signal,
        *QUICK_SLCAN,
    ]
    with Running("gate", "test", *flags, stdin=terminal) as command:
        os.write(keyboard, answer)
        assert command.wait() == 2
    os.close(keyboard)
    os.close(terminal)
    assert "no vehicle is attached?" in command.stderr
    assert ("something else is talking" in command.stderr) == opens == bool(sender.commands)


@pytest.mark.parametrize(("kind", "is_virtual"), [("vcan", True), ("can", False), (None, False)])
def test_a_link_is_virtual_by_its_kind_and_not_by_its_name(kind, is_virtual, tmp_path, monkeypatch):
    (tmp_path / "ip").write_text(f"#!/bin/sh\necho '{json.dumps([{'linkinfo': {'info_kind': kind}}])}'\n")
    (tmp_path / "ip").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert bench.Bench("socketcan:vcan0", None, {}).is_virtual == is_virtual


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["vcan0"], "write INTERFACE:CHANNEL"),
        (["can:socketcan:vcan0"], "write INTERFACE:CHANNEL"),
        (["socketcn:vcan0"], "did you mean socketcan"),
        (["slcan:/dev/null"], "Wire a second one"),
        (["virtual:x", "--signal", "sim:parked"], "write can:INTERFACE:CHANNEL"),
        (["virtual:x", "--vehicle", "ford-obd"], "is for a dongle"),
        (["virtual:x", "--only", "garbled"], "can't be made on a bench"),
        (["slcan:/nowhere", "--signal", "can:virtual:x", "--no-vehicle-attached"], "can't be opened"),
    ],
)
def test_a_bench_that_cannot_work_is_bad_input(run_on, flags, cause):
    result = run_on(*flags)
    assert result.exit_code == 2 and cause in result.stderr, result.output


def test_its_flags_mean_nothing_without_it():
    result = CliRunner().invoke(main, ["gate", "test", "--vehicle", "gm", "--signal", "can:virtual:x"])
    assert result.exit_code == 2 and "only with --bench" in result.stderr
