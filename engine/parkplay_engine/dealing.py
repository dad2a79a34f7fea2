"""Dealing, and what the card turned up does."""

from collections.abc import Sequence

from .cards import COLOR_OF, DECKS, DRAW_TWO, RANK_OF, REVERSE, SKIP, WILD_DRAW_FOUR, Card
from .effects import after, penalize, skip
from .events import Event
from .rules import Rules
from .shuffle import shuffled
from .state import RoundState


def deal(round: RoundState, dealer: int) -> list[Event]:
    """Deal a round whose draw pile still holds the whole deck."""
    seats, deck = len(round.hands), round.draw_pile
    dealt = seats * round.rules.hand_size
    round.hands = tuple(deck[(seat - dealer - 1) % seats : dealt : seats] for seat in range(seats))
    pile = deck[dealt:]
    while pile[0] == WILD_DRAW_FOUR:
        pile = pile[1:] + pile[:1]
    top = pile[0]
    round.discard, round.draw_pile, round.color = (top,), pile[1:], COLOR_OF[top]
    round.turn = first = after(round, dealer)

    events = [Event("deal", dealer, top, round.color)]
    if RANK_OF[top] == SKIP:
        skip(round, first, events)
    elif RANK_OF[top] == DRAW_TWO:
        penalize(round, first, 2, events)
        round.turn = after(round, first)
    elif RANK_OF[top] == REVERSE:
        round.direction, round.turn = -1, dealer
        events.append(Event("reverse", dealer))
    return events


def rest_of_deck(rules: Rules, named: Sequence[Card], seed: int) -> tuple[Card, ...]:
    """The cards that aren't named, shuffled. Raises ValueError if the deck doesn't hold the named ones."""
    deck = DECKS[rules.deck]
    rest = list(deck)
    for card in named:
        if card not in deck:
            raise ValueError(f"there is no {card} under deck = {rules.deck}")
        if card not in rest:
            raise ValueError(f"{card} appears {named.count(card)} times, but the deck has {deck.count(card)}")
        rest.remove(card)
    return shuffled(rest, seed)
