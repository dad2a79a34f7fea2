"""What a view has to tell its player, and when it stops."""

from random import Random

import pytest

from parkplay_engine.rules import PRESETS
from parkplay_host.room.timing import Timing
from parkplay_host.storage.snapshot import restore
from tests.support.room import HEAD_UNIT, Scene

AT_ONCE = Timing(catch_from=0, catch_until=0, call_grace=0)


def told(scene, who):
    return [
        tuple(value for field, value in message.items() if field not in ("n", "player"))
        for message in scene.me(who).get("messages", [])
    ]


def three(*hands, **details):
    return Scene("Ana", "Ben", "Cleo", timing=AT_ONCE).lay_out(*hands, **details)


def test_a_penalty_waits_through_an_absence_a_lock_and_a_restart_until_it_is_read():
    scene = three("RD R1 R2", "Y1 Y2", "B1 B2")
    scene.room.disconnect("Ben")
    scene.move("Ana", "play RD")
    scene.shift(parked=False)
    assert told(scene, "Ben") == []
    scene = Scene(table=restore(scene.state))
    for who in ("Ana", "Ben"):
        scene.room.connect(who)
    assert (told(scene, "Ana"), told(scene, "Ben")) == ([], [("card", "RD", 2)])
    numbers = [message["n"] for message in scene.me("Ben")["messages"]]
    scene.do("Ana", "mark_read", messages=numbers)
    assert told(scene, "Ben")
    scene.do("Ben", "mark_read", messages=numbers)
    assert told(scene, "Ben") == []


@pytest.mark.parametrize("end", ["move", "round", "match"])
def test_a_message_about_cards_goes_with_a_move_or_with_its_round(end):
    scene = three("RD R1", "R7 Y2", "R3 B2 B3")
    for who, move in [("Ana", "play RD"), ("Cleo", "play R3")]:
        scene.move(who, move)
    assert scene.refusal("Ben", "move", move="play R7") and told(scene, "Ben")
    if end == "match":
        scene.do("Ana", "end_match")
    else:
        scene.move("Ana", "play R1" if end == "round" else "draw")
    if end == "move":
        if scene.table["turn"] == 0:
            scene.move("Ana", "pass")
        assert told(scene, "Ben")
        scene.move("Ben", "play R7")
    assert told(scene, "Ben") == []


@pytest.mark.parametrize(
    ("hand", "moves", "rules", "expected"),
    [
        ("R7 R1 R2", ["play R7 C"], {"seven_zero": True}, [[], [], [("swapped", 0, 2)]]),
        ("R0 R1 R2", ["play R0"], {"seven_zero": True}, [[], [("rotated", 0, 2)], [("rotated", 0, 3)]]),
        (
            "RD R1 R2",
            ["play RD", "play RR", "draw"],
            {"stacking": True, "answers": "deflect"},
            [[("deflected", 1, "RD", 2)], [], []],
        ),
        (
            "W4 R1 R2",
            ["play W4 red", "challenge"],
            {"preset": "official"},
            [[("challenge_won", 1, 4)], [("found_bluff", 0, 4)], []],
        ),
    ],
)
def test_each_is_told_what_was_done_to_them(hand, moves, rules, expected):
    scene = three(hand, "RR Y1 Y2", "B1 B2 B3 B4", **rules)
    for move in moves:
        scene.move(scene.names[scene.table["turn"]], move)
    assert [told(scene, who) for who in scene.names] == expected


def test_whoever_loses_the_turn_to_a_jump_in_is_told():
    scene = three("R1 R2", "R5 Y1 Y2", "B1 B2", jump_in=True)
    scene.move("Ben", "play R5")
    assert [told(scene, who) for who in scene.names] == [[("jumped_in", 1)], [], []]


def test_on_a_cover_a_catch_is_confirmed_and_a_penalty_waits_for_its_player():
    scene = Scene("Ana", "Ben", timing=AT_ONCE)
    scene.share("Ben", "Kid")
    scene.lay_out("RD R1", "Y1 Y2", "B1 B2")
    scene.move("Ana", "play RD")
    scene.do("Ben", "move", move="catch A", by=3)
    assert told(scene, "Ben") == [("caught", 0)]
    scene.do("Ben", "pass_phone", player=2)
    scene.do("Ben", "show_cards", by=2)
    assert told(scene, "Ben") == [("card", "RD", 2), ("caught", 0)]


@pytest.mark.parametrize("look", [False, True])
def test_a_shared_phone_can_stay_with_whoever_drew(look):
    scene = Scene("Ana")
    scene.share("Ana", "Kid")
    scene.lay_out("G1 G2", "Y1 Y2", draw="B9")
    scene.do("Ana", "show_cards", by=1)
    scene.do("Ana", "move", move="draw", by=1, look=look)
    if look:
        assert scene.me("Ana")["hand"] == ["G1", "G2", "B9"] and scene.me("Ana")["shared"]["looking"]
        scene.do("Ana", "pass_phone")
    assert scene.me("Ana")["id"] == 2 and "hand" not in scene.me("Ana")


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(2))
def test_after_any_absence_a_few_messages_explain_every_new_card_and_none_outlives_its_deal(preset, seed):
    scene = Scene("Ana", "Ben", bots=2, seed=seed, timing=Timing(bot_pace=0, cover_after=0, host_after=1e6))
    scene.do("Ana", "set_rules", preset=preset, options={"target": 100_000}, minutes=0)
    scene.do("Ana", "start")
    scene.room.disconnect("Ben")
    random, newest_before_deal, explained = Random(seed), 0, 0
    for _ in range(400):
        if scene.table["outcome"]:
            assert told(scene, "Ben") in ([], [("covered",)])
            newest_before_deal = max(one["n"] for one in scene.me("Ben").get("messages", [{"n": 0}]))
            scene.do(HEAD_UNIT, "next_round")
        elif moves := scene.me("Ana")["moves"]:
            scene.submit("Ana", "move", move=random.choice([one for one in moves if one != "draw"] or moves))
        scene.wait(1, step=1)
        if scene.table["outcome"]:
            continue
        gained = 0
        for event in scene.room.state.table.match.round.history:
            if event[:2] == ("knockout", 1):
                gained = 25  # which that one message explains
                break
            if event.kind == "rotate" or (event.kind == "swap" and 1 in (event.seat, event.target)):
                gained = 0
            elif event.kind in ("draw", "penalty") and event.seat == 1:
                gained += event.cards
        messages = scene.me("Ben").get("messages", [])
        taken = [one for one in messages if one["kind"] not in ("swapped", "rotated", "found_bluff")]
        assert sum(one.get("cards", 0) for one in taken) == gained
        assert len(messages) <= 8 and all(one["n"] > newest_before_deal for one in messages)
        explained += gained
    assert explained and newest_before_deal


def test_past_two_penalties_the_older_ones_are_added_up():
    scene = Scene("Ana", "Ben", timing=AT_ONCE).lay_out("RD YD GD BD R1 R2", "Y1 Y2")
    for card in ("RD", "YD", "GD", "BD"):
        scene.move("Ana", f"play {card}")
    assert told(scene, "Ben") == [("earlier", 4), ("card", "GD", 2), ("card", "BD", 2)]
