"""The ways a turn could go. A plan has several cards in a run, or where two seats let one keep the turn."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..cards import (
    COLOR_OF,
    COLORS,
    DRAW_TWO,
    FOLLOWERS,
    RANK_OF,
    REVERSE,
    SKIP,
    WILD_DRAW_FOUR,
    Card,
    Color,
    left_after,
)
from ..legality import allows_restricted, goes_on_with, is_stranded
from ..moves import Move
from ..view import View
from .habits import spends_the_finish

KEEPS_THE_TURN = (SKIP, REVERSE, DRAW_TWO, WILD_DRAW_FOUR)
MOST_PLANS = 40  # the effort is a count, not a time, so that a seed repeats
BIG_HAND = 12  # from here on it never draws by choice, so that every round ends


class Plan(NamedTuple):
    """`move` starts it. The rest is how the turn would end."""

    move: Move
    hand: tuple[Card, ...]
    top: Card
    color: Color
    draws: bool = False


def list_plans(view: View) -> list[Plan]:
    plays = view.plays
    plans = [plan for move in view.legal_moves if (plan := _without_playing(view, move, plays))]
    begun = deque(_after(move, view.hand, move.card, move.color) for move in plays if move.card)
    seen = set()
    while begun:
        plan = begun.popleft()
        if not (_keeps_the_turn(view, plan) or _runs_on(view, plan)) or len(plans) + len(begun) >= MOST_PLANS:
            plans.append(plan)
        elif (ending := plan[1:]) not in seen:
            seen.add(ending)
            begun += (further := list(_continuations(view, plan)))
            if not further:
                plans.append(plan._replace(draws=True))
    return plans


def _keeps_the_turn(view: View, plan: Plan) -> bool:
    deflects = view.penalty and RANK_OF[plan.top] in (SKIP, REVERSE) and len(plan.hand) == len(view.hand) - 1
    return len(view.counts) == 2 and RANK_OF[plan.top] in KEEPS_THE_TURN and bool(plan.hand) and not deflects


def _runs_on(view: View, plan: Plan) -> bool:
    if not view.rules.runs or _exchanges(view, plan.top) or not goes_on_with(plan.hand, plan.top):
        return False
    is_first_card = len(plan.hand) == len(view.hand) - 1
    return not (is_first_card and (view.drawn or view.turn != view.seat))


def _exchanges(view: View, card: Card) -> bool:
    return view.rules.seven_zero and RANK_OF[card] in ("7", "0")


def _after(move: Move, hand: tuple[Card, ...], card: Card, named: Color | None) -> Plan:
    return Plan(move, left_after(hand, card), card, named or COLOR_OF[card] or COLORS[0])


def _continuations(view: View, plan: Plan) -> Iterator[Plan]:
    if is_stranded(view.rules, plan.hand):
        return
    followers = FOLLOWERS[plan.color][plan.top]
    if _runs_on(view, plan):
        followers = frozenset(card for card in followers if RANK_OF[card] == RANK_OF[plan.top])
    for card in dict.fromkeys(plan.hand):
        if card == WILD_DRAW_FOUR and not allows_restricted(view.rules, plan.hand, plan.top, plan.color):
            continue
        if card in followers:
            for named in (None,) if COLOR_OF[card] else COLORS:
                yield _after(plan.move, plan.hand, card, named)


def _without_playing(view: View, move: Move, plays: list[Move]) -> Plan | None:
    """Holding back is weighed only to save a wild, to keep the color or a finish, or to avoid an exchange."""
    if move.action == "color" and move.color:
        return Plan(move, view.hand, view.top, move.color)
    if move.action not in ("draw", "pass") or view.color is None:
        return None
    held_back = Plan(move, view.hand, view.top, view.color, draws=move.action == "draw")
    if move.action == "pass" and all(spends_the_finish(view, play) for play in plays):
        return held_back
    costly = view.penalty or view.rules.draw != "one" or len(view.hand) >= BIG_HAND or not view.draw_pile
    if plays and (costly or any(_is_plain(view, play) for play in plays)):
        return None
    return held_back


def _is_plain(view: View, play: Move) -> bool:
    assert play.card is not None
    return COLOR_OF[play.card] == view.color and not _exchanges(view, play.card)
