"""What holds in every position, over seeded rounds with every deck, random options and two to ten seats."""

import json
from dataclasses import fields, replace
from functools import cache
from itertools import product
from random import Random
from typing import get_args

import pytest

from parkplay_engine import COLORS, Move, Record, color_of, read_record
from parkplay_engine.cards import KIND_OF, NUMBERS
from parkplay_engine.decks import DECKS
from parkplay_engine.events import EventKind
from parkplay_engine.record import Deal
from parkplay_engine.refusals import REASONS, Reason
from parkplay_engine.rules import CHOICES
from parkplay_engine.state import Faces
from parkplay_engine.why_not import unplayable_cards, why_not
from tests.engine.tables import all_legal_moves, random_deal, random_steps, refusal

SEEDS = range(126)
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
        state = (
            before.facing,
            before.out,
            before.drawn,
            before.suspect,
            before.revealed,
            before.exposed is not None,
        )
        state += (before.run, before.rules.plain_finish and len(before.hands[move.seat]) == 1)
        kinds.setdefault(
            (
                move.action,
                events[-1].kind,
                KIND_OF.get(move.card, KIND_OF["W"]).restricted,
                *map(bool, state),
            ),
            step,
        )
    return list(kinds.values())[-many:]  # the last to be met are the rarest


@cache
def conceivable_moves(seat, seats, deck):
    moves = [Move(seat, action) for action in ("draw", "pass", "uno", "challenge")]
    moves += [Move(seat, "color", color=color) for color in COLORS]
    moves += [Move(seat, "catch", target=target) for target in range(seats)]
    for card in sorted({*DECKS[deck].cards, *DECKS[deck].night, "W6"}):
        colors = (None, "red") if color_of(card) else (None, *COLORS)
        targets = (None, *range(seats)) if card[-1] == "7" else (None, 0)
        moves += [Move(seat, "play", card, color, target) for color, target in product(colors, targets)]
    return moves


def faces_up(round):
    return Faces(round.hands, round.draw_pile, round.discard, round.aside)


def places(round):
    """Each card as (pile, index), where a hand's pile is its seat."""
    piles = {**dict(enumerate(round.hands)), "draw_pile": round.draw_pile, "aside": round.aside}
    piles["discard"] = round.discard
    return [(pile, index) for pile, cards in piles.items() for index in range(len(cards))]


def shuffled_among(faces, free, random):
    piles = {**dict(enumerate(faces.hands)), **faces._asdict()}
    piles = {pile: list(cards) for pile, cards in piles.items()}
    cards = random.sample([piles[pile][index] for pile, index in free], len(free))
    for (pile, index), card in zip(free, cards, strict=True):
        piles[pile][index] = card
    hands = tuple(tuple(piles[seat]) for seat in range(len(faces.hands)))
    return Faces(hands, *(tuple(piles[pile]) for pile in Faces._fields[1:]))


def rearranged(round, seat, random, *, keep=None, fixed_top=0, backs_too=True):
    """The round with the faces that the seat can't see shuffled among their places.

    Another seat's hand may be kept, and the top of the draw pile. A drawn card stays where it is, since
    the turn's not ending tells everyone that it fits; `test_a_drawn_card_is_private` covers which it is.
    """
    fixed = {("draw_pile", index) for index in range(fixed_top)}
    if round.drawn:
        fixed.add((round.turn, len(round.hands[round.turn]) - 1))
    unseen = [at for at in places(round) if at[0] not in (seat, keep, "discard") and at not in fixed]
    other = replace(round, **shuffled_among(faces_up(round), unseen, random)._asdict())
    if not (round.hidden and backs_too):
        return other
    # Of the hidden faces it sees the next card's, and which ones each other hand has, but not their order.
    secret = [at for at in places(round) if at[0] in (seat, *Faces._fields) and at != ("draw_pile", 0)]
    hidden = shuffled_among(round.hidden, secret, random)
    mixed = tuple(tuple(random.sample(hand, len(hand))) for hand in hidden.hands)
    own_order = shuffled_among(faces_up(other), [at for at in places(round) if at[0] == seat], random)
    return replace(other, hands=own_order.hands, hidden=hidden._replace(hands=mixed))


def whole_cards(round):
    """Day face first."""
    sides = [faces.every_card() for faces in (faces_up(round), round.hidden) if faces]
    return sorted(zip(*sides[:: 1 if round.side == "day" else -1], strict=True))


@each_round
def test_all_cards_of_the_deck_are_somewhere_at_every_step_and_keep_their_two_faces(seed):
    first = steps(seed)[0][0]
    deck, dealt = DECKS[first.rules.deck], whole_cards(first)
    assert [sorted(side) for side in zip(*dealt, strict=True)] == [
        sorted(side) for side in (deck.cards, deck.night) if side
    ]
    for _, _, round, _ in steps(seed):
        assert whole_cards(round) == dealt


@each_round
def test_every_round_can_end_and_only_by_an_empty_hand_or_the_last_knockout(seed):
    for round, *_ in steps(seed):
        assert {seat for seat, hand in enumerate(round.hands) if not hand} == round.out
        assert round.turn in round.in_play and len(round.in_play) > 1
        assert max(map(len, round.hands)) < (round.rules.knockout or 200)
        assert not any(round.legal_moves(seat) for seat in round.out)
    last = steps(seed)[-1][2]
    assert (last.turn, last.facing, all_legal_moves(last)) == (None, None, [])
    if last.hands[last.outcome.winner]:
        assert last.in_play == [last.outcome.winner]
    else:
        assert not last.rules.plain_finish or steps(seed)[-1][1].card in NUMBERS


@pytest.mark.slow
@each_round
def test_exactly_the_listed_moves_are_accepted(seed):
    for round, made, _, _ in sample(seed, 12):
        seats = len(round.hands)
        for seat in {round.turn, made.seat, seed % seats}:
            listed = round.legal_moves(seat)
            accepted = [
                move
                for move in conceivable_moves(seat, seats, round.rules.deck)
                if refusal(round, move) is None
            ]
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
            moves = conceivable_moves(seat, seats, round.rules.deck)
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
    """The mover's hand stays. So do cards drawn by choice or up to a color, as their count tells of them."""
    random = Random(seed)
    for before, move, after, events in sample(seed, 20):
        seat, kinds = random.randrange(len(before.hands)), {event.kind for event in events}
        takings = [event for event in events if event.kind in ("draw", "penalty")]
        sees_them = any(event.kind == "draw" or event.color or event.seat == seat for event in takings)
        if sees_them and "reshuffle" in kinds and before.aside:
            continue  # it draws cards that were set aside, and those are rearranged
        taken = sum(event.cards for event in takings) * sees_them
        other = rearranged(before, seat, random, keep=move.seat, fixed_top=taken, backs_too=False)
        other_after, other_events = other.apply(move)
        assert other_events == events
        if not kinds & {"swap", "rotate", "flip", "out", "last_left"}:
            assert other_after.view(seat) == after.view(seat)
        assert {event.card for event in events} <= {None, move.card, after.top}


@each_round
def test_a_seats_own_hidden_faces_change_nothing_that_it_is_told_until_they_come_into_sight(seed):
    random = Random(seed)
    for before, move, after, events in sample(seed, 20) if steps(seed)[0][0].hidden else []:
        if {event.kind for event in events} & {"flip", "swap", "rotate", "reshuffle"}:
            continue
        for seat in {move.seat, random.randrange(len(before.hands))}:
            unseen = [at for at in places(before) if at[0] in (seat, "discard")]
            other_after, told = replace(before, hidden=shuffled_among(before.hidden, unseen, random)).apply(
                move
            )
            assert (told, other_after.view(seat)) == (events, after.view(seat))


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
        ("?",) * len(first.hands),
        first.rules,
        first.scores,
        seed,
        Deal(first.history[0].seat),
        moves,
        random_deal(seed).little,
    )
    replayed = read_record(json.dumps(record.as_json())).replay()
    assert (replayed, replayed.history) == (last, last.history)


def test_these_rounds_meet_every_value_of_every_option_with_every_deck():
    for deck in DECKS:
        played = [rules for seed in SEEDS if (rules := random_deal(seed).rules).deck == deck]
        met = {option: {getattr(rules, option) for rules in played} for option in CHOICES}
        assert met == {option: set(values) for option, values in CHOICES.items()} | {"deck": {deck}}


def test_these_rounds_meet_every_kind_of_event_and_refusal_and_an_empty_table():
    assert set(REASONS) == set(get_args(Reason))
    ends = [steps(seed)[-1][2] for seed in SEEDS]
    events = [event for round in ends for event in round.history]
    assert {event.kind for event in events} == set(get_args(EventKind))
    assert any(event.kind == "draw" and event.cards == 0 for event in events)
    rounds = [round for seed in SEEDS for round, *_ in sample(seed, 12)] + ends[:1]
    tried = (
        (round, conceivable_moves(seat, len(round.hands), round.rules.deck))
        for round in rounds
        for seat in {0, round.turn or 0}
    )
    assert {why_not(round, move) for round, moves in tried for move in moves} == {None, *REASONS} - {
        "malformed"
    }
