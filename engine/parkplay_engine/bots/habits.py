"""Small judgments that several bots make."""

from ..cards import COLOR_OF, COLORS, NUMBERS, RANK_OF, WILD_DRAW_FOUR, Card, Color, without
from ..legality import holds_color
from ..moves import Move
from ..view import View


def most_held_color(view: View) -> Color:
    return max(COLORS, key=[COLOR_OF[card] for card in view.hand].count)


def fewest_rival_cards(view: View) -> int:
    friends = (view.seat, view.partner)
    return min(count for seat, count in enumerate(view.counts) if count and seat not in friends)


def exchanges_with(view: View, card: Card, target: int | None) -> int | None:
    """Whose hand playing the card would bring, under seven_zero."""
    if not (view.rules.seven_zero and RANK_OF[card] in ("7", "0") and len(view.hand) > 1):
        return None
    return view.seat_after(-1) if target is None else target


def exchange_gain(view: View, move: Move) -> int:
    """How many cards the move's exchange would rid this side of."""
    giver = exchanges_with(view, move.card, move.target) if move.card else None
    return 0 if giver is None or giver == view.partner else len(view.hand) - 1 - view.counts[giver]


def swaps_for_worse(view: View, move: Move) -> bool:
    return exchange_gain(view, move) < -1  # the card played makes up for one


def is_bluff(view: View, move: Move) -> bool:
    open_to_challenge = view.rules.wild_draw_four == "challenge" and not view.penalty
    return open_to_challenge and move.card == WILD_DRAW_FOUR and holds_color(view.hand, view.color)


def lacks_a_finish(view: View, hand: tuple[Card, ...]) -> bool:
    """Under plain_finish, a hand without a number card has to draw before it can go out."""
    return view.rules.plain_finish and bool(hand) and NUMBERS.isdisjoint(hand)


def spends_the_finish(view: View, play: Move) -> bool:
    card = play.card
    if not view.rules.plain_finish or card not in NUMBERS:
        return False
    return exchanges_with(view, card, play.target) is None and lacks_a_finish(view, without(view.hand, card))
