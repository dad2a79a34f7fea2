"""Seeded storms of commands, sensible and not, with people coming and going and the gate flapping."""

from random import Random

import pytest

from parkplay_engine.rules import CHOICES, PRESETS
from parkplay_host.room.timing import Timing
from parkplay_host.storage.snapshot import restore, snapshot
from tests.support.room import HEAD_UNIT, Scene

PHONES = [f"P{number}" for number in range(13)]


def any_command(random, scene, who):
    player = {"player": random.randrange(scene.room.state.table.roster.next_id + 1)}
    option = random.choice(list(CHOICES))
    me = scene.me(who) if who else {}
    if me.get("moves") and random.random() < 0.8:
        return "move", {"move": random.choice(me["moves"]), "by": me["id"]}
    if "shared" in me and random.random() < 0.5:
        own = random.choice(me["shared"]["players"])["id"]
        return random.choice(
            [
                *[("show_cards", {"by": me["id"]})] * 4,
                ("pass_phone", {"player": random.choice([own, None])}),
                ("set_cover", {"cover": random.random() < 0.7}),
                ("answer_claim", {"player": own, "approve": True}),
                ("move", {"move": random.choice(["uno", "catch A", "draw"]), "by": own}),
                ("leave", {"by": own}),
            ]
        )
    return random.choice(
        [
            *[("join", {"name": "Twin"}), ("resume", {}), ("next_round", {}), ("start", {})] * 4,
            *[(type, {}) for type in ("leave", "rematch", "pause", "add_bot", "clear_tally")],
            *[(type, player) for type in ("claim", "remove", "take_seat")],
            ("join", {"name": "Twin", "share": True}),
            ("claim", player | {"share": True}),
            ("end_match" if random.random() < 0.2 else "resume", {}),
            ("finish" if random.random() < 0.3 else "resume", {}),
            ("finish", {"now": True}) if random.random() < 0.3 else ("resume", {}),
            ("set_little", player | {"little": random.random() < 0.7}),
            ("react", player | {"reaction": "horn"}),
            ("set_pace", {"pace": random.choice(["slow", "normal", "fast"])}),
            (
                "set_rules",
                {"minutes": random.choice([0, 1]), "options": {"deck": "numbers", "hand_size": 10}},
            ),
            ("answer_claim", player | {"approve": random.random() < 0.7}),
            ("set_name", {"name": random.choice(["Twin", "Twin 2", "Axle"])}),
            ("close_room", {"closed": random.random() < 0.2}),
            ("set_rules", {"preset": random.choice(list(PRESETS)), "timer": random.choice([0, 2])}),
            ("set_rules", {"options": {option: random.choice(CHOICES[option])}}),
            ("move", {"move": random.choice(["draw", "uno", "catch J", "play W", "play R7 B", "", "x"])}),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_refusal_changes_nothing_and_every_state_can_be_restored(seed):
    random, scene = Random(seed), Scene(seed=seed, timing=Timing(bot_pace=0.1))
    room, phases, waiting = scene.room, set(), []
    for step in range(2500):
        who = random.choice([*PHONES, HEAD_UNIT])
        chance = random.random()
        if chance < 0.02:
            scene.shift(parked=chance > 0.002)
        elif chance < 0.07 and who:
            room.disconnect(who)
        elif chance < 0.35:
            scene.wait(1, step=1)
        else:
            if who:
                room.connect(who)
            type, fields = any_command(random, scene, who)
            if random.random() < 0.1:
                fields = fields | {"turn": room.state.table.step + random.choice([-2, 1, 50])}
            room.tick, before = lambda: None, scene.state  # what bots do next is not this command's doing
            stored = room.stored_changes
            reply = scene.submit(who, type, **fields)
            assert scene.state == before or room.stored_changes > stored  # or a power cut would lose it
            del room.tick
            if not reply.done():
                waiting.append(reply)
            elif not reply.result()["ok"]:
                assert scene.state == before
            room.tick()
        roster = room.state.table.roster
        keys = [player.key for player in roster.people]
        assert all(keys.count(key) <= 4 for key in keys)
        assert len(roster.seated) <= 10 and len(roster.waiting) <= 10
        if who and "hand" in (me := scene.me(who)):
            assert roster.seated[me["seat"]].key == who
        assert all(bool(player.key) != bool(player.bot) for player in roster.everyone)
        assert sum(not reply.done() for reply in waiting) <= 1
        if step % 50 == 0:
            assert snapshot(restore(scene.state)) == scene.state
        phases.add(scene.public["phase"])
    assert {"lobby", "playing"} <= phases
