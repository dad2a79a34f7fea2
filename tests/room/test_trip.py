"""A trip: its cup and stops, little ones, and reactions."""

import json
import shutil

import pytest

from parkplay_engine import read_record
from parkplay_host.art import prize_art
from parkplay_host.protocol.choices import PRIZES
from parkplay_host.room.kiosk import Kiosk
from parkplay_host.storage.snapshot import restore
from parkplay_host.storage.store import Store
from tests.storage.stores import SAMPLES
from tests.support.room import HEAD_UNIT, Scene


def cup(scene, field="points"):
    return {row["name"]: row[field] for row in scene.public["room"]["tally"]}


def trip(scene):
    return scene.public["room"]["trip"]


def play_match(scene, *hands, **details):
    """Whoever holds R1 goes out with it."""
    seat = hands.index("R1")
    scene.lay_out(*hands, turn="ABCDEFGHIJ"[seat], **{"target": 0} | details)
    scene.move(scene.room.state.table.roster.seated[seat].key, "play R1")
    return scene


def restarted(scene):
    return Scene(table=restore(json.loads(json.dumps(scene.state))))


@pytest.mark.parametrize(
    ("hands", "details", "points"),
    [
        (["R1", "W", "G2", "G9"], {}, [4, 1, 3, 2]),
        (["R1", "W", "G2", "B2"], {}, [4, 1, 3, 3]),
        (["R1", "W", "G2", "G9"], {"target": 60, "scores": {"B": 1}}, [4, 3, 2, 1]),
        (["R1", "G3", "W", "G2"], {"partners": True}, [4, 2, 4, 2]),
        (["R1", "W", "G2", "G9"], {"target": 50, "scoring": "lowest_wins", "scores": {"A": 5}}, [3, 1, 4, 2]),
    ],
)
def test_each_place_gives_a_point_more_than_the_next_and_the_cards_left_settle_ties(hands, details, points):
    scene = play_match(Scene("Ana", "Ben", "Cleo", "Dev"), *hands, **details)
    assert cup(scene) == cup(scene, "gained") == dict(zip(scene.names, points, strict=True))
    assert list(cup(scene).values()) == sorted(points, reverse=True)


def test_everyone_gets_one_award_and_keeps_it():
    scene = Scene("Ana", "Ben", "Cleo", "Dev", bots=6)
    scene.do("Ana", "start")
    scene.do("Ana", "finish", now=True)
    assert [award["seat"] for award in scene.table["outcome"]["awards"]] == [*range(10)]
    scene.do("Ana", "end_match")
    for bot in range(5, 11):
        scene.do("Ana", "remove", player=bot)
    play_match(scene, "R1", "G1", "G2", "G3")
    awards = cup(restarted(scene), "awards")
    assert [sum(own.values()) for own in awards.values()] == [2] * 4 and awards["Ana"]["plays"] == 1


def test_the_cup_follows_a_change_of_name_animal_and_phone_and_a_power_cut():
    scene = play_match(Scene("Ana", "Ben"), "G1", "R1")
    scene.do("Ben", "set_name", name="Benjamin")
    scene.do("Ben", "set_avatar", avatar=9)
    scene.do("Ana", "set_name", name="Ben")
    scene = restarted(scene)
    scene.room.connect("Ana")
    scene.room.connect("new")
    scene.do("new", "claim", player=2)
    scene.do(HEAD_UNIT, "answer_claim", player=2, approve=True)
    play_match(scene, "G1", "R1")
    assert (cup(scene), cup(scene, "avatar")["Benjamin"]) == ({"Benjamin": 4, "Ben": 2}, 9)


def test_the_points_of_someone_who_left_wait_for_their_name():
    scene = play_match(Scene("Ana", "Ben"), "G1", "R1")
    scene.do("Ana", "end_match")
    scene.do("Ben", "leave")
    scene.join("Cleo")
    play_match(scene, "R1", "G1").do("Ana", "end_match")
    assert (cup(scene), cup(scene, "gained")["Ben"]) == ({"Ana": 3, "Ben": 2, "Cleo": 1}, 0)
    scene.join("another phone", "BEN")
    assert cup(play_match(scene, "G1", "G2", "R1"))["BEN"] == 5


def test_past_twenty_people_the_fewest_and_oldest_points_are_forgotten():
    scene = Scene("Ana")
    for number in range(21):
        scene.join(guest := f"Guest {number}")
        play_match(scene, *(("R1", "G1") if number else ("G1", "R1"))).do("Ana", "end_match")
        scene.do(guest, "leave")
    assert list(cup(scene)) == ["Ana", *(f"Guest {number}" for number in [0, *range(20, 2, -1)])]


def test_a_stop_is_where_a_match_was_finished_and_the_next_comes_with_a_drive_or_a_restart():
    scene = Scene("Ana", "Ben")
    for drive in (False, True):
        scene.shift(drive)
    assert trip(scene)["stop"] == 1
    play_match(play_match(scene, "R1", "G1"), "G1", "R1")
    assert trip(scene) == {"stop": 1, "winners": [1], "played_here": True, "champions": []}
    for parked in (False, True):
        scene.shift(parked)
    assert (trip(scene)["stop"], trip(scene)["played_here"]) == (2, False)
    play_match(scene, "R1", "G1")
    assert trip(restarted(scene)) == {"stop": 3, "winners": [1, 0], "played_here": False, "champions": []}


def test_points_earn_a_dozen_hats_and_cars_and_the_latest_of_each_is_worn():
    assert len(PRIZES) == 12 and PRIZES.keys() == prize_art().keys()
    scene, worn = Scene("Ana", "Ben"), []
    for _ in range(28):
        worn.append(play_match(scene, "R1", "G1").player("Ana")["wears"])
    assert worn[:4] == [["hat/party"], ["hat/cap"], ["hat/cap"], ["hat/cap", "car/taxi"]]
    assert {prize for prizes in worn for prize in prizes} == PRIZES.keys()


def test_a_new_trip_crowns_the_old_ones_winner_and_a_second_tap_changes_nothing():
    scene = play_match(Scene("Ana", "Ben"), "G1", "R1")
    for _ in range(2):
        scene.do("Ana", "clear_tally")
    assert [(one["kind"], one["name"]) for one in scene.me("Ana")["messages"]] == [("trip_won", "Ben")]
    scene = restarted(scene)
    assert [(row["name"], row["points"]) for row in trip(scene)["champions"]] == [("Ben", 2)]
    assert (cup(scene), trip(scene)["stop"], scene.player("Ben")["wears"]) == ({}, 1, [])


def test_a_kiosk_keeps_none_of_it():
    stand = play_match(Scene("Ana", kiosk=Kiosk(60, nicknames=False)), "R1", "G2", "G3", "G4")
    assert (stand.public["phase"], cup(stand), trip(stand)["winners"]) == ("match_over", {}, [])
    assert stand.player("Ana")["wears"] == []


def test_the_wins_of_the_second_releases_tally_carry_over(tmp_path):
    folder = shutil.copytree(SAMPLES.with_name("release-2"), tmp_path / "state")
    before = json.loads(json.loads((folder / "game.spare.json").read_text())["body"])["tally"]
    scene = Scene(table=Store(folder).open()[0])
    assert before and cup(scene) == {row["name"]: 2 * row["wins"] for row in before}
    assert cup(scene, "player")[before[0]["name"]] == scene.player(before[0]["name"])["id"]


def test_a_little_one_counts_from_the_next_deal_and_is_in_the_record():
    scene = Scene("Ana", "Ben").lay_out("R1", "G1 G2")
    scene.do("Ana", "set_little", player=2, little=True)
    assert (scene.player("Ben")["little"], scene.table["little"]) == (True, [])
    scene.move("Ana", "play R1")
    scene.do("Ana", "next_round")
    scene.do("Ana", "set_little", player=2, little=False)
    record = scene.state["match"]["record"]
    assert record["little"] == ["B"] and restarted(scene).table["little"] == [1]
    assert len(scene.me("Ben")["hand"]) == len(read_record(record).replay().hands[1]) <= 4
    assert scene.refusal("Ana", "set_little", player=9, little=True) == "no_such_player"


def test_a_little_one_is_told_how_much_of_a_stack_they_would_take():
    scene = Scene("Ana", "Ben").lay_out("W4 G1 G2", "B1 B2", stacking=True, little=["B"])
    scene.move("Ana", "play W4 red")
    assert (scene.table["penalty"], scene.me("Ben")["takes"]) == (4, 2)
    scene.move("Ben", "draw")
    assert len(scene.me("Ben")["hand"]) == 4


def test_a_little_ones_play_waits_for_no_call():
    scene = Scene("Ana", "Ben").lay_out("R1 R2", "B1 B2", uno_penalty="automatic", little=["A"])
    scene.move("Ana", "play R1")
    assert (scene.table["counts"], scene.table["called"]) == ([1, 2], [0])


def test_a_reaction_can_be_thrown_at_a_player_within_the_same_limit():
    scene = Scene("Ana", "Ben")
    assert scene.refusal("Ana", "react", reaction="horn", player=9) == "no_such_player"
    scene.do("Ana", "react", reaction="horn", player=2)
    assert scene.public["events"][-1].items() >= {"player": 1, "reaction": "horn", "at": 2}.items()
    assert scene.refusal("Ana", "react", reaction="wow") == "too_fast"


@pytest.mark.parametrize("on", [True, False])
def test_the_host_switches_reactions_off_for_bots_too(on):
    scene = Scene("Ana", bots=3)
    scene.do("Ana", "set_reactions", on=on)
    scene.do("Ana", "set_rules", timer=1)
    scene.do("Ana", "start")
    kinds = set()
    for _ in range(120):
        scene.wait(1)
        kinds |= {event["kind"] for event in scene.public["events"]}
    assert ("react" in kinds) == on == restarted(scene).public["room"]["reactions"]
    assert on or scene.refusal("Ana", "react", reaction="wow") == "reactions_off"
