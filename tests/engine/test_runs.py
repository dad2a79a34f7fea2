import pytest

from tests.engine.tables import counts, play, refusal, table, turn


def moves(round, seat):
    return {str(move)[2:] for move in round.legal_moves(seat)}


@pytest.mark.parametrize("force_play", [False, True])
def test_in_a_run_there_is_only_that_number_or_a_pass_and_everyone_sees_it(force_play):
    round = play(table("R3 G3 R1 W", "R3 Y1", runs=True, jump_in=True, force_play=force_play), "A play R3")
    assert (moves(round, 0), moves(round, 1)) == ({"play G3", "pass"}, set())
    reasons = [refusal(round, move) for move in ("A draw", "A play W red", "B play R3")]
    assert reasons == ["run_goes_on", "run_goes_on", "jump_in_closed"]
    assert (round.view(1).run, round.history[-1].kind) == (True, "run")
    assert turn(play(round, "A pass")) == "B"


def test_a_run_can_go_out():
    assert play(table("R3 G3 Y3", runs=True), "A play R3, A uno, A play G3, A play Y3").outcome.winner == 0


def test_the_pass_ends_exposure_and_a_catch_does_not_end_the_run():
    round = play(table("R3 G3", runs=True), "A play R3")
    assert (round.exposed, play(round, "A pass").exposed) == (0, None)
    assert moves(play(round, "B catch A"), 0) == {"play G3", "pass"}


@pytest.mark.parametrize(("hand", "on_turn"), [("R1 G2", "B"), ("R1 G1", "A")])
def test_it_is_judged_before_the_cards_for_not_calling(hand, on_turn):
    round = play(table(hand, runs=True, uno_penalty="automatic"), "A play R1")
    assert (round.hands[0][1], counts(round)[0], turn(round)) == ("B1", 3, on_turn)


@pytest.mark.parametrize(
    ("round", "played", "on_turn"),
    [
        (table("R0 G0 G1", runs=True, seven_zero=True), "A play R0", "B"),
        (table("G1 G2", "R5 G5 Y1", "Y2 Y3", runs=True, jump_in=True), "B play R5", "C"),
        (table("G1 G2", draw="R1", runs=True), "A draw, A play R1", "B"),
        (table("RD GD G1", runs=True), "A play RD", "C"),
    ],
    ids=["an exchange", "a jump-in", "a drawn card", "an action card"],
)
def test_what_starts_no_run(round, played, on_turn):
    round = play(round, played)
    assert (turn(round), round.run) == (on_turn, False)
