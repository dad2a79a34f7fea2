"""The lobby's estimates, against matches that they weren't worked out from."""

import json
from importlib.resources import files
from random import Random
from statistics import fmean

import pytest

from parkplay_engine import Rules
from parkplay_engine.rules import most_seats
from parkplay_host.room import lengths
from scripts.measure_lengths import match_turns, play_round, variants
from tests.engine.tables import random_deal
from tests.support.room import Scene


def estimates(scene):
    return {(one["target"], one["minutes"]): one["estimate"] for one in scene.public["room"]["lengths"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (3, Rules()),
        (4, Rules.preset("junior")),
        (6, Rules.preset("party", runs=True)),
        (4, Rules(hand_size=4, scoring="lowest_wins", target=250)),
        (3, Rules.preset("ruthless")),
        (5, Rules.preset("ruthless", knockout=15, jump_in=True)),
        (2, Rules.preset("day_and_night", stacking=True, answers="at_least", target=0)),
    ],
)
def test_an_estimate_is_near_the_mean_of_fresh_matches(seats, rules):
    random = Random(7)
    matches = 60 if rules.target else 200
    played = [match_turns(lambda: play_round(rules, seats, random), rules.target) for _ in range(matches)]
    assert lengths.turns_to(rules.target, rules, seats) == pytest.approx(fmean(played), rel=0.2)


def test_a_knockout_shortens_a_ruthless_round_much_and_a_classic_one_little():
    def kept(preset):
        short, usual = (lengths.turns_to(0, Rules.preset(preset, knockout=at), 4) for at in (15, 0))
        return short / usual

    assert kept("ruthless") < 0.5 < 0.9 < kept("standard")


def test_options_about_cards_that_are_not_in_the_deck_change_no_estimate():
    wild = Rules.preset("junior", wild_draw_four="any_time", stacking=True, answers="deflect")
    assert lengths.lengths(wild, 0, 4, 4) == lengths.lengths(Rules.preset("junior"), 0, 4, 4)


@pytest.mark.slow
def test_every_preset_and_option_has_been_measured_and_any_rules_get_an_estimate():
    assert json.loads((files("parkplay_assets") / lengths.DATA_FILE).read_bytes()).keys() == variants().keys()
    for seed in range(100):
        rules = random_deal(seed).rules
        for seats in range(2, most_seats(rules) + 1):  # a lobby may be uneven under partners
            assert all(one["estimate"] > 0 for one in lengths.lengths(rules, 0, seats, 4))


def test_the_lobby_offers_each_length_and_a_timed_match_runs_over_a_little():
    offered = estimates(Scene("Ana", "Ben", "Cleo"))
    timed = [(100_000, 10), (500, 20), (100_000, 30)]
    assert list(offered) == [(0, 0), *timed, *((target, 0) for target in (100, 200, 300, 500, 1000))]
    assert 29 <= offered[500, 0] <= 35
    assert all(minutes < offered[target, minutes] < minutes + 4 for target, minutes in timed)


def test_bots_and_their_pace_shorten_it_and_an_odd_length_is_listed_too():
    scene = Scene("Ana", bots=2)
    usual = estimates(scene)[500, 0]
    scene.do("Ana", "set_pace", pace="fast")
    assert estimates(scene)[500, 0] < usual < estimates(Scene("Ana", "Ben", "Cleo"))[500, 0]
    scene.do("Ana", "set_rules", options={"target": 250}, minutes=45)
    assert estimates(scene)[200, 0] < estimates(scene)[250, 45] <= estimates(scene)[300, 0]


def test_the_default_fits_a_stop_and_a_preset_keeps_its_clock_unless_it_is_one_round():
    scene = Scene("Ana", "Ben")
    for preset, length in [("party", (200, 20)), ("junior", (0, 0)), ("standard", (500, 20))]:
        scene.do("Ana", "set_rules", preset=preset)
        room = scene.public["room"]
        assert (room["rules"]["target"], room["minutes"]) == length
        assert [minutes for _, minutes in estimates(scene) if minutes] == [10, 20, 30]
        assert length in estimates(scene)
    assert Scene().public["room"]["minutes"] == 20
    scene.do("Ana", "start")
    assert scene.table["seconds_left"] == 20 * 60
