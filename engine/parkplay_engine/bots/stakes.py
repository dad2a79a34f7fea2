"""Further traits of a plan, for decks with more at stake: big stacks, knockouts and Flips."""

from functools import cache
from math import log
from typing import NamedTuple

from ..cards import COLOR_OF, DISCARD_ALLS, FOLLOWERS, KIND_OF, KINDS, RANK_OF, Card
from ..legality import answers_to
from ..view import View
from .habits import (
    STOPPERS,
    cards_dealt,
    comes_back,
    count_wilds,
    exchanges_with,
    fewest_rival_cards,
    knocks_out,
    victim_of,
)
from .hand_guess import FOLLOWING, MEMORY, bits_of, wait_for
from .plans import Plan, keeps_the_turn
from .traits import TRAITS, Appraiser, flips

SCALE = 4  # cards to a unit, so that all traits vary about as much


class Arsenal(NamedTuple):
    """The cards that a plan keeps, unless it gives them away or turns them over."""

    firepower: float = 0
    best_answer: float = 0
    any_answer: float = 0
    comebacks: float = 0
    roulettes: float = 0
    discard_alls: float = 0
    sheddable: float = 0  # cards that would go down with a Discard All
    flip_cards: float = 0
    any_exchanger: float = 0
    exchanger_need: float = 0  # how much longer the hand is than the shortest rival's
    turns_left: float = 0  # the log of how many cards would each end a two-seat turn


class Blows(NamedTuple):
    """The cards that a plan makes anyone take."""

    takes: float
    knocked_out: float
    passes_on: float
    knocks_out: float
    answered: float  # the chance that its first card is answered
    stack_at_risk: float
    goes_on: float  # it keeps the turn, beyond what the plan shows


class Upheaval(NamedTuple):
    """What a swap or a Flip changes."""

    cards_got: float = 0
    cards_given: float = 0
    firepower_given: float = 0
    exchangers_given: float = 0
    flips: float = 0
    flips_to_night: float = 0
    wilds_turned_up: float = 0  # in the next player's hand
    stoppers_turned_up: float = 0
    colors_turned_up: float = 0
    blocked_by_flip: float = 0


ALL_TRAITS = TRAITS + Arsenal._fields + Blows._fields + Upheaval._fields


class StakesAppraiser(Appraiser):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._arsenals: dict[tuple[Card, ...], Arsenal] = {}
        self._chances: dict[Card, float] = {}

    def traits(self, plan: Plan) -> tuple[float, ...]:
        view = self.view
        if plan.hand not in self._arsenals:
            self._arsenals[plan.hand] = _arsenal(view, plan.hand)
        kept, upheaval = self._arsenals[plan.hand], Upheaval()
        giver = exchanges_with(view, plan.top, plan.move.target) if plan.move.card else None
        if flips(plan):
            kept, upheaval = Arsenal(), _flip(view)
        elif giver is not None and giver != view.partner:
            got, given = view.counts[giver] / SCALE, len(plan.hand) / SCALE
            kept, upheaval = Arsenal(), Upheaval(got, given, kept.firepower, kept.any_exchanger)
        return super().traits(plan) + kept + self._blows(plan, kept) + upheaval

    def _blows(self, plan: Plan, kept: Arsenal) -> Blows:
        view, card, takes = self.view, plan.move.card, self._takes(plan)
        stack, answered, lethal = 0, 0.0, False
        if card and cards_dealt(card) and not comes_back(view, card):
            victim, stack = victim_of(view, card), view.penalty + cards_dealt(card)
            answered = self._chance_of_answer(victim, card)
            lethal = knocks_out(view, view.counts[victim] + stack)
        return Blows(
            takes=takes / SCALE,
            knocked_out=knocks_out(view, len(plan.hand) + round(takes)),
            passes_on=(1 - answered) * stack / SCALE,
            knocks_out=(1 - answered) * lethal,
            answered=answered,
            stack_at_risk=answered * stack / SCALE * (kept.best_answer * SCALE <= stack - view.penalty),
            goes_on=bool(card) and not plan.draws and keeps_the_turn(view, plan),
        )

    def _takes(self, plan: Plan) -> float:
        """The cards that it should expect to take itself, beyond the one of an ordinary draw."""
        view = self.view
        if plan.owes or not plan.color:
            return plan.owes
        if view.facing and not plan.move.card and not KINDS[view.facing].draws:
            return wait_for(plan.color, self.unseen)
        if plan.draws and view.rules.draw == "until_playable":
            fitting = self.unseen & FOLLOWING[plan.color][plan.top]
            return (self.unseen.bit_count() + 1) / (fitting.bit_count() + 1) - 1
        return 0

    def _chance_of_answer(self, victim: int, card: Card) -> float:
        view = self.view
        if not (view.rules.stacking and view.color):
            return 0
        if card not in self._chances:
            answers = answers_to(RANK_OF[card], COLOR_OF[card] or view.color, view.rules.answers)
            self._chances[card] = 1 - self.guess(victim).chance_of_none(_bits_of(answers))
        return self._chances[card]


_bits_of = cache(bits_of)


def _arsenal(view: View, hand: tuple[Card, ...]) -> Arsenal:
    rules, effects = view.rules, [KIND_OF[card].effect for card in hand]
    usable = [KIND_OF[card].draws for card in hand if not comes_back(view, card)]
    best_answer = max(usable, default=0) * rules.stacking
    shed_colors = {COLOR_OF[card] for card in DISCARD_ALLS.intersection(hand)}
    staying = [card for card in hand if COLOR_OF[card] not in shed_colors]
    exchanger = rules.seven_zero and any(RANK_OF[card] in ("7", "0") for card in hand)
    return Arsenal(
        firepower=sum(usable) / SCALE,
        best_answer=best_answer / SCALE,
        any_answer=best_answer > 0,
        comebacks=len(hand) - len(usable),
        roulettes=effects.count("roulette"),
        discard_alls=effects.count("discard_all"),
        sheddable=len(hand) - len(staying) - len(shed_colors),
        flip_cards=effects.count("flip"),
        any_exchanger=exchanger,
        exchanger_need=log(len(hand) / fewest_rival_cards(view)) if exchanger else 0,
        turns_left=2
        * log(1 + len(shed_colors) + sum(KIND_OF[card].effect not in STOPPERS for card in staying)),
    )


def _flip(view: View) -> Upheaval:
    following = view.seat_after()
    backs, top = view.backs[following], _top_after_flip(view)
    blocked = top and (color := COLOR_OF[top]) and FOLLOWERS[color][top].isdisjoint(backs)
    rival = -1 if following == view.partner else 1
    return Upheaval(
        flips=1,
        flips_to_night=view.side == "day",
        wilds_turned_up=rival * count_wilds(backs),
        stoppers_turned_up=rival * sum(KIND_OF[card].effect in STOPPERS for card in backs),
        colors_turned_up=rival * len({COLOR_OF[card] for card in backs} - {None}) / 2,
        blocked_by_flip=rival * bool(blocked),
    )


def _top_after_flip(view: View) -> Card | None:
    """Until a reshuffle, the last Flip lies under the discards, so the next one turns it up again."""
    flipped = False
    for event in reversed(view.history[-MEMORY:]):
        if event.kind == "reshuffle":
            return None
        if flipped and event.kind == "play":
            return event.card
        flipped |= event.kind == "flip"
    return None
