import socket
from ipaddress import IPv4Address

import pytest
import zxingcpp

from parkplay_host.common.qr import qr_for_terminal, wifi_code
from parkplay_host.server import addresses, http_server
from parkplay_host.server.addresses import Interface, best_address
from parkplay_host.unit import status
from tests.support import command
from tests.support.car import parked_car
from tests.support.phones import joined
from tests.support.waiting import FakeClock, eventually, wait_for


def interface(name, address, **details):
    return Interface(name, IPv4Address(address), **details)


USELESS = [
    interface("lo", "127.0.0.1"),
    interface("docker0", "172.17.0.1"),
    interface("br-3f2a", "172.18.0.1"),
    interface("tailscale0", "100.64.0.1"),
    interface("wg0", "10.8.0.1"),
    interface("office", "10.9.0.1", tunnel=True),
    interface("wwan0", "10.70.1.9"),
    interface("eth1", "169.254.3.3"),
    interface("wlan9", "10.1.1.1", wireless=True, up=False),
]
CABLE = interface("eth0", "192.168.1.20")
WIFI = interface("wlan0", "192.168.43.17", wireless=True)
HOTSPOT = interface("wlan1", "10.42.0.1", wireless=True)


@pytest.mark.parametrize(
    ("usable", "best"),
    [([], None), ([CABLE], CABLE), ([CABLE, WIFI], WIFI), ([CABLE, WIFI, HOTSPOT], HOTSPOT)],
)
def test_the_address_is_the_one_that_phones_can_reach(usable, best):
    assert (
        best_address(USELESS + usable) == best_address(usable[::-1] + USELESS) == (best and str(best.address))
    )


def test_listing_the_real_interfaces_opens_no_socket(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert any(found.address.is_loopback for found in addresses.interfaces())


def test_the_code_follows_the_network(tmp_path, monkeypatch):
    present, clock = [], FakeClock()
    monkeypatch.setattr(status, "advertised_host", lambda bind, advertise: best_address(USELESS + present))
    with parked_car(tmp_path, clock=clock) as car:
        wait_for(lambda: car.console.status.no_network)
        assert car.console.status.url is None
        for found in (WIFI, HOTSPOT):
            present[:] = [found]
            clock.advance(3)
            wait_for(lambda found=found: car.url.startswith(f"http://{found.address}:"))


async def test_the_hint_about_mobile_data_comes_when_nobody_connects(tmp_path):
    clock = FakeClock()
    with parked_car(tmp_path, clock=clock) as car:
        assert car.url and not car.console.status.lonely
        clock.advance(30)
        await eventually(lambda: car.console.status.lonely)
        async with joined(car.url, 1):
            await eventually(lambda: not car.console.status.lonely)


def test_a_taken_default_port_gives_way_to_the_next_free_one(monkeypatch, caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(http_server, "DEFAULT_PORT", taken)
        with http_server.bind_port("127.0.0.1", None) as ours:
            assert taken < ours.getsockname()[1] < taken + http_server.PORTS_TRIED
    assert f"Port {taken} is in use" in caplog.text


def test_the_wifi_code_is_escaped():
    assert wifi_code('a;b,"c"', "d:e\\f") == r"WIFI:T:WPA;S:a\;b\,\"c\";P:d\:e\\f;;"
    assert wifi_code("Open", "") == "WIFI:T:nopass;S:Open;;"


def test_with_no_display_the_code_in_the_terminal_scans(tmp_path):
    blind = {"SDL_VIDEODRIVER": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    with command.head_unit(tmp_path, "--advertise", "car.test", headless=False, env=blind) as unit:
        url = unit.url
        wait_for(lambda: qr_for_terminal(url, colored=False) in unit.stderr)
    assert "going on headless" in unit.stderr and url.startswith("http://car.test:")
    lines = [line.rstrip("\n") for line in unit.err if line.startswith("█")]
    rows = [[255 * (glyph in lit) for glyph in line] for line in lines for lit in ("█▀", "█▄")]
    pixels = bytes(shade for row in rows for _ in range(4) for shade in row for _ in range(4))
    image = zxingcpp.ImageView(pixels, len(rows[0]) * 4, len(rows) * 4, zxingcpp.ImageFormat.Lum)
    assert [code.text for code in zxingcpp.read_barcodes(image)] == [url]

    with command.head_unit(tmp_path, "--fullscreen", headless=False, env=blind) as unit:
        assert (unit.wait(), unit.urls, "--fullscreen needs a display" in unit.stderr) == (2, [], True)
