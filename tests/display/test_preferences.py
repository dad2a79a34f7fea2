"""The menu's settings: the language, motion, the volume, the sound card and the Wi-Fi's code."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from parkplay_host.settings import load_settings
from parkplay_host.setup.settings_file import save_setting
from tests.display.scenes import URL, WIFI, Bench, RemoteBench, codes_in, finished, lobby, locked, playing
from tests.support.waiting import wait_for


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "settings.toml").write_text("volume = 30  # the baby sleeps\n")
    return file


@pytest.fixture
def in_settings(file):
    def open_menu(*pages, **settings):
        bench = Bench("1280x720", **settings)
        bench.dashboard.on_change = lambda *change: writer.submit(save_setting, file, *change)
        bench.settle(lobby())
        bench.key(pygame.K_ESCAPE)
        for label in ("Settings", *pages):
            bench.click(label)
        return bench

    with ThreadPoolExecutor(1) as writer:
        yield open_menu


def back_in_the_lobby(bench):
    while bench.dashboard.controls.pages:
        bench.key(pygame.K_ESCAPE)


def test_the_language_changes_at_once_and_is_saved(in_settings, file):
    bench = in_settings("Language", "Nederlands")
    assert "Taal" in bench.words
    wait_for(lambda: load_settings(file, {}).language == "nl")
    assert "# the baby sleeps" in file.read_text()


def test_reduced_motion_holds_at_once_and_is_saved(in_settings, file):
    bench = in_settings("Reduced motion")
    assert "On" in bench.words.split()
    wait_for(lambda: load_settings(file, {}).reduced_motion)
    back_in_the_lobby(bench)
    bench.settle(playing())
    bench.show(finished(first=2))
    bench.show(after=0.6)
    assert "+145" in bench.words  # not counted up

    assert "Off" in in_settings("Reduced motion", reduced_motion=True).words.split()
    wait_for(lambda: not load_settings(file, {}).reduced_motion)


def test_a_browser_table_follows_the_language():
    table = RemoteBench()
    table.show(lobby())
    table.settings = table.settings.model_copy(update={"language": "de"})
    assert "Scannen" in table.show(after=5)[-1]


def test_a_setting_that_cannot_be_saved_holds_and_says_so(in_settings, file):
    file.write_text("not toml")
    bench = in_settings("Language", "Deutsch")
    wait_for(lambda: bench.show() is None or "Nicht gespeichert" in bench.words)
    assert file.read_text() == "not toml"


def test_the_wifi_is_typed_on_the_screen_or_on_keys_and_becomes_the_code(in_settings, file):
    bench = in_settings("Wi-Fi", "ABC", "C", "abc", "a", "f", "äéñ", "é", "Space", "ñ")
    bench.key(pygame.K_BACKSPACE)
    bench.click("abc")
    bench.click("2")
    bench.key(pygame.K_TAB)
    for letter in 'pd;"m 1x':  # P, D and M are shortcuts anywhere else
        assert "Save" not in bench.words or not bench.dashboard.controls.wifi.password
        bench.key(ord(letter))
        bench.post(pygame.TEXTINPUT, text=letter)
        bench.show()
    bench.key(pygame.K_RETURN)
    back_in_the_lobby(bench)
    assert codes_in(bench.panel) == ['WIFI:T:WPA;S:Café 2;P:pd\\;\\"m 1x;;', URL] and bench.asked == []
    assert wait_for(lambda: tomllib.loads(file.read_text()).get("wifi")) == {
        "name": "Café 2",
        "password": 'pd;"m 1x',
    }


def test_without_a_name_the_wifi_has_no_code(in_settings, file):
    file.write_text('[wifi]\nname = "Our car"\n')
    bench = in_settings("Wi-Fi", wifi=WIFI)
    for _ in WIFI["name"]:
        bench.key(pygame.K_BACKSPACE)
    bench.click("Save")
    back_in_the_lobby(bench)
    assert codes_in(bench.panel) == [URL]
    wait_for(lambda: load_settings(file, {}).wifi is None)


@pytest.mark.parametrize(
    ("name", "password", "problem"),
    [("é" * 17, "long enough", "too long"), ("Car", "", "8 to 63"), ("Car", "Überraschung", "accents")],
)
def test_what_a_hotspot_would_refuse_cannot_be_saved(in_settings, name, password, problem):
    bench = in_settings("Wi-Fi", installed=True, wifi={"name": name, "password": password})
    assert problem in bench.words and "Save" not in bench.words


def test_a_lock_closes_the_wifi_form(in_settings):
    bench = in_settings("Wi-Fi", wifi=WIFI)
    bench.show(locked(bench.view))
    bench.post(pygame.TEXTINPUT, text="x")
    bench.settle(lobby())
    assert WIFI["password"] not in bench.words and "Add bot" in bench.words


def test_the_menu_leads_to_setup(in_settings):
    assert in_settings("Set the car up").asked == ["setup"]


def test_one_control_sets_the_volume_and_mutes():
    bench = Bench("1280x720")
    bench.settle(lobby())
    bench.key(pygame.K_ESCAPE)
    mute, *bars = bench.dashboard.scene.targets[-12:-1]
    for target, label in ((bars[2], "30%"), (mute, "Sound is off"), (bars[9], "100%")):
        bench.show(after=1)
        place = bench.dashboard.scene.layout.to_pixels(target.box.center)
        bench.post(pygame.MOUSEBUTTONDOWN, button=1, pos=place, touch=False)
        bench.show()
        assert label in bench.words
