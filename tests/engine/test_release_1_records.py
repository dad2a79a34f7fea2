"""Random rounds under random options, with the results that release 1's engine gave them."""

import json
from pathlib import Path

import pytest

from parkplay_engine import read_record

CASES = json.loads(Path(__file__).with_name("release-1-records.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["record"]["seed"]))
def test_it_replays_as_it_did_and_survives_being_saved_again(case):
    record = read_record(case["record"])
    end = record.replay()
    assert [" ".join(hand) for hand in end.hands] == case["hands"]
    assert (list(end.scores), len(end.history)) == (case["scores"], case["events"])
    assert read_record(record.as_json()) == record
