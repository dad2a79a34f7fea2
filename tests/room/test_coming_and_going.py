import pytest

from parkplay_host.storage.snapshot import restore
from tests.support.room import Scene

HANDS = ("R1", "R2 Y2 Y3", "B1 B2 B3", "G4 G5 G6")


def mid_round(*names, bots=0, **details):
    return Scene(*names, bots=bots).lay_out(*HANDS[: len(names) + bots], **details)


def finish_round(scene):
    scene.move("Ana", "play R1")
    scene.do("Ana", "next_round")


def test_a_bot_covers_an_absent_seat_and_hands_it_back():
    scene = mid_round("Ana", "Ben", "Cleo", turn="B")
    scene.room.disconnect("Ben")
    assert scene.player("Ben")["away"]
    scene.wait(19.875)
    assert scene.table["turn"] == 1
    scene.wait(0.25)
    assert scene.player("Ben")["covered"]
    assert scene.table["top"] == "R2"
    scene.room.connect("Ben")
    assert not scene.player("Ben")["away"] and not scene.player("Ben")["covered"]
    assert scene.me("Ben")["hand"] == ["Y2", "Y3"]


def test_the_host_keeps_the_role_through_a_reload_but_not_an_absence():
    scene = Scene("Ana", "Ben", "Cleo")
    scene.room.disconnect("Ana")
    scene.wait(9)
    assert scene.refusal("Ben", "start") == "host_only"
    scene.wait(1)
    scene.room.connect("Ana")
    assert scene.refusal("Ana", "start") == "host_only"
    scene.do("Ben", "leave")
    scene.do("Ana", "start")


def test_with_nobody_connected_the_game_waits():
    scene = mid_round("Ana", bots=2, turn="B")
    scene.room.disconnect("Ana")
    scene.room.connect("a stranger")
    before = scene.state
    scene.wait(300)
    assert (scene.public["paused"], scene.state) == ("empty", before)
    scene.room.connect("Ana")
    scene.wait(2)
    assert scene.state != before


def test_a_latecomer_takes_over_a_bot():
    scene = mid_round("Ana", "Ben", bots=1)
    scene.join("Cleo")
    assert "hand" not in scene.me("Cleo")
    assert scene.refusal("Cleo", "move", move="draw") == "not_seated"
    assert scene.refusal("Cleo", "take_seat", player=scene.player("Ben")["id"]) == "not_a_bot"
    assert scene.refusal("Ben", "take_seat", player=scene.player("Axle")["id"]) == "already_seated"
    scene.do("Cleo", "take_seat", player=scene.player("Axle")["id"])
    assert (scene.names, scene.me("Cleo")["hand"]) == (["Ana", "Ben", "Cleo"], ["B1", "B2", "B3"])


def test_seats_come_and_go_between_rounds_and_scores_follow_their_owners():
    scene = Scene("Ben", "Ana", "Cleo").lay_out("R2 Y2", "R1", "B1 B2", turn="B")
    scene.join("Dev")
    scene.do("Ben", "leave")
    assert scene.player("Ben")["bot"] and scene.me("Ben") == {}
    finish_round(scene)
    assert (scene.names, scene.table["scores"]) == (["Ana", "Cleo", "Dev"], [7, 0, 0])


def test_the_deal_moves_one_seat_clockwise():
    scene = Scene("Ana", bots=2)
    scene.do("Ana", "set_rules", timer=1, options={"target": 5000})
    scene.do("Ana", "start")
    dealers = []
    for _ in range(4):
        dealers.append(scene.room.state.table.match.dealer)
        while scene.public["phase"] == "playing":
            scene.wait(4, step=4)
        scene.do("Ana", "next_round")
    assert dealers == [(dealers[0] + step) % 3 for step in range(4)]


@pytest.mark.parametrize("rules", [{"partners": True}, {"scoring": "lowest_wins"}])
def test_some_rules_fix_the_seats_for_the_match(rules):
    scene = mid_round("Ana", "Ben", "Cleo", "Dev", **rules)
    assert scene.refusal("Ana", "add_bot") == "seats_fixed"
    scene.join("Elif")
    scene.join("Femi")
    scene.do("Cleo", "leave")
    finish_round(scene)
    assert scene.names == ["Ana", "Ben", "Elif", "Dev"]
    assert scene.table["scores"][2] > 0


def test_a_match_keeps_two_seats():
    scene = mid_round("Ana", "Ben")
    scene.do("Ana", "remove", player=scene.player("Ben")["id"])
    finish_round(scene)
    assert [player["bot"] for player in scene.public["room"]["players"]] == [None, "normal"]


def test_an_eleventh_watches_and_gets_the_first_free_seat():
    scene = Scene(*"ABCDEFGHIJ", "Kim")
    assert "seat" not in scene.me("Kim")
    assert scene.refusal("A", "add_bot") == "table_full"
    scene.do("C", "leave")
    assert scene.me("Kim")["seat"] == 9


def test_people_come_before_bots_and_the_queue_is_bounded():
    scene = Scene("Ana", bots=9)
    for number in range(19):
        scene.join(f"P{number}")
    assert not any(player["bot"] for player in scene.public["room"]["players"])
    assert scene.refusal("late", "join", name="Late") == "room_full"
    scene.room.disconnect("P18")
    scene.join("late")


def test_a_name_alone_gets_no_seat_and_twins_are_told_apart():
    scene = mid_round("Ana", "Ben")
    scene.room.disconnect("Ben")
    scene.join("twin", name=" ben ")
    assert "hand" not in scene.me("twin")
    assert scene.player("ben 2")["avatar"] != scene.player("Ben")["avatar"]


def test_a_closed_room_admits_nobody_new():
    scene = Scene("Ana")
    scene.do("Ana", "close_room")
    assert scene.refusal("new", "join", name="Ben") == "room_closed"
    scene.do("Ana", "close_room", closed=False)
    scene.join("Ben")


def test_after_a_restart_a_new_match_leaves_out_those_who_never_came_back():
    scene = Scene(table=restore(mid_round("Ana", "Ben", "Cleo").state))
    for who in ("Ana", "Cleo"):
        scene.room.connect(who)
    assert scene.public["paused"] == "restarted"
    assert scene.refusal("Cleo", "rematch") == "host_only"
    scene.do("Ana", "rematch")
    assert (scene.names, scene.public["paused"]) == (["Ana", "Cleo"], None)
    scene.room.connect("Ben")
    assert scene.me("Ben") == {"id": 2}


def test_moves_made_for_a_player_are_counted_for_them_alone_and_survive_a_restart():
    scene = mid_round("Ana", "Ben", "Cleo", turn="B")
    scene.room.state.table.timer = 30
    scene.room.disconnect("Ben")
    scene.wait(51)  # a bot covers Ben's turn, and then Cleo's time runs out
    scene = Scene(table=restore(scene.state))
    counts = [[scene.me(who).get(key) for key in ("covered_moves", "timed_out_moves")] for who in scene.names]
    assert counts == [[None, None], [1, None], [None, 1]]


def test_when_the_last_person_leaves_the_next_gets_a_lobby():
    scene = Scene("Ana", bots=2)
    scene.do("Ana", "start")
    scene.do("Ana", "leave")
    scene.join("Ben")
    assert (scene.public["phase"], scene.names) == ("lobby", ["Axle", "Blinker", "Ben"])


def test_whoever_rejoins_has_their_name_without_a_number():
    scene = Scene("Ana", "Ben")
    scene.do("Ana", "start")
    scene.do("Ben", "leave")
    scene.join("Ben")
    assert scene.names == ["Ana", "Axle"] and scene.player("Ben")["waits"] == "next_round"

    scene.room.disconnect("Ben")
    scene.join("new phone", name="Ben")
    second = scene.player("Ben 2")["id"]
    scene.do("Ana", "remove", player=scene.player("Ben")["id"])
    assert scene.player("Ben")["id"] == second


def test_two_people_have_one_animal_only_when_none_is_left():
    scene = Scene(bots=1)
    for number in range(13):
        scene.room.connect(f"P{number}")
        scene.do(f"P{number}", "join", name="Fuchs", avatar=0)
        if number == 1:
            assert scene.names == ["Axle", "Fuchs", "Panda"]
            assert scene.refusal("P1", "set_avatar", avatar=0) == "avatar_taken"
            scene.do("P0", "set_avatar", avatar=2)
            assert scene.names[1] == "Frosch"
    people = scene.public["room"]["players"] + scene.public["room"]["waiting"]
    assert len({player["avatar"] for player in people}) == 12
