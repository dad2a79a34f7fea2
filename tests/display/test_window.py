"""The real command in a real window, under Xvfb, worked with xdotool."""

import os
import subprocess

import pygame
import pytest
from PIL import ImageGrab

from parkplay_host.display import checks
from parkplay_host.display.window import NoDisplay, Window
from parkplay_host.settings import Screen, Settings
from tests.display.scenes import Bench, codes_in, lobby
from tests.support.command import head_unit
from tests.support.phones import joined
from tests.support.waiting import eventually, wait_for


class Desktop:
    def __init__(self, name):
        self.name = name
        self.env = {"DISPLAY": name, "SDL_VIDEODRIVER": "x11", "SDL_VIDEO_WINDOW_POS": "0,0"}

    def picture(self):
        image = ImageGrab.grab(xdisplay=self.name)
        return pygame.image.frombytes(image.tobytes(), image.size, "RGB")

    def codes(self):
        return codes_in(self.picture())

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=os.environ | self.env, text=True, timeout=20)

    def do_to_window(self, action, *words):
        window = self.do("mousemove", 5, 5, "getmouselocation").rpartition("window:")[2].strip()
        self.do(action, window, *words)


@pytest.fixture
def desktop():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x480x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield Desktop(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()


async def test_a_window_shows_the_join_address_and_takes_clicks_and_keys(desktop, tmp_path):
    twin = Bench("800x480")
    twin.settle(lobby())
    with head_unit(tmp_path, "--screen", "800x480", headless=False, env=desktop.env) as unit:
        assert await eventually(desktop.codes) == [unit.url]
        async with joined(unit.url, 1) as (phone,):
            desktop.do_to_window("windowfocus")
            desktop.do("mousemove", *twin.place_of("Add bot"), "click", 1)
            await phone.until(lambda view: len(view["room"]["players"]) == 2)
            desktop.do("key", "d")
            await phone.until(lambda view: view["lock"])
            await eventually(lambda: not desktop.codes())
            desktop.do("key", "p")
            await eventually(desktop.codes)
            desktop.do("key", "Return")
            await phone.until(lambda view: view["phase"] == "playing")
            assert len(phone.view["room"]["players"]) == 2
        desktop.do("key", "m", "ctrl+q")
        assert unit.wait() == 0
        assert '"muted": true' in (tmp_path / "sound.json").read_text()
        assert "Traceback" not in unit.stderr


def test_a_resized_window_is_laid_out_anew(desktop, tmp_path):
    with head_unit(tmp_path, "--screen", "800x480", headless=False, env=desktop.env) as unit:
        wait_for(desktop.codes)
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
    car.console.on_frame = lambda view: (shown.append(view["lock"]), car.console.quit())
    with Window(Settings(screen=Screen(480, 320))) as window:
        draw = window.dashboard.draw
        window.dashboard.draw = lambda *what: (draw(*what), car.lever.shift(parked=False))[0]
        assert car.url
        window.run(car.console)
        assert shown == ["gear"]
        assert codes_in(pygame.display.get_surface()) == []


def test_a_screen_that_nobody_can_see_counts_only_when_asked_for(monkeypatch):
    assert checks.video_driver() == "dummy"
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(NoDisplay, match="no screen"), Window(Settings()):
        pass
