"""A profile that its DBC's names speak against."""

import re

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.profiles.profile import built_in_vehicles, is_confirmed_by_names, load_profile
from tests.sources.profiles.test_profile import BRAKE, DBC, PROFILE, REQUIRE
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
    return write(PROFILE.replace("[1]", parked), DBC.replace(NAMES, names))


def refusal(vehicle):
    """Without the file and the line. Empty if it is taken."""
    try:
        load_profile(vehicle)
    except BadInput as refused:
        return re.fullmatch(r".*car\.toml: line \d+: (.*)", str(refused))[1]
    return ""


@pytest.mark.parametrize(
    "name",
    [
        *("D", "R", "N", "d", "Drive", "REVERSE", "Rückwärts", "DI_GEAR_D", "GearN", "L2", "Shifting"),
        *("None / Neutral / Park", "NotPark", "not in P", "Invalid"),
    ],
)
@pytest.mark.parametrize("parked", ["[3]", "[1, 3]"])
def test_a_gear_that_is_not_park(write, name, parked):
    assert refusal(gear(write, parked, f'1 "P" 3 "{name}"')) == (
        f"gear.parked: it accepts 3, which the DBC calls {name!r}. Write parked = [1], for 'P'; "
        "or, if the name is wrong, correct it"
    )


def test_drive_is_wrong_even_if_park_has_no_name(write):
    assert "it accepts 3, which the DBC calls 'D'. Take that out" in refusal(gear(write, '["D"]', '3 "D"'))


@pytest.mark.parametrize("name", ["P", "Park", "DI_GEAR_P", "GearPark", "PARKING", "P at wake-up"])
def test_park_is_named_and_left_out(write, name):
    assert f"doesn't accept 1, which the DBC calls {name!r}" in refusal(gear(write, "[9]", f'1 "{name}"'))
    assert is_confirmed_by_names(load_profile(gear(write, "[1]", f'1 "{name}"')).signals[0])


@pytest.mark.parametrize("names", ['1 "P" 0 "Init"', '1 "P"', '1 "Position 1" 0 "not D"', '5 "D"'])
def test_names_that_do_not_tell_neither_contradict_nor_confirm(write, names):
    assert not is_confirmed_by_names(load_profile(gear(write, "[0, 1]", names)).signals[0])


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
    refused = refusal(write(*(text.replace("Brake", signal) for text in texts)))
    assert refused.split(",")[0] == "parking_brake.parked: it accepts 1" * wrong


@pytest.mark.parametrize(("names", "wrong"), [('3 "Faulty" 0 "OK"', True), ('3 "NoError" 0 "Error"', False)])
def test_a_quality_flag(write, names, wrong):
    refused = refusal(write(PROFILE + REQUIRE, f"{DBC}VAL_ 512 Quality {names} ;\n"))
    assert refused.split(",")[0] == "require[1].values: it accepts 3" * wrong


@pytest.mark.parametrize(
    ("spelling", "unit"),
    [
        ("m/s", "m/s"),
        ("m / sec", "m/s"),
        ("MPS", "m/s"),
        ("MPH", "mph"),
        ("[mi/h]", "mph"),
        ("Km/hr", ""),
        ("", ""),
    ],
)
def test_a_speed_in_another_unit(write, spelling, unit):
    refused = refusal(write(PROFILE, DBC.replace('"km/h"', f'"{spelling}"')))
    wanted = f'speed.unit: it is km/h, but the DBC says {unit}. Write unit = "{unit}"'
    assert refused.split(";")[0] == wanted * bool(unit)


@pytest.mark.parametrize(("old", "new"), [('["P"]', '["P", "D"]'), ("P = 1,", "S = 1, P = 1,")])
def test_a_dongles_profile_has_names_of_its_own(write, old, new):
    text = built_in_vehicles()["nissan-leaf-obd"].read_text().replace(old, new)
    assert re.match(r"gear.parked: it accepts \d, which its own names call '[DS]'", refusal(write(text)))


@pytest.mark.parametrize(
    ("gear", "line"),
    [
        ('[gear]\n# parked = [1]\nsignal = "Gearbox.Lever"\nparked = [\n3]\ntimeout_ms = 200', 7),
        ('gear = { signal = "Gearbox.Lever", "parked" = 3, timeout_ms = 200 }', 4),
        ('gear.signal = "Gearbox.Lever"\r\ngear.timeout_ms = 200\r\ngear.parked=3', 6),
    ],
    ids=["a section", "inline", "dotted"],
)
def test_the_line_is_that_of_the_key_however_it_is_written(write, gear, line):
    others = """dbc = "example.dbc"
speed = { signal = "Motion.Speed", unit = "km/h", timeout_ms = 200 }
parking_brake = { signal = "Gearbox.Brake", parked = 1, timeout_ms = 200 }
"""
    with pytest.raises(BadInput, match=f"car.toml: line {line}: gear.parked"):
        load_profile(write(others + gear))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        *(
            f"{name} --signal log:drive.log"
            for name in ("play --headless", "demo --headless", "doctor", "gate watch")
        ),
        *("gate test", "setup", "gate check suite.toml"),
    ],
)
def test_every_command_refuses_it(write, tmp_path, command):
    vehicle = write(PROFILE.replace("[1]", '["Drive"]'))
    (tmp_path / "drive.log").write_text(candump((2, "100#03", "200#0000")))
    (tmp_path / "suite.toml").write_text(
        'vehicle = "car.toml"\ncase = [{recording = "drive.log", parked = [[1]]}]'
    )
    result = run(*command.split(), *["--vehicle", vehicle] * ("check" not in command), cwd=tmp_path, input="")
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(r"car.toml: line \d+: gear.parked: it accepts 3.* Write parked = \[1\]", result.stderr)
