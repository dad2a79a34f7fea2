"""Bluetooth dongles, through bleak's own backend and a fake BlueZ."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest
from bleak import BleakAdapter, BleakClient
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason

from parkplay_host.cli.doctor import examine
from parkplay_host.common.errors import BadInput
from parkplay_host.settings import Settings
from parkplay_host.sources.obd import bluetooth
from parkplay_host.sources.obd.ports import Port
from parkplay_host.sources.opening import open_source
from parkplay_host.sources.plugged_in import find_bluetooth, find_ports
from tests.support.bluez import LELINK, NOTIFY, VEEPEAK, VGATE, WRITE, Device, fake_bluez, private_bus
from tests.support.command import Running
from tests.support.obd import Clone, patient_profile
from tests.support.waiting import wait_for

either_kind = pytest.mark.parametrize("classic", [False, True], ids=["LE", "Classic"])


@pytest.fixture
def bluez(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(bluetooth, "SCAN_FOR", 0.3)
    with fake_bluez(tmp_path_factory.mktemp("bus"), monkeypatch) as bluez:
        yield bluez
        bluetooth.close_all()


@pytest.fixture
def dongle(bluez, tmp_path):
    """Puts one in range, in a parked Ford."""

    def add(name="VEEPEAK", layout=VEEPEAK, **quirks):
        quirks.setdefault("paired", quirks.get("classic", False))
        device = bluez.add(Device(name, layout, clone, **quirks))
        stack.callback(bluez.drop, device)
        return device

    with Clone(tmp_path, "ford-obd") as clone, ExitStack() as stack:
        yield add


@pytest.fixture
def impatient(monkeypatch):
    for name in ("FIND_WITHIN", "GREET_WITHIN"):
        monkeypatch.setattr(bluetooth, name, 0.3)


def opened(device):
    return closing(Port(device.signal.removeprefix("obd:"), {}).open(38400))


def refusal(device):
    with pytest.raises(OSError) as raised, opened(device):
        pass
    assert device.address in str(raised.value)
    return str(raised.value)


def reply(stream, command=b"ATRV\r"):
    stream.write(command)
    text = bytearray()
    wait_for(lambda: text.extend(stream.read(wait=True) + stream.read(wait=False)) or text.endswith(b">"))
    return bytes(text)


def works(device):
    with opened(device) as stream:
        return reply(stream) == b"ATRV\r12.6V\r\r>"


# The line


@pytest.mark.parametrize(
    ("name", "layout", "wired"),
    [
        ("IOS-Vlink", VGATE, None),
        ("IOS-Vlink", dict(list(VGATE.items())[1:]), None),
        ("VEEPEAK", VEEPEAK, None),
        ("OBDBLE", LELINK, None),
        ("swapped", {"fff0": {"fff1": WRITE, "fff2": NOTIFY}}, None),
        ("confirms writes", {"fff0": {"fff1": ["indicate"], "fff2": ["write"]}}, None),
        ("both take writes", {"fff0": {"fff1": NOTIFY + WRITE, "fff2": WRITE}}, ("fff1", "fff2")),
        ("both notify", {"fff0": {"fff1": NOTIFY + WRITE, "fff2": NOTIFY}}, ("fff2", "fff1")),
        ("a useless service", {"fff0": {"fff1": ["read"]}} | LELINK, None),
    ],
)
def test_each_layout_works_without_pairing(dongle, name, layout, wired):
    device = dongle(name, layout, wired=wired)
    assert works(device) and device.pair_requests == 0
    wait_for(lambda: not device.connected)


def test_long_commands_and_replies_travel_in_pieces(dongle):
    device, command = dongle(), b"ATSH" + b"0123456789" * 4 + b"\r"
    with opened(device) as stream:
        assert reply(stream, command).startswith(command)  # its echo
    assert [len(piece) for piece in device.written[-3:]] == [20, 20, 5]


@either_kind
def test_a_reply_is_seen_waiting_until_it_is_read(dongle, classic):
    device = dongle(classic=classic)
    with opened(device) as stream:
        assert not stream.has_waiting() and stream.read(wait=True) == stream.read(wait=False) == b""
        device.clone.write(b"OK>")
        wait_for(stream.has_waiting)
        assert stream.read(wait=True) == b"O" and stream.has_waiting()
        assert stream.read(wait=False) == b"K>" and not stream.has_waiting()


@pytest.mark.slow
@either_kind
def test_the_lock_follows_the_lever_and_the_link(bluez, dongle, tmp_path, classic):
    device = dongle(classic=classic)
    source = open_source(device.signal, patient_profile(tmp_path, "ford-obd"))
    source.start()
    try:
        wait_for(lambda: source.verdict().parked)
        device.in_range = False
        bluez.drop(device)
        assert wait_for(lambda: source.verdict().lock) == "adapter"  # not by waiting for a timeout
        device.in_range = True
        wait_for(lambda: source.verdict().parked)
        device.clone.shift("D")
        wait_for(lambda: source.verdict().lock == "gear")
    finally:
        source.stop()
    wait_for(lambda: not device.connected)
    assert device.connections == 2 and not device.clone.forbidden_command()


@either_kind
def test_a_lost_link_fails_every_use(bluez, dongle, classic):
    with opened(device := dongle(classic=classic)) as stream:
        bluez.drop(device)
        wait_for(stream.has_waiting)
        with pytest.raises(OSError, match="link is lost"):
            stream.read(wait=False)
    bluetooth.close_all()
    with pytest.raises(OSError, match="link is lost"):
        stream.write(b"ATZ\r")


def test_a_write_that_fails_ends_the_link(dongle):
    with opened(device := dongle()) as stream:
        device.fails_writes = True
        with pytest.raises(OSError, match="link is lost"):
            reply(stream)
        assert not device.connected


def test_a_first_attempt_that_radio_noise_spoils_does_no_harm(dongle):
    assert works(dongle(connect_errors=("le-connection-abort-by-local",)))


# Closing


@either_kind
def test_it_can_be_opened_while_it_is_still_closing(dongle, classic):
    device = dongle(classic=classic)
    assert works(device) and works(device)
    wait_for(lambda: not device.connected)
    assert device.connections == 2


def test_one_program_cannot_open_it_twice(dongle, monkeypatch):
    with opened(device := dongle()) as stream, monkeypatch.context() as briefly:
        briefly.setattr(bluetooth, "CLOSE_WITHIN", 0.05)
        assert "still open" in refusal(device) and b"12.6V" in reply(stream)


def test_retries_leave_nothing_open(bluez, dongle):
    def descriptors():
        for _ in range(5):
            assert "switched off" in refusal(device)
        return psutil.Process().num_fds()

    device = dongle()
    bluez.set_adapter(powered=False)
    assert descriptors() >= descriptors()


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["quit", "crash"])
def test_a_program_has_it_to_itself_until_it_ends(dongle, tmp_path, how):
    device, vehicle = dongle(), patient_profile(tmp_path, "ford-obd")
    with Running("gate", "watch", "--signal", device.signal, "--vehicle", vehicle) as watch:
        wait_for(lambda: device.clone.requests)
        assert "another program has it open" in refusal(device) and device.connections == 1
        watch.stop(how)
    assert device.connected == (how == signal.SIGKILL) and watch.stderr == ""
    if device.connected:  # so it doesn't advertise
        assert [port.name for port in find_bluetooth()] == [device.signal]
    with opened(device) as stream:
        assert b"12.6V" in reply(stream)
    wait_for(lambda: not device.connected)


@pytest.mark.slow
def test_a_program_that_forgets_to_close_it_still_disconnects(dongle):
    device = dongle()
    script = f"from parkplay_host.sources.obd.ports import Port; Port('ble:{device.address}', {{}}).open(0)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert device.connections == 1 and not device.connected


def test_at_the_exit_even_an_opening_is_broken_off(bluez, dongle):
    with ThreadPoolExecutor() as other:
        opening = other.submit(refusal, dongle(in_range=False))
        wait_for(lambda: bluez.agents)
        bluetooth.close_all()
        assert "link is lost" in opening.result()


def test_one_connected_dongle_is_not_taken_for_another(bluez, dongle, impatient):
    with opened(dongle()):
        assert "out of range" in refusal(bluez.add(Device("VEEPEAK", in_range=False)))


def test_two_classic_links_are_one_too_many(dongle):
    with opened(dongle(classic=True)):
        assert "another program has it open" in refusal(dongle(classic=True))


# Pairing


@pytest.mark.parametrize(
    ("name", "unpaired", "requests"),
    [("OBDLink CX", "answers", 1), ("OBD", "refuses", 1), ("OBD", "is silent", 1), ("OBD", "asks", 0)],
)
def test_it_is_paired_once_where_that_is_needed(dongle, impatient, name, unpaired, requests):
    device = dongle(name, unpaired=unpaired)
    assert works(device) and works(device)
    assert device.paired and device.pair_requests == requests


@pytest.mark.slow
def test_a_bond_that_the_dongle_forgot_is_made_anew_but_not_at_the_first_sign(dongle, monkeypatch):
    device = dongle("OBDLink CX", paired=True, forgot_bond=True)
    with monkeypatch.context() as briefly:
        briefly.setattr(bluetooth, "CONNECT_WITHIN", 0.4)
        for still_paired in (True, True, False):
            assert "hangs up" in refusal(device) and device.paired == still_paired
    assert works(device) and device.paired


@pytest.mark.slow
def test_a_dongle_that_keeps_hanging_up_is_not_given_up_in_the_middle_of_a_try(dongle, monkeypatch):
    device = dongle("OBDLink CX", paired=True, forgot_bond=True, links_after=0.8)
    monkeypatch.setattr(bluetooth, "CONNECT_WITHIN", 3.0)
    assert "hangs up" in refusal(device) and not device.cut_short


def test_only_the_dongle_may_pair_and_only_while_it_is_opened(bluez, dongle):
    device, stranger = dongle(in_range=False), bluez.add(Device("Phone"))
    with ThreadPoolExecutor() as other:
        opening = other.submit(opened, device)
        wait_for(lambda: bluez.agents)
        assert bluez.may_pair(device) and not bluez.may_pair(stranger)
        device.in_range = True
        with opening.result():
            wait_for(lambda: not bluez.agents)


# What the owner is told


@pytest.mark.parametrize(
    ("quirks", "cause"),
    [
        ({"in_range": False}, "out of range"),
        ({"layout": {"180f": {"2a19": NOTIFY}}}, "no OBD dongle"),
        ({"name": "OBDLink CX", "pairs": False}, "refused to pair. Unplug it, .* five minutes"),
        ({"name": "OBDLink CX", "paired": True, "wired": ("0000", "0000")}, "stays silent.* Unplug it"),
        ({"paired": True, "hangs_up_on_write": True}, "hangs up.* remove it"),
        ({"connect_errors": ("br-connection-profile-unavailable",)}, "write bt: for ble:"),
        ({"classic": True, "paired": False}, "isn't paired"),
        ({"classic": True, "in_range": False}, "out of range"),
    ],
)
def test_a_dongle_that_cannot_be_used_is_let_go_with_the_cause(dongle, impatient, quirks, cause):
    device = dongle(**quirks)
    with pytest.raises(OSError, match=cause), opened(device):
        pass
    assert not device.connected


def test_a_connection_that_never_comes_is_given_up(dongle, monkeypatch):
    monkeypatch.setattr(bluetooth, "CONNECT_WITHIN", 0.2)
    assert "out of range" in refusal(dongle(connect_errors=("timeout",)))


@pytest.mark.slow
def test_a_printer_with_a_dongles_service_is_only_asked_for_its_name(bluez, impatient):
    printer = bluez.add(Device("PT-210", VGATE, paired=True))
    assert "Is it a dongle?" in refusal(printer) and set(printer.written) == {b"ATI\r"}


@either_kind
@pytest.mark.parametrize(("powered", "cause"), [(False, "switched off"), (None, "has no Bluetooth")])
def test_a_radio_that_is_off_or_missing_is_named(bluez, dongle, classic, powered, cause):
    device = dongle(classic=classic)
    bluez.set_adapter(powered=powered)
    assert cause in refusal(device)
    bluez.set_adapter(powered=True)
    assert works(device)


@pytest.mark.parametrize("has_bus", [False, True])
def test_without_the_service_nothing_is_listed_or_said(tmp_path_factory, monkeypatch, caplog, capfd, has_bus):
    monkeypatch.setattr(bluetooth, "SCAN_FOR", 3600)  # which nobody waits for
    with private_bus(tmp_path_factory.mktemp("bus"), monkeypatch) if has_bus else ExitStack():
        assert find_bluetooth() == [] and "has no Bluetooth" in refusal(Device("VEEPEAK"))
    assert (caplog.text, *capfd.readouterr()) == ("", "", "")


def test_any_other_failure_is_given_in_the_systems_words(bluez, dongle):
    bluez.is_stuck = True
    assert "Operation already in progress" in refusal(dongle()) and find_bluetooth() == []


@pytest.mark.slow
def test_doctor_gives_the_cause_and_the_dongles_that_are_there(bluez, dongle, tmp_path, monkeypatch):
    def finding():
        wrong, place = Device("OBDII", classic=True), {"bind": "127.0.0.1", "port": 0, "state_dir": tmp_path}
        *_, (part, ok, words) = examine(
            Settings(signal=wrong.signal, vehicle="ford-obd", headless=True, **place)
        )
        assert (part, ok) == ("signal", False) and "isn't paired" in words
        return words

    monkeypatch.setattr("parkplay_host.app.launch.PARK_WITHIN", 0)
    assert "No Bluetooth dongle was found" in finding()
    assert f"{dongle().signal} (VEEPEAK, Bluetooth LE)" in finding()


# Other systems, as far as bleak's Linux backend can stand in for them


def test_elsewhere_le_needs_no_bluez_and_classic_has_a_serial_port(bluez, dongle, monkeypatch):
    async def as_on_macos(client):
        raise NotImplementedError

    monkeypatch.setattr(bluetooth, "HAS_BLUEZ", False)
    monkeypatch.setattr(BleakClient, "pair", as_on_macos)
    device, classic = dongle("OBDLink CX"), dongle(classic=True, in_range=False)
    assert works(device) and "name its serial port" in refusal(classic)
    assert [port.name for port in find_bluetooth()] == [device.signal]


def test_a_denied_permission_is_named(dongle, monkeypatch):
    async def denied():
        raise BleakBluetoothNotAvailableError("", BleakBluetoothNotAvailableReason.DENIED_BY_USER)

    monkeypatch.setattr(BleakAdapter, "get", denied)
    assert "allow it in the system's settings" in refusal(dongle())


# Finding and naming one


def test_likely_dongles_are_listed_first_and_none_is_connected_to(bluez, monkeypatch):
    monkeypatch.setattr("parkplay_host.sources.plugged_in.MOST_UNLIKELY", 3)
    listed = {
        "OBDII, paired Bluetooth": Device("OBDII", classic=True, paired=True),
        "vLinker MC-IOS, Bluetooth LE": Device("vLinker MC-IOS", rssi=-70),
        "no name, Bluetooth LE": Device("", advertised=["ffe0"], rssi=-80),
        "Ricardo's phone, paired Bluetooth": Device("Ricardo's phone", classic=True, paired=True),
        "PT-210, Bluetooth LE": Device("PT-210", advertised=["18f0"], rssi=-30),
        "[2JWatch, Bluetooth LE": Device("\x1b[2JWatch\n", rssi=-40),
    }
    left_out = [Device("Far", rssi=-90), Device("", rssi=-20), Device("OBDII", classic=True, in_range=False)]
    devices = [bluez.add(device) for device in (*left_out, *reversed(listed.values()))]
    found = [port for port in find_ports() if port.name.startswith("obd:")]
    assert [(port.description, port.name) for port in found] == [(key, listed[key].signal) for key in listed]
    assert [port.likely for port in found] == [True] * 3 + [False] * 3
    assert not any(device.connections for device in devices)


@pytest.mark.parametrize("separator", ["-", ""])
def test_an_address_may_be_typed_loosely(dongle, separator):
    device = dongle()
    device.signal = f"obd:BLE:{device.address.lower().replace(':', separator)}"
    assert works(device)


def test_a_uuid_stands_for_the_address_on_macos():
    uuid = "0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0"
    with pytest.raises(OSError, match=uuid.upper()):
        Port(f"ble:{uuid}", {}).open(38400)


@pytest.mark.parametrize("port", ["ble", "ble:", "ble:VEEPEAK", "ble:00:1D:A5:68:98", f"bt:{'0' * 32}"])
def test_a_bad_address_is_refused_with_an_example(port):
    with pytest.raises(BadInput, match=r"such as obd:(ble|bt):00:1D"):
        open_source(f"obd:{port}", "ford-obd")


@pytest.mark.slow
def test_other_dongles_do_not_wait_for_bleak_to_load():
    script = (
        "import sys, parkplay_host.sources.obd.polling, parkplay_host.sources.plugged_in; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "serial" in loaded and not {"bleak", "dbus_fast"} & {*loaded}
