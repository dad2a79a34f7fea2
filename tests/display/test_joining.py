"""The codes on the screen, read back as a phone's camera would."""

import pytest

from parkplay_host.display.frame_maker import DIM_AFTER
from parkplay_host.display.room_link import Status
from tests.display.scenes import SHAPES, URL, WIFI, Bench, codes_in, finished, lobby, playing

WIFI_CODE = r"WIFI:T:WPA;S:Our car;P:semi\;colon-2024;;"
KIOSK = {"kiosk": True}


@pytest.mark.slow
@pytest.mark.parametrize("wifi", [None, WIFI])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_lobby_and_a_kiosk_show_codes_that_scan_even_when_dimmed(shape, wifi):
    bench, codes = Bench(shape, wifi=wifi), [WIFI_CODE, URL] if wifi else [URL]
    deal = playing(10, {"kind": "deal", "seat": 0, "card": "R7"}, room=KIOSK)
    for view in (lobby(10), deal, finished(4, first=5, room=KIOSK)):
        bench.show(view)
        bench.show(after=1.2)  # cards or confetti are in the air
        assert codes_in(bench.panel) == codes
    bench.show(after=2 * DIM_AFTER)
    assert codes_in(bench.panel) == codes


def test_a_press_on_the_code_enlarges_it():
    def side():
        return next(sprite.rect[2] for sprite in bench.dashboard.scene.sprites if sprite.role == "code")

    bench = Bench("round:1080")
    bench.settle(lobby())
    small = side()
    assert small > 0.45 * bench.panel.width  # even in the lobby, it can be scanned from the back seat
    bench.click("Scan to play")
    assert side() > 1.2 * small
    assert codes_in(bench.panel) == [URL]
    bench.click("Scan to play")
    assert side() == small


def test_the_code_follows_the_address_and_goes_with_the_network():
    bench = Bench("800x480")
    bench.settle(lobby())
    assert {"192.168.4.1:8080/KWXTB", "192.168.4.1:8080/KWXTB/table"} <= set(bench.words.split())
    assert "mobile data" not in bench.words
    bench.status = Status("http://10.0.0.7:8081/KWXTB", lonely=True, notices=("not_saving",), can_shift=True)
    bench.show()
    assert codes_in(bench.panel) == [bench.status.url]
    assert "mobile data" in bench.words
    assert "Can’t save" in bench.words
    bench.status = Status(no_network=True, can_shift=True)
    bench.show()
    assert codes_in(bench.panel) == []
    assert "No network" in bench.words
