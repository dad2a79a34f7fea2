"""The screen on a real room, while people come, go, play and press things at random."""

from random import Random

import pygame
import pytest

from parkplay_host.room.kiosk import Kiosk
from parkplay_host.room.roster import FromHeadUnit
from parkplay_host.room.timing import Timing
from tests.display.scenes import Bench
from tests.support.phones import NAMES
from tests.support.room import Scene

KEYS = [pygame.K_RETURN] * 6 + [pygame.K_ESCAPE] * 4 + [pygame.K_TAB, pygame.K_SPACE, pygame.K_b, pygame.K_x]


def use_a_phone(game, random):
    who = random.choice(NAMES)
    game.room.connect(who)
    moves = game.me(who).get("moves")
    if moves:
        game.submit(who, "move", move=random.choice(moves))
    elif (chance := random.random()) < 0.03:
        game.submit(who, "leave")
    elif chance < 0.08:
        game.room.disconnect(who)
    elif chance < 0.3:
        game.submit(who, "react", reaction="wow")
    elif chance < 0.35:
        game.submit(who, "claim", player=random.randrange(12))
    elif chance < 0.45:
        game.submit(who, "join", name=who)


def use_the_screen(bench, random):
    scene = bench.dashboard.scene
    if scene.targets and random.random() < 0.5:
        place = scene.layout.to_pixels(random.choice(scene.targets).box.center)
        bench.post(pygame.MOUSEBUTTONDOWN, button=1, pos=place)
    else:
        bench.post(pygame.KEYDOWN, key=random.choice(KEYS), mod=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kiosk", "preset", "steps"),
    [(False, "party", 1200), (True, "party", 1200), (False, "ruthless", 500), (True, "day_and_night", 500)],
)
def test_every_frame_can_be_drawn_and_a_locked_one_names_nobody(request, kiosk, preset, steps):
    random, bench, phases = Random(1), Bench("480x320"), set()
    request.addfinalizer(bench.dashboard.speaker.close)  # picking a sound card opens it
    game = Scene(
        kiosk=Kiosk(20, nicknames=False) if kiosk else None, timing=Timing(bot_pace=0.1, cover_after=1)
    )
    game.submit(None, "set_rules", preset=preset, timer=1)
    bench.send = lambda command: game.room.submit(FromHeadUnit(), command)
    bench.show(game.public)
    for step in range(steps):
        use_a_phone(game, random)
        if random.random() < 0.1:
            use_the_screen(bench, random)
        if step % 200 in (100, 103):
            game.shift(parked=step % 200 == 103)
        game.wait(0.25)
        if step % 5 or game.public["lock"]:  # the screen misses some views
            bench.show(game.public, after=0.25)
            phases.add(bench.view["phase"])
            assert not (bench.view["lock"] and any(name in bench.words for name in NAMES))
    assert phases >= {"playing", "locked"}
