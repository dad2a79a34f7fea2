import json
import re
from dataclasses import replace
from typing import get_args

import pytest

from parkplay_engine.moves import Action
from parkplay_host.display.room_link import RoomLink
from parkplay_host.protocol.commands import AnyCommand, Command
from parkplay_host.room import timing
from parkplay_host.room.views import phone_view
from tests.support.room import HEAD_UNIT, Scene


def lobby():
    return Scene("Ana", "Ben", bots=1)


def playing(hand="R1 G2 G3", **rules):
    return lobby().lay_out(hand, "Y1 Y2 Y3", "B1 B2 B3", draw="R9", **rules)


def after(scene, *steps):
    for step in steps:
        step(scene)
    return scene


def moved(move):
    return lambda scene: scene.move("Ana", move)


def ben_away(scene):
    scene.room.disconnect("Ben")
    scene.room.connect("new")


def shared():
    scene = Scene("Ana", "Ben")
    scene.share("Ana", "Kid")
    return scene.lay_out("R1 G2 G3", "Y1 Y2 Y3", "B1 B2 B3")


def opening_wild(scene):
    match = scene.room.state.table.match
    match.round = replace(match.round, discard=("W",), color=None)


# For each kind of command: a scene in which it would be accepted, its sender, and its fields.
ACCEPTABLE = [
    (lobby, "new", "join", {"name": "Cleo"}),
    (lambda: after(lobby(), ben_away), "new", "claim", {"player": 2}),
    (
        lambda: after(lobby(), ben_away, lambda scene: scene.do("new", "claim", player=2)),
        "Ana",
        "answer_claim",
        {"player": 2, "approve": True},
    ),
    (lobby, "Ben", "join", {"name": "Kid", "share": True}),
    (shared, "Ana", "show_cards", {"by": 1}),
    (shared, "Ana", "pass_phone", {"player": 3}),
    (shared, "Ana", "set_cover", {"cover": False}),
    (lobby, "Ben", "leave", {}),
    (lobby, "Ben", "mark_read", {"messages": [1]}),
    (lobby, "Ben", "set_avatar", {"avatar": 7}),
    (lobby, "Ben", "set_name", {"name": "Anna"}),
    (lobby, "Ben", "react", {"reaction": "wow"}),
    (lambda: after(playing(), lambda scene: scene.join("Cleo")), "Cleo", "take_seat", {"player": 3}),
    (lambda: after(playing("R1"), moved("play R1")), "Ben", "next_round", {}),
    (lambda: after(playing("R1", target=0), moved("play R1")), "Ben", "rematch", {}),
    (lambda: after(playing(), lambda scene: scene.do("Ana", "pause")), "Ben", "resume", {}),
    (lobby, "Ana", "start", {}),
    (playing, "Ana", "pause", {}),
    (playing, "Ana", "finish", {}),
    (playing, "Ana", "finish", {"now": True}),
    (playing, "Ana", "set_little", {"player": 2, "little": True}),
    (playing, "Ana", "set_reactions", {"on": False}),
    (playing, "Ana", "react", {"reaction": "horn", "player": 2}),
    (playing, "Ana", "end_match", {}),
    (playing, "Ana", "set_pace", {"pace": "fast"}),
    (lambda: after(playing("R1", target=0), moved("play R1")), "Ana", "clear_tally", {}),
    (lobby, "Ana", "add_bot", {}),
    (lobby, "Ana", "remove", {"player": 2}),
    (lobby, "Ana", "set_rules", {"preset": "party"}),
    (lobby, "Ana", "close_room", {}),
    (playing, "Ana", "move", {"move": "play R1"}),
    (playing, "Ana", "move", {"move": "draw"}),
    (lambda: after(playing(), moved("draw")), "Ana", "move", {"move": "pass"}),
    (lambda: playing("R1 G2"), "Ana", "move", {"move": "uno"}),
    (
        lambda: after(playing("R1 G2"), moved("play R1"), lambda scene: scene.wait(1)),
        "Ben",
        "move",
        {"move": "catch A"},
    ),
    (
        lambda: after(playing("W4 G2 G3", preset="official"), moved("play W4 red")),
        "Ben",
        "move",
        {"move": "challenge"},
    ),
    (lambda: after(playing(), opening_wild), "Ana", "move", {"move": "color red"}),
]


def test_every_kind_of_command_and_move_is_tried_while_locked():
    assert set(get_args(AnyCommand)) == set(Command.__subclasses__())
    kinds = {command.model_fields["type"].default for command in get_args(AnyCommand)}
    assert {type for _, _, type, _ in ACCEPTABLE} == kinds
    assert {fields["move"].split()[0] for *_, fields in ACCEPTABLE if "move" in fields} == set(
        get_args(Action)
    )


@pytest.mark.parametrize(("set_up", "who", "type", "fields"), ACCEPTABLE, ids=[c[2] for c in ACCEPTABLE])
def test_a_command_that_works_in_park_is_refused_while_locked(set_up, who, type, fields):
    set_up().do(who, type, **fields)
    for sender in (who, HEAD_UNIT):
        scene = set_up()
        scene.lever.shift(parked=False)  # and no tick: the command itself must ask the gate
        assert scene.refusal(sender, type, **fields) == "locked"


def test_a_locked_view_holds_no_card():
    scene = playing("W4 G2 G3", preset="official")
    scene.move("Ana", "play W4 red")
    scene.move("Ben", "challenge")

    def cards():
        views = [scene.public, *(phone_view(scene.room.state, scene.public, who) for who in ("Ana", "Ben"))]
        return re.findall(r"\b(?:[RYGB][0-9SRD]|W4?)\b", json.dumps(views))

    assert cards()
    scene.shift(parked=False)
    assert (scene.public["phase"], scene.public["lock"], cards()) == ("locked", "gear", [])


def test_any_player_resumes_exactly_where_play_stopped():
    scene = playing()
    scene.move("Ana", "draw")
    before = scene.state, scene.me("Ana")
    scene.shift(parked=False)
    scene.shift(parked=True)
    assert scene.public["paused"] == "locked"
    assert scene.refusal("Ana", "move", move="pass") == "paused"
    assert scene.refusal("Ana", "rematch") == "match_not_over"
    scene.do("Ben", "resume")
    assert (scene.state, scene.me("Ana")) == before


def test_a_lock_that_nobody_saw_still_pauses():
    scene = playing()
    scene.lever.shift(parked=False)
    scene.lever.shift(parked=True)
    assert scene.refusal("Ana", "move", move="draw") == "paused"


def test_bots_are_frozen_until_someone_resumes():
    scene = playing(turn="C")
    before = scene.state
    scene.shift(parked=False)
    scene.wait(60)
    scene.shift(parked=True)
    scene.wait(60)
    scene.do("Ana", "resume")
    assert scene.state == before
    scene.wait(2)
    assert scene.state != before


def test_the_turn_timer_and_the_grace_time_stand_still():
    scene = lobby()
    scene.do("Ana", "set_rules", timer=10)
    scene.lay_out("R1 G2 G3", "Y1 Y2 Y3", "B1 B2 B3")
    scene.room.disconnect("Ben")
    scene.wait(4)
    scene.shift(parked=False)
    scene.wait(100)
    scene.shift(parked=True)
    scene.do("Ana", "resume")
    assert scene.table["time_left"] == 6
    assert not scene.player("Ben")["covered"]


def test_a_held_move_is_refused_by_a_lock():
    scene = after(playing("R1 G2"), moved("play R1"))
    reply = scene.submit("Ben", "move", move="draw")
    scene.lever.shift(parked=False)
    scene.wait(5)
    assert reply.result(0) == {"ok": False, "reason": "locked"}
    assert scene.state["match"]["record"]["moves"] == ["A play R1"]


@pytest.mark.parametrize("mover", ["a phone", "a bot", "a held move"])
def test_nothing_is_played_before_the_source_has_read_what_it_holds(mover):
    scene = playing("R1 G2", turn="C" if mover == "a bot" else "A")
    if mover == "a held move":
        scene.move("Ana", "play R1")
        scene.submit("Ben", "move", move="draw")
    before = scene.state["match"]["record"]["moves"]
    scene.lever.drain = lambda: scene.lever.shift(parked=False)
    if mover == "a phone":
        scene.submit("Ana", "move", move="draw")
    else:
        scene.wait(10, step=10)
    assert scene.public["lock"] == "gear" and scene.state["match"]["record"]["moves"] == before


def test_the_screen_locks_even_if_the_room_hangs():
    scene = playing()
    room_link = RoomLink(scene.lever, scene.public, scene.room.state.verdict, send=None, reset=None)
    assert room_link.look()["table"]
    room_link.shift(parked=False)
    assert (room_link.look()["phase"], room_link.look()["table"]) == ("locked", None)
    room_link.shift(parked=True)
    assert room_link.look()["table"] is None  # the room has yet to pause for that break


def test_asking_whether_the_car_is_parked_changes_nothing():
    scene = playing()
    before = scene.public, scene.room.shown_changes
    scene.lever.shift(parked=False)
    assert not scene.room.parked
    assert (scene.public, scene.room.shown_changes) == before


@pytest.mark.parametrize("parks_again", [False, True])
def test_a_lock_while_a_bot_thinks_stops_its_call_and_its_move(monkeypatch, parks_again):
    scene = lobby().lay_out("Y1 Y2 Y3", "Y4 Y5 Y6", "R1 B2", turn="C")
    think = timing.take_turn

    def think_while_the_lever_moves(bot, view):
        scene.lever.shift(parked=False)
        scene.lever.shift(parked=parks_again)
        moves = think(bot, view)
        assert len(moves) == 2
        return moves

    monkeypatch.setattr(timing, "take_turn", think_while_the_lever_moves)
    scene.wait(3)
    assert (scene.state["match"]["record"]["moves"], scene.room.state.table.paused) == ([], "locked")
