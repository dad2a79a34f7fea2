"""Recordings from real cars, and real DBC files. They are other people's, and are not in the project."""

from itertools import pairwise

import pytest

from parkplay_host.sources.can.recording import Recording
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.profiles.profile import built_in_profiles, load_profile
from tests.support.can_logs import candump, changes, open_spells, pack, real_data

BMW = "bmw_e65_park_ignition.asc"
GENESIS_DBC = """\
BO_ 1087 Gearbox: 8 Car
 SG_ Lever : 8|4@1+ (1,0) [0|15] "" Car
BO_ 790 Engine: 8 Car
 SG_ Speed : 48|8@1+ (1,0) [0|255] "km/h" Car
"""


def profile(folder, dbc, lever, parked, speed, unit="km/h", section="gear"):
    path = folder / "car.toml"
    path.write_text(
        f"dbc = '{dbc}'\n[{section}]\nsignal = '{lever}'\nparked = [{parked!r}]\ntimeout_ms = 600\n"
        f"[speed]\nsignal = '{speed}'\nunit = '{unit}'\ntimeout_ms = 200\n"
    )
    return path


@pytest.mark.parametrize(
    ("log", "vehicle", "spells"),
    [
        (BMW, "bmw-e", [(15.445, 86.65)]),
        (BMW, "ford", []),
        ("toyota_highway.log", "toyota", []),
        ("kona_ev_savvycan_two_buses.csv", "hyundai-ev", [(1.02, None)]),
    ],
)
def test_a_real_recording_gives_its_timeline(log, vehicle, spells, caplog):
    assert open_spells(changes(real_data() / "logs" / log, vehicle)) == spells
    assert "probably wrong" in caplog.text if vehicle == "ford" else not caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drive", "spells"),
    [
        ("leaf_prnd.crtd.gz", [(1.28, 9.79), (23.58, 30.47)]),
        ("leaf_forward.csv.gz", [(1.267, 9.1), (21.034, 25.071)]),
        ("leaf_reverse.csv.gz", [(1.277, 8.019), (21.688, 24.672)]),
    ],
)
def test_the_leaf_is_open_before_and_after_each_drive(drive, spells):
    assert open_spells(changes(real_data() / "drives" / drive, "nissan-leaf")) == spells


@pytest.mark.parametrize(
    ("recording", "vehicle"),
    [
        (f"logs/{BMW}", "bmw-e"),
        ("logs/kona_ev_savvycan_two_buses.csv", "hyundai-ev"),
        ("drives/tesla_model3_switches_off.csv", "tesla-model3"),
        ("drives/leaf_forward.csv.gz", "nissan-leaf"),
        ("formats/civic_busmaster.log", "honda"),
        ("formats/gt350_displaced_times.trc", "ford"),
        ("formats/taycan_unpadded_ids.log", "vw-mqb"),
    ],
)
def test_a_built_in_counter_moves_on_in_a_real_cars_frames(recording, vehicle):
    frames = [entry for entry in Recording(real_data() / recording) if isinstance(entry, CanFrame)]
    counters = [signal.counter for signal in load_profile(vehicle).signals if signal.counter]
    assert counters
    for counter in counters:
        own = [frame for frame in frames if frame.id == counter.id]
        values = [counter.read(frame.data) for frame in own if frame.bus == own[0].bus]
        # The Taycan's recording has gaps, and the same value on both sides of one.
        assert len(values) > 80 and sum(a == b for a, b in pairwise(values)) <= (vehicle == "vw-mqb")


@pytest.mark.slow
def test_an_owners_profile_follows_the_lever_through_every_gear(tmp_path):
    log = real_data() / "logs" / "hyundai_genesis_prnd.log"
    (tmp_path / "car.dbc").write_text(GENESIS_DBC)
    vehicle = profile(tmp_path, "car.dbc", "Gearbox.Lever", 0, "Engine.Speed")
    assert open_spells(changes(log, vehicle)) == [(1.01, 2.01), (16.248, None)]
    assert not any(open_spells(changes(log, other)) for other in built_in_profiles(polled=False))


def test_the_real_bmw_dbc_gives_the_same_timeline(tmp_path):
    dbc = real_data() / "dbc" / "bmw_e9x_e8x.dbc"
    vehicle = profile(tmp_path, dbc, "TransmissionDataDisplay.ShiftLeverPosition", "P", "Speed.VehicleSpeed")
    assert open_spells(changes(real_data() / "logs" / BMW, vehicle)) == [(15.445, 86.65)]


def test_the_real_bmw_dbc_puts_the_speed_at_wake_up_out_of_range(tmp_path, watch):
    dbc = real_data() / "dbc" / "bmw_e9x_e8x.dbc"
    vehicle = profile(tmp_path, dbc, "TransmissionDataDisplay.ShiftLeverPosition", "P", "Speed.VehicleSpeed")
    assert watch(candump((2, "1D2#E1", "1A0#FFFF")), vehicle)[-1] == (0.0, "invalid")


HONDA = "honda_civic_hatchback_ex_2017_can_generated.dbc"
HONDA_SPEED = ("ENGINE_DATA.XMISSION_SPEED", "158", "7:16B", "km/h")


@pytest.mark.parametrize(
    ("dbc", "section", "lever", "speed"),
    [
        (HONDA, "gear", ("GEARBOX_AUTO.GEAR_SHIFTER", "P", "1A3", "35:4B", 1), HONDA_SPEED),
        (HONDA, "gear", ("GEARBOX_CVT.GEAR_SHIFTER", "P", "191", "44:5B", 1), HONDA_SPEED),
        (HONDA, "parking_brake", ("EPB_STATUS.EPB_STATE", 3, "1C2", "29:2B", 3), HONDA_SPEED),
        (
            "toyota_nodsu_pt_generated.dbc",
            "gear",
            ("GEAR_PACKET.GEAR", "P", "3BC", "13:6B", 32),
            ("SPEED.SPEED", "0B4", "47:16B", "km/h"),
        ),
        (
            "gm_global_a_powertrain_generated.dbc",
            "gear",
            ("ECMPRDNL2.PRNDL2", "P", "1F5", "27:4B", 1),
            ("ECMVehicleSpeed.VehicleSpeed", "3E9", "7:16B", "mph"),
        ),
    ],
)
def test_a_dbc_that_cantools_refuses_works_as_it_is(tmp_path, watch, dbc, section, lever, speed):
    vehicle = profile(tmp_path, real_data() / "dbc" / dbc, *lever[:2], speed[0], speed[3], section)
    park, out = (f"{lever[2]}#{pack((lever[3], raw))}" for raw in (lever[4], 2))
    still, rolling = (f"{speed[1]}#{pack((speed[2], raw))}" for raw in (0, 50))
    log = candump((2, park, still), (1, out, still), (2, park, still), (1, park, rolling))
    assert open_spells(watch(log, vehicle)) == [(1.0, 2.0), (4.0, 5.0)]
