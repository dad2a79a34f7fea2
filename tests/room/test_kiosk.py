import gc
import json
import sys
from random import Random

import pytest

from parkplay_host.room.kiosk import Kiosk, kiosk_table
from parkplay_host.room.roster import NICKNAMES
from parkplay_host.room.timing import Timing
from parkplay_host.settings import Settings
from tests.support.car import parked_car
from tests.support.room import Scene
from tests.support.waiting import FakeClock


def stand(nicknames=False):
    scene = Scene(table=kiosk_table(Settings()), kiosk=Kiosk(90, nicknames))
    scene.wait(5)
    return scene


def test_bots_play_on_with_nobody_there():
    scene, phases = stand(), []
    while phases[-2:] != ["match_over", "playing"]:
        scene.wait(1, step=1)
        if [scene.public["phase"]] != phases[-1:]:
            phases.append(scene.public["phase"])
        assert scene.room.state.stopwatch.now < 7200
    assert len(scene.names) == 4


@pytest.mark.parametrize("game", ["ruthless", "day_and_night"])
def test_it_plays_the_other_games_too(game):
    scene = Scene(table=kiosk_table(Settings(rules=game)), kiosk=Kiosk(90, False), timing=Timing(bot_pace=0))
    scene.wait(1)
    while scene.public["phase"] == "playing":
        scene.wait(1, step=1)
        assert scene.room.state.stopwatch.now < 7200
    scene.wait(9, step=1)
    assert (scene.public["phase"], scene.public["room"]["preset"]) == ("playing", game)


def test_visitors_hold_cards_at_once_until_the_table_is_full():
    scene = stand()
    for number in range(10):
        scene.join(f"V{number}")
        assert scene.me(f"V{number}")["hand"]
    scene.join("eleventh")
    assert "hand" not in scene.me("eleventh")
    scene.do("V3", "leave")
    assert scene.me("eleventh")["hand"]
    assert "V3" not in scene.names


def test_a_phone_that_holds_cards_beside_other_visitors_picks_up_no_bots_before_the_next_deal():
    scene = stand()
    for who in ("Ana", "Ben"):
        scene.join(who)
    scene.share("Ana", "Kid")
    assert "Kid" not in scene.names
    scene.lay_out("R2", "R1", "G3", "B4", turn="ABCD"[scene.names.index("Ben")]).move("Ben", "play R1")
    scene.wait(7)
    assert "Kid" in scene.names


def test_two_visitors_on_one_phone_each_get_cards_and_are_seen_off_together():
    scene = stand()
    scene.join("Ana")
    scene.share("Ana", "Kid")
    kid = scene.player("Kid")["id"]
    scene.do("Ana", "pass_phone", player=kid)
    scene.do("Ana", "show_cards", by=kid)
    assert len(scene.me("Ana")["hand"]) == scene.table["counts"][scene.names.index("Kid")]
    scene.room.disconnect("Ana")
    scene.wait(25, step=1)
    assert not {"Ana", "Kid"} & set(scene.names)


def test_a_second_visitor_does_not_disturb_the_first():
    scene = stand()
    scene.join("Ana")
    hand = scene.me("Ana")["hand"]
    scene.join("Ben")
    assert scene.me("Ana")["hand"] == hand


def test_a_visitor_who_arrives_during_the_results_has_cards_within_ten_seconds():
    scene = stand()
    scene.join("Ana")
    scene.lay_out("R1", "Y1", "Y2", "Y3")
    scene.move("Ana", "play R1")
    scene.join("Ben")
    scene.wait(9)
    assert scene.public["phase"] == "playing" and len(scene.me("Ben")["hand"]) >= 7


def test_visitors_have_no_host_powers():
    scene = stand()
    scene.join("Ana")
    scene.join("Ben")
    for type in ("pause", "end_match", "set_rules", "close_room", "add_bot"):
        assert scene.refusal("Ana", type) == "host_only"
    assert scene.refusal("Ana", "rematch") == "match_not_over"
    scene.room.disconnect("Ben")
    assert scene.refusal("new", "claim", player=scene.player("Ben")["id"]) == "seat_in_use"


def test_when_all_have_gone_or_gone_idle_it_forgets_them():
    scene = stand()
    code = scene.room.state.table.code
    scene.join("Ana")
    scene.join("Ben")
    scene.room.disconnect("Ana")
    scene.wait(30)
    assert "Ana" not in scene.names and "Ben" in scene.names and scene.room.state.table.code == code
    scene.wait(90)
    assert scene.room.state.table.code != code and scene.public["phase"] == "playing"
    assert not {"Ana", "Ben"} & set(json.dumps([scene.state, scene.public]).split('"'))


def test_a_visitor_who_keeps_playing_stays():
    scene = stand()
    scene.join("Ana")
    for _ in range(60):
        scene.wait(10, step=1)
        if moves := scene.me("Ana")["moves"]:
            scene.submit("Ana", "move", move=moves[0])
    assert "Ana" in scene.names


def test_nicknames_replace_what_visitors_type():
    scene = stand(nicknames=True)
    scene.join("phone", name="something rude")
    assert scene.names[0] in NICKNAMES
    assert scene.refusal("phone", "set_name", name="something rude") == "names_given"


def test_it_locks_like_any_game_and_goes_on_by_itself():
    scene = stand()
    scene.shift(parked=False)
    before = scene.state
    scene.room.kiosk.reset_wanted = True
    scene.wait(120)
    assert scene.refusal("Ana", "join", name="Ana") == "locked"
    assert (scene.state, scene.table) == (before, None)
    scene.shift(parked=True)
    turn = scene.public["turn"]
    scene.wait(5)
    assert scene.public["turn"] > turn and scene.room.state.table.code != before["code"]


@pytest.mark.slow
def test_a_day_of_visitors_leaves_no_stall_and_no_growth(tmp_path):
    random, blocks, arrivals = Random(24), [], 0
    with parked_car(tmp_path, kiosk=True, clock=FakeClock(), timing=None) as car:
        scene, visitors = Scene(room=car.unit.room), {}

        def minute(room):
            nonlocal arrivals
            step = room.state.table.step
            if random.random() < 0.2:
                for _ in range(random.choice([1, 1, 2, 4, 11]) * (len(room.state.table.roster.people) < 9)):
                    arrivals += 1
                    visitors[f"V{arrivals}"] = random.choice(["plays", "plays", "stares"])
                    scene.join(f"V{arrivals}")
            for _ in range(30):
                scene.wait(2, step=2)
                on_turn = room.state.table.match.round.turn
                who = None if on_turn is None else room.state.table.roster.seated[on_turn].key
                if visitors.get(who) == "plays" and (moves := scene.me(who)["moves"]):
                    scene.submit(who, "move", move=moves[0])
            for who in list(visitors):
                if random.random() < 0.25 or not room.state.knows(who):
                    del visitors[who]
                    room.disconnect(who)
            return room.state.table.step > step

        for _ in range(24):
            assert car.in_room(lambda room: all(minute(room) for _ in range(60)))
            for parked in (False, True):
                car.lever.shift(parked)
                car.in_room(lambda room: room.tick())
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert arrivals > 300
    assert max(blocks[-6:]) - max(blocks[:6]) < 2000  # a leak of one object a move would be 20,000
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "gate.log",
        "kiosk-pass",
        "lock",
        "visitors.count",
        "visitors.csv",
    ]


def test_the_kiosk_only_asks_and_a_reset_that_was_cut_short_is_asked_for_again():
    scene = stand()
    scene.join("Ana")
    before, kiosk = scene.state, scene.room.kiosk
    kiosk.reset_wanted = True
    for _ in range(2):
        assert next(kiosk.due_steps(scene.room.state))
        assert scene.state == before
    scene.room.tick()
    assert "Ana" not in scene.names and scene.state["code"] != before["code"]
