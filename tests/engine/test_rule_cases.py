"""Positions with their right results, checked through `parkplay replay --json`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from parkplay_host.cli.replay import replay

FILES = ("rule-cases.json", "family-rule-cases.json", "deck-cases.json")
CASES = [case for name in FILES for case in json.loads(Path(__file__).with_name(name).read_text())["cases"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule_case(case, tmp_path):
    path = tmp_path / "case.json"
    path.write_text(json.dumps(case["record"]))
    result = CliRunner().invoke(replay, [str(path), "--json"], catch_exceptions=False)

    found, expect = json.loads(result.stdout), {"refused": None} | case["expect"]
    found["refused"] = found["refused"] and found["refused"]["move"]
    found["counts"] = {seat: len(hand) for seat, hand in found["hands"].items()}
    for state in (found, expect):
        state["hands"] = {seat: sorted(hand) for seat, hand in state.get("hands", {}).items()}
    for key, expected in expect.items():
        by_seat = isinstance(expected, dict)
        assert ({seat: found[key][seat] for seat in expected} if by_seat else found[key]) == expected, key
    assert result.exit_code == (1 if expect["refused"] else 0)
