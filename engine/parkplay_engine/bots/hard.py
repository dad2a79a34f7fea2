"""The hard bot: it lists the ways its turn could go, and takes the one that its trained weights like best."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from operator import mul

from ..cards import RESTRICTED, Color
from ..decks import DECKS, points
from ..effects import LOST_CHALLENGE_PENALTY
from ..moves import Move
from ..view import View
from .bot import find
from .habits import (
    cards_dealt,
    faces_a_knockout,
    fewest_rival_cards,
    lacks_a_finish,
    spends_the_finish,
    swaps_for_worse,
)
from .hand_guess import MEMORY, OF_COLOR, guess_hand, unseen_cards
from .plans import Plan, list_plans
from .stakes import StakesAppraiser
from .traits import TRAITS, Appraiser, situations
from .weights import WEIGHTS
from .winding_down import wound_down
from .yardsticks import EagerBot

BLUFF_RATE = 0.1  # how often someone who holds the color is taken to risk it
# Training plays to go out. Under lowest_wins, each point kept counts too, more as a rival nears the end.
POINT_COST = 0.25
NO_FINISH_COST = 30.0  # under plain_finish; it outweighs the trained wish to end on a wild


@cache
def trained_deck(deck: str) -> str:
    """The one most like it, of those that have weights."""
    faces = DECKS[deck].points.keys()
    return min(WEIGHTS, key=lambda trained: len(faces ^ DECKS[trained].points.keys()))


class HardBot(EagerBot):
    def weights(self, view: View) -> Mapping[str, Sequence[float]]:
        """By trait, then by situation."""
        return WEIGHTS[trained_deck(view.rules.deck)]

    def knows_the_stakes(self, view: View) -> bool:
        """The classic deck's weights are for the first traits alone."""
        return len(self.weights(view)) > len(TRAITS)

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if not view.plays and (challenge := find(view, "challenge")) and self._would_challenge(view):
            return challenge
        plans = list_plans(view, any_draw=self.knows_the_stakes(view) and bool(view.rules.knockout))
        if going_out := next((plan.move for plan in plans if not plan.hand), None):
            return going_out
        if (narrowed := wound_down(view)) is not view:
            plans = list_plans(narrowed)
        return plans[0].move if len(plans) == 1 else self.weigh(view, plans)

    def react(self, view: View) -> Move | None:
        move = super().react(view)
        return None if move and (swaps_for_worse(view, move) or spends_the_finish(view, move)) else move

    def weigh(self, view: View, plans: list[Plan]) -> Move:
        worths, _ = self.appraise(view, plans)
        return plans[worths.index(max(worths))].move

    def appraise(self, view: View, plans: list[Plan]) -> tuple[list[float], list[tuple[float, ...]]]:
        """Each plan's worth, and the traits behind it."""
        holding = situations(view)
        weights = [sum(compress(row, holding)) for row in self.weights(view).values()]
        appraiser = StakesAppraiser(view) if self.knows_the_stakes(view) else Appraiser(view)
        traits = list(map(appraiser.traits, plans))
        worths = [sum(map(mul, weights, row)) for row in traits]
        if view.rules.scoring == "lowest_wins" and view.rules.target:
            cost = POINT_COST / fewest_rival_cards(view) ** 2
            kept = (sum(points(card, view.rules.deck) for card in plan.hand) for plan in plans)
            worths = [worth - cost * left for worth, left in zip(worths, kept, strict=True)]
        if view.rules.plain_finish:
            lacking = (lacks_a_finish(view, plan.hand) for plan in plans)
            worths = [worth - NO_FINISH_COST * lacks for worth, lacks in zip(worths, lacking, strict=True)]
        return worths, traits

    def _would_challenge(self, view: View) -> bool:
        if faces_a_knockout(view):
            return True
        suspect, color = view.seat_after(-1), _color_before_the_wild(view)
        if color is None:
            return False
        guess = guess_hand(view, suspect, unseen_cards(view))
        honest = guess.chance_of_none(OF_COLOR[color])
        # Varied, so that nobody can learn when a bluff is safe.
        bluffing = (1 - honest) * BLUFF_RATE * self.random.uniform(0, 2)
        # A won challenge moves the penalty to the other hand.
        worth_it = LOST_CHALLENGE_PENALTY / (LOST_CHALLENGE_PENALTY + 2 * cards_dealt(view.top))
        return bluffing > worth_it * (bluffing + honest)


def _color_before_the_wild(view: View) -> Color | None:
    named = [event for event in view.history[-MEMORY:] if event.color and event.kind != "pending"]
    return named[-2].color if len(named) > 1 and named[-1].card in RESTRICTED else None
