"""Answers that real cars gave. They are other people's, and are not in the project."""

import pytest

from parkplay_host.sources.obd.answers import answers_for
from parkplay_host.sources.obd.elm327 import read_reply
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.obd import ASKED_CARS, UNRECORDED, real_answers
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


def without_echo(row):
    return [line for line in row["lines"] if line != row["asks"]]


def is_parked(row):
    park, kmh = labels(row)
    return park is not False and abs(kmh or 0) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['car']} {row['year']} {row['asks']}")
def test_a_real_answer_is_read_as_labelled(row):
    answers = answers_for(load_profile(row["vehicle"]).signals)
    [question] = [each for each in answers.questions if each.request == row["asks"]]
    answers.hear(question, read_reply(question, without_echo(row)), 0.0, 0.0)
    found, (park, kmh) = answers.gate.latest(), labels(row)
    if any("ELM327" in line for line in row["lines"]):  # the dongle restarted in mid-reply
        assert not found
        return
    gear = [finding for name, finding in found.items() if name != "speed"]  # with any guarding byte
    assert (not any(each.objection for each in gear) if gear else None) == park
    if kmh is not None:
        assert float(found["speed"].shown.removesuffix(" km/h")) == pytest.approx(kmh, abs=0.056)


@pytest.mark.slow
@pytest.mark.parametrize("vehicle", [key for key in ASKED_CARS if key not in UNRECORDED])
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


@pytest.mark.parametrize("row", [row for row in ROWS if row["asks"] == "010D"], ids=lambda row: row["car"])
def test_any_car_reads_the_standard_speed_from_every_unit(row):
    asked = load_profile("any-car-obd").signals[1].question
    replies = [read_reply(way, without_echo(row)) for way in (asked, asked.otherwise)]
    [reply] = [each for each in replies if each.is_whole]
    assert [speed for [speed] in reply.answers] == [pytest.approx(row["kmh"], abs=1)] * len(without_echo(row))
