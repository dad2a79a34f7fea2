import pytest

from parkplay_host.room.kiosk import RESULT_SECONDS, Count, Kiosk, VisitorCounter, kiosk_table
from parkplay_host.settings import Settings
from tests.support.room import Scene


@pytest.fixture
def stand():
    """A kiosk whose `total` is brought up to date after each tick."""
    scene, counter = Scene(table=kiosk_table(Settings()), kiosk=Kiosk(90, False)), VisitorCounter()
    tick, scene.total = scene.room.tick, Count()

    def tick_and_count():
        tick()
        scene.total = scene.total.plus(counter.take_new(scene.room.state))

    scene.room.tick = tick_and_count
    scene.wait(1)
    return scene


def test_bots_and_a_phone_that_never_joins_count_for_nothing(stand):
    stand.room.connect("onlooker")
    while stand.room.state.table.match.number < 2:
        stand.wait(1, step=1)
    assert stand.total == (0, 0)


def test_a_crowd_plays_one_game_however_often_the_table_grows(stand):
    for number in range(11):
        stand.join(f"V{number}")
    assert stand.total == (11, 1)


def test_a_reload_a_lock_and_joining_again_add_nothing(stand):
    stand.join("Ana")
    stand.room.disconnect("Ana")
    stand.wait(5)
    stand.room.connect("Ana")
    for parked in (False, True):
        stand.shift(parked)
    stand.join("Ben")
    stand.do("Ben", "leave")
    stand.do("Ben", "join", name="Benny")
    assert stand.total == (2, 1)


def test_each_player_on_a_shared_phone_is_a_visitor(stand):
    stand.join("Ana")
    stand.share("Ana", "Kid")
    assert stand.total == (2, 1)


@pytest.mark.parametrize(("stays", "games"), [(True, 2), (False, 1)])
def test_the_next_round_is_a_game_if_a_visitor_is_still_there(stand, stays, games):
    stand.join("Ana")
    stand.lay_out("R1", "Y1", "Y2", "Y3")
    stand.move("Ana", "play R1")
    if not stays:
        stand.room.disconnect("Ana")
    stand.wait(RESULT_SECONDS + 1)
    assert (stand.public["phase"], stand.total) == ("playing", (1, games))


def test_whoever_comes_after_a_reset_is_new(stand):
    stand.join("Ana")
    stand.room.kiosk.reset_wanted = True
    stand.wait(1)
    stand.join("another phone", name="Ana")
    assert stand.total == (2, 2)
