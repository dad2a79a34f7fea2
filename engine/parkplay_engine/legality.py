"""Which moves are legal. A move is legal if `legal_moves` lists it, and nothing else decides that."""

from functools import cache

from .cards import (
    COLOR_OF,
    COLORS,
    DISCARD_ALLS,
    FOLLOWERS,
    KIND_OF,
    KINDS,
    NAMES_A_COLOR,
    NUMBERS,
    OF_RANK,
    RANK_OF,
    RESTRICTED,
    Card,
    Color,
    left_after,
    sort_hand,
)
from .moves import Move
from .rules import MAX_SEATS, Rules
from .state import RoundState

# Moves are listed at every step of every simulation, so the common ones are built once.
_SEATS = range(MAX_SEATS)
_PLAYS = [
    {
        card: tuple(
            Move(seat, "play", card, color) for color in (COLORS if card in NAMES_A_COLOR else [None])
        )
        for card in COLOR_OF
    }
    for seat in _SEATS
]
_DRAWS = [Move(seat, "draw") for seat in _SEATS]
_CALLS = [Move(seat, "uno") for seat in _SEATS]
_PASSES = [Move(seat, "pass") for seat in _SEATS]


def is_legal(round: RoundState, move: Move) -> bool:
    return 0 <= move.seat < len(round.hands) and move in legal_moves(round, move.seat)


def legal_moves(round: RoundState, seat: int) -> list[Move]:
    if round.turn is None or seat in round.out:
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
        if round.facing or not (round.rules.force_play and moves):
            moves.append(_DRAWS[seat])
        if round.suspect:
            moves.append(Move(seat, "challenge"))
    hand = round.hands[seat]
    if (len(hand) <= 2 or not DISCARD_ALLS.isdisjoint(hand)) and _can_call(round, seat, moves):
        moves.append(_CALLS[seat])
    if round.exposed is not None and round.exposed != seat:
        moves.append(Move(seat, "catch", target=round.exposed))
    return _with_targets(round, moves) if round.rules.seven_zero else moves


def fits(round: RoundState, hand: tuple[Card, ...], card: Card) -> bool:
    """Whether a card of this hand can follow the top card in an ordinary turn."""
    assert round.color is not None
    if card in RESTRICTED:
        return allows_restricted(round.rules, hand, round.discard[-1], round.color)
    return card in FOLLOWERS[round.color][round.discard[-1]] and not spoils_finish(round.rules, hand, card)


def allows_restricted(rules: Rules, hand: tuple[Card, ...], top: Card, color: Color) -> bool:
    """Whether the option wild_draw_four lets this hand play one of the wilds that it governs."""
    if rules.wild_draw_four == "last_resort":
        return FOLLOWERS[color][top].intersection(hand) <= RESTRICTED
    return not (rules.wild_draw_four == "no_color_match" and holds_color(hand, color))


@cache
def answers_to(rank: str, color: Color, answers: str) -> frozenset[Card]:
    """The cards that pass a pending penalty on under stacking, by the option `answers`."""
    last = KINDS[rank].draws
    if not last:
        return frozenset()
    if answers == "at_least":
        return frozenset(card for card, kind in KIND_OF.items() if kind.draws >= last)
    fitting = [card for card in COLOR_OF if COLOR_OF[card] in (color, None)]
    mixing = [card for card in fitting if KIND_OF[card].draws]
    deflecting = [card for card in fitting if KIND_OF[card].effect in ("skip", "reverse")]
    return OF_RANK[rank].union({"same": [], "mixed": mixing, "deflect": mixing + deflecting}[answers])


def holds_color(hand: tuple[Card, ...], color: Color | None) -> bool:
    return any(COLOR_OF[card] == color for card in hand)


def is_stranded(rules: Rules, hand: tuple[Card, ...]) -> bool:
    """Whether the hand is down to a card that may not be the last one played."""
    return rules.plain_finish and len(hand) == 1 and hand[0] not in NUMBERS


def spoils_finish(rules: Rules, hand: tuple[Card, ...], card: Card) -> bool:
    """Whether playing the card would empty the hand, which only a number may."""
    return rules.plain_finish and card not in NUMBERS and not left_after(hand, card)


def goes_on_with(hand: tuple[Card, ...], played: Card) -> bool:
    """Whether the rest of a hand could carry on a run."""
    return played in NUMBERS and not OF_RANK[RANK_OF[played]].isdisjoint(hand)


def exchanges_hands(round: RoundState, seat: int, card: Card) -> bool:
    """Whether playing the card would swap or rotate hands; going out doesn't."""
    return round.rules.seven_zero and RANK_OF[card] in ("7", "0") and len(round.hands[seat]) > 1


def _plays_on_turn(round: RoundState, seat: int, color: Color) -> list[Move]:
    """Without the targets of swaps."""
    rules, hand, top, plays = round.rules, round.hands[seat], round.discard[-1], _PLAYS[seat]
    if round.hidden:  # or the order of the moves before and after a Flip would tell which faces are paired
        hand = sort_hand(hand)
    fitting = FOLLOWERS[color][top]
    if round.facing:
        fitting = answers_to(round.facing, color, rules.answers) if rules.stacking else frozenset()
    elif round.run:
        fitting = OF_RANK[RANK_OF[top]]
    moves: list[Move] = []
    for card in hand:
        if card not in fitting or plays[card][0] in moves:
            continue
        if rules.plain_finish and spoils_finish(rules, hand, card):  # the option first, as a call costs more
            continue
        if card not in RESTRICTED or round.facing or allows_restricted(rules, hand, top, color):
            moves += plays[card]
    return moves


def _with_targets(round: RoundState, moves: list[Move]) -> list[Move]:
    aimed: list[Move] = []
    for move in moves:
        if move.card and RANK_OF[move.card] == "7" and exchanges_hands(round, move.seat, move.card):
            aimed += [move._replace(target=to) for to in round.in_play if to != move.seat]
        else:
            aimed.append(move)
    return aimed


def _can_jump_in(round: RoundState, seat: int) -> bool:
    if not round.rules.jump_in or round.facing or round.drawn or round.run:
        return False
    hand, top = round.hands[seat], round.top
    return COLOR_OF[top] is not None and top in hand and not spoils_finish(round.rules, hand, top)


def _can_call(round: RoundState, seat: int, moves: list[Move]) -> bool:
    hand = round.hands[seat]
    if seat in round.called:
        return False
    if len(hand) <= 2:
        return seat == round.exposed or (len(hand) == 2 and (seat == round.turn or bool(moves)))
    return any(move.card in DISCARD_ALLS and len(left_after(hand, move.card)) == 1 for move in moves)
