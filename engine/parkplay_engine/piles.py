"""Moving cards between the hands and the piles of a draft round.

A round's hands and piles hold only the faces that are up, so whatever is built from them can't show a hidden
face. Those lie in `round.hidden`, in the same places, and each movement here is repeated on them.
"""

from collections.abc import Callable, Sequence
from typing import TypeVarTuple

from .cards import Card
from .rules import little_hand
from .shuffle import shuffled
from .state import Faces, RoundState

Details = TypeVarTuple("Details")
Movement = Callable[[RoundState, *Details], None]


def _on_both_sides(movement: Movement[*Details]) -> Movement[*Details]:
    """A movement must go by places alone, never by what the cards are."""

    def both(round: RoundState, *details: *Details) -> None:
        movement(round, *details)
        if round.hidden:
            _swap_faces(round)
            movement(round, *details)
            _swap_faces(round)

    return both


@_on_both_sides
def deal_hands(round: RoundState, dealer: int) -> None:
    """One card at a time, from the seat after the dealer. A little one is passed over once it has enough."""
    seats, size = len(round.hands), round.rules.hand_size
    hands: list[list[Card]] = [[] for _ in range(seats)]
    deck = iter(round.draw_pile)
    for lap in range(size):
        for seat in (*range(dealer + 1, seats), *range(dealer + 1)):
            if seat not in round.little or lap < little_hand(round.rules):
                hands[seat].append(next(deck))
    round.hands, round.draw_pile = tuple(map(tuple, hands)), tuple(deck)


@_on_both_sides
def turn_up(round: RoundState, place: int) -> None:
    """The cards above it go under the draw pile."""
    pile = round.draw_pile
    round.discard, round.draw_pile = (pile[place],), pile[place + 1 :] + pile[:place]


@_on_both_sides
def put_down(round: RoundState, seat: int, place: int) -> None:
    hands, hand = list(round.hands), round.hands[seat]
    hands[seat] = hand[:place] + hand[place + 1 :]
    round.hands = tuple(hands)
    round.discard += (hand[place],)


@_on_both_sides
def pick_up(round: RoundState, seat: int, cards: int) -> None:
    hands, pile = list(round.hands), round.draw_pile
    hands[seat] += pile[:cards]
    round.hands, round.draw_pile = tuple(hands), pile[cards:]


@_on_both_sides
def pass_hands(round: RoundState, givers: Sequence[int]) -> None:
    """Each seat gets the hand of the seat that is listed for it."""
    round.hands = tuple(round.hands[giver] for giver in givers)


@_on_both_sides
def set_aside(round: RoundState, seat: int) -> None:
    round.aside += round.hands[seat]
    round.hands = (*round.hands[:seat], (), *round.hands[seat + 1 :])


@_on_both_sides
def reshuffle(round: RoundState) -> None:
    round.draw_pile += shuffled(round.discard[:-1] + round.aside, round.seed, round.reshuffles)
    round.discard, round.aside = round.discard[-1:], ()


def turn_over(round: RoundState) -> None:
    _swap_faces(round)
    _reverse_piles(round)


@_on_both_sides
def _reverse_piles(round: RoundState) -> None:
    round.draw_pile, round.discard = round.draw_pile[::-1], round.discard[::-1]


def _swap_faces(round: RoundState) -> None:
    assert round.hidden
    up = Faces(round.hands, round.draw_pile, round.discard, round.aside)
    round.hands, round.draw_pile, round.discard, round.aside = round.hidden
    round.hidden = up
