"""What a passenger can tell from the table while it moves: what was played, whom it hit, and who is next."""

import math
from itertools import islice, pairwise

import pygame
import pytest
from PIL import Image

from parkplay_engine import COLORS, DECK
from parkplay_engine.for_host import COLOR_OF, RANK_OF
from parkplay_host.art.characters import ANIMALS, Mood
from parkplay_host.common.catalog import say
from parkplay_host.display.kiosk_show import SECONDS_BETWEEN_SHOWS, SHOW_SECONDS
from parkplay_host.display.paint import sprites
from parkplay_host.display.paint.painter import Painter
from parkplay_host.display.seating import CAR_LENGTH, DISCARD_WIDTH, FACE_WIDTH, seating_of
from parkplay_host.display.timeline import tilt_of
from tests.benchmarks.bench_frames import busy_views
from tests.display.scenes import SHAPES, Bench, as_image, bots_alone, finished, lobby, pixels, playing

FRAME = 1 / 30
LINEAR = [round(255 * (level / 255) ** 2.2) for level in range(256)] * 3
LUMINANCE = (0.2126, 0.7152, 0.0722, 0)


def play(card, seat=0, color="red"):
    return {"kind": "play", "seat": seat, "card": card, "color": color}


def seating(bench):
    return seating_of(bench.dashboard.scene.layout, len(bench.view["room"]["players"]))


def film(bench, view, seconds=3, step=FRAME):
    """Yields the scene of each frame."""
    bench.show(view)
    for _ in range(round(seconds / step)):
        yield bench.dashboard.scene
        bench.show(after=step)


def name_of(card):
    if RANK_OF[card].isdigit():
        return say("en", f"card.{COLOR_OF[card]}", number=RANK_OF[card])
    return say("en", f"card.{card}")


@pytest.mark.slow
@pytest.mark.parametrize("frames_a_move", [2, 15, 45])
def test_caption_and_picture_agree_in_every_frame(monkeypatch, frames_a_move):
    monkeypatch.setattr(Painter, "paint", lambda *_: [])  # the scene says what lies on top
    bench, agreed = Bench("480x320"), set()
    bench.show(playing(10))
    width = bench.dashboard.scene.px(DISCARD_WIDTH * seating(bench).middle.size)
    tilts = {tilt_of({"n": number}) for number in range(7)}
    card_of = {pixels(sprites.card(card, width, tilt)): card for card in set(DECK) for tilt in tilts}
    for view in islice(busy_views(), 0, 30 * 900 // frames_a_move, 30):
        for scene in film(bench, view, frames_a_move * FRAME):
            for caption in (sprite.text for sprite in scene.sprites if " plays " in sprite.text):
                top = card_of[
                    pixels([sprite for sprite in scene.sprites if sprite.role == "card"][-1].surface)
                ]
                card, _, color = caption.partition(" plays ")[2].partition(": ")
                assert card == name_of(top)
                assert (color or card.split()[0]) in {sprite.text for sprite in scene.sprites}
                agreed.add(caption)
    assert len(agreed) > 8


def test_a_skip_is_told_no_sooner_than_it_is_seen():
    bench, told = Bench("800x480"), []
    bench.settle(playing(top="R8"))
    for _ in film(bench, playing(4, play("RS"), {"kind": "skip", "seat": 1}, first=2, top="RS", turn=2), 1):
        lines = [line for line in ("plays Red 8", "plays Red Skip", "is skipped") if line in bench.words]
        told += [lines] * (told[-1:] != [lines])
    assert told == [[], ["plays Red Skip"], ["plays Red Skip", "is skipped"]]


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seats", [2, 5, 10])
def test_a_big_moment_is_large_and_never_hides_whom_it_hits(monkeypatch, shape, seats):
    monkeypatch.setattr(Painter, "paint", lambda *_: [])
    bench, victim = Bench(shape), seats // 2
    bench.settle(playing(seats, turn=0))
    blows = (
        [play("W4", color="green"), {"kind": "penalty", "seat": victim, "cards": 4}],
        [play("RS"), {"kind": "skip", "seat": victim}],
        [{"kind": "catch", "seat": 0, "target": victim}, {"kind": "penalty", "seat": victim, "cards": 2}],
    )
    for number, events in enumerate(blows, 1):
        largest = 0
        for scene in film(bench, playing(seats, *events, first=10 * number, turn=0), step=0.1):
            if not any(cue.subject == victim for cue in bench.dashboard.timeline.running(bench.now)):
                continue
            middle = pygame.Rect(0, 0, *[scene.px(scene.faces[victim].width * 0.6)] * 2)
            middle.center = scene.layout.to_pixels(scene.faces[victim].center)
            assert [sprite.role for sprite in scene.sprites if middle.colliderect(sprite.rect)][-1] == "face"
            largest = max([largest, *(sprite.rect[2] for sprite in scene.sprites if sprite.zoom != 1)])
        assert largest > 0.15 * min(bench.panel.size)


def the_car(bench):
    """Its place in layout units, and whether it points clockwise."""
    scene, road = bench.dashboard.scene, seating(bench).road
    pictures = [pixels(sprites.car(color, scene.px(road.width * CAR_LENGTH))) for color in (*COLORS, None)]
    [car] = [
        sprite for sprite in scene.sprites if sprite.role == "effect" and pixels(sprite.surface) in pictures
    ]
    place = pygame.Vector2(scene.to_units(pygame.Rect(car.rect).center))
    return place, (place - road.center).cross(pygame.Vector2(1, 0).rotate(-car.turn)) > 0


def seats_passed(bench, view):
    """In order, those whose stops the car is nearest to."""
    stops = [seating(bench).road.at(stop)[0] for stop in seating(bench).stops]
    passed = []
    for _ in film(bench, view, step=0.05):
        place, _ = the_car(bench)
        nearest = min(range(len(stops)), key=lambda seat: math.dist(stops[seat], place))
        passed += [nearest] * (passed[-1:] != [nearest])
    assert math.dist(stops[passed[-1]], the_car(bench)[0]) < 4
    return passed


def test_the_car_drives_to_the_turn_rolls_past_a_skip_and_turns_round_at_a_reverse():
    bench = Bench("480x320")
    bench.settle(playing(5, turn=3))
    assert seats_passed(bench, playing(5, play("R1", 3), first=2, top="R1", turn=4)) == [3, 4]
    skip = [play("RS", 4), {"kind": "skip", "seat": 0}]
    assert seats_passed(bench, playing(5, *skip, first=3, top="RS", turn=1)) == [4, 0, 1]
    assert the_car(bench)[1]
    reverse = [play("RR", 1), {"kind": "reverse", "seat": 1}]
    assert seats_passed(bench, playing(5, *reverse, first=5, top="RR", turn=0, direction=-1)) == [1, 0]
    assert not the_car(bench)[1]


def test_with_two_players_a_skip_is_a_lap():
    bench = Bench("480x320")
    bench.settle(playing(2, turn=0))
    skip = playing(2, play("RS"), {"kind": "skip", "seat": 1}, first=2, top="RS", turn=0)
    assert seats_passed(bench, skip) == [0, 1, 0]


def mood_of(bench, seat):
    scene = bench.dashboard.scene
    shown = [pixels(sprite.surface) for sprite in scene.sprites if sprite.role == "face"]
    width = scene.px(FACE_WIDTH * seating(bench).size)
    [mood] = [mood for mood in Mood.__args__ if pixels(sprites.face(ANIMALS[seat], mood, width)) in shown]
    return mood


def test_faces_follow_the_game():
    bench = Bench("800x480")
    bench.settle(playing(counts=[5, 5, 2, 12]))
    assert [mood_of(bench, seat) for seat in range(4)] == ["calm", "calm", "smug", "worried"]
    hit = playing(4, play("RD"), {"kind": "penalty", "seat": 1, "cards": 2}, first=2, counts=[4, 7, 2, 12])
    felt = [mood_of(bench, 1) for _ in film(bench, hit, step=0.2)]
    assert [after for before, after in pairwise(felt) if before != after] == ["worried", "shocked", "calm"]
    bench.show(playing(4, {"kind": "uno", "seat": 2}, first=4, counts=[4, 7, 1, 12]))
    bench.show(after=0.5)
    assert [mood_of(bench, seat) for seat in (1, 2)] == ["worried", "delighted"]


def test_a_match_ends_on_a_podium_and_a_round_does_not():
    def large_faces(view):
        bench = Bench("1920x720")
        faces = [pygame.Rect(sprite.rect) for sprite in bench.settle(view).sprites if sprite.role == "face"]
        return sorted((face for face in faces if face.width == face.height), key=lambda face: face.top)

    assert len(large_faces(finished())) == 1
    first, second, third = (face for face in large_faces(finished(winners=[0])) if face.right < 960)
    assert second.centerx < first.centerx < third.centerx
    assert first.bottom < second.bottom < third.bottom and first.width > 720 / 5


def luminances(bench, tiles):
    """Relative to white, for each tile of a grid."""
    image = as_image(bench.panel).point(LINEAR)
    return [
        level / 255 for level in image.convert("L", LUMINANCE).resize(tiles, Image.Resampling.BOX).tobytes()
    ]


def most_flashes_a_second(levels):
    """As WCAG counts them: a flash is a rise and a fall, each by a tenth of white's luminance."""
    turns, lowest, highest, rising = [], levels[0], levels[0], None
    for frame, level in enumerate(levels):
        lowest, highest = min(lowest, level), max(highest, level)
        if (rising is not True and level - lowest >= 0.1) or (rising is not False and highest - level >= 0.1):
            turns.append(frame)
            rising, lowest, highest = level - lowest >= 0.1, level, level
    return max((sum(start <= turn < start + 1 / FRAME for turn in turns) / 2 for start in turns), default=0)


@pytest.mark.slow
def test_nothing_flashes_faster_than_three_times_a_second():
    assert most_flashes_a_second([0, 0, 0, 0.2, 0.2, 0.2] * 10) == 5
    bench, frames = Bench("480x320"), []
    for view in islice(busy_views(), 0, 1200, 2):
        bench.show(view, after=FRAME)
        frames.append(luminances(bench, (6, 6)))  # a tile is the least area that WCAG counts
    bench.show(bots_alone(first=1000))
    bench.show(after=SECONDS_BETWEEN_SHOWS - 1)
    frames += [luminances(bench, (6, 6)) for _ in film(bench, bench.view, SHOW_SECONDS)]
    assert 0 < max(map(most_flashes_a_second, zip(*frames, strict=True))) <= 3


def test_the_place_takes_the_color_in_force_and_stays_dark():
    bench, the_suit = Bench("800x480"), (525, 220)
    for number, color in enumerate(COLORS, 1):
        scene = bench.settle(playing(4, play("W", color=color), first=number, top="W", color=color))
        assert all(not pygame.Rect(sprite.rect).collidepoint(400, 385) for sprite in scene.sprites)
        hue, wanted = (bench.panel.get_at(place).hsva[0] for place in ((400, 385), the_suit))
        assert abs((hue - wanted + 180) % 360 - 180) < 35
        assert luminances(bench, (1, 1))[0] < 0.12
    for view in (lobby(), finished(first=9), finished(winners=[0], first=10)):
        bench.panel.blit(bench.settle(view).backdrop)
        assert luminances(bench, (1, 1))[0] < 0.03
