"""What holds in every position, over seeded rounds with random options and two to ten seats."""

import json
from dataclasses import fields, replace
from functools import cache
from itertools import product
from random import Random
from typing import get_args

import pytest

from parkplay_engine import COLORS, DECK, Move, Record, color_of, read_record
from parkplay_engine.cards import DECKS
from parkplay_engine.events import EventKind
from parkplay_engine.record import Deal
from parkplay_engine.refusals import REASONS, Reason
from parkplay_engine.why_not import unplayable_cards, why_not
from tests.engine.tables import all_legal_moves, random_deal, random_steps, refusal

SEEDS = range(126)
CARDS = sorted(set(DECK))
each_round = pytest.mark.parametrize("seed", SEEDS)


@cache
def steps(seed):
    """In one round of four, players first hoard until the piles are empty."""
    return list(random_steps(random_deal(seed), seed, hoard_for=160 * (seed % 4 == 0)))


def sample(seed, many):
    """Steps of a round, spread over its kinds of move and position so that rare ones are met."""
    kinds = {}
    for step in Random(seed).sample(steps(seed), len(steps(seed))):
        before, move, _, events = step
        state = (before.penalty, before.drawn, before.suspect, before.revealed, before.exposed is not None)
        state += (before.run, before.rules.plain_finish and len(before.hands[move.seat]) == 1)
        kinds.setdefault((move.action, events[-1].kind, move.card == "W4", *map(bool, state)), step)
    return list(kinds.values())[-many:]  # the last to be met are the rarest


@cache
def conceivable_moves(seat, seats):
    moves = [Move(seat, action) for action in ("draw", "pass", "uno", "challenge")]
    moves += [Move(seat, "color", color=color) for color in COLORS]
    moves += [Move(seat, "catch", target=target) for target in range(seats)]
    for card in CARDS:
        colors = (None, "red") if color_of(card) else (None, *COLORS)
        targets = (None, *range(seats)) if card[-1] == "7" else (None, 0)
        moves += [Move(seat, "play", card, color, target) for color, target in product(colors, targets)]
    return moves


def rearranged(round, seat, random, *, keep=None, fixed_top=0):
    """The round with the cards that the seat can't see shuffled among their places.

    Another seat's hand may be kept, and the top of the draw pile. A drawn card stays where it is, since
    the turn's not ending tells everyone that it fits; `test_a_drawn_card_is_private` covers which it is.
    """
    free = [other for other in range(len(round.hands)) if other not in (seat, keep)]
    drawer = round.turn if round.drawn else None
    movable = {other: len(round.hands[other]) - (other == drawer) for other in free}
    hidden = [card for other in free for card in round.hands[other][: movable[other]]]
    hidden += round.draw_pile[fixed_top:]
    random.shuffle(hidden)
    hands = list(round.hands)
    for other in free:
        hands[other] = (*(hidden.pop() for _ in range(movable[other])), *hands[other][movable[other] :])
    return replace(round, hands=tuple(hands), draw_pile=(*round.draw_pile[:fixed_top], *hidden))


@each_round
def test_all_cards_of_the_deck_are_somewhere_at_every_step(seed):
    deck = sorted(DECKS[steps(seed)[0][0].rules.deck])
    for _, _, round, _ in steps(seed):
        assert sorted(sum(round.hands, round.discard + round.draw_pile)) == deck


@each_round
def test_every_round_can_end_and_only_by_an_empty_hand(seed):
    assert all(all(before.hands) for before, *_ in steps(seed))
    last = steps(seed)[-1][2]
    assert (last.hands[last.outcome.winner], last.turn, all_legal_moves(last)) == ((), None, [])
    assert not last.rules.plain_finish or (color_of(last.top) and last.top[1].isdigit())


@pytest.mark.slow
@each_round
def test_exactly_the_listed_moves_are_accepted(seed):
    for round, made, _, _ in sample(seed, 12):
        seats = len(round.hands)
        for seat in {round.turn, made.seat, seed % seats}:
            listed = round.legal_moves(seat)
            accepted = [move for move in conceivable_moves(seat, seats) if refusal(round, move) is None]
            assert sorted(map(str, listed)) == sorted(map(str, accepted))


@each_round
def test_a_card_is_called_unplayable_for_the_reason_that_playing_it_gets(seed):
    for round, *_ in sample(seed, 12):
        for seat, hand in enumerate(round.hands):
            refused = set(hand) - {move.card for move in round.legal_moves(seat)}
            assert unplayable_cards(round, seat) == {
                card: refusal(round, Move(seat, "play", card)) for card in refused
            }


@pytest.mark.slow
@each_round
def test_hidden_cards_change_neither_a_view_nor_a_refusal(seed):
    random = Random(seed)
    for round, *_ in sample(seed, 12):
        seats = len(round.hands)
        for seat in {round.turn, random.randrange(seats)}:
            other = replace(rearranged(round, seat, random), seed=seed + 1)
            if suspect := other.suspect:
                other = replace(other, suspect=suspect._replace(hand=("R0",), bluffed=not suspect.bluffed))
            if other.revealed and other.revealed[0] != seat:
                other = replace(other, revealed=(other.revealed[0], other.revealed[1]._replace(hand=("R0",))))
            assert other.view(seat) == round.view(seat)
            assert unplayable_cards(other, seat) == unplayable_cards(round, seat)
            moves = conceivable_moves(seat, seats)
            assert [why_not(other, move) for move in moves] == [why_not(round, move) for move in moves]


@each_round
def test_a_drawn_card_is_private(seed):
    for round, *_ in steps(seed)[:200]:
        if round.drawn:
            seat = (round.turn + 1) % len(round.hands)
            hands = [(*hand[:-1], "W") if at == round.turn else hand for at, hand in enumerate(round.hands)]
            assert replace(round, hands=tuple(hands), drawn="W").view(seat) == round.view(seat)


@each_round
def test_hidden_cards_do_not_change_the_events_that_a_seat_is_told(seed):
    """The mover's hand stays. So do cards drawn by choice: whether one fits shows in whose turn it is."""
    random = Random(seed)
    for before, move, after, events in sample(seed, 20):
        seat = random.randrange(len(before.hands))
        taken = sum(e.cards for e in events if e.kind in ("draw", "penalty"))
        sees_them = any(e.kind == "draw" or (e.kind == "penalty" and e.seat == seat) for e in events)
        other = rearranged(before, seat, random, keep=move.seat, fixed_top=taken * sees_them)
        other_after, other_events = other.apply(move)
        assert other_events == events
        if not any(event.kind in ("swap", "rotate", "out") for event in events):
            assert other_after.view(seat) == after.view(seat)
        assert {event.card for event in events} <= {None, after.top}


@each_round
def test_a_move_never_changes_the_earlier_round(seed):
    for round, made, after, events in sample(seed, 12):
        copy, history, later = replace(round), round.history, after.history
        assert later == history + tuple(events)
        for move in all_legal_moves(round):
            branch, happened = round.apply(move)
            assert branch.history == history + tuple(happened)
        assert (round, round.history, after.history) == (copy, history, later)
        assert round.apply(made) == (after, events)
        hash(tuple(getattr(round, field.name) for field in fields(round)))  # nothing mutable


@each_round
def test_a_record_replays_to_the_same_result(seed):
    first, last = steps(seed)[0][0], steps(seed)[-1][2]
    moves = tuple(move for _, move, _, _ in steps(seed))
    record = Record(
        ("?",) * len(first.hands), first.rules, first.scores, seed, Deal(first.history[0].seat), moves
    )
    replayed = read_record(json.dumps(record.as_json())).replay()
    assert (replayed, replayed.history) == (last, last.history)


def test_these_rounds_meet_every_kind_of_event_and_refusal_and_an_empty_table():
    assert set(REASONS) == set(get_args(Reason))
    ends = [steps(seed)[-1][2] for seed in SEEDS]
    events = [event for round in ends for event in round.history]
    assert {event.kind for event in events} == set(get_args(EventKind))
    assert any(event.kind == "draw" and event.cards == 0 for event in events)
    rounds = [round for seed in SEEDS for round, *_ in sample(seed, 12)] + ends[:1]
    tried = (
        (round, conceivable_moves(seat, len(round.hands)))
        for round in rounds
        for seat in {0, round.turn or 0}
    )
    assert {why_not(round, move) for round, moves in tried for move in moves} == {None, *REASONS} - {
        "malformed"
    }
