"""What the room does about hidden faces, knockouts and the new cards."""

import pytest

from parkplay_host.room.timing import Timing
from parkplay_host.storage.snapshot import restore
from tests.room.test_messages import told
from tests.support.room import Scene

FOURTEEN = "Y0 Y1 Y1 Y2 Y2 Y3 Y3 Y4 Y4 Y6 Y6 Y7 Y8 Y8"
HANDS = ("RF/G1 R1/B2 R2/B1", "G7/RE B8/Y1", "Y3/WX Y4/R+5")


def two_sided(scene, top="Y9/G9 R5/R5"):
    return scene.lay_out(*HANDS, top=top, draw="B3/G4", deck="two_sided")


def test_only_seated_players_see_hidden_faces_and_a_lock_hides_them():
    scene = two_sided(Scene("Ana", "Ben", bots=1))
    scene.join("Cleo")  # who could take over the bot's cards
    assert scene.me("Ana")["backs"] == [[], ["RE", "Y1"], ["R+5", "WX"]]
    assert "backs" not in scene.me("Cleo") and scene.table["next_back"] == "G4"
    scene.shift(parked=False)
    assert "backs" not in scene.me("Ana")


def test_a_shared_phone_shows_its_other_players_hidden_faces_only_behind_the_cover():
    scene = Scene("Ana")
    scene.share("Ana", "Kid")
    scene.join("Cleo")
    assert "backs" not in two_sided(scene).me("Ana")
    scene.do("Ana", "show_cards", by=1)
    assert scene.me("Ana")["backs"] == [[], ["RE", "Y1"], ["R+5", "WX"]]
    scene.do("Ana", "set_cover", cover=False)
    assert scene.me("Ana")["backs"] == [[], [], ["R+5", "WX"]]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ruthless", "day_and_night"])
def test_a_restart_at_any_move_finds_the_same_cards(game):
    scene, met = Scene("Ana", bots=4, timing=Timing(bot_pace=0)), set()
    scene.do("Ana", "set_rules", preset=game)
    scene.do("Ana", "start")
    while not scene.table["outcome"]:
        scene.submit("Ana", "move", move=scene.me("Ana").get("hint", "draw"))
        scene.wait(1, step=1)
        round = scene.room.state.table.match.round
        assert restore(scene.state).match.round == round
        met |= {event.kind for event in round.history}
    assert met & {"flip", "knockout"}


def test_naming_a_color_after_a_flip_does_not_start_the_catch_window_again():
    scene = Scene("Ana", "Ben").lay_out("RF/G1 R1/B2", HANDS[1], top="Y9/W R5/R5", deck="two_sided")
    scene.move("Ana", "play RF")
    scene.wait(3)
    scene.move("Ben", "color yellow")
    assert "catch A" in scene.me("Ben")["moves"]
    scene.move("Ben", "play Y1")


def test_under_the_automatic_penalty_a_discard_all_waits_for_its_call():
    scene = Scene("Ana", "Ben").lay_out("RA R1 R2 G1", "B1 B2", deck="ruthless", uno_penalty="automatic")
    reply = scene.submit("Ana", "move", move="play RA")
    assert not reply.done()
    scene.move("Ana", "uno")
    assert reply.result(0)["ok"] and scene.me("Ana")["hand"] == ["G1"]


def test_a_shared_phone_stays_with_the_roulettes_victim_who_is_told_the_cause():
    scene = Scene("Ana", "Ben")
    scene.share("Ben", "Kid")
    scene.lay_out("WC R1 R2", "G1 G2", "Y1 Y2", draw="B1 W6 R3", deck="ruthless").move("Ana", "play WC")
    assert scene.table["facing"] == "WC"
    scene.do("Ben", "show_cards", by=2)
    scene.do("Ben", "move", move="color red", by=2, look=True)
    assert (len(scene.me("Ben")["hand"]), told(scene, "Ben")) == (5, [("card", "WC", 3)])


def test_whoever_is_knocked_out_is_told_can_react_and_waits_less_for_the_bots():
    scene = Scene("Ana", bots=2)
    scene.do("Ana", "set_pace", pace="slow")
    scene.lay_out(FOURTEEN, "R1 R2 R3", "R4 R6 R7", knockout=15).move("Ana", "draw")
    assert (scene.table["out"], scene.me("Ana")["hand"], told(scene, "Ana")) == (
        [0],
        [],
        [("knocked_out", 15)],
    )
    scene.do("Ana", "react", reaction="cry")
    scene.wait(1.375)  # for the send-off
    assert scene.table["turn"] == 1
    scene.wait(0.625)
    assert scene.table["turn"] == 2


def test_a_newcomer_is_not_offered_a_seat_that_is_out():
    scene = Scene("Ana", bots=2).lay_out("RD R1 R2", FOURTEEN, "G1 G2", knockout=15)
    scene.move("Ana", "play RD")
    scene.join("Ben")
    out, in_play = (player["id"] for player in scene.public["room"]["players"][1:])
    assert scene.me("Ben")["free_seats"] == [in_play]
    assert scene.refusal("Ben", "take_seat", player=out) == "knocked_out"


def test_the_last_one_left_wins_and_the_results_count_the_others():
    scene = Scene("Ana", "Ben").lay_out("RD R1 R2", FOURTEEN, knockout=15, target=0)
    scene.move("Ana", "play RD")
    outcome = scene.table["outcome"]
    assert (outcome["match_winners"], outcome["points"], outcome["gains"]) == ([0], [3, 250], [250, 0])
    assert outcome["awards"][1] == {"deed": "drawn", "seat": 1, "count": 1}


def test_partners_and_the_knockout_are_refused_together_by_name():
    scene = Scene("Ana")
    assert (
        scene.refusal("Ana", "set_rules", preset="ruthless", options={"partners": True})
        == "partners_knockout"
    )
    scene.do("Ana", "set_rules", options={"partners": True})
    assert scene.refusal("Ana", "set_rules", options={"knockout": 20}) == "partners_knockout"
