"""Answers that real cars gave. They are other people's, and are not in the project."""

import pytest

from parkplay_host.sources.obd.elm327 import read_reply
from parkplay_host.sources.obd.polling import Answers
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.obd import ASKED_CARS, real_answers
from tests.support.waiting import wait_for

ROWS = real_answers()
pytestmark = pytest.mark.skipif(not ROWS, reason="PARKPLAY_OBD_DATA is not set")


def labels(row):
    """(park, km/h), each None if the row isn't about it. A muddled row gets those of the answer within it."""
    if "park" in row or "kmh" in row:
        return row.get("park"), row.get("kmh")
    if row["vehicle"] == "ford-obd":
        [answer] = [line for line in row["lines"] if line.startswith("7E80462F40D")]
        return None, int(answer[-2:], 16)
    own = [line for line in row["lines"] if line.startswith("7EA")]
    start = max(number for number, line in enumerate(own) if line.startswith("7EA102262E004"))
    assert [line[:5] for line in own[start + 1 : start + 5]] == ["7EA21", "7EA22", "7EA23", "7EA24"]
    third = bytes.fromhex(own[start + 2][5:])  # it begins with byte 10
    return third[4] == 0, int.from_bytes(third[:2], "little", signed=True) / 64


def is_parked(row):
    park, kmh = labels(row)
    return park is not False and abs(kmh or 0) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['car']} {row['year']} {row['asks']}")
def test_a_real_answer_is_read_as_labelled(row):
    answers = Answers(load_profile(row["vehicle"]).signals, stay=0)
    [question] = [each for each in answers.questions if each.request == row["asks"]]
    answers.hear(question, read_reply(question, row["lines"]), 0.0, 0.0)
    found, (park, kmh) = answers.gate.latest(), labels(row)
    if any("ELM327" in line for line in row["lines"]):  # the dongle restarted in mid-reply
        assert not found
        return
    assert (found["gear"].objection is None if "gear" in found else None) == park
    speed = float(found["speed"].shown.removesuffix(" km/h")) if "speed" in found else None
    assert speed == (kmh if kmh is None else pytest.approx(kmh, abs=0.056))


@pytest.mark.slow
@pytest.mark.parametrize("vehicle", ASKED_CARS)
def test_through_a_dongle_only_park_at_a_standstill_opens_the_gate(plug_in, vehicle):
    drive, rows = plug_in(vehicle), [row for row in ROWS if row["vehicle"] == vehicle]
    for row in rows:
        drive.next_round()
        drive.dongle.instead = {row["asks"]: row["lines"]}.get
        if any("ELM327" in line for line in row["lines"]):
            drive.begin_round()
            drive.locks("restarted")
            drive.dongle.instead = {}.get
            wait_for(lambda: drive.verdict.lock == "settling")
        elif is_parked(row):
            assert drive.run(3.6).parked, row
        else:
            drive.begin_round()
            drive.next_round()
            drive.hints.clear()
            assert not (drive.verdict.parked or drive.run(2.1).parked or None in drive.hints), row
    assert {is_parked(row) for row in rows} == {True, False}
