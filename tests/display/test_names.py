"""Names are anybody's text."""

import re
from functools import partial

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parkplay_engine import Round
from parkplay_host.common.errors import BadInput
from parkplay_host.display.paint import lettering
from parkplay_host.display.paint.lettering import missing_fonts
from parkplay_host.display.still import save_still
from parkplay_host.settings import Screen
from tests.display.scenes import Bench, finished, lobby, pixels, player, playing

HOSTILE = [
    "محمد علي",
    "שרה",
    "王小明",
    "👩‍👩‍👧🎉",
    "W" * 5000,
    "Z" + "\u0301" * 60,
    "\0\ud800\u200b",
    "{name} %s",
    "\u202eAna\nBen",
    "\u200d\u0301",
]


def forget_fonts():
    for remembered in vars(lettering).values():
        if hasattr(remembered, "cache_clear"):
            remembered.cache_clear()


@pytest.fixture
def bare_system(monkeypatch):
    monkeypatch.setattr(lettering, "installed", lambda names: None)
    forget_fonts()
    yield
    forget_fonts()


def draw_hostile_names():
    bench, players = Bench("800x480"), [player(seat, name=name) for seat, name in enumerate(HOSTILE)]
    room = {"players": players}
    for view in (lobby(10, **room), finished(10, [4, 5], room=room), playing(10, first=5, room=room)):
        for sprite in bench.settle(view).sprites:
            if sprite.text:
                assert bench.panel.get_rect().contains(sprite.rect)
                assert sprite.rect[3] < 70
                assert sprite.surface.get_bounding_rect().width
    return bench.words


def test_hostile_names_stay_in_their_place():
    words = draw_hostile_names()
    assert all(kept in words for kept in ("محمد علي", "שרה", "{name} %s", "Ana Ben", "WW…", "Player 7"))
    assert ("王小明" in words) == ("CJK" not in missing_fonts())
    assert ("🎉" in words) == ("emoji" not in missing_fonts())


def test_without_the_systems_fonts_a_name_gives_way_to_a_number(bare_system):
    assert missing_fonts() == ["emoji", "CJK"]
    words = draw_hostile_names()
    assert all(kept in words for kept in ("محمد علي", "Player 3", "Player 4"))
    assert lettering.legible("Ana 🎉") == "Ana"


@pytest.mark.parametrize("scene", [lobby, playing, partial(finished, winners=[0])])
def test_twins_keep_their_number_when_their_name_is_cut(scene):
    bench, long = Bench("800x480"), "W" * 20
    players = [player(seat, name=f"{long} {seat + 2}") for seat in range(10)]
    bench.settle(lobby(10, players=players) if scene is lobby else scene(10, room={"players": players}))
    assert "… 2" in bench.words
    assert all(re.search(f"[W…] {number} ", bench.words + " ") for number in range(2, 12))


def test_the_header_names_only_those_waiting_who_are_still_there():
    bench = Bench("800x480")
    bench.settle(playing(room={"waiting": [player(4, away=True), player(5)]}))
    assert "Femi is waiting" in bench.words
    bench.settle(playing(room={"waiting": [player(4, away=True)]}))
    assert "waiting" not in bench.words


def test_arabic_letters_are_joined():
    assert lettering.measure("ببببب", 40, True) < 0.6 * 5 * lettering.measure("ب", 40, True)


def test_hebrew_runs_from_right_to_left():
    word, first = (lettering.line(text, 40, True, "white") for text in ("שי", "ש"))
    ink = pygame.mask.from_surface(first)
    assert (
        pygame.mask.from_surface(word).overlap_area(ink, (word.width - first.width, 0)) > 0.85 * ink.count()
    )


@settings(max_examples=150)
@given(st.text(st.characters(), max_size=40))
def test_any_text_fits_its_box(text):
    lines, size = lettering.fit(lettering.legible(text), 30, True, 150, 40)
    assert len(lines) == 1
    assert lettering.line(lines[0], size, True, "white").get_width() <= 150


def test_a_still_is_a_png_of_the_round_and_shows_no_hand(tmp_path):
    def still(round):
        save_still(round, HOSTILE[:7], Screen(800, 480), tmp_path / "table")
        picture = pygame.image.load(tmp_path / "table")
        assert (tmp_path / "table").read_bytes().startswith(b"\x89PNG")
        assert picture.get_size() == (800, 480)
        return pixels(picture)

    rounds = [Round.deal(7, seed=seed) for seed in range(40)]
    one, twin = next((a, b) for a in rounds for b in rounds if a.top == b.top and a.hands != b.hands)
    assert still(one) == still(twin) != still(next(other for other in rounds if other.top != one.top))
    with pytest.raises(BadInput, match="No such file"):
        save_still(one, HOSTILE[:7], None, tmp_path / "missing" / "table.png")
