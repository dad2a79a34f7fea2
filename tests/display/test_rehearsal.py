"""Art is drawn ahead in time to spare, and drawing it gives way to a lock."""

import pygame
import pytest

from parkplay_host.display import rehearsal
from parkplay_host.display.paint import backdrop, cache
from parkplay_host.display.paint.cache import Interrupted, interrupted_when
from parkplay_host.display.screens.seats import plate_sprites
from parkplay_host.display.window import Window
from parkplay_host.settings import Screen, Settings
from tests.display.scenes import SHAPES, Bench, bots_alone, finished, lobby, locked, pixels, playing


def forget_all_art():
    cache.store.clear()
    backdrop._backdrops.cache_clear()
    plate_sprites.cache_clear()


@pytest.fixture
def drawn(monkeypatch):
    """An entry for each picture that has been made from SVG."""
    forget_all_art()
    drawn, load = [], pygame.image.load_sized_svg
    monkeypatch.setattr(pygame.image, "load_sized_svg", lambda *what: drawn.append(what) or load(*what))
    return drawn


def rehearse(bench):
    """With time for only one piece at each try. Returns the number of tries."""
    for tries in range(1, 1000):
        answers = iter([False])
        if not bench.dashboard.rehearse(lambda answers=answers: next(answers, True)):
            return tries
    raise AssertionError("it never ends")


@pytest.mark.parametrize(
    ("before", "after", "seconds"),
    [
        (lobby(10), playing(10, {"kind": "deal", "seat": 0, "card": "R7", "color": "red"}), 0),
        (locked(lobby(3), "starting"), lobby(3), 0),
        (playing(6) | {"paused": "restarted"}, playing(6), 0),
        (finished(10, winners=[0]), None, 60),
        (playing(4), locked(playing(4)), 0),
    ],
    ids=["table", "lobby", "resumed", "podium", "lock"],
)
def test_the_next_screen_finds_its_art_ready_and_looks_the_same(drawn, before, after, seconds):
    def art_for_next_screen(prepare):
        forget_all_art()
        bench = Bench("1280x720")
        bench.show(before)
        shown = pixels(bench.panel)
        prepare(bench)
        assert pixels(bench.panel) == shown
        drawn.clear()
        bench.show(after, seconds)
        return len(drawn), pixels(bench.panel)

    cold, picture = art_for_next_screen(lambda bench: None)
    rehearsed, same_picture = art_for_next_screen(rehearse)
    assert rehearsed < cold / 2 and picture == same_picture


@pytest.mark.parametrize("shape", SHAPES)
def test_rehearsing_comes_to_an_end_after_any_screen(shape):
    bench = Bench(shape)
    for view in (locked(lobby(0)), lobby(0), lobby(2), bots_alone(), locked(bots_alone()), finished(first=9)):
        bench.show(view)
        assert rehearse(bench) < rehearsal.MOST_TRIES and rehearse(bench) == 1


def test_rehearsing_gives_up_if_nothing_can_be_kept(drawn, monkeypatch):
    monkeypatch.setattr(cache.store, "getsizeof", lambda surface: 2 * cache.BUDGET)
    monkeypatch.setattr(rehearsal, "MOST_TRIES", 5)
    bench = Bench("480x320")
    bench.show(lobby(2))
    assert rehearse(bench) == 11


def test_a_frame_that_was_broken_off_is_made_again(drawn):
    bench, plain = Bench("800x480"), Bench("800x480")
    with pytest.raises(Interrupted), interrupted_when(lambda: True):
        bench.show(lobby())
    bench.show()
    plain.show(lobby())
    assert pixels(bench.panel) == pixels(plain.panel)


def test_a_lock_does_not_wait_for_the_rest_of_a_screens_art(car, drawn, monkeypatch):
    shown, load = [], pygame.image.load_sized_svg
    car.room_link.on_frame = lambda view: (shown.append(view["lock"]), car.room_link.quit())
    with Window(Settings(screen=Screen(480, 320))) as window:
        assert car.url
        drawn.clear()
        monkeypatch.setattr(
            pygame.image, "load_sized_svg", lambda *what: car.lever.shift(parked=False) or load(*what)
        )
        window.run(car.room_link)
    assert shown == ["gear"]
    assert len(drawn) == 3  # the piece that was under way, the lock screen's sign, and its label
