"""Why the rules refuse a move."""

from typing import Literal

from .moves import Move

Reason = Literal[
    "malformed", "round_over", "not_your_turn", "not_identical", "jump_in_closed", "not_in_hand",
    "name_color_first", "no_color_to_name", "penalty_pending", "wrong_stack", "only_drawn_card", "no_match",
    "last_resort", "holds_color", "needs_color", "no_color_needed", "needs_target", "no_target_needed",
    "already_drew", "must_play", "draw_first", "cannot_challenge", "already_called", "cannot_call",
    "not_exposed", "no_answer", "run_goes_on", "plain_finish", "knocked_out",
]  # fmt: skip

REASONS: dict[Reason, str] = {
    "malformed": "that is not a move at this table",
    "round_over": "the round is over",
    "not_your_turn": "it is another seat's turn",
    "not_identical": "out of turn, only a card identical to the top one can jump in",
    "jump_in_closed": "nobody can jump in while a penalty or color is pending, in a run, or after a draw",
    "not_in_hand": "that card is not in the hand",
    "name_color_first": "the wild on top needs its color first",
    "no_color_to_name": "no wild is waiting for a color",
    "penalty_pending": "the pending penalty must be answered first",
    "wrong_stack": "only a card of the same kind can be stacked",
    "only_drawn_card": "after drawing, only the drawn card may be played",
    "no_match": "the card matches neither the color in force nor the top card",
    "last_resort": "this wild is allowed only when no other card can be played",
    "holds_color": "this wild is not allowed while holding the color in force",
    "needs_color": "a wild card must name a color",
    "no_color_needed": "this card is played without a color",
    "needs_target": "a 7 must name another seat to swap with",
    "no_target_needed": "this play swaps no hands",
    "already_drew": "only one draw is allowed in a turn",
    "must_play": "a playable card must be played",
    "draw_first": "passing is allowed only after drawing",
    "cannot_challenge": "there is no wild to challenge",
    "already_called": "the call already stands",
    "cannot_call": "UNO is called just before playing down to one card, or just after",
    "not_exposed": "that seat can't be caught now",
    "no_answer": "that card doesn't answer the pending penalty",
    "run_goes_on": "in a run, play another card of that number or pass",
    "plain_finish": "only a number card can be the last card",
    "knocked_out": "that seat is out of this round",
}


class IllegalMove(ValueError):
    """A refused move. `reason` is a stable word such as "no_match"; the message is for people."""

    def __init__(self, move: Move, reason: Reason) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return REASONS[self.reason]
