"""What a legal move does. Everything here changes a draft of the next round, which Round.apply made."""

from functools import cache

from .cards import COLOR_OF, DRAW_TWO, RANK_OF, REVERSE, SKIP, WILD_DRAW_FOUR, Card, without
from .events import Event
from .legality import exchanges_hands, fits, goes_on_with, holds_color, is_stranded
from .moves import Move
from .scoring import settle
from .shuffle import shuffled
from .state import RoundState, Suspect

SILENCE_PENALTY = 2
LOST_CHALLENGE_PENALTY = 2  # on top of the four
PENALTIES = {DRAW_TWO: 2, WILD_DRAW_FOUR: 4}
_ACTIONS = {SKIP, REVERSE, *PENALTIES}

_event = cache(Event)  # for the common ones: finding one again is quicker than building it


def carry_out(round: RoundState, move: Move, events: list[Event]) -> None:
    seat, action = move.seat, move.action
    if action == "uno":
        round.called |= {seat}
        if round.exposed == seat:
            round.exposed = None
        events.append(Event("uno", seat))
        return
    if action == "catch":
        assert move.target is not None
        round.exposed = None
        events.append(Event("catch", seat, target=move.target))
        penalize(round, move.target, SILENCE_PENALTY, events)
        return

    suspect, drawn = round.suspect, round.drawn
    round.exposed = round.suspect = round.revealed = round.drawn = None
    round.run = round.may_keep = False
    if action == "play":
        _play(round, move, drawn is not None, events)
    elif action == "draw":
        _draw(round, seat, events)
    elif action == "pass":
        events.append(Event("pass", seat))
        round.turn = after(round, seat)
    elif action == "color":
        round.color = move.color
        events.append(Event("color", seat, color=move.color))
    else:
        assert suspect is not None
        _challenge(round, seat, suspect, events)


def after(round: RoundState, seat: int) -> int:
    return (seat + round.direction) % len(round.hands)


def skip(round: RoundState, seat: int, events: list[Event]) -> None:
    events.append(_event("skip", seat))
    round.turn = after(round, seat)


def penalize(round: RoundState, seat: int, cards: int, events: list[Event]) -> None:
    events.append(_event("penalty", seat, cards=_take(round, seat, cards, events)))


def _play(round: RoundState, move: Move, just_drawn: bool, events: list[Event]) -> None:
    seat, _, card, named, _ = move
    assert card is not None
    exchange = round.rules.seven_zero and exchanges_hands(round, seat, card)
    hand = without(round.hands[seat], card)
    if card == WILD_DRAW_FOUR and round.rules.wild_draw_four == "challenge" and hand and not round.penalty:
        forced = just_drawn and round.rules.draw == "until_playable"
        round.suspect = Suspect(seat, hand, holds_color(hand, round.color) and not forced)
    jumps_in = seat != round.turn
    if jumps_in:
        events.append(Event("jump_in", seat))

    _set_hand(round, seat, hand)
    round.discard += (card,)
    round.color = named or COLOR_OF[card]
    round.turn = after(round, seat)
    events.append(_event("play", seat, card, round.color))

    if exchange:
        _exchange(round, move, events)
        return
    if len(hand) == 1 and seat not in round.called:
        if round.rules.uno_penalty == "automatic":
            events.append(Event("forgot", seat))
            penalize(round, seat, SILENCE_PENALTY, events)
        elif round.rules.uno_penalty == "when_caught":
            round.exposed = seat
    if RANK_OF[card] in _ACTIONS:
        _act(round, seat, RANK_OF[card], events)
    elif round.rules.runs and not (jumps_in or just_drawn) and goes_on_with(hand, card):
        round.run, round.turn = True, seat  # `hand` is without any cards taken for not calling
        events.append(_event("run", seat))
    if not hand:
        round.turn = None
        round.scores, round.outcome = settle(round, seat)
        events.append(Event("out", seat))


def _act(round: RoundState, seat: int, rank: str, events: list[Event]) -> None:
    if rank in PENALTIES:
        round.penalty += PENALTIES[rank]
        round.penalty_rank = rank
    elif rank == REVERSE:
        round.direction = -round.direction
        round.turn = seat if len(round.hands) == 2 else after(round, seat)
        events.append(_event("reverse", seat))
    elif not round.penalty:
        skip(round, after(round, seat), events)
    if round.penalty:  # new, added to, or deflected by a Skip or a Reverse
        round.turn = victim = after(round, seat)
        if round.hands[seat] and (round.rules.stacking or round.suspect):
            events.append(Event("pending", victim, cards=round.penalty))
        else:
            _take_penalty(round, victim, events)


def _exchange(round: RoundState, move: Move, events: list[Event]) -> None:
    hands = round.hands
    if move.target is None:
        round.hands = hands[-round.direction :] + hands[: -round.direction]
        events.append(Event("rotate", move.seat))
    else:
        _set_hand(round, move.seat, hands[move.target])
        _set_hand(round, move.target, hands[move.seat])
        events.append(Event("swap", move.seat, target=move.target))
    round.called = frozenset()


def _draw(round: RoundState, seat: int, events: list[Event]) -> None:
    if round.penalty:
        _take_penalty(round, seat, events)
        return
    rules, taken = round.rules, 0
    may_keep = (rules.draw == "one" and not rules.force_play) or is_stranded(rules, round.hands[seat])
    while _take(round, seat, 1, events):
        taken += 1
        hand = round.hands[seat]
        if fits(round, hand, hand[-1]):
            round.drawn, round.may_keep = hand[-1], may_keep
        if round.drawn or rules.draw == "one":
            break
    events.append(_event("draw", seat, None, None, None, taken))
    if not round.drawn:
        round.turn = after(round, seat)


def _challenge(round: RoundState, seat: int, suspect: Suspect, events: list[Event]) -> None:
    round.revealed = (seat, suspect)
    events.append(Event("challenge_won" if suspect.bluffed else "challenge_lost", seat, target=suspect.seat))
    if suspect.bluffed:
        penalize(round, suspect.seat, round.penalty, events)
        round.penalty, round.penalty_rank = 0, None
    else:
        round.penalty += LOST_CHALLENGE_PENALTY
        _take_penalty(round, seat, events)


def _take_penalty(round: RoundState, seat: int, events: list[Event]) -> None:
    penalize(round, seat, round.penalty, events)
    round.penalty, round.penalty_rank = 0, None
    round.turn = after(round, seat)


def _take(round: RoundState, seat: int, wanted: int, events: list[Event]) -> int:
    """Move cards from the draw pile to a hand, and say how many there were to take."""
    pile = round.draw_pile
    if len(pile) < wanted and len(round.discard) > 1:
        round.reshuffles += 1
        fresh = shuffled(round.discard[:-1], round.seed, round.reshuffles)
        pile, round.discard = pile + fresh, round.discard[-1:]
        events.append(Event("reshuffle", cards=len(fresh)))
    cards, round.draw_pile = pile[:wanted], pile[wanted:]
    if cards:
        _set_hand(round, seat, round.hands[seat] + cards)
        if seat in round.called:
            round.called -= {seat}
    return len(cards)


def _set_hand(round: RoundState, seat: int, hand: tuple[Card, ...]) -> None:
    hands = list(round.hands)
    hands[seat] = hand
    round.hands = tuple(hands)
