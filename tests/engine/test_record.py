import json

import pytest

from parkplay_engine import BadRecord, IllegalMove, Move, read_record

START = {
    "hands": {"A": ["R7", "W4"], "B": ["G3", "B1"], "C": ["YS", "Y2"]},
    "discard": ["G5", "R5"],
    "color": "red",
    "draw": ["B9", "G1"],
    "turn": "A",
    "direction": "clockwise",
}
RECORD = {
    "format": 1,
    "players": ["Ana", "Ben", "Cleo"],
    "rules": {"preset": "official", "stacking": True},
    "scores": {"A": 120},
    "start": START,
    "moves": ["A uno", "A play W4 blue", "B challenge"],
}
TEXT = json.dumps(RECORD)


def test_a_position_is_written_back_as_it_was_read():
    record = read_record(RECORD)
    assert record.as_json()["start"] == START
    assert read_record(record.as_json()) == record


def test_unnamed_cards_lie_under_the_named_ones_in_the_seeds_order():
    one, two = (read_record(RECORD | {"seed": seed}).opening().draw_pile for seed in (1, 2))
    assert one[:2] == two[:2] == ("B9", "G1")
    assert one != two
    assert sorted(one) == sorted(two)


def test_case_and_spaces_do_not_matter():
    typed = TEXT.lower().replace('"a play w4 blue"', '" a  PLAY\\tw4 Blue "').replace('"r7"', '" r7 "')
    typed = typed.replace('"official"', '"Official "').replace('"turn"', '"Turn "').replace("uno", "UNO!")
    assert read_record("\ufeff" + typed).replay() == read_record(TEXT.encode()).replay()


def test_replay_raises_at_an_illegal_move():
    with pytest.raises(IllegalMove) as refused:
        read_record(RECORD | {"moves": ["B draw"]}).replay()
    assert (refused.value.move, refused.value.reason) == (Move(1, "draw"), "not_your_turn")


def start(**changes):
    return {"start": START | changes}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format: this version of Parkplay reads format 1, not 2"),
        ({"format": True}, "format: expected a whole number"),
        ({"start": None}, "the record: 'start' is missing"),
        ({"move": []}, "unknown key 'move'; did you mean 'moves'?"),
        ({"players": ["Ana"]}, "players: a table has 2 to 10 seats, not 1"),
        ({"players": ["Ana", 2, "Cleo"]}, "players: expected text, not 2"),
        ({"rules": {"preset": "house"}}, "rules: there is no preset 'house'"),
        ({"rules": {"stackng": True}}, "did you mean stacking?"),
        ({"rules": {"stacking": 1}}, "rules: stacking can't be 1"),
        ({"rules": {"target": -5}}, "rules: target can't be -5"),
        ({"rules": {"partners": True}}, "partners needs an even table"),
        ({"scores": {"A": 500}}, "scores: A's 500 has already reached the target of 500"),
        ({"scores": {"B": -1}}, "scores: B's score is negative"),
        ({"scores": {"D": 1}}, "scores: there is no seat 'D'"),
        ({"seed": 1.5}, "seed: expected a whole number"),
        (start(draw=["R0", "R0"]), "start: R0 appears 2 times, but the deck has 1"),
        (start(draw=["R10"]), "start.draw: there is no card 'R10'"),
        (start(hands={"A": ["R7"], "B": ["G3"]}), "start.hands: seat C has no cards"),
        (start(discard=[]), "start.discard: there must be a top card"),
        (start(color="blue"), "start.color: the top card R5 is red, not 'blue'"),
        (start(discard=["W"], color=None), "start.color: the top card W needs a color"),
        (start(turn="AB"), "start.turn: there is no seat 'AB'"),
        (start(direction="left"), "start.direction: expected clockwise or counterclockwise"),
        ({"start": {"dealer": "A", "deck": ["W"] * 5}}, "start: W appears 5 times"),
        ({"moves": ["A uno", "A jump"]}, "move 2: 'A jump' is not a move"),
        ({"moves": ["A play X9"]}, "move 1: there is no card 'X9'"),
        ({"moves": ["A catch D"]}, "move 1: there is no seat 'D'"),
        ({"moves": "A draw"}, "moves: expected a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_record_names_the_place_and_the_cause(change, message):
    with pytest.raises(BadRecord) as error:
        read_record(RECORD | change)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: the file is empty"),
        (TEXT[:-1], "the record ends too early"),
        ('{"format": 1,\n}', "JSON allows no comma before }"),
        ("{\u201cformat\u201d: 1}", "line 1, column 2: JSON needs straight double quotes"),
        ("// Sunday\n" + TEXT, "line 1, column 1: JSON allows no comments"),
        ("[]", "the record: expected an object"),
        ("[" * 100_000, "the record: it has more than 500 lists and objects"),
        (b"[" + b"{}," * 1000, "the record: it has more than 500 lists and objects"),
        ("[" * 500 + "]" * 500, "the record: expected an object"),
        ('{"seed": ' + "9" * 5000 + "}", r"the record: the number 9+\.\.\. has more than 300 digits"),
        ('{"seed": -' + "9" * 300 + "}", "the record: 'format' is missing"),
        (TEXT.replace('"B": [', '"A": ['), "start.hands: 'A' is given more than once"),
        (TEXT.replace('"B": [', '"a": ['), "start.hands: 'A' is given more than once"),
        (TEXT.replace('"scores"', '"moves": [], "scores"'), "the record: 'moves' is given more than once"),
    ],
    ids=lambda value: value[:30],
)
def test_malformed_text_names_the_place_and_the_cause(text, message):
    with pytest.raises(BadRecord, match=message):
        read_record(text)


def test_no_value_anywhere_in_a_record_gets_past_the_reader_as_another_error():
    def mangled(value):
        yield from (None, True, -1, 1.5, "", "?", [], [[]], {}, {"?": {}})
        if isinstance(value, dict):
            yield from (value | {key: odd} for key in value for odd in mangled(value[key]))
        elif isinstance(value, list):
            yield from ([odd, *value[1:]] for odd in mangled(value[0]))

    refused = 0
    for record in mangled(RECORD):
        try:
            read_record(json.dumps(record))
        except BadRecord:
            refused += 1
    assert refused > 200
