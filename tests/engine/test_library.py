"""The manual's account of the library is true."""

import doctest
import subprocess
import sys
from pathlib import Path
from runpy import run_path
from typing import get_args

import pytest

import parkplay_engine
from parkplay_engine import View
from parkplay_engine.bots.weights import WEIGHTS
from parkplay_engine.events import EventKind

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs" / "engine.md"


def test_the_manuals_session_runs_as_written():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_manual_lists_the_whole_public_api():
    manual = MANUAL.read_text(encoding="utf-8")
    names = [*parkplay_engine.__all__, *View._fields, *get_args(EventKind)]
    assert [name for name in names if f"`{name}`" not in manual and f"`{name}(" not in manual] == []


@pytest.mark.slow
def test_the_training_script_writes_weights_for_every_trait(tmp_path):
    out = tmp_path / "weights.py"
    script = ROOT / "scripts" / "train_hard_bot.py"
    subprocess.run([sys.executable, script, "--rounds", "100", "--out", out], check=True, capture_output=True)
    trained = run_path(out)["WEIGHTS"]
    assert {deck: list(rows) for deck, rows in trained.items()} == {
        deck: list(rows) for deck, rows in WEIGHTS.items()
    }
    assert any(trained["full"]["colors"])  # these start at zero
    assert any(trained["ruthless"]["firepower"])
    assert any(trained["two_sided"]["flips"])
