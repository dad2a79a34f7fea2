"""Which moves are legal. A move is legal if `legal_moves` lists it, and nothing else decides that."""

from collections.abc import Container

from .cards import (
    COLOR_OF,
    COLORS,
    DRAW_TWO,
    FOLLOWERS,
    NUMBERS,
    RANK_OF,
    REVERSE,
    SKIP,
    WILD_DRAW_FOUR,
    Card,
    Color,
)
from .moves import Move
from .rules import MAX_SEATS, Rules
from .state import RoundState

# Moves are listed at every step of every simulation, so the common ones are built once.
_SEATS = range(MAX_SEATS)
_PLAYS = [
    {
        card: (Move(seat, "play", card),) if color else tuple(Move(seat, "play", card, c) for c in COLORS)
        for card, color in COLOR_OF.items()
    }
    for seat in _SEATS
]
_DRAWS = [Move(seat, "draw") for seat in _SEATS]
_CALLS = [Move(seat, "uno") for seat in _SEATS]
_PASSES = [Move(seat, "pass") for seat in _SEATS]
_OF_RANK = {rank: frozenset(card for card in RANK_OF if RANK_OF[card] == rank) for rank in RANK_OF.values()}


def is_legal(round: RoundState, move: Move) -> bool:
    return 0 <= move.seat < len(round.hands) and move in legal_moves(round, move.seat)


def legal_moves(round: RoundState, seat: int) -> list[Move]:
    if round.turn is None:
        return []
    if seat != round.turn:
        moves = [*_PLAYS[seat][round.discard[-1]]] if _can_jump_in(round, seat) else []
    elif round.color is None:
        moves = [Move(seat, "color", color=color) for color in COLORS]
    elif round.drawn:
        moves = [*_PLAYS[seat][round.drawn]]
        if round.may_keep:
            moves.append(_PASSES[seat])
    elif round.run:
        moves = [*_plays_on_turn(round, seat, round.color), _PASSES[seat]]
    else:
        moves = _plays_on_turn(round, seat, round.color)
        if round.penalty or not (round.rules.force_play and moves):
            moves.append(_DRAWS[seat])
        if round.suspect:
            moves.append(Move(seat, "challenge"))
    if len(round.hands[seat]) <= 2 and _can_call(round, seat):
        moves.append(_CALLS[seat])
    if round.exposed is not None and round.exposed != seat:
        moves.append(Move(seat, "catch", target=round.exposed))
    return _with_targets(round, moves) if round.rules.seven_zero else moves


def fits(round: RoundState, hand: tuple[Card, ...], card: Card) -> bool:
    """Whether a card of this hand can follow the top card in an ordinary turn."""
    assert round.color is not None
    if card == WILD_DRAW_FOUR:
        return allows_draw_four(round.rules, hand, round.discard[-1], round.color)
    return card in FOLLOWERS[round.color][round.discard[-1]]


def allows_draw_four(rules: Rules, hand: tuple[Card, ...], top: Card, color: Color) -> bool:
    if rules.wild_draw_four == "last_resort":
        return FOLLOWERS[color][top].intersection(hand) <= {WILD_DRAW_FOUR}
    return not (rules.wild_draw_four == "no_color_match" and holds_color(hand, color))


def holds_color(hand: tuple[Card, ...], color: Color | None) -> bool:
    return any(COLOR_OF[card] == color for card in hand)


def is_stranded(rules: Rules, hand: tuple[Card, ...]) -> bool:
    """Whether the hand is down to a card that may not be the last one played."""
    return rules.plain_finish and len(hand) == 1 and hand[0] not in NUMBERS


def goes_on_with(hand: tuple[Card, ...], played: Card) -> bool:
    """Whether the rest of a hand could carry on a run."""
    return played in NUMBERS and not _OF_RANK[RANK_OF[played]].isdisjoint(hand)


def exchanges_hands(round: RoundState, seat: int, card: Card) -> bool:
    """Whether playing the card would swap or rotate hands; going out doesn't."""
    return round.rules.seven_zero and RANK_OF[card] in ("7", "0") and len(round.hands[seat]) > 1


def _plays_on_turn(round: RoundState, seat: int, color: Color) -> list[Move]:
    """Without the targets of swaps."""
    hand, top, plays = round.hands[seat], round.discard[-1], _PLAYS[seat]
    if len(hand) == 1 and is_stranded(round.rules, hand):  # the length first, as a call costs more
        return []
    fitting: Container[Card] = FOLLOWERS[color][top]
    if round.penalty:
        fitting = _answers(round, color)
    elif round.run:
        fitting = _OF_RANK[RANK_OF[top]]
    moves: list[Move] = []
    for card in hand:
        if card not in fitting or plays[card][0] in moves:
            continue
        if card != WILD_DRAW_FOUR or round.penalty or allows_draw_four(round.rules, hand, top, color):
            moves += plays[card]
    return moves


def _answers(round: RoundState, color: Color) -> Container[Card]:
    """The cards that pass the pending penalty on."""
    assert round.penalty_rank
    if not round.rules.stacking:
        return ()
    same = _OF_RANK[round.penalty_rank]
    if round.rules.answers == "same":
        return same
    ranks = (DRAW_TWO, SKIP, REVERSE) if round.rules.answers == "deflect" else (DRAW_TWO,)
    in_color = (card for rank in ranks for card in _OF_RANK[rank] if COLOR_OF[card] == color)
    return {WILD_DRAW_FOUR, *same, *in_color}


def _with_targets(round: RoundState, moves: list[Move]) -> list[Move]:
    aimed: list[Move] = []
    for move in moves:
        if move.card and RANK_OF[move.card] == "7" and exchanges_hands(round, move.seat, move.card):
            aimed += [move._replace(target=to) for to in range(len(round.hands)) if to != move.seat]
        else:
            aimed.append(move)
    return aimed


def _can_jump_in(round: RoundState, seat: int) -> bool:
    if not round.rules.jump_in or round.penalty or round.drawn or round.run:
        return False
    hand = round.hands[seat]
    return COLOR_OF[round.top] is not None and round.top in hand and not is_stranded(round.rules, hand)


def _can_call(round: RoundState, seat: int) -> bool:
    about_to_play = len(round.hands[seat]) == 2 and (seat == round.turn or _can_jump_in(round, seat))
    return seat not in round.called and (about_to_play or seat == round.exposed)
