from typing import get_args

import pytest

from parkplay_host.protocol.commands import AnyCommand
from parkplay_host.protocol.replies import Refused
from parkplay_host.room.roster import clean_name
from tests.support.room import HEAD_UNIT, Scene

HOST_POWERS = {
    "start": {},
    "pause": {},
    "finish": {},
    "end_match": {},
    "set_pace": {"pace": "fast"},
    "clear_tally": {},
    "set_little": {"player": 2, "little": True},
    "set_reactions": {"on": False},
    "add_bot": {},
    "remove": {"player": 1},
    "set_rules": {"preset": "party"},
    "close_room": {},
}


def test_host_powers_need_the_role():
    assert set(HOST_POWERS) == {
        c.model_fields["type"].default for c in get_args(AnyCommand) if c.role == "host"
    }
    scene = Scene("Ana", "Ben")
    for type, fields in HOST_POWERS.items():
        assert scene.refusal("Ben", type, **fields) == "host_only"
        assert scene.refusal("stranger", type, **fields) == "not_joined"


def test_a_phone_cannot_name_another_seat():
    scene = Scene("Ana", "Ben").lay_out("R1 R2 R3", "Y1 Y2")
    assert scene.refusal("Ben", "move", move="A play R1") == "malformed"
    assert scene.refusal("Ben", "move", move="play R1") == "not_in_hand"
    assert scene.refusal(HEAD_UNIT, "move", move="draw") == "not_joined"


def test_starting_needs_a_table_that_suits_the_rules():
    assert Scene(bots=3).refusal(HEAD_UNIT, "start") == "nobody_here"
    scene = Scene("Ana")
    assert scene.refusal("Ana", "start") == "too_few_players"
    scene.do("Ana", "add_bot", level="hard")
    scene.do("Ana", "set_rules", options={"partners": True})
    assert scene.refusal("Ana", "start") == "uneven_teams"
    scene.join("Ben")
    scene.join("Cleo")
    scene.do("Ana", "start")
    assert [player["team"] for player in scene.public["room"]["players"]] == [0, 1, 0, 1]
    assert scene.refusal("Ana", "set_rules", preset="party") == "not_in_lobby"


def test_options_change_the_rules_as_they_stand():
    scene = Scene("Ana")
    scene.do("Ana", "set_rules", preset="party", timer=15)
    scene.do("Ana", "set_rules", options={"target": 300})
    assert scene.public["room"]["preset"] == "party"
    scene.do("Ana", "set_rules", options={"partners": True})
    room = scene.public["room"]
    assert (room["preset"], room["rules"]["stacking"], room["rules"]["target"], room["timer"]) == (
        None,
        True,
        300,
        15,
    )
    assert (
        scene.refusal("Ana", "set_rules", options={"scoring": "lowest_wins"}, timer=5) == "partners_scoring"
    )
    for options in ({"stacking": 1}, {"name": "x"}, {"cls": 1}, {"target": -1}):
        assert scene.refusal("Ana", "set_rules", options=options) == "bad_rules"


def test_two_taps_on_next_round_deal_once():
    scene = Scene("Ana", "Ben").lay_out("R1", "Y1")
    scene.move("Ana", "play R1")
    turn = scene.public["turn"]
    scene.do("Ben", "next_round", turn=turn)
    assert scene.refusal("Ana", "next_round", turn=turn) == "stale"
    assert scene.table["round"] == 2


def test_reactions_are_spaced_out():
    scene = Scene("Ana")
    scene.do("Ana", "react", reaction="clap")
    assert scene.refusal("Ana", "react", reaction="wow") == "too_fast"
    scene.wait(1.5)
    scene.do("Ana", "react", reaction="cool")
    assert [event.get("reaction") for event in scene.public["events"]] == [None, "clap", "cool"]


def test_a_seed_repeats_the_deal_and_no_seed_does_not():
    def dealt(seed):
        scene = Scene("Ana", "Ben", seed=seed)
        scene.do("Ana", "start")
        return scene.room.state.table.match.round.draw_pile

    assert dealt(5) == dealt(5)
    assert dealt(None) != dealt(None)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ana \t\n Lu ", "Ana Lu"),
        ("<b>Ana</b>", "<b>Ana</b>"),
        ("A\x00\x1b[31mB\ud800", "A[31mB"),
        ("\u202eAna", "Ana"),
        ("Zoe\u0308", "Zoë"),
        ("👩‍👩‍👧‍👦 李", "👩‍👩‍👧‍👦 李"),
        ("x" * 150, "x" * 20),
        ("q" + "\u0301" * 60, "q" + "\u0301" * 10),
    ],
    ids=range(8),
)
def test_a_name_is_short_plain_text(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", "   ", "\u200b\u200d", "\u3164", "\u0301"], ids=range(5))
def test_an_invisible_name_is_refused(typed):
    with pytest.raises(Refused, match="name_needed"):
        clean_name(typed)


def test_a_name_can_be_changed_at_any_time_and_stays_distinct():
    scene = Scene("Ana", "Ben").lay_out("R1 R2", "Y1 Y2")
    for typed, name in [(" Benny ", "Benny"), ("benny", "benny"), ("ANA", "ANA 2")]:
        scene.do("Ben", "set_name", name=typed)
        assert scene.names == ["Ana", name]
    assert scene.refusal("Ben", "set_name", name=" ") == "name_needed"
    assert scene.me("Ben")["hand"] == ["Y1", "Y2"]


def test_the_view_says_whether_the_target_was_chosen_by_itself():
    scene = Scene("Ana")
    for change, chosen, target in [
        ({"preset": "party"}, False, 200),
        ({"options": {"target": 500}}, True, 500),
        ({"timer": 10}, True, 500),
        ({"preset": "draw_to_match", "options": {"target": 500}}, True, 500),
        ({"preset": "draw_to_match"}, False, 0),
    ]:
        scene.do("Ana", "set_rules", **change)
        room = scene.public["room"]
        assert (room["target_chosen"], room["rules"]["target"]) == (chosen, target)


def test_what_stacks_goes_on_and_off_with_stacking():
    scene = Scene("Ana")
    for options, both in [
        ({"answers": "deflect"}, (True, "deflect")),
        ({"stacking": False}, (False, "same")),
    ]:
        scene.do("Ana", "set_rules", options=options)
        rules = scene.public["room"]["rules"]
        assert (rules["stacking"], rules["answers"]) == both
