"""A trip on the table: the cup, coming back, reactions, daylight and the scenery."""

from datetime import datetime
from itertools import combinations

import pygame
import pytest
from PIL import ImageChops, ImageStat

from parkplay_host.display import frame_maker
from parkplay_host.display.controls import Open
from parkplay_host.protocol.choices import PRIZES
from tests.display.scenes import (
    SHAPES,
    URL,
    WIFI,
    Bench,
    RemoteBench,
    as_image,
    codes_in,
    cup,
    finished,
    game,
    lobby,
    locked,
    pixels,
    player,
    playing,
)


def brightness(bench):
    return ImageStat.Stat(as_image(bench.panel).convert("L")).mean[0]


@pytest.mark.parametrize("wifi", [None, WIFI])
@pytest.mark.parametrize("shape", ["800x480", "round:800", "720x1280"])
def test_the_code_can_be_scanned_beside_the_trip_and_on_coming_back(shape, wifi):
    bench = Bench(shape, wifi=wifi)
    bench.settle(lobby(**cup()))
    assert URL in codes_in(bench.panel) and "Stop 5: Ana leads by 4" in bench.words
    room = {"players": [player(seat, away=seat > 1) for seat in range(10)]}
    bench.settle(playing(10, room=room) | {"paused": "restarted"})
    assert URL in codes_in(bench.panel)
    assert all(words in bench.words for words in ("Welcome back!", "Ben to play", "2 of 10", "310", "499"))


def test_a_new_trip_is_crowned_first_and_a_lock_ends_that():
    old = cup()
    new = lobby(trip=old["trip"] | {"stop": 1, "winners": [], "champions": old["tally"][:1]})
    for lock in (False, True):
        bench = Bench("800x480")
        bench.settle(lobby(**old))
        bench.settle(new)
        assert "Ana wins the trip! 51 points" in bench.words and "Start" not in bench.words
        if lock:
            bench.show(locked(new))
            assert "Ana" not in bench.words and not bench.dashboard.timeline.moving(bench.now)
        bench.show(new, after=0 if lock else 4)
        assert "Stop 1: Ana won the last trip" in bench.words


def test_the_lock_screen_shows_nothing_of_a_trip_or_the_daylight():
    plain, other = Bench("800x480"), Bench("800x480", daylight="day")
    plain.show(locked(lobby()))
    other.settle(playing(room=cup()))
    other.show(finished(winners=[0], first=2, room=cup()))
    other.show(locked(other.view), after=1)
    assert pixels(other.panel) == pixels(plain.panel)


def test_each_prize_and_the_balloon_show_at_the_table():
    def picture(view, **details):
        bench = Bench("800x480")
        bench.settle(view(2, room={"players": [player(0, **details), player(1)]}))
        return pixels(bench.panel)

    assert len({picture(finished, wears=wears) for wears in [[], *([name] for name in PRIZES)]}) == 13
    assert len({picture(playing, **one) for one in ({}, {"little": True}, {"wears": ["hat/cap"]})}) == 3


def test_a_thrown_horn_sounds_and_the_animal_answers_once_it_is_hit():
    bench = RemoteBench()
    bench.show(playing())
    bench.show(playing(4, {"kind": "react", "player": 0, "reaction": "horn", "at": 2}, first=2), after=3)
    assert bench.sounds[-1] == "horn"
    table = Bench("800x480")
    table.settle(playing())
    frog = table.dashboard.scene.faces[2].inflate(60, 60)
    place = pygame.Rect(
        table.dashboard.scene.layout.to_pixels(frog.topleft), [table.dashboard.scene.px(frog.width)] * 2
    )
    looks = [pixels(table.panel.subsurface(place))]
    table.show(bench.view)
    for after in (0.05, 1, 3):
        table.show(after=after)
        looks.append(pixels(table.panel.subsurface(place)))
    assert looks[0] == looks[1] == looks[3] != looks[2]


def test_the_menu_steps_through_night_day_and_the_clock(monkeypatch):
    class Clock:
        now = staticmethod(lambda: datetime(2026, 7, 1, hour))

    monkeypatch.setattr(frame_maker, "datetime", Clock)
    bench, saved, hour = Bench("800x480"), [], 19
    bench.dashboard.on_change = lambda *change: saved.append(change)
    bench.settle(playing())
    bench.key(pygame.K_ESCAPE)
    lit = [brightness(bench) > 100]
    for _ in range(2):
        bench.click("Daylight")
        lit.append(brightness(bench) > 100)
    for hour in (6, 7, 18):  # noqa: B007 (the clock reads it)
        bench.show(after=1)
        lit.append(brightness(bench) > 100)
    assert lit == [False, True, False, False, True, True]
    assert saved == [("daylight", "day"), ("daylight", "clock")]


def test_by_day_only_a_decks_night_side_stays_dark():
    bench, lit = Bench("480x320", daylight="day"), []
    for preset, side in (("ruthless", "day"), ("day_and_night", "day"), ("day_and_night", "night")):
        bench.settle(playing(room=game(preset), side=side))
        lit.append(brightness(bench) > 100)
    assert lit == [True, True, False]


@pytest.mark.parametrize("daylight", ["day", "night"])
def test_each_of_five_stops_has_its_own_scenery(daylight):
    bench, pictures = Bench("560x320", daylight=daylight), []
    for stop in range(1, 6):
        bench.settle(playing(room=cup(stop=stop)))
        pictures.append(as_image(bench.panel))
    for one, other in combinations(pictures, 2):
        assert sum(ImageChops.difference(one, other).convert("L").histogram()[8:]) > 0.01 * 560 * 320


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seats", [2, 4, 10])
def test_a_slow_second_press_gives_no_match_up(shape, seats):
    restarted = playing(seats) | {"paused": "restarted"}
    for view, pages, label in (
        (restarted, [], "New match"),
        (playing(seats), [Open("menu")], "End the match"),
    ):
        bench = Bench(shape)
        bench.settle(view)
        bench.dashboard.controls.pages = pages
        bench.key(pygame.K_F1)
        place = bench.place_of(label)
        for _ in range(2):
            bench.show(after=1)
            bench.post(pygame.MOUSEBUTTONDOWN, button=1, pos=place, touch=False)
            bench.show()
        assert not bench.sent, label
