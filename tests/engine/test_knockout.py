from dataclasses import replace

import pytest

from parkplay_engine import BadRecord, BadRules, Rules
from tests.engine.tables import counts, play, refusal, table, turn

FOURTEEN = "Y0 Y1 Y1 Y2 Y2 Y3 Y3 Y4 Y4 Y6 Y6 Y7 Y8 Y8"


def without_b(a="R1 R2 R3", c="R7 R0 G1 G2", d="G3 G4", **rules):
    """B has just been knocked out, and C is on turn."""
    return play(table(f"RD {a}", FOURTEEN, c, d, knockout=15, **rules), "A play RD")


def test_a_seat_that_is_out_has_no_turn_and_no_catch():
    round = play(without_b(c="RS R7 G1", a="R1 R2"), "C play RS,A play R1")
    assert (round.exposed, turn(round), round.legal_moves(1)) == (0, "C", [])
    assert refusal(round, "B catch A") == "knocked_out"
    assert [round.view(0).seat_after(steps) for steps in (1, 2, -1, -2, -3)] == [2, 3, 3, 2, 0]


def test_it_is_left_out_of_swaps_and_rotations():
    round = without_b(seven_zero=True)
    assert refusal(round, "C play R7 B") == "needs_target"
    assert counts(play(round, "C play R0")) == [2, 0, 3, 3]


def test_its_cards_come_back_with_the_next_reshuffle():
    round = replace(without_b(), draw_pile=())
    later = play(round, "C draw")
    assert sorted(later.draw_pile + later.hands[2][-1:]) == sorted([*FOURTEEN.split(), "B1", "R5"])


def test_the_last_card_drawn_knocks_out_even_if_it_fits():
    round = play(table(FOURTEEN, "G1", "G2", draw="R1", knockout=15), "A draw")
    assert (round.out, turn(round), round.drawn) == ({0}, "B", None)


def test_the_penalty_that_it_faced_is_spent():
    round = play(table("W4 G1 G2", FOURTEEN, "G3 G4", knockout=15, stacking=True), "A play W4 red,B draw")
    assert (counts(round), round.penalty, turn(round)) == ([2, 0, 2], 0, "C")


def test_a_bluffer_can_be_knocked_out_and_so_lose_the_round():
    round = play(
        table(f"W4 R1 {FOURTEEN[6:]}", "G1", knockout=15, preset="official"), "A play W4 red,B challenge"
    )
    assert (round.outcome.winner, round.scores, round.history[-1].kind) == (1, (0, 250), "last_left")


@pytest.mark.parametrize(
    ("scoring", "scores"), [("winner_collects", (253, 0, 0)), ("lowest_wins", (0, 250, 3))]
)
def test_a_last_card_can_knock_out(scoring, scores):
    assert play(table("RD", FOURTEEN, "G3", knockout=15, scoring=scoring), "A play RD").scores == scores


def test_it_does_not_go_with_partners_or_a_hand_that_is_already_too_big():
    with pytest.raises(BadRules, match="partners needs knockout = 0"):
        Rules.preset("ruthless", partners=True)
    with pytest.raises(BadRecord, match="seat A would be out at 15 cards"):
        table(f"{FOURTEEN} R1", "G1", knockout=15)
