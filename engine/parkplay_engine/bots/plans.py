"""The ways a turn could go. A plan has several cards in a run, or where a card keeps the turn."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..cards import (
    COLOR_OF,
    COLORS,
    FOLLOWERS,
    KIND_OF,
    NAMES_A_COLOR,
    OF_RANK,
    RANK_OF,
    RESTRICTED,
    Card,
    Color,
    left_after,
)
from ..legality import allows_restricted, goes_on_with, spoils_finish
from ..moves import Move
from ..view import View
from .bot import find
from .habits import STOPPERS, answers_in, comes_back, hits_itself_in_vain, spends_the_finish, two_in_play

MOST_PLANS = 40  # the effort is a count, not a time, so that a seed repeats
BIG_HAND = 12  # from here on it never draws by choice, so that every round ends


class Plan(NamedTuple):
    """`move` starts it. The rest is how the turn would end."""

    move: Move
    hand: tuple[Card, ...]
    top: Card
    color: Color | None  # None where chance or another seat decides it
    draws: bool = False
    owes: int = 0  # a penalty that it would be left facing


def list_plans(view: View, any_draw: bool = False) -> list[Plan]:
    """With `any_draw`, it may choose to take several cards too."""
    plays = [play for play in view.plays if not hits_itself_in_vain(view, play)]
    if not (plays or find(view, "draw", "pass")):
        plays = view.plays
    plans = [plan for move in view.legal_moves if (plan := _without_playing(view, move, plays, any_draw))]
    begun = deque(
        _after(view, Plan(move, view.hand, view.top, view.color, owes=view.penalty), move.card, move.color)
        for move in plays
        if move.card
    )
    seen = set()
    while begun:
        plan = begun.popleft()
        goes_on = plan.color and (keeps_the_turn(view, plan) or _runs_on(view, plan))
        if not goes_on or len(plans) + len(begun) >= MOST_PLANS:
            plans.append(plan)
        elif (ending := plan[1:]) not in seen:
            seen.add(ending)
            begun += (further := list(_continuations(view, plan)))
            if not further:
                plans.append(plan._replace(draws=True))
    return plans


def keeps_the_turn(view: View, plan: Plan) -> bool:
    effect = KIND_OF[plan.top].effect
    if not (effect and plan.hand):
        return False
    deflects = view.penalty and effect in ("skip", "reverse") and len(plan.hand) == len(view.hand) - 1
    return (
        effect == "skip_all" or bool(plan.owes) or (two_in_play(view) and effect in STOPPERS and not deflects)
    )


def _runs_on(view: View, plan: Plan) -> bool:
    if not view.rules.runs or _exchanges(view, plan.top) or not goes_on_with(plan.hand, plan.top):
        return False
    is_first_card = len(plan.hand) == len(view.hand) - 1
    return not (is_first_card and (view.drawn or view.turn != view.seat))


def _exchanges(view: View, card: Card) -> bool:
    return view.rules.seven_zero and RANK_OF[card] in ("7", "0")


def _after(view: View, plan: Plan, card: Card, named: Color | None) -> Plan:
    kind, hand = KIND_OF[card], left_after(plan.hand, card)
    color = None if kind.effect == "flip" else named or COLOR_OF[card]
    return Plan(plan.move, hand, card, color, owes=plan.owes + kind.draws if comes_back(view, card) else 0)


def _continuations(view: View, plan: Plan) -> Iterator[Plan]:
    for card in _next_cards(view, plan):
        for named in COLORS if card in NAMES_A_COLOR else (None,):
            yield _after(view, plan, card, named)


def _next_cards(view: View, plan: Plan) -> list[Card]:
    rules, (_, hand, top, color, _, owes) = view.rules, plan
    assert color is not None
    if owes:
        return answers_in(view, hand, top, color)
    followers = OF_RANK[RANK_OF[top]] if _runs_on(view, plan) else FOLLOWERS[color][top]
    return [
        card
        for card in dict.fromkeys(hand)
        if card in followers
        and not spoils_finish(rules, hand, card)
        and (card not in RESTRICTED or allows_restricted(rules, hand, top, color))
    ]


def _without_playing(view: View, move: Move, plays: list[Move], any_draw: bool) -> Plan | None:
    """Holding back is weighed only to save a wild, to keep the color or a finish, or to avoid an exchange."""
    if move.action == "color" and move.color:
        return Plan(move, view.hand, view.top, move.color)
    if move.action not in ("draw", "pass"):
        return None
    held_back = Plan(move, view.hand, view.top, view.color, move.action == "draw", view.penalty)
    if move.action == "pass" and all(spends_the_finish(view, play) for play in plays):
        return held_back
    if not plays:
        return held_back
    several = view.penalty or view.rules.draw != "one"
    costly = (several and not any_draw) or len(view.hand) >= BIG_HAND or not view.draw_pile
    return None if costly or any(_is_plain(view, play) for play in plays) else held_back


def _is_plain(view: View, play: Move) -> bool:
    assert play.card is not None
    return COLOR_OF[play.card] == view.color and not _exchanges(view, play.card)
