"""Laying out a deck, dealing, and what the card turned up does.

Cards are named here as a record writes them, so a two-sided one has both faces, day first: R5/B+5.
"""

from collections.abc import Sequence

from . import piles
from .cards import COLOR_OF, KIND_OF, Card
from .decks import DECKS
from .effects import after, penalize, skip
from .events import Event
from .rules import Rules
from .shuffle import shuffled
from .state import Faces, RoundState, Side

_PAIRING = 1 << 31  # the number of the shuffle that pairs the faces; no round has that many reshuffles


def lay_out(rules: Rules, seed: int, named: Faces, side: Side = "day") -> tuple[Faces, Faces | None]:
    """The faces that are up and any hidden ones, with the rest of the deck shuffled under the draw pile.

    Raises ValueError if the deck doesn't hold the named cards.
    """
    deck = DECKS[rules.deck]
    for card in named.every_card():
        if deck.night and card.count("/") != 1:
            raise ValueError(f"{card} needs two faces under deck = {rules.deck}, day first, as in R5/B+5")
        if not deck.night and "/" in card:
            raise ValueError(f"{card} has two faces, but a card has one under deck = {rules.deck}")
    if not deck.night:
        if side == "night":
            raise ValueError(f"there is no night under deck = {rules.deck}")
        return _with_rest(named, deck.cards, f"under deck = {rules.deck}", seed), None
    day = _with_rest(_one_side(named, 0), deck.cards, "by day (the face before the /)", seed)
    night = _with_rest(_one_side(named, 1), deck.night, "by night (the face after the /)", seed, _PAIRING)
    return (day, night) if side == "day" else (night, day)


def deal(round: RoundState, dealer: int) -> list[Event]:
    """Deal a round whose draw pile still holds the whole deck."""
    piles.deal_hands(round, dealer)
    pile, openers = round.draw_pile, DECKS[round.rules.deck].openers
    opener = next((card for card in pile if card in openers), None)
    # Ten big hands can hold every number. Then any card with a color opens, and has no effect.
    top = opener or next(card for card in pile if COLOR_OF[card])
    piles.turn_up(round, pile.index(top))
    round.color = COLOR_OF[top]
    round.turn = first = after(round, dealer)

    events = [Event("deal", dealer, top, round.color)]
    match opener and KIND_OF[opener].effect:
        case "skip":
            skip(round, first, events)
        case "draw":
            penalize(round, first, KIND_OF[top].draws, events)
            round.turn = after(round, first)
        case "reverse":
            round.direction, round.turn = -1, dealer
            events.append(Event("reverse", dealer))
    return events


def _one_side(named: Faces, which: int) -> Faces:
    def faces(cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(card.split("/")[which] for card in cards)

    return Faces(tuple(map(faces, named.hands)), faces(named.draw_pile), faces(named.discard))


def _with_rest(named: Faces, deck: tuple[Card, ...], where: str, seed: int, shuffle: int = 0) -> Faces:
    cards, rest = named.every_card(), list(deck)
    for card in cards:
        if card not in deck:
            raise ValueError(f"there is no {card} {where}")
        if card not in rest:
            raise ValueError(f"{card} appears {cards.count(card)} times, but the deck has {deck.count(card)}")
        rest.remove(card)
    return named._replace(draw_pile=named.draw_pile + shuffled(rest, seed, shuffle))
