"""With reduced motion, things appear in place, and stay for long enough to be read."""

from itertools import groupby, pairwise

import pytest

from parkplay_host.display.paint.painter import Painter
from tests.display.scenes import Bench, SetupBench, finished, game, pixels, playing

FRAME = 1 / 30
WILD = {"kind": "play", "seat": 1, "card": "W4", "color": "green"}
MOMENTS = {
    "deal": playing(4, {"kind": "deal", "seat": 3, "card": "R7"}, first=2),
    "wild": playing(
        4, WILD, {"kind": "penalty", "seat": 2, "cards": 4}, first=2, top="W4", color="green", turn=3
    ),
    "reverse": playing(4, {"kind": "reverse", "seat": 1}, first=2, direction=-1, turn=0),
    "swap": playing(4, {"kind": "swap", "seat": 1, "target": 3}, {"kind": "reshuffle"}, first=2),
    "roulette": playing(4, {"kind": "penalty", "seat": 1, "cards": 4, "color": "red"}, first=2),
    "knockout": playing(4, {"kind": "knockout", "seat": 2}, first=2, out=[2], room=game("ruthless")),
    "flip": playing(
        4, {"kind": "flip", "seat": 0, "card": "R7"}, first=2, side="night", room=game("day_and_night")
    ),
    "call": playing(4, {"kind": "uno", "seat": 1}, first=2),
    "reaction": playing(4, {"kind": "react", "player": 0, "reaction": "wow"}, first=2),
    "greeting": playing(4, {"kind": "join", "player": 1}, first=2),
    "last round": playing(last_round=True),
    "race": finished(first=2),
    "podium": finished(first=2, winners=[0]),
}


def filmed(view, **settings):
    bench = Bench("480x320", **settings)
    bench.settle(playing())
    for _ in range(round(3 / FRAME)):
        bench.show(view, after=FRAME)
        yield bench


def longest_movement(view, **settings):
    """The most frames in a row that each have something in another place, size or angle than the last."""
    frames = [
        [(sprite.rect, sprite.zoom, sprite.turn) for sprite in bench.dashboard.scene.sprites]
        for bench in filmed(view, **settings)
    ]
    changes = groupby(one != other for one, other in pairwise(frames))
    return max((len(list(run)) for changed, run in changes if changed), default=0)


@pytest.mark.parametrize("moment", MOMENTS)
def test_nothing_moves(monkeypatch, moment):
    monkeypatch.setattr(Painter, "paint", lambda *_: [])
    assert longest_movement(MOMENTS[moment], reduced_motion=True) <= 1
    assert longest_movement(MOMENTS[moment]) > 5


@pytest.mark.parametrize("moment", ["wild", "call", "reaction", "last round"])
def test_a_sign_stands_still_and_then_leaves_the_usual_table(moment):
    frames = [pixels(bench.panel) for bench in filmed(MOMENTS[moment], reduced_motion=True)]
    *_, usual = filmed(MOMENTS[moment])
    assert frames[-1] == pixels(usual.panel)
    held = [len(list(run)) * FRAME for picture, run in groupby(frames) if picture != frames[-1]]
    assert sum(held) >= 1 and max(held) >= 0.5


@pytest.mark.parametrize("reduced", [False, True])
def test_the_colors_do_not_hop_while_setup_works(reduced):
    bench = SetupBench(None, reduced_motion=reduced)
    bench.screen.draw(bench.now)
    before = pixels(bench.panel)
    bench.screen.draw(bench.now + 0.3)
    assert (pixels(bench.panel) == before) == reduced
