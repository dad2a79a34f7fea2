"""Staying parked once the car is switched off, on recordings and on a live bus."""

import can
import pytest

from parkplay_host.cli.gate_watch import follow
from parkplay_host.sources.opening import open_source
from tests.sources.profiles.test_profile import DBC, MULTIPLEXED, PROFILE
from tests.support.can_logs import (
    DRIVE,
    PARK,
    ROLLING,
    STILL,
    UNCOUNTED,
    candump,
    real_data,
    without_counters,
)

OTHER, ERROR = "7FF#00", "20000004#0004000000000000"
PARKED = (2, PARK, STILL)  # its last frames are at 1.95, and time out at 2.15
BMW_PARK, BMW_OFF, BMW_STILL = "1D2#E1", "1D2#C3", "1A0#0080"


def timeline(path, vehicle, minutes):
    """From the gate's first opening: (time, the kind of lock, or "open", or "staying")."""
    moments = follow(open_source(f"log:{path}", vehicle, stay_minutes=minutes))
    states = [
        (round(m.t, 3), m.verdict.lock or ("staying" if m.verdict.car_off else "open")) for m in moments
    ]
    return next((states[number:] for number, state in enumerate(states) if state[1] == "open"), [])


@pytest.fixture
def stay(tmp_path):
    def stay(*spells, vehicle=UNCOUNTED, minutes=1):
        (tmp_path / "drive.log").write_text(candump(*spells))
        return timeline(tmp_path / "drive.log", vehicle, minutes)[1:]

    return stay


def test_it_stays_open_for_the_minutes_given_from_the_last_frame(stay):
    assert stay(PARKED, (70, OTHER)) == [(2.15, "staying"), (61.95, "silent")]
    assert stay(PARKED, (70,), (1, OTHER)) == [(2.15, "staying"), (61.95, "silent")]
    assert stay(PARKED, (70, OTHER), minutes=0) == [(2.15, "silent")]


def test_switching_on_again_goes_on_and_allows_a_new_stay(stay):
    states = stay(PARKED, (50,), (1, PARK, STILL), (50, OTHER))
    assert states == [(2.15, "staying"), (52, "open"), (53.15, "staying")]


def test_after_the_time_is_up_a_new_hold_is_needed(stay):
    assert stay(PARKED, (70,), PARKED)[1:] == [(61.95, "silent"), (72, "settling"), (73, "open")]


@pytest.mark.parametrize(
    "spells",
    [
        [(5, OTHER)],
        [(0.95, PARK, STILL), (5, OTHER)],
        [(2, DRIVE, STILL), (5, OTHER)],
        [(2, PARK, ROLLING), (5, OTHER)],
        [PARKED, (0.05, DRIVE, STILL), (0.5, PARK, STILL), (5, OTHER)],
        [(2, PARK), (5, OTHER)],
    ],
    ids=["silent", "Park too briefly", "Drive", "rolling", "settling", "no speed"],
)
def test_it_stays_only_if_it_was_open_when_the_signals_stopped(stay, spells):
    assert "staying" not in [state for _, state in stay(*spells)]


@pytest.mark.parametrize(
    ("frame", "lock"),
    [(DRIVE, "gear"), (ROLLING, "moving"), ("372#0000", "garbled"), ("386#", "garbled"), (ERROR, "silent")],
)
def test_a_contrary_or_short_frame_or_a_bus_error_locks_at_once_and_for_good(stay, frame, lock):
    states = stay(PARKED, (5,), (0.05, frame), (5,), (1, OTHER))
    assert states[:2] == [(2.15, "staying"), (7, lock)]
    assert not {"open", "staying"} & {state for _, state in states[1:]}


@pytest.mark.parametrize("frame", ["372#0000", ERROR])
def test_silence_that_begins_with_a_fault_is_not_off(stay, frame):
    assert stay(PARKED, (0.05, frame), (5, OTHER)) == [(2.15, "silent")]
    assert stay(PARKED, (0.05, frame), PARKED, (5, OTHER)) == [(4.2, "staying")]


@pytest.mark.parametrize("back", [PARK, STILL])
def test_one_signal_that_comes_back_must_be_followed_by_the_other(stay, back):
    assert stay(PARKED, (5,), (9, back), (5, OTHER))[1:] == [(10, "silent")]
    assert stay(PARKED, (5,), (0.05, back), (9, OTHER))[1:] == [(10, "silent")]
    assert stay(PARKED, (5,), (2.5, back), (9, PARK, STILL))[1:] == [(9.5, "open")]


def test_units_may_power_down_one_after_the_other(stay):
    assert stay(PARKED, (20, STILL), (5, OTHER)) == [(2.15, "staying")]
    assert stay(PARKED, (20, STILL), (1, ROLLING))[1:] == [(22, "moving")]


def test_an_off_value_means_off_while_the_speed_still_counts(stay, tmp_path):
    uncounted = without_counters("bmw-e", tmp_path)

    def bmw(*spells):
        return stay((2, BMW_PARK, BMW_STILL), (5, BMW_OFF, BMW_STILL), *spells, vehicle=uncounted)

    assert bmw((5,), (9, BMW_OFF, BMW_STILL)) == [(2, "staying")]
    assert bmw((0.05, ERROR), (5, BMW_OFF, BMW_STILL)) == [(2, "staying")]
    assert bmw((0.05, "1D2#"), (1, OTHER))[1] == (7, "garbled")
    assert bmw((1, BMW_OFF, "1A0#0580"), (5, BMW_OFF, BMW_STILL))[1:] == [(7, "moving"), (8, "invalid")]
    assert bmw((1, BMW_OFF), (5, BMW_PARK))[1] == (11, "silent")
    assert stay((0.9, BMW_PARK, BMW_STILL), (5, BMW_OFF, BMW_STILL), vehicle=uncounted) == []


def test_a_speed_can_have_an_off_value_and_another_page_is_no_short_frame(stay, tmp_path):
    (tmp_path / "car.toml").write_text(PROFILE + "off = [4095]\n")
    car = str(tmp_path / "car.toml")
    (tmp_path / "example.dbc").write_text(DBC)
    spells = (2, "100#01", "200#0000"), (2, "100#01", "200#FF0F")  # which would be -0.1 km/h
    assert stay(*spells, vehicle=car) == [(2, "staying")]
    assert stay(*spells, vehicle=car, minutes=0) == [(2, "invalid")]
    (tmp_path / "example.dbc").write_text(MULTIPLEXED.replace("m2 : 0|4", "m2 : 16|4"))
    parked = (2, "100#000201", "200#0000")
    assert stay(parked, (2, "100#0001"), vehicle=car) == [(2.15, "staying")]
    assert stay(parked, (1,), (2, "100#0002"), vehicle=car)[1] == (3, "garbled")


@pytest.mark.parametrize("suffix", [".asc", ".blf", ".log"])
def test_each_format_tells_of_a_bus_error(tmp_path, suffix):
    with can.Logger(tmp_path / f"drive{suffix}") as logger:
        for step in range(40):
            for id in (0x372, 0x386):
                logger(can.Message(1.7e9 + step / 20, id, is_extended_id=False, data=bytes(8), channel=0))
        logger(can.Message(1.7e9 + 5, is_error_frame=True, channel=0))
        logger(can.Message(1.7e9 + 9, 0x7FF, is_extended_id=False, data=bytes(8), channel=0))
    assert timeline(tmp_path / f"drive{suffix}", UNCOUNTED, 1)[1:] == [(2.15, "staying"), (5, "silent")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("recording", "vehicle", "opens", "off"),
    [
        ("logs/bmw_e65_park_ignition.asc", "bmw-e", 15.445, (86.65, "invalid")),
        ("drives/tesla_model3_switches_off.csv", "tesla-model3", 1.013, (1.698, "gear")),
    ],
)
def test_a_real_car_switches_off_and_the_game_goes_on(recording, vehicle, opens, off):
    assert timeline(real_data() / recording, vehicle, 30) == [(opens, "open"), (off[0], "staying")]
    assert timeline(real_data() / recording, vehicle, 0)[:2] == [(opens, "open"), off]
