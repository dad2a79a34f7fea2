"""What a legal move does. Everything here changes a draft of the next round, which Round.apply made."""

from collections.abc import Callable
from functools import cache

from . import piles
from .cards import COLOR_OF, DISCARD_ALLS, KIND_OF, KINDS, RANK_OF, RESTRICTED, Card, Color, Effect
from .events import Event
from .legality import exchanges_hands, fits, goes_on_with, holds_color, is_stranded
from .moves import Move
from .rules import MOST_FOR_A_LITTLE_ONE, little_penalty
from .scoring import settle
from .state import RoundState, Suspect

SILENCE_PENALTY = 2
LOST_CHALLENGE_PENALTY = 2  # on top of the card's own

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
    if action == "color":
        round.color = move.color
        events.append(Event("color", seat, color=move.color))
        if not round.facing:  # the seat has yet to take its turn, so whoever is exposed stays so
            return

    suspect, drawn = round.suspect, round.drawn
    round.exposed = round.suspect = round.revealed = round.drawn = None
    round.run = round.may_keep = False
    if action == "play":
        _play(round, move, drawn is not None, events)
    elif action == "challenge":
        assert suspect is not None
        _challenge(round, seat, suspect, events)
    elif action == "pass":
        events.append(Event("pass", seat))
        round.turn = after(round, seat)
    elif round.facing:  # a draw, or the color for a Color Roulette
        _give_in(round, seat, events)
    else:
        _draw(round, seat, events)
    if round.out and not round.outcome and len(round.in_play) == 1:
        _win(round, Event("last_left", round.in_play[0]), events)


def after(round: RoundState, seat: int) -> int:
    """The next seat that is in play."""
    following = (seat + round.direction) % len(round.hands)
    return after(round, following) if following in round.out else following


def skip(round: RoundState, seat: int, events: list[Event]) -> None:
    events.append(_event("skip", seat))
    round.turn = after(round, seat)


def penalize(
    round: RoundState, seat: int, cards: int, events: list[Event], until: Color | None = None
) -> None:
    """With `until`, the seat first takes cards up to one of that color."""
    taken, is_little = 0, seat in round.little
    while until and _take(round, seat, 1, events):
        taken += 1
        if COLOR_OF[round.hands[seat][-1]] == until:
            break
        if is_little and taken == MOST_FOR_A_LITTLE_ONE:
            until = None  # or the event would say that the color came
    if is_little:
        cards = min(little_penalty(cards), MOST_FOR_A_LITTLE_ONE - taken)
    taken += _take(round, seat, cards, events)
    events.append(_event("penalty", seat, None, until, None, taken))
    _knock_out_if_full(round, seat, events)


def _play(round: RoundState, move: Move, just_drawn: bool, events: list[Event]) -> None:
    seat, _, card, named, _ = move
    assert card is not None
    rules, jumps_in = round.rules, seat != round.turn
    exchange = rules.seven_zero and exchanges_hands(round, seat, card)
    shed = _shed_with(round, seat, card) if card in DISCARD_ALLS else 0
    piles.put_down(round, seat, round.hands[seat].index(card))  # of two alike, the one held longer
    hand = round.hands[seat]
    if card in RESTRICTED and rules.wild_draw_four == "challenge" and hand and not round.facing:
        forced = just_drawn and rules.draw == "until_playable"
        round.suspect = Suspect(seat, hand, holds_color(hand, round.color) and not forced)
    round.color = named or COLOR_OF[card]
    round.turn = after(round, seat)
    if jumps_in:
        events.append(Event("jump_in", seat))
    events.append(_event("play", seat, card, round.color))
    if shed:
        events.append(Event("discard_all", seat, color=round.color, cards=shed))

    if exchange:
        _exchange(round, move, events)
        return
    if len(hand) == 1 and seat not in round.called:
        if seat in round.little:
            round.called |= {seat}
            events.append(Event("uno", seat))
        elif rules.uno_penalty == "automatic":
            events.append(Event("forgot", seat))
            penalize(round, seat, SILENCE_PENALTY, events)
        elif rules.uno_penalty == "when_caught":
            round.exposed = seat
    if effect := KIND_OF[card].effect:
        _EFFECTS[effect](round, seat, events)
    elif rules.runs and not (jumps_in or just_drawn) and goes_on_with(hand, card):
        round.run, round.turn = True, seat  # `hand` is without any cards taken for not calling
        events.append(_event("run", seat))
    if not hand:
        _win(round, Event("out", seat), events)


def _shed_with(round: RoundState, seat: int, card: Card) -> int:
    """Puts down the other cards of its color, and says how many they were."""
    hand = round.hands[seat]
    places = [place for place, held in enumerate(hand) if COLOR_OF[held] == COLOR_OF[card]]
    places.remove(hand.index(card))
    for place in reversed(places):
        piles.put_down(round, seat, place)
    return len(places)


def _exchange(round: RoundState, move: Move, events: list[Event]) -> None:
    if move.target is None:
        givers = {after(round, giver): giver for giver in round.in_play}
        events.append(Event("rotate", move.seat))
    else:
        givers = {move.seat: move.target, move.target: move.seat}
        events.append(Event("swap", move.seat, target=move.target))
    piles.pass_hands(round, [givers.get(seat, seat) for seat in range(len(round.hands))])
    round.called = frozenset()


def _win(round: RoundState, how: Event, events: list[Event]) -> None:
    assert how.seat is not None
    round.turn = None
    round.scores, round.outcome = settle(round, how.seat)
    events.append(how)


# The effect of each kind of card. `seat` has just played it, and the turn has gone to the next seat.


def _skip(round: RoundState, seat: int, events: list[Event]) -> None:
    if round.facing:
        _pass_on(round, seat, after(round, seat), events)
    else:
        skip(round, after(round, seat), events)


def _skip_all(round: RoundState, seat: int, events: list[Event]) -> None:
    round.turn = seat
    events.append(Event("skip_all", seat))


def _reverse(round: RoundState, seat: int, events: list[Event]) -> None:
    next_up = _turn_around(round, seat, events)
    if round.facing:
        _pass_on(round, seat, after(round, seat), events)
    else:
        round.turn = next_up


def _attack(round: RoundState, seat: int, events: list[Event], victim: int | None = None) -> None:
    round.penalty += KIND_OF[round.top].draws
    round.facing = RANK_OF[round.top]
    _pass_on(round, seat, after(round, seat) if victim is None else victim, events)


def _reverse_draw(round: RoundState, seat: int, events: list[Event]) -> None:
    victim = _turn_around(round, seat, events)
    if round.hands[victim]:
        _attack(round, seat, events, victim)
    else:  # it came back to a player who has gone out
        round.penalty, round.facing = 0, None


def _roulette(round: RoundState, seat: int, events: list[Event]) -> None:
    if round.hands[seat]:
        round.facing = RANK_OF[round.top]
        events.append(Event("roulette", round.turn))


def _flip(round: RoundState, seat: int, events: list[Event]) -> None:
    piles.turn_over(round)
    round.side = "night" if round.side == "day" else "day"
    round.color = COLOR_OF[round.top]
    events.append(Event("flip", seat, round.top, round.color))


_EFFECTS: dict[Effect, Callable[[RoundState, int, list[Event]], None]] = {
    "skip": _skip,
    "skip_all": _skip_all,
    "reverse": _reverse,
    "draw": _attack,
    "reverse_draw": _reverse_draw,
    "draw_color": _attack,
    "roulette": _roulette,
    "discard_all": lambda *_: None,  # its color has gone down with it, before anyone could be exposed
    "flip": _flip,
}


def _turn_around(round: RoundState, seat: int, events: list[Event]) -> int:
    """Returns who is next: with two seats, the same one."""
    round.direction = -round.direction
    events.append(_event("reverse", seat))
    return seat if len(round.hands) - len(round.out) == 2 else after(round, seat)


# Penalties, and taking cards


def _pass_on(round: RoundState, seat: int, victim: int, events: list[Event]) -> None:
    """The victim is asked if it has a choice. Nothing can be stacked on a penalty without a number."""
    round.turn = victim
    if round.hands[seat] and (round.suspect or (round.rules.stacking and round.penalty)):
        events.append(Event("pending", victim, color=_wanted_color(round), cards=round.penalty))
    else:
        _give_in(round, victim, events)


def _wanted_color(round: RoundState) -> Color | None:
    """A pending penalty without a number goes on until the color in force comes."""
    return round.color if round.facing and not KINDS[round.facing].draws else None


def _challenge(round: RoundState, seat: int, suspect: Suspect, events: list[Event]) -> None:
    round.revealed = (seat, suspect)
    events.append(Event("challenge_won" if suspect.bluffed else "challenge_lost", seat, target=suspect.seat))
    if suspect.bluffed:
        _take_pending(round, suspect.seat, events)
    else:
        round.penalty += LOST_CHALLENGE_PENALTY
        _give_in(round, seat, events)


def _give_in(round: RoundState, seat: int, events: list[Event]) -> None:
    _take_pending(round, seat, events)
    if round.exposed == seat:  # by a card that has come back to it
        round.exposed = None
    round.turn = after(round, seat)


def _take_pending(round: RoundState, seat: int, events: list[Event]) -> None:
    penalize(round, seat, round.penalty, events, _wanted_color(round))
    round.penalty, round.facing = 0, None


def _draw(round: RoundState, seat: int, events: list[Event]) -> None:
    rules, taken = round.rules, 0
    may_keep = (rules.draw == "one" and not rules.force_play) or is_stranded(rules, round.hands[seat])
    while _take(round, seat, 1, events):
        taken += 1
        hand = round.hands[seat]
        if len(hand) != rules.knockout and fits(round, hand, hand[-1]):
            round.drawn, round.may_keep = hand[-1], may_keep
        if round.drawn or rules.draw == "one":
            break
    events.append(_event("draw", seat, None, None, None, taken))
    if not round.drawn:
        _knock_out_if_full(round, seat, events)
        round.turn = after(round, seat)


def _take(round: RoundState, seat: int, wanted: int, events: list[Event]) -> int:
    """Move cards from the draw pile to a hand, and say how many. The piles or a knockout may stop it."""
    if round.rules.knockout:
        wanted = min(wanted, round.rules.knockout - len(round.hands[seat]))
    if len(round.draw_pile) < wanted:
        if spare := len(round.discard) - 1 + len(round.aside):
            round.reshuffles += 1
            piles.reshuffle(round)
            events.append(Event("reshuffle", cards=spare))
        wanted = min(wanted, len(round.draw_pile))
    if wanted:
        piles.pick_up(round, seat, wanted)
        if seat in round.called:
            round.called -= {seat}
    return wanted


def _knock_out_if_full(round: RoundState, seat: int, events: list[Event]) -> None:
    if 0 < round.rules.knockout <= len(round.hands[seat]):
        piles.set_aside(round, seat)
        round.out |= {seat}
        events.append(Event("knockout", seat))
