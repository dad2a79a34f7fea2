"""Explaining a refusal. legality.py decides what is refused; this only picks the reason to give.

A reason depends only on what the mover may know, so that asking gives no hidden card away.
"""

from .cards import COLOR_OF, COLORS, RESTRICTED, Card
from .legality import is_legal, legal_moves, spoils_finish
from .moves import Move
from .refusals import Reason
from .state import RoundState


def why_not(round: RoundState, move: Move) -> Reason | None:
    """None if the move is legal."""
    if is_legal(round, move):
        return None
    seat, action, card, color, target = move
    if not 0 <= seat < len(round.hands) or (color is not None and color not in COLORS):
        return "malformed"
    if round.turn is None:
        return "round_over"
    if seat in round.out:
        return "knocked_out"
    if action == "play":
        return "malformed" if card is None else _about_play(round, move, card)
    if card is not None or (color is None) == (action == "color") or (target is None) == (action == "catch"):
        return "malformed"
    if action == "uno":
        return "already_called" if seat in round.called else "cannot_call"
    if action == "catch":
        return "not_exposed"
    return _about_own_turn(round, move) if seat == round.turn else "not_your_turn"


def unplayable_cards(round: RoundState, seat: int) -> dict[Card, Reason]:
    """Each card of the seat's hand that no legal move plays, with the reason."""
    playable = {move.card for move in legal_moves(round, seat)}
    return {card: _about_card(round, seat, card) for card in round.hands[seat] if card not in playable}


def _about_play(round: RoundState, move: Move, card: Card) -> Reason:
    plays = [legal for legal in legal_moves(round, move.seat) if legal.card == card]
    if not plays:
        return _about_card(round, move.seat, card)
    if all(play.color != move.color for play in plays):
        return "needs_color" if move.color is None else "no_color_needed"
    return "no_target_needed" if plays[0].target is None else "needs_target"


def _about_card(round: RoundState, seat: int, card: Card) -> Reason:
    if round.turn is None:
        return "round_over"
    if card not in round.hands[seat]:
        return "not_in_hand"
    if seat != round.turn and not round.rules.jump_in:
        return "not_your_turn"
    if spoils_finish(round.rules, round.hands[seat], card):
        return "plain_finish"
    if seat != round.turn:
        return "jump_in_closed" if card == round.top and COLOR_OF[card] else "not_identical"
    if round.color is None:
        return "name_color_first"
    if round.penalty and round.rules.stacking:
        return "wrong_stack" if round.rules.answers == "same" else "no_answer"
    if round.facing:
        return "penalty_pending"
    if round.run:
        return "run_goes_on"
    if round.drawn:
        return "only_drawn_card"
    if card in RESTRICTED:
        return "last_resort" if round.rules.wild_draw_four == "last_resort" else "holds_color"
    return "no_match"


def _about_own_turn(round: RoundState, move: Move) -> Reason:
    if round.color is None:
        return "name_color_first"
    match move.action:
        case "draw":
            return "already_drew" if round.drawn else "run_goes_on" if round.run else "must_play"
        case "pass":
            return "must_play" if round.drawn else "penalty_pending" if round.facing else "draw_first"
        case "challenge":
            return "cannot_challenge"
        case "color":
            return "no_color_to_name"
    return "malformed"
