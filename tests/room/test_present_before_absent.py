"""Whoever is in the car gets the seats, and the way in."""

import pytest

from parkplay_host.app.head_unit import starting_table
from parkplay_host.settings import Settings
from parkplay_host.storage.snapshot import restore
from tests.support.room import HEAD_UNIT, Scene

NEW = ["N1", "N2", "N3", "N4"]


def old(count):
    return [f"Old{number}" for number in range(count)]


def restarted(scene, *newcomers):
    return Scene(*newcomers, table=starting_table(restore(scene.state), Settings()))


def waiting(scene):
    return [player["name"] for player in scene.public["room"]["waiting"]]


@pytest.mark.parametrize("count", [8, 10])
@pytest.mark.parametrize("deal", ["start", "rematch"])
def test_after_a_restart_a_new_match_is_for_those_who_are_there(count, deal):
    scene = Scene(*old(count))
    if deal == "rematch":
        scene.do("Old0", "start")
    scene = restarted(scene, *NEW)
    scene.wait(10)
    scene.do("N1", deal)
    assert sorted(scene.names) == NEW
    assert all(len(scene.me(who)["hand"]) >= 7 for who in NEW)
    assert sorted(waiting(scene)) == old(count)


@pytest.mark.parametrize(("newcomers", "partners", "seats"), [(1, False, 2), (3, True, 4), (4, True, 4)])
def test_the_absent_only_make_up_the_number_that_the_rules_need(newcomers, partners, seats):
    scene = Scene(*old(10))
    scene.do("Old0", "set_rules", options={"partners": partners})
    scene = restarted(scene, *NEW[:newcomers])
    scene.do(HEAD_UNIT, "start")
    assert len(scene.names) == seats and set(NEW[:newcomers]) <= set(scene.names)


def test_in_a_full_lobby_a_reload_keeps_the_seat_and_a_longer_absence_gives_it_up():
    scene = Scene(*old(10), "N1")
    scene.room.disconnect("Old3")
    scene.wait(9)
    assert waiting(scene) == ["N1"]
    scene.wait(1)
    assert waiting(scene) == ["Old3"]


def test_at_the_deal_the_present_come_first_and_a_sleeping_phone_gets_any_seat_that_is_left():
    scene = Scene(*old(8))
    for who in old(8):
        scene.room.disconnect(who)
    for who in NEW:
        scene.join(who)
    scene.wait(10)
    scene.do(HEAD_UNIT, "start")
    assert set(NEW) < set(scene.names) and len(scene.names) == 10


def test_no_more_than_ten_wait():
    scene = Scene(*old(20))
    scene.do("Old0", "start")
    scene = restarted(scene, *NEW)
    scene.do(HEAD_UNIT, "rematch")
    assert scene.names == NEW and len(waiting(scene)) == 10


def test_the_view_says_who_will_be_dealt_in():
    scene = Scene(*old(9))
    scene.do("Old0", "start")
    for who in NEW[:2]:
        scene.join(who)
    assert scene.public["room"]["next_deal"] == [scene.player("N1")["id"]]
    scene.room.disconnect("N1")
    scene.wait(10)
    assert scene.public["room"]["next_deal"] == [scene.player("N2")["id"]]


def closed_room():
    scene = Scene("Ana", "Ben", bots=1)
    scene.do("Ana", "close_room")
    return scene


def test_a_closed_room_opens_when_its_last_person_leaves():
    scene = closed_room()
    scene.do("Ana", "leave")
    assert scene.refusal("N1", "join", name="N1") == "room_closed"
    scene.do("Ben", "leave")
    assert not scene.public["room"]["closed"]
    scene.join("N1")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("opener", ["Ana", HEAD_UNIT])
def test_a_closed_room_stays_closed_while_its_people_are_away(restart, opener):
    scene = restarted(closed_room()) if restart else closed_room()
    for who in ("Ana", "Ben"):
        scene.room.disconnect(who)
    scene.wait(600, step=10)
    assert scene.refusal("N1", "join", name="N1") == "room_closed" and scene.public["room"]["closed"]
    scene.room.connect("Ana")
    scene.do(opener, "close_room", closed=False)
    scene.join("N1")


def test_the_only_player_gets_a_fresh_deal_after_losing_their_token():
    scene = Scene("Ana", bots=1).lay_out("R1 R2", "Y1 Y2")
    scene.room.disconnect("Ana")
    scene.wait(10)
    scene.join("new phone", name="Ana")
    assert "hand" not in scene.me("new phone")
    scene.do("new phone", "end_match")
    scene.do("new phone", "start")
    assert len(scene.me("new phone")["hand"]) >= 7


@pytest.mark.parametrize("away", ["Old3", "N1"])
def test_a_deal_drops_nobody_who_has_been_away_for_a_second(away):
    scene = Scene(*old(10), "N1") if away == "Old3" else Scene(*old(2)).lay_out("R1", "Y1", target=0)
    if away == "N1":
        scene.join("N1")
        scene.move("Old0", "play R1")
    scene.room.disconnect(away)
    scene.wait(1)
    scene.do("Old0", "start" if away == "Old3" else "rematch")
    assert away in scene.names


@pytest.mark.parametrize(
    ("seats", "rules", "then", "waits"),
    [
        (2, {}, None, "next_round"),
        (2, {}, "finish", "next_match"),
        (2, {"target": 0}, None, "next_match"),
        (2, {"scoring": "lowest_wins"}, None, "seats_fixed"),
        (6, {"deck": "numbers", "hand_size": 10}, None, "too_few_cards"),
        (10, {}, None, "table_full"),
    ],
)
def test_a_latecomer_is_told_when_they_will_play_or_why_not(seats, rules, then, waits):
    scene = Scene(*old(seats))
    scene.do("Old0", "set_rules", options=rules)
    scene.do("Old0", "start")
    scene.join("N1")
    if then:
        scene.do("Old0", then)
    assert scene.player("N1")["waits"] == waits
