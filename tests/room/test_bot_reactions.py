"""Each bot takes what happens in its own way."""

from collections import Counter

from parkplay_host.room.feed import TEMPERAMENTS
from parkplay_host.room.roster import BOT_NAMES
from tests.support.room import HEAD_UNIT, Scene


def test_every_bot_has_a_temperament_of_its_own():
    assert tuple(TEMPERAMENTS) == BOT_NAMES
    assert len({*TEMPERAMENTS.values()}) == len(BOT_NAMES)


def test_bots_react_now_and_then_and_never_for_a_person():
    scene, events = Scene("Ana", bots=5), {}
    scene.do(HEAD_UNIT, "start")
    scene.room.disconnect("Ana")  # a bot stands in for her
    scene.join("Ben")
    for _ in range(600):
        scene.wait(1, step=0.5)
        events |= {event["n"]: event for event in scene.public["events"]}
    kinds = Counter(event["kind"] for event in events.values())
    assert 0.02 < kinds["react"] / kinds["play"] < 0.3
    reacted = {event["player"] for event in events.values() if event["kind"] == "react"}
    assert len(reacted) >= 3 and scene.player("Ana")["id"] not in reacted


def test_a_reaction_is_the_same_whatever_the_bot_holds():
    def reactions(hand):
        scene, seen = Scene("Ana", bots=2), []
        for step in range(12):
            scene.room.state.table.step = 100 * step
            scene.lay_out("RD R1 R2", hand, "G1 G2 G3").move("Ana", "play RD")
            seen.append(scene.public["events"][-1].get("reaction"))
        return seen

    assert reactions("W4 W W") == reactions("B1 Y2 G7")
    assert {*reactions("B1 Y2 G7")} == {None, TEMPERAMENTS["Axle"].hurt}
