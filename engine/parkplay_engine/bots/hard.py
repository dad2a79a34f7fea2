"""The hard bot: it lists the ways its turn could go, and takes the one that its trained weights like best."""

from collections.abc import Mapping, Sequence
from itertools import compress
from operator import mul

from ..cards import WILD_DRAW_FOUR, Color
from ..decks import points
from ..moves import Move
from ..view import View
from .bot import find
from .habits import fewest_rival_cards, lacks_a_finish, spends_the_finish, swaps_for_worse
from .hand_guess import MEMORY, OF_COLOR, guess_hand, unseen_cards
from .plans import Plan, list_plans
from .traits import TRAITS, Appraiser, situations
from .weights import WEIGHTS
from .yardsticks import EagerBot

# A won challenge is about nine cards better than drawing, and a lost one two cards worse.
WORTH_A_CHALLENGE = 0.2
BLUFF_RATE = 0.1  # how often someone who holds the color is taken to risk it
# Training plays to go out. Under lowest_wins, each point kept counts too, more as a rival nears the end.
POINT_COST = 0.25
NO_FINISH_COST = 30.0  # under plain_finish; it outweighs the trained wish to end on a wild


class HardBot(EagerBot):
    weights: Mapping[str, Sequence[float]] = WEIGHTS

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if not view.plays and (challenge := find(view, "challenge")) and self._suspects_a_bluff(view):
            return challenge
        plans = list_plans(view)
        if len(plans) == 1:
            return plans[0].move
        return next((plan.move for plan in plans if not plan.hand), None) or self.weigh(view, plans)

    def react(self, view: View) -> Move | None:
        move = super().react(view)
        return None if move and (swaps_for_worse(view, move) or spends_the_finish(view, move)) else move

    def weigh(self, view: View, plans: list[Plan]) -> Move:
        worths, _ = self.appraise(view, plans)
        return plans[worths.index(max(worths))].move

    def appraise(self, view: View, plans: list[Plan]) -> tuple[list[float], list[tuple[float, ...]]]:
        """Each plan's worth, and the traits behind it."""
        holding = situations(view)
        weights = [sum(compress(self.weights[trait], holding)) for trait in TRAITS]
        traits = list(map(Appraiser(view).traits, plans))
        worths = [sum(map(mul, weights, row)) for row in traits]
        if view.rules.scoring == "lowest_wins" and view.rules.target:
            cost = POINT_COST / fewest_rival_cards(view) ** 2
            kept = (sum(map(points, plan.hand)) for plan in plans)
            worths = [worth - cost * left for worth, left in zip(worths, kept, strict=True)]
        if view.rules.plain_finish:
            lacking = (lacks_a_finish(view, plan.hand) for plan in plans)
            worths = [worth - NO_FINISH_COST * lacks for worth, lacks in zip(worths, lacking, strict=True)]
        return worths, traits

    def _suspects_a_bluff(self, view: View) -> bool:
        suspect, color = view.seat_after(-1), _color_before_draw_four(view)
        if color is None:
            return False
        guess = guess_hand(view, suspect, unseen_cards(view))
        honest = guess.chance_of_none(OF_COLOR[color])
        # Varied, so that nobody can learn when a bluff is safe.
        bluffing = (1 - honest) * BLUFF_RATE * self.random.uniform(0, 2)
        return bluffing > WORTH_A_CHALLENGE * (bluffing + honest)


def _color_before_draw_four(view: View) -> Color | None:
    named = [event for event in view.history[-MEMORY:] if event.color]
    return named[-2].color if len(named) > 1 and named[-1].card == WILD_DRAW_FOUR else None
