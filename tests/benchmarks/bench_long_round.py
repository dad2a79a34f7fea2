"""Whether a move costs more late in a round that never ends. Each snapshot holds all the round's moves."""

import json
import time
from statistics import median

from parkplay_host.room.views import phone_view
from tests.support.phones import NAMES
from tests.support.room import Scene

from .figure import Figure

LATE, COMPARED = 1000, 100  # moves. A round of ten usually takes about a hundred


class EndlessRound:
    """Nobody plays with fewer than five cards."""

    def __init__(self):
        self.scene = Scene(*NAMES[:10])
        self.scene.do("Ana", "start")

    def move(self):
        """Seconds for the room, ten views and the snapshot."""
        scene = self.scene
        who = NAMES[scene.table["turn"]]
        me = scene.me(who)
        idle = [move for move in me["moves"] if move in ("draw", "pass")]
        began = time.perf_counter()
        scene.move(who, (idle if idle and len(me["hand"]) < 5 else me["moves"])[0])
        public = scene.public
        json.dumps([scene.state, *(phone_view(scene.room.state, public, name) for name in NAMES[:10])])
        return time.perf_counter() - began


def measure():
    long = EndlessRound()
    for _ in range(LATE):
        long.move()
    fresh = EndlessRound()
    late, early = map(median, zip(*((long.move(), fresh.move()) for _ in range(COMPARED)), strict=True))
    what = f"Cost of a move after {LATE:,} in one round, against the first {COMPARED}"
    return [Figure(what, late / early, "x", 1.5, detail=f"{1e6 * late:.0f} µs against {1e6 * early:.0f} µs")]
