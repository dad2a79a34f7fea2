"""The real command in a real window, under Xvfb, worked with xdotool."""

import pygame
import pytest

from parkplay_host.display.window import NoDisplay, Window, video_driver
from parkplay_host.settings import Screen, Settings
from tests.display.scenes import Bench, codes_in, lobby
from tests.support.command import head_unit
from tests.support.desktop import virtual_desktop
from tests.support.phones import joined
from tests.support.waiting import eventually, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def desktop():
    with virtual_desktop((800, 480)) as desktop:
        yield desktop


async def test_a_window_shows_the_join_address_and_takes_clicks_and_keys(desktop, tmp_path):
    twin = Bench("800x480")
    twin.settle(lobby())
    with head_unit(tmp_path, "--screen", "800x480", headless=False, env=desktop.env) as unit:
        assert await eventually(lambda: codes_in(desktop.picture())) == [unit.url]
        async with joined(unit.url, 1) as (phone,):
            desktop.do_to_window("windowfocus")
            desktop.do("mousemove", *twin.place_of("Add bot"), "click", 1)
            await phone.until(lambda view: len(view["room"]["players"]) == 2)
            desktop.do("key", "d")
            await phone.until(lambda view: view["lock"])
            await eventually(lambda: not codes_in(desktop.picture()))
            desktop.do("key", "p")
            await eventually(lambda: codes_in(desktop.picture()))
            desktop.do("key", "Return")
            await phone.until(lambda view: view["phase"] == "playing")
            assert len(phone.view["room"]["players"]) == 2
        desktop.do("key", "m", "ctrl+q")
        assert unit.wait() == 0
        assert '"muted": true' in (tmp_path / "sound.json").read_text()
        assert "Traceback" not in unit.stderr


def test_a_resized_window_is_laid_out_anew(desktop, tmp_path):
    with head_unit(tmp_path, "--screen", "800x480", headless=False, env=desktop.env) as unit:
        wait_for(lambda: codes_in(desktop.picture()))
        desktop.do_to_window("windowsize", 280, 480)
        assert wait_for(lambda: codes_in(desktop.picture().subsurface(0, 0, 280, 480))) == [unit.url]
        assert unit.stop() == 0


def test_a_kiosk_fills_a_rotated_screen(desktop, tmp_path):
    with head_unit(
        tmp_path, "--fullscreen", "--rotate", 90, command="demo", headless=False, env=desktop.env
    ) as unit:
        assert wait_for(lambda: codes_in(desktop.picture().subsurface(0, 0, 260, 480))) == [unit.url]
        assert unit.stop() == 0


def test_a_frame_is_never_shown_if_the_car_left_park_while_it_was_drawn(car):
    shown = []
    car.room_link.on_frame = lambda view: (shown.append(view["lock"]), car.room_link.quit())
    with Window(Settings(screen=Screen(480, 320))) as window:
        draw = window.dashboard.draw
        window.dashboard.draw = lambda *what: (draw(*what), car.lever.shift(parked=False))[0]
        assert car.url
        window.run(car.room_link)
        assert shown == ["gear"]
        assert codes_in(pygame.display.get_surface()) == []


def test_a_screen_that_nobody_can_see_counts_only_when_asked_for(monkeypatch):
    assert video_driver() == "dummy"
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(NoDisplay, match="no screen"), Window(Settings()):
        pass
