"""The ruthless and the two-sided deck, where deck-cases.json has no position."""

from collections import Counter
from dataclasses import replace

import pytest

from parkplay_engine import DECK, BadRecord, Event, Round, Rules, color_of, points, read_record
from parkplay_engine.cards import NUMBERS, RANK_OF
from parkplay_engine.decks import DECKS
from tests.engine.tables import counts, play, refusal, table, turn

TWO_SIDED_DRAW = "B1/G1 B2/Y2 B3/R3 B4/G4 B6/Y6 B7/R7"


def ruthless(*hands, **details):
    return table(*hands, **{"deck": "ruthless"} | details)


def two_sided(*hands, **details):
    return table(
        *hands, **{"preset": "day_and_night", "discard": "Y9/G9 R5/R5", "draw": TWO_SIDED_DRAW} | details
    )


def test_the_decks_hold_what_the_rules_say():
    def ranks(cards):
        return Counter(RANK_OF[card] for card in cards if color_of(card) in ("red", None))

    ones_to_nines = dict.fromkeys("123456789", 2)
    wilds = {"W6": 4, "W10": 4, "WR4": 8, "WC": 8}
    actions = {"S": 3, "R": 3, "D": 3, "+4": 2, "E": 2, "A": 3}
    assert ranks(DECKS["ruthless"].cards) == ones_to_nines | {"0": 2} | actions | wilds
    either = ones_to_nines | {"R": 2, "F": 2, "W": 4}
    assert ranks(DECKS["two_sided"].cards) == either | {"S": 2, "+1": 2, "W2": 4}
    assert ranks(DECKS["two_sided"].night) == either | {"E": 2, "+5": 2, "WX": 4}
    assert [len(deck.cards) for deck in DECKS.values()] == [len(DECK), 80, 168, 112]


def test_a_card_counts_by_its_deck():
    cards = ("W", "RE", "R+1", "R+5", "RF", "W2", "WX", "R9")
    assert [points(card) for card in cards] == [50, 20, 10, 20, 20, 50, 60, 9]
    assert [points(card, "two_sided") for card in cards] == [40, 30, 10, 20, 20, 50, 60, 9]
    assert [points(card) for card in ("R+4", "RA", "W6", "W10", "WR4", "WC")] == [20, 20, 50, 50, 50, 50]


@pytest.mark.parametrize("deck", ["ruthless", "two_sided"])
def test_only_a_number_opens(deck):
    assert {Round.deal(4, Rules(deck=deck), seed=seed).top for seed in range(100)} <= NUMBERS


def test_what_is_no_number_goes_under_the_draw_pile_with_its_other_face():
    stacked = [f"{color}{number}/{color}{number}" for color in "RG" for number in "123"]
    round = Round.deal(
        2, Rules(deck="two_sided", hand_size=3), seed=1, deck=[*stacked, "RF/W", "W/BE", "Y4/G5"]
    )
    assert (round.top, round.draw_pile[-2:], round.hidden.draw_pile[-2:]) == ("Y4", ("RF", "W"), ("W", "BE"))


def test_if_the_hands_hold_every_number_a_colored_card_opens_without_its_effect():
    deck = [card for card in DECKS["ruthless"].cards if card in NUMBERS]
    round = Round.deal(10, Rules(deck="ruthless", hand_size=8), seed=1, deck=[*deck, "W6", "RD"])
    assert (round.top, round.turn, counts(round)) == ("RD", 1, [8] * 10)


def test_each_seed_pairs_the_faces_anew_and_for_good():
    def first_hand(seed):
        round = Round.deal(2, Rules(deck="two_sided", hand_size=3), seed=seed)
        return " ".join(map("/".join, zip(round.hands[0], round.hidden.hands[0], strict=True)))

    # Stored records depend on these.
    assert [first_hand(1), first_hand(2)] == ["R9/W B8/Y7 Y+1/G4", "R6/R+5 Y6/B7 G7/WX"]


@pytest.mark.parametrize(
    ("answers", "fitting"),
    [
        ("same", "B+4 R+4"),
        ("mixed", "B+4 R+4 RD W10 W6 WR4"),
        ("deflect", "B+4 R+4 RD RR RS W10 W6 WR4"),
        ("at_least", "B+4 R+4 W10 W6 WR4"),
    ],
)
def test_what_answers_a_draw_four(answers, fitting):
    round = ruthless("R+4 R1", "R+4 B+4 RD BD RS BS RR RE RA W6 W10 WR4 WC", stacking=True, answers=answers)
    assert sorted({move.card for move in play(round, "A play R+4").view(1).plays}) == fitting.split()


def test_at_least_goes_by_the_last_card_and_not_the_total_on_the_classic_deck_too():
    round = play(
        table("RD R1 GD", "BD W4 B5", "YD W4 Y1", stacking=True, answers="at_least"), "A play RD,B play BD"
    )
    assert refusal(round, "C play YD") is None
    assert refusal(play(round, "C play W4 green"), "A play GD") == "no_answer"


def test_the_ruthless_wilds_are_free_of_wild_draw_four():
    for option in ("last_resort", "challenge"):
        round = play(ruthless("W6 R1 R2", wild_draw_four=option), "A play W6 blue")
        assert (counts(round), turn(round)) == ([2, 9, 3], "C")


def test_a_reverse_draw_four_that_comes_back_ends_the_exposure_and_as_a_last_card_costs_nothing():
    round = play(ruthless("WR4 R1", "G1 G2"), "A play WR4 blue")
    assert (counts(round), round.exposed, turn(round)) == ([5, 2], None, "B")
    round = play(ruthless("RD R1", "WR4", stacking=True, answers="at_least"), "A play RD,B play WR4 blue")
    assert (counts(round), round.outcome.winner, round.penalty) == ([1, 0], 1, 0)


def test_a_roulette_names_no_color_and_leaves_its_victim_no_other_move():
    round = ruthless("WC R1 R2", "W10 R3 R4", stacking=True, answers="at_least", draw="B1 W6 Y2 Y3")
    assert refusal(round, "A play WC red") == "no_color_needed"
    round = play(round, "A play WC")
    assert {move.action for move in round.legal_moves(1)} == {"color"}
    assert play(round, "B color yellow").history[-1] == Event("penalty", 1, color="yellow", cards=3)


def test_a_last_roulette_does_nothing():
    round = play(ruthless("WC"), "A play WC")
    assert (counts(round), round.color, round.outcome.winner) == ([0, 3, 3], None, 0)


def test_a_discard_all_that_leaves_one_card_exposes_or_costs_two():
    assert play(ruthless("RA R1 R2 G1"), "A play RA").exposed == 0
    assert play(ruthless("RA R1 R2 G1", uno_penalty="automatic"), "A play RA").hands[0] == ("G1", "B1", "B2")


def test_a_big_hand_may_call_only_while_it_could_shed_all_but_one():
    assert refusal(ruthless("RA R1 R2 G1"), "A uno") is None
    assert refusal(ruthless("G1 G2 G4", "RA R1 R2 G5", discard="RA", jump_in=True), "B uno") is None
    for hand in ("RA R1 R2", "RA R1 G1 G2", "GA G1 G2 R1"):
        assert refusal(ruthless(hand), "A uno") == "cannot_call"


def test_under_plain_finish_a_discard_all_cannot_empty_the_hand():
    assert refusal(ruthless("RA R1 R2", plain_finish=True), "A play RA") == "plain_finish"
    assert turn(play(ruthless("G1", discard="RA", draw="GA", plain_finish=True), "A draw")) == "B"


def test_a_flip_turns_the_draw_pile_round_and_shows_each_seat_the_others_old_faces():
    before = two_sided("RF/G1 R1/B2 R2/W", "G7/RE B8/Y1")
    assert (before.view(0).backs, before.view(1).backs) == (((), ("RE", "Y1")), (("G1", "B2", "W"), ()))
    round = play(before, "A play RF")
    assert (before.next_back, round.draw_pile[-1], round.next_back) == ("G1", "G1", before.draw_pile[-1])
    assert (round.view(0).backs, round.discard) == (((), ("G7", "B8")), ("G1", "R5", "G9"))


def test_naming_the_color_that_a_flip_left_open_saves_nobody_from_a_catch():
    round = play(two_sided("RF/G1 R1/B2", "G7/RE B8/Y1", discard="Y9/W R5/R5"), "A play RF,B color red")
    assert counts(play(round, "B catch A")) == [3, 2]


@pytest.mark.parametrize(
    ("option", "reason"),
    [("last_resort", "last_resort"), ("no_color_match", "holds_color"), ("any_time", None)],
)
@pytest.mark.parametrize(("side", "card"), [("day", "W2"), ("night", "WX")])
def test_wild_draw_four_governs_the_two_sided_wilds(option, reason, side, card):
    round = two_sided("W2/WX R1/R1", "G7/RE", wild_draw_four=option, side=side)
    assert refusal(round, f"A play {card} red") == reason


def test_a_draw_color_is_never_stacked():
    def night(**rules):
        hands = ("R1/WX R2/R+5 G3/B3", "R3/WX R4/Y+5", "G7/G7")
        return two_sided(*hands, side="night", stacking=True, answers="at_least", **rules)

    assert refusal(play(night(), "A play R+5"), "B play WX red") == "no_answer"
    asked = play(night(), "A play WX yellow").view(1)
    assert ({move.action for move in asked.legal_moves}, asked.facing) == ({"draw", "challenge", "uno"}, "WX")
    assert counts(play(night(wild_draw_four="any_time"), "A play WX yellow")) == [2, 4, 1]


def test_a_bluffed_draw_color_is_taken_by_the_bluffer_and_a_last_one_by_the_victim():
    round = play(two_sided("R1/WX R2/R2", "G7/G7", side="night"), "A play WX red,B challenge")
    assert (round.hands[0], turn(round)) == (("R2", "G1", "Y2", "R3"), "B")
    assert play(two_sided("R1/WX", "G7/G7", side="night"), "A play WX yellow").scores == (7 + 1 + 2, 0)


def test_drawing_up_to_a_color_stops_when_the_cards_run_out():
    round = replace(ruthless("WC R1 R2"), draw_pile=("B1",))
    assert play(round, "A play WC,B color green").hands[1][3:] == ("B1", "R5")


POSITION = {"hands": {"A": ["R1/B2"], "B": ["G7/RE"]}, "discard": ["R5/W"], "turn": "A"}


def record(rules, **start):
    return read_record({"format": 1, "players": ["?", "?"], "rules": rules, "start": POSITION | start})


def test_a_two_sided_record_reads_as_typed_and_survives_being_saved():
    typed = record({"deck": "two_sided"}, discard=[" r5 / w "], side=" Night", color="blue")
    assert (typed.opening().hands, typed.opening().top) == ((("B2",), ("RE",)), "W")
    assert read_record(typed.as_json()) == typed


@pytest.mark.parametrize(
    ("deck", "start", "message"),
    [
        ("two_sided", {"draw": ["R1"]}, "R1 needs two faces"),
        ("two_sided", {"draw": ["R1/R2/R3"]}, "needs two faces"),
        ("two_sided", {"draw": ["R+5/R1"]}, r"there is no R\+5 by day"),
        ("two_sided", {"draw": ["R2/RS"]}, "there is no RS by night"),
        ("two_sided", {"draw": ["R2/RE", "R3/RE"]}, "RE appears 3 times"),
        ("two_sided", {"draw": ["R2/"]}, "there is no card ''"),
        ("two_sided", {"side": "dusk"}, "start.side: expected day or night"),
        ("two_sided", {"side": "night"}, "the top card W needs a color"),
        ("full", {}, "R1/B2 has two faces, but a card has one"),
        (
            "full",
            {"hands": {"A": ["R1"], "B": ["R2"]}, "discard": ["R3"], "side": "night"},
            "there is no night",
        ),
    ],
)
def test_a_record_with_the_wrong_faces_names_the_cause(deck, start, message):
    with pytest.raises(BadRecord, match=message):
        record({"deck": deck}, **start)
