"""The policy on readings alone, as a source with no DBC gives them."""

import math

import pytest

from parkplay_host.gate.policy import InPosition, Reading, Standstill

GEAR, SPEED = InPosition("gear", 1.0, "gear", frozenset({1})), Standstill("speed", 1.0)


@pytest.mark.parametrize(
    ("requirement", "reading", "shown", "lock"),
    [
        (GEAR, Reading(5, 1, "P"), "P", None),
        (GEAR, Reading(5, 1), "1", None),
        (GEAR, Reading(5, 2, "P"), "P", "gear"),  # the number decides, not the name
        (GEAR, Reading(5, math.nan), "nan", "gear"),
        (GEAR, Reading(5, 1, "P", invalid="a late answer"), "invalid", "invalid"),
        (SPEED, Reading(5, -0.49), "-0.5 km/h", None),
        (SPEED, Reading(5, 0.5), "0.5 km/h", "moving"),
        (SPEED, Reading(5, math.nan), "nan km/h", "moving"),
        (SPEED, Reading(5, 0, invalid=""), "invalid", "invalid"),
    ],
)
def test_only_a_valid_reading_of_park_or_a_standstill_passes(requirement, reading, shown, lock):
    finding = requirement.judge(reading)
    assert (finding.at, finding.shown, finding.objection and finding.objection[0]) == (5, shown, lock)
