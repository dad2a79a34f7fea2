"""What the hard bot looks at in a plan. Training gives each trait a weight in each situation."""

from math import log
from typing import NamedTuple

from ..cards import COLOR_OF, KIND_OF, RANK_OF, Card
from ..view import View
from .habits import ATTACKS, count_wilds, exchanges_with, fewest_rival_cards, is_bluff, two_in_play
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

    numbers: float  # and other colored cards that end a turn
    skips: float  # and Reverses
    colored_draws: float
    wilds: float
    wild_attacks: float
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
_UNKNOWN = HandTraits._make([0.0] * len(HandTraits._fields))


def situations(view: View) -> list[bool]:
    """Which of SITUATIONS hold."""
    own, rival = len(view.hand), fewest_rival_cards(view)
    many_seats, hands_move = not two_in_play(view), view.rules.seven_zero
    return [True, own <= 3, own >= 7, rival == 1, 2 <= rival <= 3, rival >= 7, many_seats, hands_move]


class Appraiser:
    """Works out the traits of one decision's plans, sharing what they have in common."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.unseen = unseen_cards(view)
        self._guesses: dict[int, HandGuess] = {}
        self._hands: dict[tuple[Card, ...], HandTraits] = {}

    def traits(self, plan: Plan) -> tuple[float, ...]:
        if plan.hand not in self._hands:
            self._hands[plan.hand] = self._hand_traits(plan.hand)
        kept = self._hands[plan.hand]
        if flips(plan):  # nothing is known of the faces that come up
            kept = _UNKNOWN._replace(numbers=len(plan.hand))
        return kept + self._table_traits(plan, kept)

    def guess(self, seat: int) -> HandGuess:
        if seat not in self._guesses:
            self._guesses[seat] = guess_hand(self.view, seat, self.unseen)
        return self._guesses[seat]

    def _hand_traits(self, hand: tuple[Card, ...]) -> HandTraits:
        ranks = [RANK_OF[card] for card in hand]
        effects = [KIND_OF[card].effect for card in hand if COLOR_OF[card]]
        wild_attacks = sum(bool(KIND_OF[card].effect) for card in hand if not COLOR_OF[card])
        wilds, colored_draws = count_wilds(hand) - wild_attacks, effects.count("draw")
        skips = sum(effect in ("skip", "skip_all", "reverse") for effect in effects)
        numbers = len(hand) - wilds - wild_attacks - skips - colored_draws
        colored = {card: color for card in hand if (color := COLOR_OF[card])}
        colors = len(set(colored.values()))
        matching = 0
        for card, color in colored.items():
            matching |= FOLLOWING[color][card]
        cover = (matching & self.unseen & ~OF_COLOR[None]).bit_count() / self.unseen.bit_count()
        any_wild = wilds + wild_attacks > 0
        return HandTraits(
            numbers=numbers,
            skips=skips,
            colored_draws=colored_draws,
            wilds=wilds,
            wild_attacks=wild_attacks,
            any_wild=any_wild,
            only_wilds=not colored,
            one_turn_left=numbers + wilds <= 1,
            colors=colors,
            rank_bridges=len(colored) - len({RANK_OF[card] for card in colored}),
            lone_actions=colors - len({color for card, color in colored.items() if card[1].isdigit()}),
            cover=4 * cover,  # in colors' worth, so that all traits vary about as much
            cover_without_wild=0 if any_wild else 4 * cover,
            exchangers=self.view.rules.seven_zero * (ranks.count("7") + ranks.count("0")),
        )

    def _table_traits(self, plan: Plan, kept: HandTraits) -> TableTraits:
        view = self.view
        following, victim = _next_and_victim(view, plan)
        guess, rival = self.guess(following), -1 if following == view.partner else 1
        blocked = lacks_color = 0.0
        if color := plan.color:
            blocked = rival * guess.chance_of_none(FOLLOWING[color][plan.top] & ~OF_COLOR[None])
            lacks_color = rival * guess.chance_of_none(OF_COLOR[color])
        in_color = [card for card in plan.hand if color and COLOR_OF[card] == color]
        giver = exchanges_with(view, plan.top, plan.move.target) if plan.move.card else None
        traded = giver is not None and giver != view.partner
        return TableTraits(
            draws=plan.draws,
            holds_color=bool(in_color),
            color_share=2 * len(in_color) / max(1, len(plan.hand) - kept.wilds - kept.wild_attacks),
            color_actions=sum(not card[1].isdigit() for card in in_color),
            next_blocked=2 * blocked,
            next_lacks_color=2 * lacks_color,
            blocked_on_own_color=2 * blocked * bool(in_color),
            next_named_color=rival * (color == guess.named) if color else 0,
            next_fled_color=rival * (color == guess.fled) if color else 0,
            next_near_out=2 * rival / view.counts[following],
            victim_near_out=0 if victim is None else 2 / view.counts[victim],
            bluffs=is_bluff(view, plan.move),
            exchanges=giver is not None,
            color_given_away=traded * bool(in_color),
            exchange_gain=log(len(plan.hand) / view.counts[giver]) if traded and giver is not None else 0,
            wilds_given_away=traded * (kept.wilds + kept.wild_attacks),
        )


def _next_and_victim(view: View, plan: Plan) -> tuple[int, int | None]:
    """Who would play next, and who would lose a turn. With two seats the plan already shows it."""
    effect = KIND_OF[plan.top].effect if plan.move.card and not two_in_play(view) else None
    step = -1 if effect in ("reverse", "reverse_draw") else 1
    if effect in (*ATTACKS, "reverse_draw"):
        return view.seat_after(2 * step), view.seat_after(step)
    return view.seat_after(step), None


def flips(plan: Plan) -> bool:
    return bool(plan.move.card) and KIND_OF[plan.top].effect == "flip"
