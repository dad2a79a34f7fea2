"""Small judgments that several bots make."""

from ..cards import COLOR_OF, COLORS, KIND_OF, NUMBERS, RANK_OF, RESTRICTED, Card, Color, left_after, without
from ..legality import answers_to, holds_color, spoils_finish
from ..moves import Move
from ..view import View

# The effects that cost the next seat its turn, and with the last two, those that keep it from moving next.
ATTACKS = ("skip", "draw", "draw_color", "roulette")
STOPPERS = (*ATTACKS, "skip_all", "reverse")
UNTIL_A_COLOR = 4  # about how many cards it takes for one color to come


def most_held_color(view: View) -> Color:
    return max(COLORS, key=[COLOR_OF[card] for card in view.hand].count)


def count_wilds(cards: tuple[Card, ...]) -> int:
    return sum(COLOR_OF[card] is None for card in cards)


def two_in_play(view: View) -> bool:
    return len(view.counts) - len(view.out) == 2


def fewest_rival_cards(view: View) -> int:
    no_rivals = (view.seat, view.partner, *view.out)
    return min(count for seat, count in enumerate(view.counts) if seat not in no_rivals)


def cards_dealt(card: Card) -> int:
    """About how many the card makes someone take."""
    kind = KIND_OF[card]
    return UNTIL_A_COLOR if kind.effect in ("draw_color", "roulette") else kind.draws


def victim_of(view: View, card: Card) -> int:
    """Whom the card would hit, unless it comes back."""
    return view.seat_after(-1 if KIND_OF[card].effect == "reverse_draw" else 1)


def knocks_out(view: View, cards: int) -> bool:
    """Whether holding so many puts a seat out."""
    return 0 < view.rules.knockout <= cards


def faces_a_knockout(view: View) -> bool:
    """Then a challenge has nothing to lose."""
    return knocks_out(view, len(view.hand) + view.penalty)


def comes_back(view: View, card: Card) -> bool:
    """Whether the card's penalty would fall on its own player."""
    return KIND_OF[card].effect == "reverse_draw" and two_in_play(view)


def answers_in(view: View, hand: tuple[Card, ...], card: Card, color: Color) -> list[Card]:
    """The cards of the hand that could pass this card's penalty on."""
    fitting = answers_to(RANK_OF[card], color, view.rules.answers) if view.rules.stacking else ()
    held = (answer for answer in dict.fromkeys(hand) if answer in fitting)
    return [answer for answer in held if not spoils_finish(view.rules, hand, answer)]


def backfires(view: View, hand: tuple[Card, ...], card: Card, color: Color | None) -> bool:
    """Whether playing the card from this hand would end in taking its penalty."""
    if not (color and comes_back(view, card) and (rest := without(hand, card))):
        return False
    return all(backfires(view, rest, answer, color) for answer in answers_in(view, rest, card, color))


def hits_itself_in_vain(view: View, play: Move) -> bool:
    """A card that backfires can be saved to go out on. If it can't, it has to go some time."""
    card = play.card
    if not (card and backfires(view, view.hand, card, play.color)):
        return False
    can_be_saved = not view.rules.plain_finish and view.hand.count(card) == 1
    return can_be_saved or bool(view.penalty) or knocks_out(view, len(view.hand) - 1 + cards_dealt(card))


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
    return open_to_challenge and move.card in RESTRICTED and holds_color(view.hand, view.color)


def lacks_a_finish(view: View, hand: tuple[Card, ...]) -> bool:
    """Under plain_finish, a hand without a number card has to draw before it can go out."""
    return view.rules.plain_finish and bool(hand) and NUMBERS.isdisjoint(hand)


def spends_the_finish(view: View, play: Move) -> bool:
    card = play.card
    if not (view.rules.plain_finish and card) or NUMBERS.isdisjoint(view.hand):
        return False
    return exchanges_with(view, card, play.target) is None and lacks_a_finish(
        view, left_after(view.hand, card)
    )
