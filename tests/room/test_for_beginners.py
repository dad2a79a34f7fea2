"""Joining without a name, hints, and tables that small decks make smaller."""

import pytest

from tests.support.phones import NAMES
from tests.support.room import Scene

SIX_SEATS = {"deck": "numbers", "hand_size": 10}


def test_an_animal_is_name_enough():
    scene = Scene()
    for key in "abc":
        scene.room.connect(key)
    scene.do("a", "join", avatar=0)
    scene.do("b", "join", name=" ", avatar=0)
    assert scene.names == ["Fox", "Panda"]
    assert scene.refusal("c", "join") == "name_needed"


@pytest.mark.parametrize(
    ("hand", "rules", "hint"),
    [
        ("G1 R2 W", {}, "play R2"),
        ("G1 G2 B1 W", {}, "play W green"),
        ("G1 B2", {}, "draw"),
        ("R1 R3 G3 B9", {"runs": True}, "play R3"),
        ("R7 G1 G2 G3", {"seven_zero": True}, "play R7 C"),
    ],
)
def test_the_player_on_turn_alone_gets_a_hint(hand, rules, hint):
    scene = Scene("Ana", "Ben", "Cleo").lay_out(hand, "R5 Y1 Y2", "Y3", jump_in=True, **rules)
    assert (scene.me("Ana")["hint"], scene.me("Ben").get("hint")) == (hint, None)
    scene.do("Ana", "pause")
    assert "hint" not in scene.me("Ana")


def test_a_hint_never_gambles_on_a_challenge():
    scene = Scene("Ana", "Ben").lay_out("W4 R1 R2 R3 R4 R6 R7 R8", "Y1 Y2", preset="official")
    scene.move("Ana", "play W4 blue")
    assert scene.me("Ben")["hint"] == "draw"


def waiting(scene):
    return [player["name"] for player in scene.public["room"]["waiting"]]


def test_rules_for_fewer_seats_send_bots_away_and_then_the_latest_people_to_wait():
    scene = Scene(bots=2)
    for name in NAMES[:7]:
        scene.join(name)
    scene.do("Ana", "set_rules", options=SIX_SEATS)
    assert (scene.names, waiting(scene)) == (list(NAMES[:6]), [NAMES[6]])
    assert scene.refusal("Ana", "add_bot") == "table_full"
    scene.do("Ana", "set_rules", preset="junior")
    assert (scene.names, waiting(scene)) == (list(NAMES[:7]), [])


def test_latecomers_past_the_cap_wait_through_deals_and_rematches():
    scene = Scene(*NAMES[:5])
    scene.do("Ana", "set_rules", options=SIX_SEATS)
    scene.lay_out("R1", "G1", "G2", "G3", "G4", **SIX_SEATS)
    scene.join(NAMES[5])
    scene.join(NAMES[6])
    scene.move("Ana", "play R1")
    assert scene.public["room"]["next_deal"] == [scene.player(NAMES[5])["id"]]
    scene.do("Ana", "next_round")
    assert (scene.table["counts"], waiting(scene)) == ([10] * 6, [NAMES[6]])
    scene.lay_out("R1", "G1", "G2", "G3", "G4", "G6", target=0).move("Ana", "play R1")
    scene.do("Ana", "rematch")
    assert (scene.table["counts"], waiting(scene)) == ([10] * 6, [NAMES[6]])


def test_under_partners_the_cap_is_even():
    scene = Scene(*NAMES[:10])
    scene.do("Ana", "set_rules", options={"hand_size": 10, "partners": True})
    scene.do("Ana", "start")
    assert len(scene.table["counts"]) == 8
