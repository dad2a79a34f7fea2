"""A kiosk with no visitor: its show, and the stand's own sign."""

import pygame
import pytest
from PIL import Image

from parkplay_host.common.catalog import LANGUAGES
from parkplay_host.display.frame_maker import DIM_AFTER
from parkplay_host.display.kiosk_show import SECONDS_BETWEEN_SHOWS, SHOW_SECONDS
from parkplay_host.display.paint.painter import Painter
from parkplay_host.settings import LONGEST_TITLE
from tests.display.scenes import (
    SHAPES,
    URL,
    WIFI,
    Bench,
    RemoteBench,
    bots_alone,
    codes_in,
    locked,
    pixels,
    player,
    playing,
)
from tests.display.test_layouts import faults


def in_the_show(bench, second):
    bench.show(bots_alone())
    for _ in range(SECONDS_BETWEEN_SHOWS + second):
        bench.show(after=1)
    assert "Panda" in bench.words
    return bench


def test_the_show_has_every_big_moment_keeps_the_code_and_comes_round_again():
    bench, shows = Bench("800x480"), []
    bench.show(bots_alone())
    for _ in range(2):
        shows.append("")
        for _ in range(SECONDS_BETWEEN_SHOWS + SHOW_SECONDS):
            bench.show(after=1)
            shows[-1] += bench.words
            assert codes_in(bench.panel) == [URL]
    told = [
        "is skipped",
        "direction changes",
        "Wild Draw Four",
        "takes 4 cards",
        "catches",
        "wins the match!",
    ]
    for show in shows:
        places = [show.index(line) for line in ("Ana plays", "Come and play!", *told)]
        assert places == sorted(places)


def test_a_visitor_ends_the_show_at_once():
    bench = in_the_show(Bench("480x320"), 10)
    visited = bots_alone()
    visited["room"]["waiting"] = [player(5)]
    bench.show(visited)
    assert "Femi is waiting" in bench.words and "Panda" not in bench.words


def test_a_lock_ends_the_show_at_once_and_none_begins():
    bench, never_shown = in_the_show(Bench("480x320"), 10), Bench("480x320")
    for seconds in (0, SECONDS_BETWEEN_SHOWS + 5):
        bench.show(locked(bots_alone()), after=seconds)
        never_shown.now = bench.now
        never_shown.show(locked(bots_alone()))
        assert pixels(bench.panel) == pixels(never_shown.panel)


def test_a_car_of_bots_gets_no_show():
    bench = Bench("480x320")
    bench.show(playing(room={"players": bots_alone()["room"]["players"]}))
    bench.show(after=SECONDS_BETWEEN_SHOWS + 5)
    assert "Panda" not in bench.words


def test_a_dimmed_kiosk_brightens_for_its_show_but_stays_quiet():
    bench = RemoteBench((480, 320))
    bench.show(bots_alone())
    for _ in range(SECONDS_BETWEEN_SHOWS + SHOW_SECONDS):
        bench.show(after=1)
    assert {"wild", "catch", "fanfare"} <= {*bench.sounds}
    bench.sounds, brightness = [], set()
    bench.show(after=DIM_AFTER)
    for _ in range(SECONDS_BETWEEN_SHOWS + SHOW_SECONDS):
        bench.show(after=1)
        brightness.add(("Ana" not in bench.look["words"], bench.look["brightness"]))
    assert brightness == {(True, 255), (False, 130)} and not bench.sounds


@pytest.fixture
def stand(tmp_path):
    Image.new("RGB", (300, 100), "#ff00ff").save(tmp_path / "logo.png")
    return {
        "title": "Rivertown Motors: the Family Day weekend",
        "logo": tmp_path / "logo.png",
        "accent": "#0fc",
    }


@pytest.mark.parametrize("wifi", [None, WIFI])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_stand_shows_its_title_logo_and_color(stand, shape, wifi):
    assert len(stand["title"]) == LONGEST_TITLE
    bench = Bench(shape, demo=stand, wifi=wifi)
    assert not [*faults(bench.settle(bots_alone()))]
    assert stand["title"] in bench.words and URL in codes_in(bench.panel)
    for color in ("#ff00ff", "#00ffcc"):
        assert pygame.mask.from_threshold(bench.panel, color, (12, 12, 12)).count() > 300


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_show_fits_every_shape(monkeypatch, language):
    monkeypatch.setattr(Painter, "paint", lambda *_: [])
    for shape in SHAPES:
        bench = Bench(shape, language=language)
        bench.show(bots_alone())
        bench.show(after=SECONDS_BETWEEN_SHOWS - 1)
        for _ in range(SHOW_SECONDS):
            bench.show(after=1)
            assert not [fault for fault in faults(bench.dashboard.scene) if "cut short" in fault], shape
