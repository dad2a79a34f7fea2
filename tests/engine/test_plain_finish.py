from dataclasses import replace

import pytest

from parkplay_engine import Rules
from tests.engine.tables import counts, play, refusal, table, turn


@pytest.mark.parametrize(("last", "move"), [("RR", "RR"), ("RD", "RD"), ("W", "W red"), ("W4", "W4 red")])
def test_a_last_card_that_is_no_number_leaves_only_a_draw(last, move):
    round = table(last, plain_finish=True, force_play=True)
    assert [str(legal) for legal in round.legal_moves(0)] == ["A draw"]
    assert refusal(round, f"A play {move}") == "plain_finish"


@pytest.mark.parametrize("rules", [{"force_play": True}, {"draw": "until_playable"}])
def test_the_card_drawn_for_it_may_be_kept_and_no_other(rules):
    def after_drawing(hand):
        round = table(hand, "Y1 Y2", draw="R1")
        return play(replace(round, rules=Rules(plain_finish=True, **rules)), "A draw")

    assert counts(play(after_drawing("RS"), "A pass")) == [2, 2]
    assert counts(play(after_drawing("RS"), "A uno, A play R1")) == [1, 2]
    assert refusal(after_drawing("G2"), "A pass") == "must_play"
    assert refusal(after_drawing("GS GD"), "A pass") == "must_play"


def test_it_can_neither_answer_a_penalty_nor_jump_in():
    round = play(table("RD G1 G2", "GD", "Y1 Y2", plain_finish=True, stacking=True), "A play RD")
    assert refusal(round, "B play GD") == "plain_finish"
    assert turn(play(round, "B draw")) == "C"
    assert (
        refusal(table("G1", "RS", discard="RS", plain_finish=True, jump_in=True), "B play RS")
        == "plain_finish"
    )
