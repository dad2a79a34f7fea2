"""Every page on every shape of screen: with every number of seats, and in every language."""

import math
from itertools import combinations
from typing import get_args

import pygame
import pytest

from parkplay_engine import Rules
from parkplay_host.common.catalog import LANGUAGES, say
from parkplay_host.display.controls import Open
from parkplay_host.display.layout import Box, layout_of
from parkplay_host.display.room_link import Status
from parkplay_host.display.screens import Page, compose
from parkplay_host.display.screens.joining import CAPTION_SECONDS
from parkplay_host.display.seating import seating_of
from parkplay_host.protocol.views import Deed
from parkplay_host.settings import Screen
from tests.display.scenes import SHAPES, URL, WIFI, Bench, cup, finished, game, lobby, locked, player, playing

pytestmark = pytest.mark.slow

SEATS = range(2, 11)
DEEDS = get_args(Deed)
PARTY = {"rules": Rules.preset("party").options(), "preset": "party", "timer": 15}
OWN_RULES = {"rules": Rules(wild_draw_four="no_color_match", draw="until_playable").options(), "preset": None}
TIMED = {"rules": Rules(target=100_000).options(), "minutes": 30}
TRIP = cup(12, stop=12)
WILD = [
    {"kind": "play", "seat": 0, "card": "W4", "color": "yellow"},
    {"kind": "pending", "seat": 1, "cards": 8},
]


def pages(seats):
    """Each with as much on it as it can have."""
    marked = [player(0, team=0), player(1, away=True, covered=True), *map(player, range(2, seats))]
    room = {"players": marked, "waiting": [player(10), player(11)]}
    table = {"top": "W4", "color": "yellow", "penalty": 8, "facing": "W4"}
    yield "lobby", lobby(seats, **PARTY), None
    for kiosk in (False, True):
        honored = {
            "awards": DEEDS[seats % 5 :][:3],
            "room": {"kiosk": True} if kiosk else TRIP,
        }
        yield "table", playing(seats, *WILD, room=room | {"kiosk": kiosk}, **table), None
        yield "round", finished(seats, room={"kiosk": kiosk}), None
        yield "match", finished(seats, [0, 1], **honored), None
    yield "lobby", lobby(seats, **PARTY, **TRIP), None
    yield "pause", playing(seats, room=room) | {"paused": "restarted" if seats % 2 else "locked"}, None
    yield "players", playing(seats, room=room), Open("players")
    yield "standings", playing(seats), Open("end_match")
    if seats == 10:
        yield "lobby", lobby(seats, **OWN_RULES, timer=15), None
        yield "lobby", lobby(seats, **TIMED), None
        for preset in ("junior", "ruthless", "day_and_night"):
            yield "lobby", lobby(seats, **game(preset)), None
        knockouts = {"room": game("ruthless"), "out": [2, 5], "counts": [24, 18, 0, 22, 3, 0, 2, 9, 4, 24]}
        yield "table", playing(seats, *WILD, **table, **knockouts), None
        yield "round", finished(seats, **knockouts), None
        yield "table", playing(seats, room=game("day_and_night"), next_back="WX"), None
        yield "lobby", lobby(seats, **PARTY, minutes=20), None
        for last in (False, True):
            timed = playing(seats, room=TIMED, seconds_left=1234, last_round=last)
            yield "timed", timed, None
            yield "standings", timed, Open("end_match")
        yield "standings", finished(seats), Open("end_match")
        for lock in ("silent", "unsupported", "resting", "hung", "slow", "running", "unproven"):
            yield "lock", locked(lobby(), lock) | {"signal": "can", "simulated": False}, None
        yield "lock", locked(lobby(), "silent") | {"signal": "can", "simulated": False, "car_off": True}, None
        yield "table", playing(seats) | {"signal": "log", "car_off": True}, None
        for page in ("code", "clear_tally", "wifi"):
            yield page, playing(seats), Open(page)
        for sheet in range(4):
            yield "menu", playing(seats, room=TRIP), Open("menu", sheet=sheet)
            for page in (
                "length",
                "rules",
                "options",
                "tally",
                "little",
                "settings",
                "language",
                "sound_card",
            ):
                yield page, lobby(seats, **PARTY, **TRIP), Open(page, sheet=sheet)


def composed(bench, view, page=None, slide=0):
    """The settled scene, without the cost of painting it."""
    timeline, controls = bench.dashboard.timeline, bench.dashboard.controls
    timeline.observe(view, bench.now - 10)
    timeline.skip_to_end()
    timeline.slide = lambda now: slide
    controls.pages = [page] if page else []
    settings = bench.settings
    return compose(Page(settings.screen, view, bench.status, settings, timeline, controls, bench.now))


def faults(scene):
    def in_units(sprite):
        rect = pygame.Rect(sprite.rect)
        if sprite.text:  # a line has room above and below its letters
            rect = sprite.surface.get_bounding_rect().move(rect.topleft)
        return Box(scene.to_units(rect.topleft), pygame.Vector2(rect.size) / scene.layout.scale)

    parts = [
        (sprite, in_units(sprite).inflate(-5, -5)) for sprite in scene.sprites if sprite.role != "effect"
    ]
    for sprite, box in parts:
        if not scene.layout.holds(box):
            yield f"outside: {sprite.role} {sprite.text} {box}"
        if sprite.text.endswith("…"):
            yield f"cut short: {sprite.text}"
    solid = [(sprite, box) for sprite, box in parts if sprite.role in ("text", "code", "face")]
    for (one, here), (other, there) in combinations(solid, 2):
        if here.colliderect(there):
            yield f"overlap: {one.text or one.role} and {other.text or other.role}"
    for one, other in combinations([target for target in scene.targets if not target.primary], 2):
        if one.box.inflate(-2, -2).colliderect(other.box):
            yield f"targets overlap: {one.action} and {other.action}"


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_overlaps_is_cut_short_or_leaves_the_safe_area(shape):
    benches = {language: Bench(shape, language=language) for language in LANGUAGES}
    found = {
        (name, seats, language, fault)
        for seats in SEATS
        for name, view, page in pages(seats)
        for language, bench in benches.items()  # innermost, so that a page's art is drawn only once
        if language == "de" or seats in (2, 5, 10)  # its words are the longest
        for slide in range(4 if shape.startswith("round") and name in ("round", "match") else 1)
        for fault in faults(composed(bench, view, page, slide))
    }
    assert not found, sorted(found)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_help_with_joining_fits_too(shape, language):
    found = set()
    for wifi in (None, WIFI):
        bench = Bench(shape, language=language, wifi=wifi)
        for bench.status in (
            Status(URL, lonely=True, notices=("recovered",), can_shift=True),
            Status(no_network=True, can_shift=True),
        ):
            for view, page in (
                (lobby(0), None),
                (lobby(10), None),
                (lobby(10, **TRIP), None),
                (playing(10) | {"paused": "restarted"}, None),
                (lobby(), Open("code")),
                (lobby(), Open("settings")),
            ):
                found |= {*faults(composed(bench, view, page))}
            for _ in range(9):
                bench.now += CAPTION_SECONDS
                found |= {*faults(composed(bench, playing(4, room={"kiosk": True})))}
    assert not found, sorted(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_games_name_is_cut_short_on_a_tablet(language):
    for shape in ("900x600", "1024x768"):
        texts = [sprite.text for sprite in composed(Bench(shape, language=language), lobby()).sprites]
        assert say(language, "preset.day_and_night") in " ".join(texts), shape


@pytest.mark.parametrize("kiosk", [False, True])
@pytest.mark.parametrize("shape", [*SHAPES, "round:1600", "2200x1300", "1000x1000", "1024x768", "320x320"])
def test_seats_piles_and_code_keep_apart(shape, kiosk):
    frame = layout_of(Screen.parse(shape), kiosk)
    for count in SEATS:
        seating = seating_of(frame, count)
        fixed = [frame.stand or frame.menu, *([] if frame.round else [frame.label])]
        assert len(seating.seats) == count
        assert all(frame.holds(box) for box in [*seating.seats, *seating.middle.boxes, *fixed])
        assert not any(one.colliderect(other) for one, other in combinations(seating.seats + fixed, 2))
        assert all(box.collidelist(seating.seats + fixed) < 0 for box in seating.middle.boxes)
        assert seating.size >= (0.68 if kiosk else 0.8)  # names stay readable


@pytest.mark.parametrize("shape", SHAPES)
def test_the_pile_and_the_seats_fill_a_fair_share_of_the_screen(shape):
    bench = Bench(shape)
    width, height = bench.panel.size
    area = width * height * (math.pi / 4 if bench.settings.screen.round else 1)
    for count in SEATS:
        scene = composed(bench, playing(count))
        covered = pygame.Mask((width, height))
        for sprite in scene.sprites:
            covered.draw(pygame.mask.from_surface(sprite.surface), sprite.rect[:2])
        top_card = [sprite for sprite in scene.sprites if sprite.role == "card"][-1]
        assert covered.count() > 0.19 * area, count
        assert top_card.rect[3] > (0.25 if count > 4 else 0.29) * min(width, height), count
        small_print = [sprite.rect[3] for sprite in scene.sprites if sprite.text in ("120", "UNO!")]
        assert min(small_print) > 0.029 * min(width, height), count  # points and the call


@pytest.mark.parametrize("shape", SHAPES)
def test_seats_run_clockwise(shape):
    for count in range(3, 11):
        seating = seating_of(layout_of(Screen.parse(shape), False), count)
        spokes = [pygame.Vector2(seat.center) - seating.road.center for seat in seating.seats]
        assert all(spokes[seat - 1].cross(spokes[seat]) > 0 for seat in range(count))
        assert seating.stops[-1] - seating.stops[0] < seating.road.length  # the car passes them in one lap


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_on_a_round_table_the_label_is_off_the_road_and_a_banner_off_the_seats(seats):
    bench = Bench("round:800", language="de")
    composed(bench, playing(seats))
    bench.dashboard.timeline.observe(view := playing(seats, {"kind": "hand_over", "player": 1}, first=2), 999)
    scene = composed(bench, view)
    seating = seating_of(scene.layout, seats)

    def box_of(words):
        rect = next(pygame.Rect(sprite.rect) for sprite in scene.sprites if words in sprite.text)
        return Box(scene.to_units(rect.topleft), pygame.Vector2(rect.size) / scene.layout.scale)

    assert seating.road.encloses(box_of("Simulation"))
    assert all(box_of(words).collidelist(seating.seats) < 0 for words in ("Simulation", "Platz", "Handy"))


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_a_round_screens_lobby_and_last_results_have_no_tiny_print_and_room_round_the_buttons(seats):
    bench = Bench("round:800", language="de")
    for view in (lobby(seats, **PARTY), finished(seats, [0], DEEDS[:3], room=TRIP)):
        scene = composed(bench, view)
        if view["table"]:
            scene = composed(bench, view, slide=1)
        names = [sprite.rect[3] for sprite in scene.sprites if sprite.text in ("Ana", "Ben")]
        assert min(names) >= 20
        [main] = [target.box for target in scene.targets if target.primary]
        above = pygame.Rect(scene.layout.to_pixels(main.move(0, -20).topleft), (scene.px(main.width), 11))
        assert not [one for one in scene.sprites if one.role != "effect" and above.colliderect(one.rect)]


@pytest.mark.parametrize("shape", ["round:600", "round:601"])
def test_a_round_screen_is_pure_black_outside_its_circle(shape):
    bench = Bench(shape)
    side = bench.panel.get_width()
    disc = pygame.Surface((side, side))
    pygame.draw.circle(disc, "white", (side / 2, side / 2), side / 2 + 1)
    outside = pygame.mask.from_threshold(disc, "black", (1, 1, 1))
    call = playing(10, {"kind": "uno", "seat": 1}, {"kind": "out", "seat": 1}, first=9)
    for view in (lobby(), playing(10), call, finished(10, [0], first=20)):
        for _ in range(8):  # with sparks and confetti in flight
            bench.show(view, after=0.25)
            black = pygame.mask.from_threshold(bench.panel, "black", (1, 1, 1))
            assert black.overlap_area(outside, (0, 0)) == outside.count()
            assert not black.get_at((side // 2, 3))  # the picture itself reaches the rim


@pytest.mark.parametrize("size", [(1, 1), (40, 25), (2000, 120), (120, 2000), (700, 700)])
def test_a_window_can_be_dragged_to_any_size(size):
    bench = Bench("800x480")
    bench.dashboard.mount(panel := pygame.Surface(size))
    for _, view, page in pages(10):
        bench.settle(view)
        bench.dashboard.controls.pages = [page] if page else []
        bench.show(after=1)
        assert bench.dashboard.scene.layout.screen[:2] == panel.get_size()
