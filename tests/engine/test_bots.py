from dataclasses import replace
from random import Random

import pytest

from parkplay_engine import Round, Rules
from parkplay_engine.bots import BOTS, interject, take_turn
from parkplay_engine.bots.plans import MOST_PLANS, list_plans
from parkplay_engine.bots.stakes import ALL_TRAITS
from parkplay_engine.bots.traits import SITUATIONS, TRAITS
from parkplay_engine.bots.weights import WEIGHTS
from tests.engine.bot_tables import finish, habits, win_rate
from tests.engine.tables import play, random_deal, random_steps, table

LEVELS = ("easy", "normal", "hard")


@pytest.mark.parametrize("name", BOTS)
def test_a_table_of_one_bot_finishes_legally_under_random_options(name):
    for seed in range(36):
        assert finish(random_deal(seed), [name], seed).outcome


def test_a_bot_can_take_over_any_position():
    """As when a player leaves: the hand may be huge, the piles empty and the history long."""
    for seed in range(18):
        for round, *_ in list(random_steps(random_deal(seed), seed, hoard_for=150))[::7]:
            for bot in BOTS.values():
                assert set(take_turn(bot(Random(seed)), round.view(round.turn))) <= set(
                    round.legal_moves(round.turn)
                )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "other", "rounds", "at_least"),
    [
        ("hard", "random", 600, 0.66),
        ("hard", "baseline", 1200, 0.57),
        ("hard", "normal", 400, 0.54),
        ("normal", "easy", 600, 0.54),
    ],
)
def test_strength(name, other, rounds, at_least):
    """Seeded, so it guards against a weaker bot; docs/engine.md has the figures from far more rounds."""
    assert win_rate(name, other, rounds) >= at_least


def test_the_weights_were_trained_for_these_traits():
    for deck, weights in WEIGHTS.items():
        assert tuple(weights) == (TRAITS if deck == "full" else ALL_TRAITS)
        assert {len(row) for row in weights.values()} == {len(SITUATIONS)}


def test_hards_effort_is_bounded_even_with_nearly_the_whole_deck():
    view = table("*", "R1", discard="RS", draw="B1", wild_draw_four="any_time").view(0)
    assert len(list_plans(view)) <= MOST_PLANS + len(view.legal_moves)


def test_hard_finds_the_run_that_goes_out():
    round = table("R1 RS GS GR RR", "Y1 Y2 Y3")
    end = finish(round, ["hard", "random"], 0)
    assert {event.seat for event in end.history if event.kind in ("play", "draw")} == {0}


@pytest.mark.parametrize("lacked", ["G", "B"])
def test_hard_remembers_the_color_that_its_rival_had_to_draw_on(lacked):
    round = table(f"{lacked}5 G3 G8 B3 B8", "R9 R3 Y1", draw="Y2 Y4")
    round = play(round, f"A play {lacked}5, B draw")
    round = replace(round, discard=(*round.discard, "Y3"), color="yellow")
    assert set(habits("hard", round)) == {f"A play {lacked}3"}


def test_the_yardsticks():
    assert set(habits("baseline", table("W4 W R1 G2 G4", wild_draw_four="any_time"))) == {"A play W4 green"}
    assert set(habits("baseline", table("W R1 G5 G4"))) == {"A play R1", "A play G5"}
    assert set(habits("baseline", table("W B7 B8 G4", draw="Y9"))) == {"A play W blue"}
    chosen = habits("random", table("W R1 G4"))
    assert (len(chosen), chosen["A play R1"]) == (5, pytest.approx(100, abs=25))


def test_only_easy_forgets_to_call_and_it_sometimes_calls_late():
    round = table("R1 G2")
    assert {name for name in BOTS if "A play R1" in habits(name, round)} == {"easy"}
    assert 30 < habits("easy", round)["A play R1"] < 90
    assert set(habits("easy", play(round, "A play R1"), 0, interject)) == {"", "A uno"}


def test_stronger_bots_catch_more_and_none_catches_its_partner():
    round = play(table("R1 G2", "Y1", "Y2", "Y3", partners=True), "A play R1")
    easy, normal, hard = (habits(name, round, 3, interject)["D catch A"] for name in LEVELS)
    assert 0 < easy < normal < hard
    assert all(set(habits(name, round, 2, interject)) == {""} for name in BOTS)


@pytest.mark.parametrize("name", LEVELS)
class TestEveryLevel:
    def test_stacks_rather_than_draws(self, name):
        assert set(habits(name, play(table("RD G1 G2", "GD Y1 Y2", stacking=True), "A play RD"))) == {
            "B play GD"
        }

    def test_swaps_for_the_smallest_hand(self, name):
        round = table("R7 G1 G2 G4 G6", "Y1 Y2 Y3 Y4", "Y5 Y6 Y7", "Y8", seven_zero=True)
        assert set(habits(name, round)) == {"A play R7 D"}

    def test_deflects_rather_than_draws(self, name):
        round = play(table("RD G1 G2", "RS Y1 Y2", stacking=True, answers="deflect"), "A play RD")
        assert set(habits(name, round)) == {"B play RS"}

    def test_goes_on_with_a_run(self, name):
        assert set(habits(name, play(table("R3 G3 Y1 Y2", runs=True), "A play R3"))) == {"A play G3"}

    def test_keeps_a_drawn_number_to_finish_on(self, name):
        assert set(habits(name, play(table("RS", draw="R1", plain_finish=True), "A draw"))) == {"A pass"}

    def test_jumps_in_with_a_call(self, name):
        assert habits(name, table("G1", "Y1", "R5 Y3", jump_in=True), 2, interject)["C uno, C play R5"]

    def test_does_not_jump_into_a_worse_hand(self, name):
        round = table("G1 G2 G3 G4 G5", "R7 Y3", discard="R7", jump_in=True, seven_zero=True)
        assert set(habits(name, round, 1, interject)) == {""}

    def test_bluffs_to_stop_a_player_on_one_card(self, name):
        round = table("W4 R1 G2 G4 G6", "Y1", "Y3 Y4 Y6", preset="official")
        assert any(move.startswith("A play W4") for move in habits(name, round))

    def test_sometimes_challenges_a_long_hand(self, name):
        round = play(
            table("R1 W4 G1 G2 G3 G4 G5 G6", "R2 Y1 Y2", preset="official"),
            "A play R1, B play R2, A play W4 green",
        )
        assert set(habits(name, round)) == {"B challenge", "B draw"}

    def test_names_a_color_that_it_holds_for_an_opening_wild(self, name):
        deck = [color + number for number in "1234567" for color in "GY"]
        assert set(habits(name, Round.deal(2, Rules(), seed=0, dealer=1, deck=[*deck, "W"]))) == {
            "A color green"
        }


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_under_lowest_wins_a_costly_card_goes_first_when_a_rival_is_on_one(name):
    hands = ("W R1 R2 R3", "Y3 Y4 Y6 Y7", "Y1", "G3 G4 G6")
    assert not any("W" in move for move in habits(name, table(*hands)))
    assert all("W" in move for move in habits(name, table(*hands, scoring="lowest_wins")))


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_run_is_begun_and_a_number_saved_for_last(name):
    assert set(habits(name, table("R1 R3 G3 Y3 Y9", runs=True))) == {"A play R3"}
    assert all(" W " in move for move in habits(name, table("R1 W", plain_finish=True)))
