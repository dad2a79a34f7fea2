"""Learning with the owner's DBC."""

import cantools
import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.learning import traces
from parkplay_host.sources.learning.lesson import findings
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.can_logs import candump, open_spells
from tests.support.small_car import GEAR, MARKS, SPEED, creep, frames, gear, lever, places

DBC = """\
BO_ 256 Gearbox: 8 Car
 SG_ GEAR_INVERSE : 0|4@1+ (1,0) [0|0] "" Car
 SG_ GEAR_ENGAGED : 4|4@1+ (1,0) [0|0] "" Car
 SG_ GEAR : 15|8@0+ (1,0) [0|0] "" Car
 SG_ GEAR_FORWARD : 16|1@1+ (1,0) [0|0] "" Car
 SG_ GEAR_CHECKSUM : 20|4@1+ (1,0) [0|0] "" Car
 SG_ GEAR_BROKEN : x
 SG_ GEAR_BEYOND : 56|8@1+ (1,0) [0|0] "" Car
BO_ 512 Motion: 8 Car
 SG_ PEDAL : 23|8@0+ (1,0) [0|0] "%" Car
 SG_ SPEED : 7|16@0- (0.01,0) [0|250] "kph" Car
BO_ 768 Absent: 8 Car
 SG_ GEAR : 0|4@1+ (1,0) [0|0] "" Car
VAL_ 256 GEAR 1 "Park" 2 "Reverse" 9 "Low" ;
"""
CAR = {
    GEAR: lambda at: [15 - gear(at) | gear(at - 0.4) << 4, gear(at), (lever(at) == "D") | gear(at) << 4],
    SPEED: lambda at: [*creep(at).to_bytes(2), creep(at, 80, 9, 12.6)],
}


def test_it_picks_among_five_called_gear_and_keeps_their_definitions(taught, written, tmp_path):
    lesson = taught(frames(CAR), MARKS, DBC)
    assert [each.name for each in findings(lesson)] == ["Gearbox.GEAR", "Motion.SPEED"]
    lever, speed = (each.field for each in load_profile(written(lesson)).signals)
    assert lever.names == {1: "P", 2: "R", 3: "N", 4: "D", 9: "Low"} and lever.signal.length == 8
    assert (speed.signal.scale, speed.signal.unit, speed.read(b"\xff\xfe")) == (0.01, "kph", -2)
    small = cantools.database.load_file(tmp_path / "car.dbc", strict=True)
    assert [[each.name for each in message.signals] for message in small.messages] == [["GEAR"], ["SPEED"]]


def test_what_the_dbc_lacks_or_has_only_a_late_echo_of_is_found_all_the_same(taught, written):
    only_late = 'BO_ 256 Gearbox: 8 Car\n SG_ GEAR_ENGAGED : 0|8@1+ (1,0) [0|0] "" Car\n'
    lesson = taught(frames({GEAR: lambda at: [gear(at - 0.4), 0, gear(at)]}), MARKS, only_late)
    assert places(findings(lesson)) == [(GEAR, "16|4@1"), (SPEED, "7|16@0")]
    assert load_profile(written(lesson))


PAGES = """\
BO_ 256 Gearbox: 8 Car
 SG_ Page M : 0|4@1+ (1,0) [0|0] "" Car
 SG_ Part m1M : 4|4@1+ (1,0) [0|0] "" Car
 SG_ Lever m0 : 8|4@1- (1,0) [0|0] "" Car
 SG_ Never m7 : 8|4@1+ (1,0) [0|0] "" Car
SG_MUL_VAL_ 256 Lever Part 0-0, 2-3;
"""


def test_a_gear_on_one_page_of_a_message_is_read_from_that_page_alone(taught, written, watch):
    paged = {GEAR: lambda at: [1, gear(at, (15, 2, 3, 4))] if round(at * 20) % 2 else [0, 15]}
    profile = written(taught(frames(paged), MARKS, PAGES))
    assert load_profile(profile).signals[0].field.names[-1] == "P"
    log = candump(
        (2, "100#310F", "100#0002", "200#0000"), (2, "100#0104", "100#110F", "100#000F", "200#0000")
    )
    assert open_spells(watch(log, profile)) == [(1.0, 2.0)]


def test_a_file_that_is_no_dbc_or_too_large_is_refused(taught, monkeypatch):
    with pytest.raises(BadInput, match=r"--dbc: owners\.dbc is not a DBC file"):
        taught(frames(), MARKS, "Dear diary")
    monkeypatch.setattr(traces, "MOST_SIGNALS", 8)
    with pytest.raises(BadInput, match="more than 8 signals in this car's frames"):
        taught(frames(), MARKS, DBC)
