import pytest

from tests.support.room import Scene


@pytest.fixture
def exposed():
    scene = Scene("Ana", "Ben", "Cleo").lay_out("R1 G2", "R2 Y2 Y3", "B1 B2 B3")
    scene.move("Ana", "play R1")
    return scene


def recorded(scene):
    return scene.state["match"]["record"]["moves"]


def test_a_catch_counts_from_one_second(exposed):
    exposed.wait(0.875)
    assert exposed.me("Cleo")["moves"] == []
    assert exposed.refusal("Cleo", "move", move="catch A") == "too_early"
    shown = exposed.room.shown_changes
    exposed.wait(0.125)
    assert exposed.room.shown_changes > shown  # or no phone would get the button
    assert exposed.me("Cleo")["moves"] == ["catch A"]
    exposed.move("Cleo", "catch A")
    assert exposed.table["counts"][0] == 3


def test_the_next_move_is_held_for_three_seconds(exposed):
    reply = exposed.submit("Ben", "move", move="play R2")
    exposed.wait(2.875)
    assert not reply.done()
    assert (exposed.me("Ben")["held"], exposed.table["top"]) == ("play R2", "R1")
    assert "held" not in exposed.me("Cleo")
    assert exposed.refusal("Ben", "move", move="draw") == "move_on_its_way"
    exposed.wait(0.125)
    assert (reply.result(0), exposed.table["top"]) == ({"ok": True}, "R2")


@pytest.mark.parametrize(
    ("who", "move", "written"), [("Ana", "uno", "A uno"), ("Cleo", "catch A", "C catch A")]
)
def test_a_call_or_catch_releases_the_held_move(exposed, who, move, written):
    exposed.submit("Ben", "move", move="play R2")
    exposed.wait(1)
    exposed.move(who, move)
    assert recorded(exposed) == ["A play R1", written, "B play R2"]


@pytest.mark.parametrize("last", ["R0", "R7", "R3", "W4 red"])
def test_a_last_card_stays_in_the_hand_once_its_owner_is_caught(last):
    scene = Scene("Ana", "Ben").lay_out(f"RS {last[:2]}", "Y1 Y2", draw="G7 G8", preset="party")
    scene.move("Ana", "play RS")
    reply = scene.submit("Ana", "move", move=f"play {last}")
    scene.wait(1)
    scene.move("Ben", "catch A")
    assert reply.result(0) == {"ok": False, "reason": "caught_first"}
    scene.wait(5)
    assert sorted(scene.me("Ana")["hand"]) == sorted([last[:2], "G7", "G8"])
    assert scene.table["turn"] == 0


def test_a_last_card_that_crosses_the_catch_on_the_network_stays_too():
    scene = Scene("Ana", "Ben").lay_out("RS R0", "Y1 Y2", draw="G7 G8", preset="party")
    scene.move("Ana", "play RS")
    scene.wait(1)
    scene.move("Ben", "catch A")
    assert scene.refusal("Ana", "move", move="play R0", holding=1) == "caught_first"
    scene.do("Ana", "move", move="play R0", holding=3)


def test_calls_and_catches_make_nothing_stale(exposed):
    turn = exposed.public["turn"]
    exposed.do("Ana", "move", move="uno", turn=turn - 1)  # tapped before her own play came back
    exposed.do("Ben", "move", move="play R2", turn=turn)
    assert exposed.refusal("Cleo", "move", move="draw", turn=turn) == "stale"


def test_a_repeated_command_counts_once(exposed):
    first = exposed.submit("Ben", "move", move="draw", id="tap")
    assert exposed.submit("Ben", "move", move="draw", id="tap") is first
    for _ in range(3):
        exposed.do("Ana", "add_bot", id="bot")
    assert len(exposed.public["room"]["waiting"]) == 1


@pytest.mark.parametrize(
    ("calls", "moves", "count"), [(True, ["A uno", "A play R1"], 1), (False, ["A play R1"], 3)]
)
def test_the_automatic_penalty_leaves_two_seconds_to_call(calls, moves, count):
    scene = Scene("Ana", "Ben").lay_out("R1 G2", "Y1 Y2", uno_penalty="automatic")
    reply = scene.submit("Ana", "move", move="play R1")
    scene.wait(1.875)
    assert scene.me("Ana")["moves"] == ["uno"]
    if calls:
        scene.move("Ana", "uno")
    else:
        scene.wait(0.125)
    assert (reply.result(0), recorded(scene), scene.table["counts"][0]) == ({"ok": True}, moves, count)


def test_a_bot_makes_one_move_when_the_timer_runs_out():
    scene = Scene("Ana", "Ben")
    scene.do("Ana", "set_rules", timer=10)
    scene.lay_out("R1 G2 G3", "Y2 Y3 Y4")
    scene.wait(9.875)
    assert recorded(scene) == []
    scene.wait(5)
    assert recorded(scene) == ["A play R1"]
    assert not scene.player("Ana")["covered"]


def test_bots_take_a_moment_and_leave_people_the_first_catch():
    scene = Scene("Ana", bots=3).lay_out("R1 G2", "R2 Y2 Y3", "B1 B2 B3", "G4 G5 G6")
    scene.move("Ana", "play R1")
    scene.wait(1.25)
    assert recorded(scene) == ["A play R1"]
    scene.wait(1.5)
    assert recorded(scene)[1].endswith("catch A")
