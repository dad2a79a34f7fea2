"""Several players on one phone. Ana's phone is shared; Ben has his own."""

import pytest

from parkplay_host.storage.snapshot import restore
from tests.support.room import HEAD_UNIT, Scene

ANA, KID, BEN = 1, 2, 3  # ids, in the order of their seats
CARD_FIELDS = {"hand", "moves", "unplayable", "drawn", "held", "revealed"}


def family(*hands, **details):
    scene = Scene("Ana")
    scene.share("Ana", "Kid")
    scene.join("Ben")
    return scene.lay_out(*hands, **details) if hands else scene


def is_covered(scene, player):
    me = scene.me("Ana")
    return me["id"] == player and me["shared"]["handing_over"] and not CARD_FIELDS & set(me)


def look(scene, player):
    scene.do("Ana", "show_cards", by=player)
    return scene.me("Ana")


def play(scene, player, move):
    look(scene, player)
    scene.do("Ana", "move", move=move, by=player)


def calls(scene):
    return {player["id"]: player["calls"] for player in scene.me("Ana")["shared"]["players"]}


def test_a_phone_takes_four_players_and_only_when_it_asks_to_share():
    scene = Scene("Ana")
    assert scene.refusal("Ana", "join", name="Kid") == "already_joined"
    assert "shared" not in scene.me("Ana")
    for name in ("Kid", "Gran", "Ana"):
        scene.share("Ana", name)
    assert scene.names == ["Ana", "Kid", "Gran", "Ana 2"]
    assert scene.refusal("Ana", "join", name="Fifth", share=True) == "phone_full"
    scene.do("Ana", "leave", by=KID)
    scene.do("Ana", "close_room")
    assert scene.refusal("Ana", "join", name="Kid", share=True) == "room_closed"


def test_a_command_is_for_the_player_whom_it_names_and_only_one_of_that_phone():
    scene = family()
    scene.do("Ana", "set_name", name="Mia", by=KID)
    assert scene.names == ["Ana", "Mia", "Ben"]
    assert scene.refusal("Ana", "leave") == "not_on_phone"
    assert scene.refusal("Ana", "leave", by=BEN) == "not_on_phone"
    assert scene.refusal("Ben", "leave", by=KID) == "not_on_phone"
    assert scene.refusal("Ana", "pass_phone", player=BEN) == "not_on_phone"
    assert scene.refusal("Ben", "pass_phone", player=KID) == "not_shared"


def test_the_phone_holds_no_card_until_the_player_on_turn_asks_for_theirs():
    scene = family("R1 R2 R3", "R4 G5 G6", "R7 B8 B9")
    assert is_covered(scene, ANA)
    assert look(scene, ANA)["hand"] == ["R1", "R2", "R3"]
    scene.do("Ana", "move", move="play R1", by=ANA)
    assert is_covered(scene, KID)
    assert scene.refusal("Ana", "show_cards", by=ANA) == "stale"
    play(scene, KID, "play R4")
    assert scene.me("Ana")["hand"] == ["G5", "G6"]  # it stays theirs while another phone has the turn
    scene.move("Ben", "play R7")
    assert is_covered(scene, ANA)


@pytest.mark.parametrize("move", ["play R4", "play G5", "play Y9", "draw", "pass", "challenge"])
def test_a_move_from_behind_the_cover_gets_one_answer_whatever_the_hand(move):
    scene = family("R1 R2 R3", "R4 G5 G6", "R7 B8 B9", turn="B")
    assert scene.refusal("Ana", "move", move=move, by=KID) == "not_shown"
    assert scene.refusal("Ana", "move", move=move, by=ANA) == "not_shown"


def test_each_deal_a_lock_and_a_new_connection_bring_the_cover_back():
    scene = family("R1", "R4 G5 G6", "R7 B8 B9")
    look(scene, ANA)
    scene.room.connect("Ana")
    assert is_covered(scene, ANA)
    look(scene, ANA)
    scene.shift(parked=False)
    assert not CARD_FIELDS & set(scene.me("Ana")) and calls(scene) == {ANA: [], KID: []}
    scene.shift(parked=True)
    scene.do("Ben", "resume")
    assert is_covered(scene, ANA)
    play(scene, ANA, "play R1")
    assert not CARD_FIELDS & set(scene.me("Ana"))
    scene.do("Ben", "next_round")
    assert is_covered(scene, scene.me("Ana")["id"])


def test_with_the_cover_off_each_hand_comes_by_itself_and_a_restart_keeps_that():
    scene = family("R1 R2 R3", "R4 G5 G6", "R7 B8 B9")
    scene.do("Ana", "set_cover", cover=False)
    scene.do("Ana", "move", move="play R1", by=ANA)
    assert scene.me("Ana")["hand"] == ["R4", "G5", "G6"]
    scene = Scene(table=restore(scene.state))
    scene.room.connect("Ana")
    assert scene.me("Ana")["hand"] == ["R4", "G5", "G6"]
    scene.do("Ana", "set_cover", cover=True)
    assert is_covered(scene, KID)


def test_the_switch_is_forgotten_once_the_phone_is_no_longer_shared():
    scene = family()
    scene.do("Ana", "set_cover", cover=False)
    scene.do("Ana", "leave", by=KID)
    scene.share("Ana", "Teen")
    assert scene.me("Ana")["shared"]["cover"]


def test_uno_can_still_be_called_for_the_player_who_has_handed_the_phone_on():
    scene = family("R1 R2", "R4 G5", "R7 B8 B9")
    play(scene, ANA, "play R1")
    assert is_covered(scene, KID) and calls(scene) == {ANA: ["uno"], KID: []}
    assert scene.refusal("Ana", "move", move="uno", by=KID) == "cannot_call"  # it would tell that R4 fits
    scene.do("Ana", "move", move="uno", by=ANA)
    assert scene.table["called"] == [0] and is_covered(scene, KID)


def test_any_of_them_can_catch_from_the_cover_even_one_of_their_own():
    scene = family("R1 R2", "R4 G5 G6", "R7 B8 B9")
    play(scene, ANA, "play R1")
    scene.wait(1)
    assert calls(scene) == {ANA: ["uno"], KID: ["catch A"]}
    scene.do("Ana", "move", move="catch A", by=KID)
    caught = next(event for event in scene.public["events"] if event["kind"] == "catch")
    assert (caught["seat"], caught["target"], scene.table["counts"]) == (1, 0, [3, 3, 3])


def test_a_jump_in_goes_through_the_cover_which_does_not_tell_of_it():
    def handed_on(kid):
        scene = family("R1 R2 R3", kid, "R7 B8 B9", turn="C", jump_in=True)
        look(scene, ANA)
        scene.move("Ben", "play R7")
        return scene

    scene = handed_on("R7 G5 G6")
    assert scene.me("Ana") == handed_on("Y2 G5 G6").me("Ana")
    scene.do("Ana", "pass_phone", player=KID)
    assert is_covered(scene, KID)
    play(scene, KID, "play R7")
    assert (scene.table["counts"], scene.table["turn"]) == ([3, 2, 2], 2)


def test_after_a_swap_each_sees_the_new_hand_and_only_their_own():
    scene = family("R7 R2 R3", "Y4 G5 G6 G7", "R8 B8 B9", seven_zero=True)
    play(scene, ANA, "play R7 B")
    assert is_covered(scene, KID)
    assert look(scene, KID)["hand"] == ["R2", "R3"]
    scene.do("Ana", "pass_phone", player=ANA)
    assert is_covered(scene, ANA)
    assert look(scene, ANA)["hand"] == ["Y4", "G5", "G6", "G7"]


@pytest.mark.parametrize("cover", [True, False])
def test_a_challenger_keeps_the_phone_for_the_look_which_nobody_gets_afterwards(cover):
    scene = family("G1 G2 G3", "Y4 Y5 Y6", "W4 B8 B9", turn="C", wild_draw_four="challenge")
    scene.do("Ana", "set_cover", cover=cover)
    scene.move("Ben", "play W4 green")
    play(scene, ANA, "challenge")
    me = scene.me("Ana")
    assert (scene.table["turn"], me["id"], me["revealed"]) == (1, ANA, {"seat": 2, "hand": ["B8", "B9"]})
    scene.do("Ana", "pass_phone")
    assert is_covered(scene, KID) == cover and "revealed" not in look(scene, KID)
    scene.do("Ana", "pass_phone", player=ANA)
    assert "revealed" not in look(scene, ANA)


def test_a_look_that_a_reload_cut_short_waits_behind_the_challengers_cover():
    scene = family("G1 G2 G3", "Y4 Y5 Y6", "W4 B8 B9", turn="C", wild_draw_four="challenge")
    scene.move("Ben", "play W4 green")
    play(scene, ANA, "challenge")
    scene.room.connect("Ana")
    assert is_covered(scene, ANA) and look(scene, ANA)["revealed"]["hand"] == ["B8", "B9"]


def test_the_turn_timer_moves_for_a_player_who_never_looks_and_counts_it_for_them():
    scene = family("R1 R2 R3", "R4 G5 G6", "R7 B8 B9", turn="B")
    scene.room.state.table.timer = 15
    scene.wait(16)
    counts = [player["timed_out_moves"] for player in scene.me("Ana")["shared"]["players"]]
    assert counts[0] == 0 < counts[1] and is_covered(scene, KID)


def test_a_player_added_in_mid_round_takes_over_a_bot_only_once_the_round_is_over():
    scene = Scene("Ana", bots=1).lay_out("R1", "Y4 Y5 Y6")
    scene.share("Ana", "Kid")
    assert not CARD_FIELDS & set(scene.me("Ana"))
    assert scene.refusal("Ana", "take_seat", player=2, by=3) == "holds_cards"
    look(scene, 1)
    scene.do("Ana", "move", move="play R1", by=1)
    scene.do("Ana", "take_seat", player=2, by=3)
    assert scene.names == ["Ana", "Kid"]


@pytest.mark.parametrize("way", ["leaves", "is removed", "moves"])
@pytest.mark.parametrize("then_a_deal", [False, True])
def test_whoever_goes_from_a_phone_is_not_left_looking_at_the_last_players_hand(way, then_a_deal):
    scene = Scene("Ana", "Cleo")
    scene.share("Ana", "Ben")
    scene.lay_out("R1 R2", "R3", "G5 G6", turn="B")
    scene.do("Ana", "pass_phone", player=3)
    assert look(scene, 3)["hand"] == ["G5", "G6"]
    if way == "moves":
        scene.room.connect("new")
        scene.do("new", "claim", player=3)
        scene.do("Ana", "answer_claim", player=3, approve=True)
    else:
        scene.do("Ana", "leave", by=3) if way == "leaves" else scene.do(HEAD_UNIT, "remove", player=3)
    if then_a_deal:
        scene.move("Cleo", "play R3")
        scene.do("Cleo", "next_round")
    scene.room.connect("Ana")
    assert is_covered(scene, 1)
    assert look(scene, 1)["hand"] and "shared" not in scene.me("Ana")


def test_a_seat_moves_to_its_own_phone_only_if_the_shared_one_agrees():
    scene = Scene("Ben", "Ana")  # Ben is the host
    scene.share("Ana", "Kid")
    scene.lay_out("R1 R2", "R3 R4", "G5 G6")
    scene.room.connect("new")
    assert scene.me("new") == {"movable": [2, 3]}
    scene.do("new", "claim", player=3)
    assert scene.public["room"]["claims"] == [] and scene.me("Ana")["shared"]["claims"] == [3]
    for other, reason in (("Ben", "no_claim"), (HEAD_UNIT, "no_claim"), ("new", "not_joined")):
        assert scene.refusal(other, "answer_claim", player=3, approve=True) == reason
    scene.do("Ana", "answer_claim", player=3, approve=True)
    assert scene.me("new")["hand"] == ["G5", "G6"]
    assert look(scene, 2)["hand"] == ["R3", "R4"] and not {"shared", "taken"} & set(scene.me("Ana"))
    assert scene.refusal("Ana", "claim", player=3, share=True) == "seat_in_use"
    scene.room.connect("third")
    assert scene.refusal("third", "claim", player=2) == "seat_in_use"


def test_when_the_shared_phone_dies_all_its_players_return_with_one_approval():
    scene = family("R1 R2 R3", "R4 G5 G6", "R7 B8 B9", turn="C")
    scene.room.disconnect("Ana")
    scene.wait(11)
    scene.room.connect("new")
    scene.do("new", "claim", player=KID)
    assert scene.public["room"]["returning"] == [[KID, ANA]]
    scene.do("Ben", "answer_claim", player=KID, approve=True)
    assert not CARD_FIELDS & set(scene.me("new"))
    scene.wait(60)
    assert not any(player["away"] or player["covered"] for player in scene.public["room"]["players"])
    assert [player["id"] for player in scene.me("new")["shared"]["players"]] == [ANA, KID]
    scene.room.connect("Ana")
    assert not CARD_FIELDS & set(scene.me("Ana")) and "id" not in scene.me("Ana")


def test_of_a_dead_shared_phone_whoever_asks_from_a_phone_of_their_own_is_left_to_it():
    scene = family("R1 R2 R3", "R4 G5 G6", "R7 B8 B9")
    scene.room.disconnect("Ana")
    scene.wait(11)
    for phone, player in (("one", ANA), ("other", KID)):
        scene.room.connect(phone)
        scene.do(phone, "claim", player=player)
    for player in (ANA, KID):
        scene.do("Ben", "answer_claim", player=player, approve=True)
    assert [scene.me(phone)["id"] for phone in ("one", "other")] == [ANA, KID]


def test_asking_for_someone_without_cards_gets_their_sharers_hand_no_sooner():
    scene = Scene("Ana", "Ben").lay_out("R1 R2", "G1 G2")
    scene.share("Ana", "Kid")
    scene.room.disconnect("Ana")
    scene.room.connect("new")
    scene.do("new", "claim", player=3)
    scene.wait(9)
    assert scene.refusal("Ben", "answer_claim", player=3, approve=True) == "no_claim"
    scene.wait(1)
    assert scene.me("Ben")["claims"] == [3]
