"""What the hard bot looks at in a plan. Training gives each trait a weight in each situation."""

from math import log
from typing import NamedTuple

from ..cards import COLOR_OF, DRAW_TWO, RANK_OF, REVERSE, SKIP, WILD, WILD_DRAW_FOUR, Card
from ..view import View
from .habits import exchanges_with, fewest_rival_cards, is_bluff
from .hand_guess import FOLLOWING, OF_COLOR, HandGuess, guess_hand, unseen_cards
from .plans import Plan

SITUATIONS = (
    "always",
    "short_hand",
    "long_hand",
    "rival_on_one",
    "rival_close",
    "rival_far",
    "many_seats",
    "hands_move",
)


class HandTraits(NamedTuple):
    """The cards that a plan keeps."""

    numbers: float
    skips: float  # and Reverses
    draw_twos: float
    wilds: float
    draw_fours: float
    any_wild: float
    only_wilds: float
    one_turn_left: float  # at most one card would end a two-seat turn
    colors: float
    rank_bridges: float  # cards that share a rank across colors
    lone_actions: float  # colors held only as action cards
    cover: float  # the share of unseen cards that a colored card could follow
    cover_without_wild: float
    exchangers: float  # 7s and 0s, under seven_zero


class TableTraits(NamedTuple):
    """What a plan leaves to the next player."""

    draws: float
    holds_color: float
    color_share: float
    color_actions: float
    next_blocked: float  # the chance that the next player has no colored card to play
    next_lacks_color: float
    blocked_on_own_color: float
    next_named_color: float
    next_fled_color: float
    next_near_out: float
    victim_near_out: float
    bluffs: float
    exchanges: float
    exchange_gain: float
    color_given_away: float
    wilds_given_away: float


TRAITS = HandTraits._fields + TableTraits._fields


def situations(view: View) -> list[bool]:
    """Which of SITUATIONS hold."""
    own, rival = len(view.hand), fewest_rival_cards(view)
    many_seats, hands_move = len(view.counts) > 2, view.rules.seven_zero
    return [True, own <= 3, own >= 7, rival == 1, 2 <= rival <= 3, rival >= 7, many_seats, hands_move]


class Appraiser:
    """Works out the traits of one decision's plans, sharing what they have in common."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen = unseen_cards(view)
        self._guesses: dict[int, HandGuess] = {}
        self._hands: dict[tuple[Card, ...], HandTraits] = {}

    def traits(self, plan: Plan) -> tuple[float, ...]:
        if plan.hand not in self._hands:
            self._hands[plan.hand] = self._hand_traits(plan.hand)
        return self._hands[plan.hand] + self._table_traits(plan, self._hands[plan.hand])

    def _hand_traits(self, hand: tuple[Card, ...]) -> HandTraits:
        ranks = [RANK_OF[card] for card in hand]
        wilds, draw_fours = ranks.count(WILD), ranks.count(WILD_DRAW_FOUR)
        skips, draw_twos = ranks.count(SKIP) + ranks.count(REVERSE), ranks.count(DRAW_TWO)
        numbers = len(hand) - wilds - draw_fours - skips - draw_twos
        colored = {card: color for card in hand if (color := COLOR_OF[card])}
        colors = len(set(colored.values()))
        matching = 0
        for card, color in colored.items():
            matching |= FOLLOWING[color][card]
        cover = (matching & self._unseen & ~OF_COLOR[None]).bit_count() / self._unseen.bit_count()
        any_wild = wilds + draw_fours > 0
        return HandTraits(
            numbers=numbers,
            skips=skips,
            draw_twos=draw_twos,
            wilds=wilds,
            draw_fours=draw_fours,
            any_wild=any_wild,
            only_wilds=not colored,
            one_turn_left=numbers + wilds <= 1,
            colors=colors,
            rank_bridges=len(colored) - len({RANK_OF[card] for card in colored}),
            lone_actions=colors - len({color for card, color in colored.items() if card[1].isdigit()}),
            cover=4 * cover,  # in colors' worth, so that all traits vary about as much
            cover_without_wild=0 if any_wild else 4 * cover,
            exchangers=self._view.rules.seven_zero * (ranks.count("7") + ranks.count("0")),
        )

    def _table_traits(self, plan: Plan, kept: HandTraits) -> TableTraits:
        view = self._view
        following, victim = _next_and_victim(view, plan)
        if following not in self._guesses:
            self._guesses[following] = guess_hand(view, following, self._unseen)
        guess, rival = self._guesses[following], -1 if following == view.partner else 1
        blocked = rival * guess.chance_of_none(FOLLOWING[plan.color][plan.top] & ~OF_COLOR[None])
        in_color = [card for card in plan.hand if COLOR_OF[card] == plan.color]
        giver = exchanges_with(view, plan.top, plan.move.target) if plan.move.card else None
        traded = giver is not None and giver != view.partner
        return TableTraits(
            draws=plan.draws,
            holds_color=bool(in_color),
            color_share=2 * len(in_color) / max(1, len(plan.hand) - kept.wilds - kept.draw_fours),
            color_actions=sum(not card[1].isdigit() for card in in_color),
            next_blocked=2 * blocked,
            next_lacks_color=2 * rival * guess.chance_of_none(OF_COLOR[plan.color]),
            blocked_on_own_color=2 * blocked * bool(in_color),
            next_named_color=rival * (plan.color == guess.named),
            next_fled_color=rival * (plan.color == guess.fled),
            next_near_out=2 * rival / view.counts[following],
            victim_near_out=0 if victim is None else 2 / view.counts[victim],
            bluffs=is_bluff(view, plan.move),
            exchanges=giver is not None,
            color_given_away=traded * bool(in_color),
            exchange_gain=log(len(plan.hand) / view.counts[giver]) if traded and giver is not None else 0,
            wilds_given_away=traded * (kept.wilds + kept.draw_fours),
        )


def _next_and_victim(view: View, plan: Plan) -> tuple[int, int | None]:
    """Who would play next, and who would lose a turn. With two seats the plan already shows it."""
    rank = RANK_OF[plan.top] if plan.move.card and len(view.counts) > 2 else None
    if rank in (SKIP, DRAW_TWO, WILD_DRAW_FOUR):
        return view.seat_after(2), view.seat_after()
    return view.seat_after(-1 if rank == REVERSE else 1), None
