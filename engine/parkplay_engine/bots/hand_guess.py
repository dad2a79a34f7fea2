"""Guessing at another seat's hand from the public history.

A set of cards is an integer with one bit for each copy of a card, so that counting them is quick.
"""

from collections import Counter
from collections.abc import Container, Iterable
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import NamedTuple

from ..cards import COLOR_OF, COLORS, FOLLOWERS, NUMBERS, RESTRICTED, Card, Color
from ..decks import DECKS
from ..events import Event
from ..view import View

MEMORY = 100  # events; older ones say little, and a long round mustn't slow a bot down


_SIDES = {(name, "day"): deck.cards for name, deck in DECKS.items()}
_SIDES |= {(name, "night"): deck.night for name, deck in DECKS.items()}
_EVERY_COPY = tuple(reduce(or_, map(Counter, _SIDES.values())).elements())


def bits_of(cards: Container[Card]) -> int:
    return sum(1 << place for place, card in enumerate(_EVERY_COPY) if card in cards)


def _less(bits: int, cards: Iterable[Card]) -> int:
    for card in cards:
        copies = bits & COPIES[card]
        bits ^= copies & -copies  # the lowest bit: one copy
    return bits


ANY_CARD = bits_of(COLOR_OF)
COPIES = {card: bits_of({card}) for card in COLOR_OF}
IN_DECK = {side: ANY_CARD ^ _less(ANY_CARD, cards) for side, cards in _SIDES.items()}
OF_COLOR = {
    color: bits_of({card for card in COLOR_OF if COLOR_OF[card] == color}) for color in (*COLORS, None)
}
_RESTRICTED = bits_of(RESTRICTED)
FOLLOWING = {
    color: {top: sum(COPIES[card] for card in cards) for top, cards in FOLLOWERS[color].items()}
    for color in COLORS
}


class HandGuess(NamedTuple):
    """What a seat seems to hold."""

    cards: list[int]  # for each card in the hand, what it could be
    named: Color | None  # the color that it last asked for
    fled: Color | None  # the color that it last changed away from

    def chance_of_none(self, wanted: int) -> float:
        chance = 1.0
        for possible in self.cards:
            chance *= 1 - (possible & wanted).bit_count() / possible.bit_count()
        return chance


def unseen_cards(view: View) -> int:
    return _less(IN_DECK[view.rules.deck, view.side], view.hand + view.discard)


def wait_for(color: Color, unseen: int) -> float:
    """How many cards it should take for the color to come."""
    return (unseen.bit_count() + 1) / ((unseen & OF_COLOR[color]).bit_count() + 1)


def guess_hand(view: View, seat: int, unseen: int) -> HandGuess:
    """Assumes that whoever draws had nothing to play."""
    events = _since_hands_changed(view.history[-MEMORY:])
    own = [event for event in events if event.seat == seat]
    played = sum(event.kind == "play" for event in own)
    played += sum(event.cards or 0 for event in own if event.kind == "discard_all")
    taken = sum(event.cards or 0 for event in own if event.kind in ("draw", "penalty"))
    cards = [ANY_CARD] * (view.counts[seat] + played - taken)  # oldest first
    top = color = named = fled = None
    for kind, mover, card, new_color, _, count in events:
        if mover == seat and kind == "penalty" and new_color and count:
            cards += [ANY_CARD ^ OF_COLOR[new_color]] * (count - 1) + [OF_COLOR[new_color]]
        elif mover == seat and kind == "discard_all":
            cards.sort(key=lambda could: not could & OF_COLOR[new_color])
            cards = _rule_out(cards[count:], OF_COLOR[new_color])
        elif mover == seat and kind in ("draw", "penalty"):
            cards += [ANY_CARD] * (count or 0)
            if kind == "draw" and top and color:
                cards = _rule_out(cards, FOLLOWING[color][top])
                named = None if named == color else named
        elif mover == seat and kind == "play" and card:
            # A card that fits no guess was most likely just drawn.
            del cards[next((place for place, could in enumerate(cards) if could & COPIES[card]), -1)]
            if card in RESTRICTED and top and color:
                cards = _rule_out(cards, _denied_by_restricted(view, top, color))
            named = new_color if COLOR_OF[card] is None else None if new_color == named else named
            fled = color if new_color != color else None if color == fled else fled
        if new_color or card:
            top, color = card or top, new_color
    return HandGuess([possible & unseen or unseen for possible in cards], named, fled)


def _since_hands_changed(events: tuple[Event, ...]) -> list[Event]:
    return list(takewhile(lambda event: event.kind not in ("swap", "rotate", "flip"), reversed(events)))[::-1]


def _rule_out(cards: list[int], impossible: int) -> list[int]:
    return [possible & ~impossible for possible in cards]


def _denied_by_restricted(view: View, top: Card, color: Color) -> int:
    may_answer = top in RESTRICTED or (view.rules.answers != "same" and top not in NUMBERS)
    if view.rules.stacking and may_answer:
        return 0
    if view.rules.wild_draw_four == "last_resort":
        return FOLLOWING[color][top] & ~_RESTRICTED
    return OF_COLOR[color] if view.rules.wild_draw_four == "no_color_match" else 0
