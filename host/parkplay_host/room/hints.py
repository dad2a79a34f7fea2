"""A good move to point a beginner at."""

from random import Random

from parkplay_engine import Move, View
from parkplay_engine.for_host import BOTS, take_turn


class _NoChance(Random):
    """So that a hint doesn't change from one view to the next, and never gambles on a challenge."""

    def random(self) -> float:
        return 1.0


_ADVISER = BOTS["normal"](_NoChance())  # `hard` draws to save a wild, which would puzzle a child


def hint(view: View) -> Move:
    """For the seat on turn. It knows no more than that seat does."""
    return take_turn(_ADVISER, view)[-1]
