"""Timed matches, Finish, and what a match ends with."""

import json

import pytest

from parkplay_host.room.kiosk import Kiosk
from parkplay_host.storage.snapshot import restore
from tests.support.room import HEAD_UNIT, Scene


def timed(minutes=10):
    scene = Scene("Ana", "Ben")
    scene.do("Ana", "set_rules", minutes=minutes, options={"target": 100_000})
    scene.do("Ana", "start")
    return scene


def restarted(scene):
    again = Scene(table=restore(json.loads(json.dumps(scene.state))))
    for name in scene.names:
        again.room.connect(name)
    return again


def win_round(scene, who="Ana", left="G2 W", **rules):
    scene.lay_out(*(("R1", left) if who == "Ana" else (left, "R1")), turn=who[0], **rules)
    scene.move(who, "play R1")


def tally(scene):
    return {won["name"]: won["wins"] for won in scene.public["room"]["tally"] if won["wins"]}


def test_the_clock_stands_still_in_a_lock_a_pause_and_an_empty_car():
    scene = timed()
    scene.wait(100, step=1)
    scene.shift(False)
    scene.wait(900, step=30)
    scene.shift(True)
    scene.wait(900, step=30)
    scene.do("Ben", "resume")
    scene.do("Ana", "pause")
    scene.wait(900, step=30)
    scene.do("Ben", "resume")
    scene.room.disconnect("Ana")
    scene.room.disconnect("Ben")
    scene.wait(900, step=30)
    assert (scene.table["seconds_left"], scene.table["last_round"]) == (500, False)


def test_an_idle_table_shows_and_saves_the_clock_every_five_seconds_and_a_restart_keeps_it():
    scene = timed()
    before = (scene.room.shown_changes, scene.room.stored_changes)
    scene.wait(60)
    assert (scene.room.shown_changes - before[0], scene.room.stored_changes - before[1]) == (12, 12)
    again = restarted(scene)
    again.wait(60, step=1)
    assert (again.table["seconds_left"], again.public["room"]["minutes"]) == (540, 10)


def test_the_round_in_play_when_time_is_up_is_the_last():
    scene = timed()
    win_round(scene, "Ben", target=100_000)
    scene.do("Ben", "next_round")
    scene.wait(599, step=1)
    assert not scene.table["last_round"]
    scene.wait(1)
    assert (scene.public["phase"], scene.table["last_round"], scene.table["seconds_left"]) == (
        "playing",
        True,
        0,
    )
    win_round(scene, target=100_000)
    assert scene.public["phase"] == "match_over"
    scene.do("Ben", "rematch")
    assert (scene.table["seconds_left"], scene.table["last_round"]) == (600, False)


def test_time_that_runs_out_between_rounds_ends_the_match_and_the_target_still_can():
    scene = timed()
    win_round(scene, target=100_000)
    scene.wait(600, step=10)
    assert (scene.public["phase"], scene.table["outcome"]["match_winners"]) == ("match_over", [0])
    scene.do("Ana", "rematch")
    win_round(scene, target=50)
    scene.wait(700, step=10)
    assert (scene.public["phase"], tally(scene)) == ("match_over", {"Ana": 2})


def test_minutes_outlast_a_preset_and_zero_is_no_limit():
    scene = Scene("Ana", "Ben")
    scene.do("Ana", "set_rules", minutes=20)
    scene.do("Ana", "set_rules", preset="party")
    assert scene.public["room"]["minutes"] == 20
    scene.do("Ana", "set_rules", minutes=0)
    scene.do("Ana", "start")
    assert scene.table["seconds_left"] is None


@pytest.mark.parametrize(
    ("rules", "scores", "winners"),
    [
        ({}, {"B": 53}, [1]),
        ({}, {"B": 51}, [0]),
        ({}, {"B": 52}, [0, 1]),
        ({"scoring": "lowest_wins"}, {"A": 53}, [1]),
        ({"scoring": "lowest_wins"}, {"A": 52}, [0, 1]),
    ],
)
@pytest.mark.parametrize("between_rounds", [False, True])
def test_after_finish_the_best_score_wins_and_equals_share(rules, scores, winners, between_rounds):
    scene = Scene("Ana", "Ben").lay_out("R1", "G2 W", scores=scores, **rules)
    steps = [lambda: scene.do("Ana", "finish"), lambda: scene.move("Ana", "play R1")]
    steps.pop(between_rounds)()
    assert scene.public["phase"] == ("round_over" if between_rounds else "playing")
    steps.pop()()
    for shown in (scene, restarted(scene)):
        assert (shown.public["phase"], shown.table["outcome"]["match_winners"]) == ("match_over", winners)
        assert tally(shown) == {scene.names[seat]: 1 for seat in winners}


def test_only_the_host_finishes_and_only_a_match_in_play():
    scene = Scene("Ana", "Ben")
    assert scene.refusal("Ana", "finish") == "no_match_in_play"
    win_round(scene)
    assert scene.refusal("Ben", "finish") == "host_only"
    scene.do("Ana", "pause")
    scene.do(HEAD_UNIT, "finish")
    assert scene.public["paused"] is None
    assert scene.refusal("Ana", "finish") == "no_match_in_play"
    assert scene.refusal("Ana", "next_round") == "round_not_over"


def test_a_last_round_stays_the_last_through_a_restart():
    scene = Scene("Ana", "Ben").lay_out("R1", "G2")
    scene.do("Ana", "finish")
    again = restarted(scene)
    again.do("Ana", "resume")
    again.move("Ana", "play R1")
    assert again.public["phase"] == "match_over"


def test_the_cards_left_are_shown_with_their_points_and_the_team():
    scene = Scene("Ana", "Ben", "Cleo", "Dev").lay_out("R1", "W G2", "YS", "B0", partners=True)
    scene.move("Ana", "play R1")
    outcome = scene.table["outcome"]
    assert outcome["hands"] == [[], ["G2", "W"], ["YS"], ["B0"]]
    assert (outcome["points"], outcome["team"], outcome["gains"]) == ([0, 52, 20, 0], [0, 2], [52, 0, 52, 0])
    scene.shift(False)
    assert scene.table is None


def test_awards_count_what_happened_in_every_round_and_go_round_the_table():
    scene = Scene("Ana", "Ben", "Cleo").lay_out("R1 G2", "W R2", "R3 Y1 Y2", draw="B1 B2 B3 B4")
    scene.move("Ana", "play R1")
    scene.wait(1)
    scene.move("Cleo", "catch A")
    for who, move in [("Ben", "uno"), ("Ben", "play W red"), ("Cleo", "play R3"), ("Ana", "draw")]:
        scene.move(who, move)
    scene.move("Ana", "pass")
    scene.move("Ben", "play R2")
    assert scene.table["outcome"]["awards"] == []
    scene = restarted(scene)
    scene.do("Ana", "resume")
    scene.lay_out("G1", "R1", "G2", draw="B1", target=0).move("Ana", "draw")
    scene.move("Ben", "play R1")
    assert scene.table["outcome"]["awards"] == [
        {"deed": "drawn", "seat": 0, "count": 4},
        {"deed": "wilds", "seat": 1, "count": 1},
        {"deed": "catches", "seat": 2, "count": 1},
    ]


def test_no_win_is_counted_for_a_bot_an_abandoned_match_or_a_kiosks_visitor():
    scene = Scene("Ana", bots=1).lay_out("G2", "R1", turn="B", target=0)
    scene.wait(3)
    assert (scene.public["phase"], tally(scene)) == ("match_over", {})
    win_round(scene)
    scene.do("Ana", "end_match")
    assert tally(scene) == {}
    stand = Scene("Ana", kiosk=Kiosk(60, nicknames=False)).lay_out("R1", "G2", "G3", "G4", target=0)
    stand.move("Ana", "play R1")
    assert (stand.public["phase"], tally(stand)) == ("match_over", {})


@pytest.mark.parametrize(
    ("hands", "details", "winners", "places"),
    [
        (["R1 W", "G2", "B3"], {"scores": {"A": 9}}, [0], [1, 2, 3]),
        (["R1 W", "G9", "B3 B4"], {}, [2], [3, 2, 1]),
        (["R1 W", "G2", "B3"], {"scores": {"A": 9, "C": 9}}, [2], [2, 3, 1]),
        (["R1 R2", "G9", "B3"], {}, [0, 2], [1, 3, 1]),
        (["R1", "G9", "B3"], {"scores": {"A": 9}, "scoring": "lowest_wins"}, [2], [3, 2, 1]),
        (["R1", "G9", "W", "B3"], {"partners": True}, [1, 3], [3, 1, 3, 1]),
    ],
)
def test_finishing_now_goes_by_the_score_and_then_the_points_in_hand(hands, details, winners, places):
    scene = Scene(*["Ana", "Ben", "Cleo", "Dev"][: len(hands)]).lay_out(*hands, **details)
    scores, records = scene.table["scores"], []
    scene.room.on_round_end = records.append
    scene.do("Ana", "finish", now=True)
    for shown in (scene, restarted(scene)):
        outcome = shown.table["outcome"]
        assert (shown.public["phase"], shown.public["paused"]) == ("match_over", None)
        assert (outcome["match_winners"], outcome["places"], outcome["broken_off"]) == (winners, places, True)
        assert (shown.table["scores"], shown.table["turn"], shown.me("Ben")["moves"]) == (scores, None, [])
        assert tally(shown) == {scene.names[seat]: 1 for seat in winners}
        assert shown.refusal("Ana", "finish", now=True) == "no_match_in_play"
    assert not records
    scene.do("Ben", "rematch")
    assert scene.public["phase"] == "playing" and not scene.table["last_round"]


def test_finishing_now_ends_a_pause_a_held_move_and_a_last_round_and_settles_a_tie_between_rounds():
    scene = Scene("Ana", "Ben").lay_out("R1 R2", "G2", uno_penalty="automatic")
    scene.do("Ana", "finish")
    held = scene.submit("Ana", "move", move="play R1")
    scene.do(HEAD_UNIT, "finish", now=True)
    scene.wait(5)
    assert (held.result(0)["reason"], scene.table["outcome"]["hands"]) == ("stale", [["R1", "R2"], ["G2"]])
    scene.lay_out("R1", "G2 W", scores={"B": 52}).move("Ana", "play R1")
    scene.do("Ana", "pause")
    scene.do("Ana", "finish", now=True)
    for shown in (scene, restarted(scene)):
        outcome = shown.table["outcome"]
        assert (outcome["match_winners"], outcome["broken_off"], shown.public["paused"]) == ([0], False, None)


def test_a_leader_who_is_knocked_out_wins_by_finishing_now_but_went_out_with_no_card():
    fourteen = "G1 G1 G2 G2 G3 G3 G4 G4 G6 G6 G7 G7 G8 G8"
    scene = Scene("Ana", "Ben", "Cleo").lay_out("RD R1 R2", fourteen, "B1", knockout=15, scores={"B": 9})
    scene.move("Ana", "play RD")
    scene.do("Ana", "finish", now=True)
    outcome = scene.table["outcome"]
    assert (outcome["match_winners"], outcome["broken_off"], outcome["last_card"]) == ([1], True, None)


def test_someone_who_has_left_cannot_win_by_finishing_now():
    scene = ben_leads_and_leaves("R1", "Y2", "G3", "B4")
    scene.do("Ana", "finish", now=True)
    outcome = scene.table["outcome"]
    assert (outcome["winner"], outcome["match_winners"], outcome["places"]) == (0, [0], [1, 4, 2, 3])


def ben_leads_and_leaves(*hands, scores=(100, 400, 50, 20), **details):
    by_seat = dict(zip("ABCD", scores, strict=True))
    scene = Scene("Ana", "Ben", "Cleo", "Dev").lay_out(*hands, scores=by_seat, **details)
    scene.do("Ben", "leave")
    return scene


@pytest.mark.parametrize(
    ("details", "winners"),
    [
        ({}, [0]),
        ({"scoring": "lowest_wins", "scores": [100, 0, 50, 20]}, [3]),
        ({"partners": True, "scores": [100, 400, 100, 400]}, [3]),
    ],
    ids=["the best of the rest", "the lowest of the rest", "the partner alone"],
)
def test_someone_who_has_left_cannot_win_on_finish(details, winners):
    scene = ben_leads_and_leaves("R1", "Y2", "G3", "B4", **details)
    scene.move("Ana", "play R1")
    scene.do("Ana", "finish")
    assert scene.table["outcome"]["match_winners"] == winners
    assert tally(scene) == {scene.names[winners[0]]: 1}
    assert Scene(table=restore(scene.state)).table["outcome"]["match_winners"] == winners


def test_nor_when_the_bot_in_their_seat_reaches_the_target():
    scene = ben_leads_and_leaves("W W4", "R2", "G3", "B4", turn="B")
    scene.wait(5)
    assert (scene.table["scores"][1], scene.table["outcome"]["match_winners"]) == (507, [0])


def test_whoever_leaves_after_winning_has_still_won():
    scene = Scene("Ana", "Ben").lay_out("R1", "Y2", scores={"A": 499, "B": 0})
    scene.move("Ana", "play R1")
    scene.do("Ana", "leave")
    assert Scene(table=restore(scene.state)).table["outcome"]["match_winners"] == [0]


def test_a_match_that_everyone_has_left_has_no_winner():
    scene = Scene("Ana", "Ben").lay_out("R1", "Y2")
    scene.move("Ana", "play R1")
    scene.join("Cleo")
    for who in ("Ana", "Ben"):
        scene.do(who, "leave")
    scene.do(HEAD_UNIT, "finish")
    assert (scene.public["phase"], scene.names) == ("lobby", ["Cleo"])
