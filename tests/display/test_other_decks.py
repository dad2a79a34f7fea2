"""The table with the ruthless and the two-sided deck, as a real room shows it."""

from itertools import groupby, pairwise

import pygame
import pytest

from parkplay_host.display.paint.painter import Painter
from parkplay_host.protocol.commands import SetRules
from tests.display.scenes import Bench, game, lobby, locked, pixels
from tests.display.test_moments import FRAME, film, luminances, most_flashes_a_second
from tests.support.room import Scene

NAMES = ("Ana", "Ben", "Cleo")
FLIPPERS = ("RF/G1 R1/B2 R2/B1", "G7/RF B8/Y1 B9/Y2", "YF/WX Y4/R+5 RF/G9")
FOURTEEN = "Y0 Y1 Y1 Y2 Y2 Y3 Y3 Y4 Y4 Y6 Y6 Y7 Y8 Y8"


def watched(*hands, bench=None, **details):
    room, bench = Scene(*NAMES[: len(hands)]).lay_out(*hands, **details), bench or Bench("480x320")
    bench.settle(room.public)
    return room, bench


def by_day(hands=FLIPPERS, **settings):
    bench = Bench("480x320", **settings)
    return watched(*hands, bench=bench, top="Y9/R9 R5/R5", draw="B3/G4", preset="day_and_night")


def test_the_lobby_offers_five_games_with_a_press():
    bench = Bench("800x480")
    bench.settle(lobby())
    for name in ("Junior", "Party", "Ruthless", "Day and Night", "Classic"):
        bench.click(name)
    games = ("junior", "party", "ruthless", "day_and_night", "standard")
    assert bench.sent == [SetRules(preset=preset) for preset in games]


def test_a_flip_sweeps_the_night_in_from_the_left_and_the_next_brings_the_day_back():
    room, bench = by_day()
    assert min(luminances(bench, (2, 1))) > 0.3
    room.move("Ana", "play RF")
    seen = [tuple(half > 0.2 for half in luminances(bench, (2, 1))) for _ in film(bench, room.public)]
    assert [lit for lit, _ in groupby(seen)] == [(True, True), (False, True), (False, False)]
    assert luminances(bench, (1, 1))[0] < 0.12
    room.move("Ben", "play RF")
    bench.settle(room.public)
    assert min(luminances(bench, (2, 1))) > 0.3


def test_in_a_flip_painting_only_what_changed_gives_the_whole_picture():
    (room, bench), whole = by_day(), pygame.Surface((480, 320), depth=32)
    room.move("Ana", "play RF")
    for scene in film(bench, room.public, 2, step=0.1):
        Painter(whole).paint(scene)
        assert pixels(bench.panel) == pixels(whole)


@pytest.mark.parametrize("reduced_motion", [False, True])
@pytest.mark.parametrize("apart", [0.25, 0.5])  # seconds; no bot is quicker
def test_flips_in_quick_succession_do_not_flash(reduced_motion, apart):
    hands = ("RF/RF GF/GF BF/BF YF/YF R1/R1 R2/R2", "RF/RF GF/GF BF/BF YF/YF R3/R3 R4/R4")
    bench = Bench("480x320", reduced_motion=reduced_motion)
    room, _ = watched(*hands, bench=bench, top="R5/R5", preset="day_and_night")
    frames = []
    for turn in range(8):
        who = NAMES[turn % 2]
        room.move(who, next(move for move in room.me(who)["moves"] if move.endswith("F")))
        frames += [luminances(bench, (6, 6)) for _ in film(bench, room.public, apart if turn < 7 else 2)]
    assert 0 < max(map(most_flashes_a_second, zip(*frames, strict=True))) <= 3


@pytest.mark.parametrize("after", [0.3, 0.8, 1.2])
def test_a_lock_in_mid_flip_leaves_nothing_of_the_day_or_the_game(after):
    room, bench = by_day()
    room.move("Ana", "play RF")
    bench.show(room.public)
    bench.show(after=after)
    room.shift(parked=False)
    bench.show(room.public)
    never_played = Bench("480x320")
    never_played.show(locked(lobby(0, code="OTHER")))
    assert pixels(bench.panel) == pixels(never_played.panel)


def test_no_frame_depends_on_the_faces_in_anyones_hand():
    def frames(hands):
        room, bench = by_day(hands)
        room.move("Ana", "play RF")
        return [pixels(bench.panel) for _ in film(bench, room.public, 2, step=0.2)]

    assert frames(FLIPPERS) == frames(("RF/WX G7/R+5 Y4/Y1", "R1/G9 YF/G1 B9/RF", "R2/B2 B8/B1 RF/Y2"))


def test_the_draw_pile_shows_its_top_cards_hidden_face():
    _, bench = by_day()
    assert bench.places_of_card("G4", "night") and not bench.places_of_card("B3", "day")


def test_the_results_show_a_last_flip_and_not_the_card_that_it_turned_up():
    room, bench = by_day(("RF/G1", "G7/RE B8/Y1"))
    room.move("Ana", "play RF")
    bench.settle(room.public)
    assert room.table["top"] == "R9" and not bench.places_of_card("R9", "night")
    assert bench.places_of_card("RF", "night")


def test_a_stack_grows_card_for_card_as_it_travels():
    room, bench = watched("RD R1 R2", "G+4 G1 G2", "W10 B1 B2", preset="ruthless")

    def towed():
        road = bench.settle(room.public).sprites
        return sum(sprite.role == "effect" for sprite in road)

    lengths = []
    for who, move in zip(NAMES, ("RD", "G+4", "W10 red"), strict=True):
        room.move(who, f"play {move}")
        lengths.append(towed())
    assert [after - before for before, after in pairwise(lengths)] == [4, 10]
    assert "+16" in bench.words


def test_the_roulette_deals_card_by_card():
    room, bench = watched("WC R1 R2", "G1 G2 G3 G4 G5", draw="Y1 B1 Y2 R9 B9", preset="ruthless")
    room.move("Ana", "play WC")
    bench.settle(room.public)
    room.move("Ben", "color red")
    counted = [
        next(sprite.text for sprite in scene.sprites if sprite.text in set("56789"))
        for scene in film(bench, room.public)
    ]
    held = [(count, len(list(frames)) * FRAME) for count, frames in groupby(counted)]
    assert [count for count, _ in held] == list("56789")
    assert min(seconds for _, seconds in held) > 0.2


def test_a_hand_shows_how_near_the_knockout_is_and_then_that_it_is_out():
    room, bench = watched("R+4 R1 R2", FOURTEEN, "G1 G2", preset="ruthless", knockout=15, stacking=False)
    assert bench.words.count("/15") == 1 and "14 /15" in bench.words
    room.move("Ana", "play R+4")
    told = [" ".join(sprite.text for sprite in scene.sprites) for scene in film(bench, room.public)]
    assert "/15" in told[0] and "Out · 0" not in told[0]
    assert "/15" not in told[-1] and "Out · 0" in told[-1]
    assert not bench.dashboard.timeline.moving(bench.now)


def test_the_last_one_left_has_its_results_within_three_seconds():
    room, bench = watched("WC R1 R2", FOURTEEN, draw="Y9 B1 R9", preset="ruthless", knockout=15, target=500)
    room.move("Ana", "play WC")
    room.move("Ben", "color red")
    bench.settle(room.public)
    assert "Next round" in bench.words and "Out" in bench.words and "250" in bench.words
    assert not bench.dashboard.timeline.moving(bench.now)


@pytest.mark.parametrize("view", [lobby(**game("day_and_night")), None], ids=["lobby", "table"])
def test_every_word_stands_out_from_the_daylight(view):
    bench = Bench("1280x720")
    room, _ = watched(*FLIPPERS, bench=bench, top="R5/R5", draw="B3/G4", preset="day_and_night")
    for sprite in bench.settle(view or room.public).sprites:
        if sprite.text:
            patch = bench.panel.subsurface(sprite.rect)
            colors = (patch.get_at((x, y)) for x in range(patch.width) for y in range(patch.height))
            shades = sorted(0.05 + luminance(color) for color in colors)
            behind = shades[len(shades) // 2]
            assert max(behind / shades[0], shades[-1] / behind) >= 3, sprite.text


def luminance(color):
    red, green, blue = ((part / 255) ** 2.2 for part in color[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
