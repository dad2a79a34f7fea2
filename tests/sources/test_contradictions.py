"""A profile that its DBC's names speak against."""

import pytest

from parkplay_host.sources.contradictions import is_confirmed_by_names
from parkplay_host.sources.profile import built_in_vehicles, load_profile
from tests.sources.test_profiles import BRAKE, DBC, PROFILE, REQUIRE
from tests.support.can_logs import candump
from tests.support.command import run

NAMES = '1 "Park" 2 "Rückwärts" 3 "Drive"'


@pytest.fixture
def write(tmp_path):
    def write(profile, dbc=DBC):
        (tmp_path / "example.dbc").write_text(dbc, "utf-8")
        (tmp_path / "car.toml").write_text(profile, "utf-8")
        return str(tmp_path / "car.toml")

    return write


def gear(write, parked, names):
    return load_profile(write(PROFILE.replace("[1]", parked), DBC.replace(NAMES, names)))


@pytest.mark.parametrize("vehicle", built_in_vehicles())
def test_no_built_in_vehicle_has_one(vehicle):
    assert load_profile(vehicle).contradictions == []


@pytest.mark.parametrize(
    "name",
    [
        *("D", "R", "N", "d", "Drive", "REVERSE", "Rückwärts", "DI_GEAR_D", "GearN", "L2", "Shifting"),
        *("None / Neutral / Park", "NotPark", "not in P", "Invalid"),
    ],
)
@pytest.mark.parametrize("parked", ["[3]", "[1, 3]"])
def test_a_gear_that_is_not_park(write, name, parked):
    found = gear(write, parked, f'1 "P" 3 "{name}"').contradictions
    assert found == [f"gear: parked accepts 3, which the DBC calls {name!r}; 1 is 'P'"]


def test_drive_is_wrong_even_if_park_has_no_name(write):
    assert gear(write, '["D"]', '3 "D"').contradictions == ["gear: parked accepts 3, which the DBC calls 'D'"]


@pytest.mark.parametrize("name", ["P", "Park", "DI_GEAR_P", "GearPark", "PARKING", "P at wake-up"])
def test_park_is_named_and_left_out(write, name):
    assert gear(write, "[9]", f'1 "{name}"').contradictions == [
        f"gear: parked doesn't accept 1, which the DBC calls {name!r}"
    ]
    assert is_confirmed_by_names(gear(write, "[1]", f'1 "{name}"').signals[0])


@pytest.mark.parametrize("names", ['1 "P" 0 "Init"', '1 "P"', '1 "Position 1" 0 "not D"', '5 "D"'])
def test_names_that_do_not_tell_neither_contradict_nor_confirm(write, names):
    profile = gear(write, "[0, 1]", names)
    assert not profile.contradictions and not is_confirmed_by_names(profile.signals[0])


@pytest.mark.parametrize(
    ("signal", "names", "wrong"),
    [
        ("Brake", '1 "Off" 0 "On"', True),
        ("Brake", '1 "disengaged" 0 "engaged"', True),
        ("Brake", '1 "Not applied"', True),
        ("Brake", '0 "Off" 1 "On"', False),
        ("BrakeReleased", '1 "Off" 0 "On"', False),
    ],
)
def test_a_parking_brake(write, signal, names, wrong):
    texts = PROFILE + BRAKE, f"{DBC}VAL_ 256 Brake {names} ;\n"
    profile = load_profile(write(*(text.replace("Brake", signal) for text in texts)))
    assert [each.split(",")[0] for each in profile.contradictions] == [
        "parking brake: parked accepts 1"
    ] * wrong


@pytest.mark.parametrize(("names", "count"), [('3 "Faulty" 0 "OK"', 1), ('3 "NoError" 0 "Error"', 0)])
def test_a_quality_flag(write, names, count):
    profile = load_profile(write(PROFILE + REQUIRE, f"{DBC}VAL_ 512 Quality {names} ;\n"))
    assert len(profile.contradictions) == count


def test_a_dongles_profile_has_names_of_its_own(write):
    text = built_in_vehicles()["nissan-leaf-obd"].read_text().replace('parked = ["P"]', 'parked = ["D"]')
    assert load_profile(write(text)).contradictions == [
        "gear: parked accepts 4, which its own names call 'D'; 1 is 'P'"
    ]


def test_a_command_warns_once_and_goes_on(write, tmp_path):
    vehicle = write(PROFILE.replace("[1]", '["Drive"]'))
    (tmp_path / "drive.log").write_text(candump((2, "100#03", "200#0000")))
    result = run("gate", "watch", "--vehicle", vehicle, "--signal", f"log:{tmp_path / 'drive.log'}")
    warning = f"parkplay: {vehicle}: gear: parked accepts 3, which the DBC calls 'Drive'; 1 is 'Park'.\n"
    assert (result.returncode, result.stderr) == (0, warning) and "PARKED" in result.stdout
