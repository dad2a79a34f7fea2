"""What moves on the table, and when it stops."""

from itertools import islice
from typing import get_args

import pygame
import pytest

from parkplay_engine.events import EventKind
from parkplay_host.common.catalog import LANGUAGES
from parkplay_host.display.frame_maker import DIM_AFTER
from parkplay_host.display.paint import cache
from parkplay_host.display.paint.painter import Painter
from parkplay_host.display.screens.joining import CAPTION_SECONDS, CAPTIONS
from tests.benchmarks.bench_frames import busy_views
from tests.display.scenes import Bench, bots_alone, finished, lobby, locked, pixels, player, playing


def event(kind):
    color = {} if kind in ("penalty", "pending") else {"color": "red"}  # there it means "until that comes"
    return {"kind": kind, "seat": 0, "target": 2, "cards": 2, "card": "R7", **color}


@pytest.fixture
def bench():
    return Bench("800x480")


@pytest.mark.parametrize("kind", sorted({*get_args(EventKind)} - {"pass"}))
def test_each_event_gets_a_moment_and_then_the_table_rests(bench, kind):
    bench.settle(playing())
    bench.show(playing(4, event(kind), first=2))
    bench.show(after=0.25)
    during = pixels(bench.panel)
    bench.show(after=2.75)
    assert pixels(bench.panel) != during
    assert not bench.dashboard.timeline.moving(bench.now)
    assert bench.show(after=1) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_event_gets_its_own_line(language):
    bench, lines = Bench("480x320", language=language), set()
    for number, kind in enumerate(get_args(EventKind), 1):
        bench.show(playing(4, event(kind), first=number))
        bench.show(after=3)
        lines.add(bench.words)
    assert len(lines) == len(get_args(EventKind))


def test_the_table_tells_how_things_stand(bench):
    players = [
        player(0, team=0),
        player(1, away=True),
        player(2, away=True, covered=True),
        player(3, leaving=True),
    ]
    room = {"players": players, "waiting": [player(10)], "timer": 10}
    events = [event("play") | {"card": "W4", "color": "blue"}, {"kind": "pending", "seat": 1, "cards": 8}]
    bench.settle(
        playing(4, *events, room=room, top="W4", color="blue", penalty=8, facing="W4", time_left=7.5)
    )
    shown = {sprite.text for sprite in bench.dashboard.scene.sprites}
    assert shown >= {"Team 1 · 120", "Away · 64", "Bot plays · 310", "Leaving · 0", "Kim is waiting"}
    assert shown >= {"Ana plays Wild Draw Four: Blue", "Ben faces +8", "+8", "Blue", "UNO!", "48", "12"}
    bench.show(after=1)
    assert "4" in {sprite.text for sprite in bench.dashboard.scene.sprites} - shown


def test_the_animation_catches_up_with_fast_moves(bench):
    for number in range(1, 60):
        card = f"R{number % 10}"
        bench.show(
            playing(4, event("play") | {"card": card}, event("skip"), first=2 * number, top=card), 0.02
        )
    bench.show(after=0.55)
    assert bench.dashboard.timeline.pile(bench.now)[-1].card == "R9"


def test_the_longest_ending_settles_within_seven_seconds(bench):
    bench.show(playing())
    ending = playing(4, *map(event, ["jump_in", "play", "reshuffle", "penalty", "out"]), first=2)
    bench.show(finished() | {"events": ending["events"]})
    bench.show(after=7)
    assert "Next round" in bench.words
    assert not bench.dashboard.timeline.moving(bench.now)


def test_painting_only_what_changed_gives_the_whole_picture(monkeypatch):
    weigh = cache.store.getsizeof  # twenty times as heavy, sprites are dropped along the way
    monkeypatch.setattr(cache.store, "getsizeof", lambda surface: weigh(surface) * (cache.BUDGET // 2**20))
    cache.store.clear()
    bench, whole = Bench("round:480"), pygame.Surface((480, 480), depth=32)
    for view in islice(busy_views(), 0, 600, 6):
        bench.show(view, after=0.1)
        Painter(whole, round=True).paint(bench.dashboard.scene)
        assert pixels(bench.panel) == pixels(whole)
    assert sum(surface.width * surface.height * 4 for surface in cache.store.values()) <= 2**20


@pytest.mark.parametrize("menu", [False, True])
def test_the_very_next_frame_after_a_lock_holds_nothing_of_the_game(bench, menu):
    bench.show(playing(10, event("deal"), room={"claims": [1]}))
    bench.show(after=0.5)
    if menu:
        bench.key(pygame.K_c)
    bench.show(locked(bench.view))
    never_played = Bench("800x480")
    never_played.show(locked(lobby(0, code="OTHER")))
    assert pixels(bench.panel) == pixels(never_played.panel)
    assert "The car must be parked The gear is not in Park. Press P" in bench.words
    assert bench.show(after=0.1) == []


@pytest.mark.parametrize("view", [lobby(), playing(), finished(), locked(lobby())])
def test_a_simulation_is_always_labeled(bench, view):
    for signal, label in (("sim", "Simulation · P park"), ("log", "Simulation: recording"), ("can", None)):
        bench.status = bench.status._replace(can_shift=signal == "sim")
        bench.settle(view | {"signal": signal, "simulated": label is not None})
        bench.key(pygame.K_ESCAPE)
        assert label in bench.words if label else "Simulation" not in bench.words


def test_a_car_that_is_off_is_labeled_or_explained(bench):
    off = {"signal": "can", "simulated": False, "car_off": True}
    bench.status = bench.status._replace(can_shift=False)
    for view in (lobby(), playing(), finished()):
        bench.settle(view | off)
        assert "The car is off" in bench.words
    bench.settle(locked(lobby(), "gear") | off)
    assert bench.words == (
        "The car seems to be switched off "
        "It no longer says that it is parked. Switch the ignition on to play. "
        "Setup can let you play with the car off. Set the car up"
    )


@pytest.mark.parametrize("kiosk", [False, True])
def test_a_touch_or_a_key_on_the_resting_screen_counts_as_a_person(bench, kiosk):
    bench.status = bench.status._replace(can_shift=False)
    bench.settle(locked(playing(room={"kiosk": kiosk}), "resting"))
    bench.click("Touch the screen or press a key to wake it.")
    bench.key(pygame.K_a)
    assert bench.people_noticed == 2 and not bench.sent


def brightest(bench):
    return max(pixels(bench.panel))


def test_an_idle_screen_drifts_and_dims_until_it_is_used(bench):
    bench.settle(lobby())
    corners = set()
    for _ in range(12):
        bench.show(after=60)
        white = pygame.mask.from_threshold(bench.panel, [brightest(bench)] * 3, (1, 1, 1))
        corners.add(white.connected_component().get_bounding_rects()[0].topleft)
    assert len(corners) >= 8
    assert brightest(bench) < 140
    bench.show(lobby(5))
    assert brightest(bench) == 255


def test_a_kiosk_dims_while_only_bots_play_and_goes_through_its_captions(bench):
    captions = set()
    for number in range(DIM_AFTER // CAPTION_SECONDS + 3):
        bench.show(bots_alone(first=number + 1), after=CAPTION_SECONDS)
        if "Ana" in bench.words:  # between shows
            captions.add(bench.words.partition("KWXTB")[2])
    assert len(captions) == len(CAPTIONS)
    while "Ana" not in bench.words:
        bench.show(after=1)
    assert brightest(bench) < 140
    bench.show(bench.view | {"room": bench.view["room"] | {"waiting": [player(5)]}})
    assert brightest(bench) == 255
