"""A little one's head start."""

import pytest

from parkplay_engine import BadRecord, Move, Round, Rules, read_record
from tests.engine.bot_tables import finish
from tests.support.car import position


def after(record, *moves):
    round, events = record.opening(), []
    for move in moves:
        round, events = round.apply(Move.parse(move))
    return round, events


@pytest.mark.parametrize(("size", "fewer"), [(3, 2), (4, 3), (5, 3), (7, 3), (8, 4), (10, 5)])
def test_they_are_dealt_fewer_cards_with_both_faces(size, fewer):
    round = Round.deal(3, Rules(hand_size=size, deck="two_sided"), seed=1, little=[1])
    assert round.view(0).counts == (size, fewer, size) and len(round.view(0).backs[1]) == fewer
    assert sum(map(len, round.hands)) + len(round.draw_pile) + 1 == 112


@pytest.mark.parametrize("penalty", ["when_caught", "automatic"])
def test_their_uno_is_called_for_them(penalty):
    round, events = after(position("R1 R2", "G1 G2", little=["A"], uno_penalty=penalty), "A play R1")
    assert [event.kind for event in events] == ["play", "uno"]
    assert (round.called, round.exposed, len(round.hands[0])) == ({0}, None, 1)


@pytest.mark.parametrize(
    ("card", "details", "moves", "taken", "color"),
    [
        ("RD", {}, ["A play RD"], 1, None),
        ("W4", {}, ["A play W4 blue"], 2, None),
        ("W4", {"preset": "official"}, ["A play W4 blue", "B challenge"], 2, None),
        ("W10", {"preset": "ruthless"}, ["A play W10 blue", "B draw"], 2, None),
        ("WC", {"preset": "ruthless", "draw": "Y1 Y2 Y3 B1"}, ["A play WC", "B color blue"], 2, None),
        ("WC", {"preset": "ruthless", "draw": "Y1 B1"}, ["A play WC", "B color blue"], 2, "blue"),
    ],
)
def test_they_take_half_of_a_penalty_and_two_cards_at_most(card, details, moves, taken, color):
    round, events = after(position(f"{card} G8 G9", "G1", little=["B"], **details), *moves)
    assert (len(round.hands[1]), events[-1].cards, events[-1].color) == (1 + taken, taken, color)


def test_a_record_keeps_them_and_names_a_seat_that_is_not_there():
    record = position("R1", "G1", little=[" b "])
    assert record.as_json()["little"] == ["B"] and read_record(record.as_json()) == record
    with pytest.raises(BadRecord, match="little: there is no seat 'C'"):
        position("R1", "G1", little=["C"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "rounds", "least", "most"),
    [
        ("standard", 1000, 0.45, 0.55),
        ("junior", 400, 0.4, 1),
        ("ruthless", 300, 0.4, 1),
        ("day_and_night", 300, 0.4, 1),
    ],
)
def test_easy_as_a_little_one_is_a_match_for_hard(preset, rounds, least, most):
    deals = (Round.deal(2, Rules.preset(preset), seed=n, dealer=n % 2, little=[0]) for n in range(rounds))
    wins = sum(finish(deal, ("easy", "hard"), n).outcome.winner == 0 for n, deal in enumerate(deals))
    assert least <= wins / rounds <= most
