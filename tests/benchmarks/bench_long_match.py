"""Whether a move costs more in a match ten times the usual length: the room, ten views and the snapshot."""

import json
import time

from parkplay_host.rig.phone import DEALS
from parkplay_host.room.views import phone_view
from tests.support.phones import NAMES
from tests.support.room import Scene

from .figure import Figure


class Match:
    def __init__(self, target):
        self.scene, self.seconds, self.moves = Scene(*NAMES[:10]), 0.0, 0
        self.scene.do("Ana", "set_rules", options={"target": target})
        self.scene.do("Ana", "start")

    def step(self):
        scene = self.scene
        if (phase := scene.room.state.table.phase) != "playing":
            scene.do("Ana", DEALS[phase])
        who = NAMES[scene.table["turn"]]
        moves = scene.me(who)["moves"]
        began = time.perf_counter()
        scene.move(who, "uno" if "uno" in moves else moves[0])
        public = scene.public
        json.dumps([scene.state, *(phone_view(scene.room.state, public, name) for name in NAMES[:10])])
        self.seconds += time.perf_counter() - began
        self.moves += 1


def measure():
    usual, long = Match(500), Match(5000)
    while long.scene.room.state.table.phase != "match_over":
        usual.step()
        long.step()
    detail = f"{1e6 * long.seconds / long.moves:.0f} µs against {1e6 * usual.seconds / usual.moves:.0f} µs"
    what = "Cost of a move, in a match to 5,000 against matches to 500"
    return [Figure(what, long.seconds / usual.seconds, "x", 1.2, detail=detail)]
