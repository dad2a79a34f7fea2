import pytest

from parkplay_host.room.kiosk import Kiosk
from parkplay_host.storage.snapshot import restore
from tests.support.room import Scene


def seconds_for_a_bots_move(scene):
    hands = ["R1 G1 G2", "R2 Y1 Y2", "R3 B1 B2", "R4 B3 B4"][: len(scene.names)]
    step, start = scene.lay_out(*hands, turn="B").public["turn"], scene.clock()
    while scene.public["turn"] == step:
        scene.wait(1 / 64, step=1 / 64)
    return scene.clock() - start


@pytest.mark.parametrize(("pace", "least", "most"), [("slow", 2, 3.9), ("normal", 1, 2), ("fast", 0.5, 1)])
def test_the_host_sets_the_pace_in_a_match_and_it_is_saved(pace, least, most):
    scene = Scene("Ana", bots=1)
    scene.do("Ana", "start")
    scene.do("Ana", "set_pace", pace=pace)
    assert all(least <= seconds_for_a_bots_move(scene) <= most for _ in range(10))
    assert restore(scene.state).pace == pace


def test_nobody_else_sets_it():
    assert Scene("Ana", "Ben").refusal("Ben", "set_pace", pace="fast") == "host_only"


def test_bots_hurry_until_someone_who_is_here_holds_cards():
    scene = Scene("Ana", bots=2)
    scene.do("Ana", "set_pace", pace="slow")
    scene.do("Ana", "start")
    scene.join("Ben")
    scene.do("Ana", "leave")
    assert seconds_for_a_bots_move(scene) <= 0.5
    scene.do("Ben", "take_seat", player=scene.public["room"]["players"][0]["id"])
    assert seconds_for_a_bots_move(scene) >= 2


def test_a_kiosks_bots_keep_a_pace_that_can_be_watched():
    scene = Scene(kiosk=Kiosk(60, nicknames=False))
    scene.wait(1)
    assert seconds_for_a_bots_move(scene) >= 1
