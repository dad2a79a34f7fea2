import pytest

from tests.engine.tables import counts, play, refusal, table, turn


def test_a_wild_draw_four_stacks_whatever_else_is_held():
    round = play(
        table("W4 G1 G2", "W4 B5 W", "Y3 Y4", stacking=True), "A play W4 blue, B play W4 red, C draw"
    )
    assert (counts(round), turn(round), round.color) == ([2, 2, 10], "A", "red")


def test_a_draw_two_does_not_stack_on_a_wild_draw_four_of_its_color():
    round = play(table("W4 G1 G2", "BD Y1 Y2", stacking=True), "A play W4 blue")
    assert refusal(round, "B play BD") == "wrong_stack"


def test_a_stack_can_come_back_to_whoever_began_it():
    round = play(table("RD G1 G2", "GD Y1 Y2", stacking=True), "A play RD, B play GD")
    assert (turn(round), round.view(0).penalty, round.view(1).penalty) == ("A", 4, 4)


@pytest.mark.parametrize("preset", ["standard", "draw_to_match"])
def test_taking_the_total_loses_the_turn_even_with_a_playable_card_among_it(preset):
    round = play(table("RD G1 G2", draw="R1 YD", preset=preset, stacking=True), "A play RD, B draw")
    assert (counts(round), turn(round), round.penalty) == ([2, 5, 3], "C", 0)


def test_a_last_draw_two_is_drawn_with_all_under_it_and_cannot_be_answered():
    round = play(table("RD G1 G2", "GD", "YD", stacking=True), "A play RD, B play GD")
    assert (counts(round), round.scores) == ([2, 0, 5], (0, 3 + 20 + 1 + 2 + 3 + 4, 0))


ANSWERS = "GD BD W4 RS RR GS W R1"


def answers_to(first, answers):
    round = table(f"{first[:2]} Y1 Y2", f"RD {ANSWERS}", stacking=True, answers=answers)
    return {move.card for move in play(round, f"A play {first}").view(1).plays}


@pytest.mark.parametrize(
    ("answers", "to_draw_two", "to_draw_four"),
    [
        ("same", "RD GD BD", "W4"),
        ("mixed", "RD GD BD W4", "W4 RD"),
        ("deflect", "RD GD BD W4 RS RR", "W4 RD RS RR"),
    ],
)
def test_what_answers_a_penalty(answers, to_draw_two, to_draw_four):
    assert answers_to("RD", answers) == set(to_draw_two.split())
    assert answers_to("W4 red", answers) == set(to_draw_four.split())


def test_the_last_card_added_decides_the_kind_and_a_deflection_leaves_it():
    hands = ("W4 Y1 Y2", "GD GS Y3", "BD Y4 Y5")
    round = play(table(*hands, stacking=True, answers="deflect"), "A play W4 green")
    assert play(round, "B play GD, C play BD").penalty == 8
    assert refusal(play(round, "B play GS"), "C play BD") == "no_answer"


@pytest.mark.parametrize("answer", ["GS", "GD", "W4 blue"])
def test_once_answered_a_wild_draw_four_cannot_be_challenged(answer):
    round = table("W4 R1 R2", "GS GD W4", "Y1 Y2", stacking=True, answers="deflect", preset="official")
    round = play(round, "A play W4 green")
    assert refusal(round, "B challenge") is None
    assert refusal(play(round, f"B play {answer}"), "C challenge") == "cannot_challenge"


@pytest.mark.parametrize("card", ["RS", "RR"])
def test_with_two_seats_a_deflection_goes_back_and_nobody_moves_twice(card):
    round = play(
        table("RD G1 G2", f"{card} Y1 Y2", stacking=True, answers="deflect"), f"A play RD, B play {card}"
    )
    assert (turn(round), round.penalty) == ("A", 2)
    assert "skip" not in [event.kind for event in round.history]


@pytest.mark.parametrize(("card", "after"), [("RS", [2, 0, 4]), ("RR", [4, 0, 2])])
def test_going_out_on_a_deflection_makes_the_next_seat_draw_the_total(card, after):
    round = table("RD G1 G2", card, "YD Y1", stacking=True, answers="deflect")
    assert counts(play(round, f"A play RD, B play {card}")) == after
