"""hand_size, deck and uno_penalty = none, which make up the junior preset."""

from collections import Counter

import pytest

from parkplay_engine import BadRecord, BadRules, Round, Rules, color_of
from tests.engine.tables import counts, play, refusal, table


@pytest.mark.parametrize(
    ("deck", "hand_size", "seats"),
    [("full", 9, 10), ("full", 10, 9), ("numbers", 6, 10), ("numbers", 7, 9), ("numbers", 10, 6)],
)
def test_the_seats_end_where_fewer_than_ten_cards_would_remain(deck, hand_size, seats):
    rules = Rules(deck=deck, hand_size=hand_size)
    round = Round.deal(seats, rules, seed=1, deck=["R1", "R2"])
    assert min(counts(round)) == hand_size and len(round.draw_pile) >= 10
    with pytest.raises(BadRules, match=f"{seats} seats, not {seats + 1}"):
        Round.deal(seats + 1, rules, seed=1)


@pytest.mark.parametrize("hand_size", [2, 11, True, "5", 5.0])
def test_a_hand_has_three_to_ten_cards(hand_size):
    with pytest.raises(BadRules, match="hand_size can't be"):
        Rules(hand_size=hand_size)


def test_the_numbers_deck_has_76_numbers_and_four_wilds():
    round = Round.deal(2, Rules.preset("junior"), seed=1)
    cards = sum(round.hands, round.discard + round.draw_pile)
    assert Counter(card[1].isdigit() if color_of(card) else card for card in cards) == {True: 76, "W": 4}


def test_a_record_with_a_card_that_its_deck_lacks_is_refused_by_name():
    with pytest.raises(BadRecord, match="there is no RS under deck = numbers"):
        table("RS R1", "G1", deck="numbers")


def test_without_a_penalty_one_may_call_but_need_not():
    round = table("R1 G2", uno_penalty="none")
    assert play(round, "A uno, A play R1").called == {0}
    silent = play(round, "A play R1")
    assert (silent.exposed, counts(silent), refusal(silent, "B catch A")) == (None, [1, 3, 3], "not_exposed")
