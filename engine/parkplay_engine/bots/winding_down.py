"""Bringing a round to an end where careless play wouldn't.

Some decks deal out more cards than are played. Without a knockout, the hands then grow until the piles are
empty, and stay so. Every built-in bot therefore stops feeding them once such a round drags.
"""

from ..decks import DECKS
from ..moves import Move
from ..view import View
from .habits import cards_dealt, spends_the_finish, swaps_for_worse

PATIENCE = 150  # events

RUNAWAY_DECKS = frozenset(
    name
    for name, deck in DECKS.items()
    if sum(map(cards_dealt, deck.cards + deck.night)) > len(deck.cards + deck.night)
)


def wound_down(view: View) -> View:
    """The view, left with only its harmless plays if the round drags and it has any."""
    if view.rules.deck not in RUNAWAY_DECKS or view.rules.knockout or len(view.history) < PATIENCE:
        return view
    plays = tuple(play for play in view.plays if _is_harmless(view, play))
    return view._replace(legal_moves=plays) if plays else view


def _is_harmless(view: View, play: Move) -> bool:
    assert play.card is not None
    return not (cards_dealt(play.card) or spends_the_finish(view, play) or swaps_for_worse(view, play))
