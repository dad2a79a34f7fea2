"""A round is a value: nothing changes it, and a move loses no part of it."""

import copy
import pickle
import shutil
import subprocess
import sys
from dataclasses import FrozenInstanceError, fields
from pathlib import Path

import pytest

import parkplay_engine
from parkplay_engine import Move, Round
from tests.engine.tables import play, refusal, table


@pytest.mark.parametrize("name", [*(field.name for field in fields(Round)), "history"])
def test_no_field_can_be_set_or_deleted(name):
    for round in (Round.deal(2, seed=1), table("R1 G2"), play(table("R1 G2"), "A play R1")):
        with pytest.raises(FrozenInstanceError):
            setattr(round, name, None)
        with pytest.raises(FrozenInstanceError):
            delattr(round, name)


def test_nothing_that_a_later_round_hands_out_reaches_an_earlier_one():
    first = Round.deal(2, seed=1)
    second, events = first.apply(Move(first.turn, "draw"))
    before = pickle.dumps((first, second))
    third, later_events = second.apply(second.legal_moves(second.turn)[0])
    for handed_out in (events, later_events, third.legal_moves(third.turn), second.legal_moves(second.turn)):
        handed_out.clear()
    assert pickle.dumps((first, second)) == before


def test_a_very_long_round_keeps_its_whole_history():
    round = Round.deal(2, seed=1)
    happened = round.history
    for _ in range(2000):
        moves = round.legal_moves(round.turn)
        round, events = round.apply(next((m for m in moves if m.action in ("draw", "pass")), moves[0]))
        happened += tuple(events)
        assert round.history == happened


def test_a_round_can_be_copied_and_pickled():
    round = play(table("R1 G2"), "A play R1")
    for twin in (copy.copy(round), copy.deepcopy(round), pickle.loads(pickle.dumps(round))):
        assert (type(twin), twin, twin.history) == (Round, round, round.history)


def test_a_round_is_not_made_with_a_field_missing_or_misspelled():
    fields = vars(table("R1 G2"))
    for wrong in ({"seed": 1}, fields | {"colour": "red"}):
        with pytest.raises(TypeError):
            Round(**wrong)


def test_a_field_that_is_added_outlasts_a_move(tmp_path):
    engine = shutil.copytree(Path(parkplay_engine.__file__).parent, tmp_path / "later_engine")
    state = (engine / "state.py").read_text()
    (engine / "state.py").write_text(state.replace("    penalty: int", "    lap: int = 0\n    penalty: int"))
    script = (
        "import dataclasses, later_engine as e; r = dataclasses.replace(e.Round.deal(2, seed=1), lap=7);"
        "later, _ = r.apply(e.Move(r.turn, 'draw')); print(later.lap, later.penalty)"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout == "7 0\n", result.stderr


def test_a_move_that_was_listed_is_not_legal_in_the_next_round_nor_one_added_to_the_list():
    round = table("R1 R2 G9")
    round.legal_moves(0).append(Move.parse("A play G9"))
    assert refusal(round, "A play G9") == "no_match"
    assert refusal(play(round, "A play R1"), "A play R2") == "not_your_turn"
