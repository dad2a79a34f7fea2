"""The bots on the ruthless and the two-sided deck, and under a knockout."""

from dataclasses import replace

import pytest

from parkplay_engine import Round, Rules
from parkplay_engine.bots import BOTS
from tests.engine.bot_tables import finish, habits, win_rate
from tests.engine.tables import play, table

RIVAL = "Y1 Y2 Y3 Y4 Y6"


def ruthless(*hands, **more):
    return table(*hands, preset="ruthless", **more)


def two_sided(*hands, discard="R5/B5", draw="B1/Y8 B2/Y9", **more):
    return table(*hands, discard=discard, draw=draw, preset="day_and_night", **more)


def cards_played(name, round):
    return {
        moves.split(" play ")[-1].split()[0] if " play " in moves else None for moves in habits(name, round)
    }


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["ruthless", "day_and_night"])
@pytest.mark.parametrize(
    ("name", "other", "rounds", "at_least"),
    [("hard", "random", 60, 0.6), ("hard", "normal", 250, 0.55), ("normal", "easy", 100, 0.55)],
)
def test_strength(preset, name, other, rounds, at_least):
    """Seeded, so it guards against a weaker bot; docs/engine.md has the figures from far more rounds."""
    assert win_rate(name, other, rounds, preset) >= at_least


@pytest.mark.parametrize("name", BOTS)
def test_a_ruthless_round_ends_without_a_knockout(name):
    """Careless play would keep nearly the whole deck in the hands."""
    for seed in range(2):
        end = finish(Round.deal(2, Rules.preset("ruthless", knockout=0), seed=seed), [name], seed)
        assert len(end.history) < 2000


@pytest.mark.parametrize("name", ["normal", "hard"])
class TestBothGoodBots:
    def test_draws_rather_than_hit_itself(self, name):
        assert set(habits(name, ruthless("WR4 G1 G2 G3", RIVAL))) == {"A draw"}

    def test_takes_a_stack_rather_than_add_to_it_for_itself(self, name):
        round = play(ruthless(f"R+4 {RIVAL}", "WR4 G1 G2"), "A play R+4")
        assert set(habits(name, round)) == {"B draw"}

    def test_a_reverse_draw_four_is_played_at_three_seats_or_to_go_out(self, name):
        assert cards_played(name, ruthless("WR4 G1 G2 G3", RIVAL, "B9")) == {"WR4"}
        assert cards_played(name, ruthless("WR4", RIVAL)) == {"WR4"}

    def test_answers_its_own_reverse_draw_four(self, name):
        round = play(ruthless("WR4 G+4 G1 G2", RIVAL), "A play WR4 green")
        assert set(habits(name, round)) == {"A play G+4"}

    def test_discards_all_with_a_call_or_to_go_out(self, name):
        assert set(habits(name, ruthless("R1 R2 R3 R4 RA G1", RIVAL))) == {"A uno, A play RA"}
        assert set(habits(name, ruthless("R1 R2 RA", RIVAL))) == {"A play RA"}

    def test_keeps_a_number_from_a_discard_all_under_plain_finish(self, name):
        assert "RA" not in cards_played(name, ruthless("R1 R2 RA GS", RIVAL, plain_finish=True))

    def test_names_the_color_that_should_come_soonest_in_a_roulette(self, name):
        seen = " ".join(f"{color}{number}" for color in "RYB" for number in "123467889")
        round = ruthless("WC YS YD", "RS BS YR G5", discard=f"{seen} R5", draw="G1")
        assert set(habits(name, play(round, "A play WC"))) == {"B color green"}

    def test_keeps_its_highest_answer(self, name):
        round = play(ruthless(f"RD {RIVAL}", "GD W10 G1 G2 B9 B8"), "A play RD")
        assert cards_played(name, round) == {"GD"}

    def test_knocks_the_last_rival_out(self, name):
        rival = " ".join(f"{color}{number}" for color in "YG" for number in "12346")
        assert cards_played(name, ruthless("W6 R1 R2 G8 G9", rival, knockout=15, stacking=False)) == {"W6"}

    def test_does_not_swap_into_a_far_longer_hand(self, name):
        rival = " ".join(f"{color}{number}" for color in "YG" for number in "1234689")
        assert set(habits(name, ruthless("R7 B9", rival))) == {"A draw"}

    def test_challenges_when_the_penalty_would_knock_it_out(self, name):
        victim = " ".join(f"{color}{number}" for color in "YG" for number in "123468")
        round = table("W4 B9", victim, preset="official", knockout=15)
        assert set(habits(name, play(round, "A play W4 blue"))) == {"B challenge"}

    def test_a_seat_that_is_out_is_no_rival_near_going_out(self, name):
        round = ruthless("W6 R1 R2 R3", "G9", RIVAL, "G1 G2 G3 G4 G6", scoring="lowest_wins", target=500)
        hands = (round.hands[0], (), *round.hands[2:])
        assert "W6" not in cards_played(name, replace(round, hands=hands, out=frozenset({1})))

    def test_flips_unless_that_turns_up_the_rivals_wilds(self, name):
        own = "RF/G1 R1/G2 Y8/G3 G9/G4"
        assert cards_played(name, two_sided(own, "Y1/R1 Y2/Y2 Y3/B3")) == {"RF"}
        assert cards_played(name, two_sided(own, "Y1/W Y2/WX Y3/WX")) == {"R1"}

    def test_names_its_own_color_for_a_wild_that_a_flip_turns_up(self, name):
        round = two_sided("RF/B1 R1/B2 R2/B3", "Y1/G1 Y2/G2 Y3/G3", discard="R5/W")
        assert set(habits(name, play(round, "A play RF"))) == {"B color green"}


def test_hard_goes_out_by_skipping_everyone_at_a_full_table():
    end = finish(ruthless("R1 RE GE", RIVAL, "B9 G9", discard="YE"), ["hard"], 0)
    assert {event.seat for event in end.history if event.kind in ("play", "draw")} == {0}


def test_baseline_plays_any_wild_that_attacks_first():
    assert set(habits("baseline", ruthless("W6 R1 G2 G4"))) == {"A play W6 green"}
