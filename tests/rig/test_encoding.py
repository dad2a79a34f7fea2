"""The rig's frames say what it means them to say, for any profile."""

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.rig.car import slcan_line
from parkplay_host.rig.encoding import counted, encode
from parkplay_host.rig.scenarios import choose_scenarios, contrary_values
from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.obd.answers import answers_for
from parkplay_host.sources.obd.elm327 import DongleReply
from parkplay_host.sources.profiles.profile import load_profile
from tests.sources.profiles.test_profile import BRAKE, DBC, NESTED, PROFILE, REQUIRE, SPEED, STILL
from tests.sources.test_vehicles import CARS
from tests.support.obd import ASKED_CARS

AWKWARD = {
    "nested multiplexers": (PROFILE, NESTED),
    "every section": (PROFILE + "invalid = [2047]\n" + BRAKE + REQUIRE, DBC),
    "a float": (PROFILE, DBC.replace(SPEED, '0|32@1- (1,0) [0|0] ""') + "SIG_VALTYPE_ 512 Speed : 1;\n"),
    "extended and long": (PROFILE, DBC.replace("256", "2566844672").replace("0|4@1+", "100|4@0+")),
    "a speed of unknown scale": (STILL, DBC),
    "a negative factor": (PROFILE, DBC.replace("0.1,0", "-0.03,3")),
}


def lock(profile, values):
    decoder = answers_for(profile.signals) if profile.polled else Decoder(profile.signals)
    for frame in encode(profile, values):
        if profile.polled:
            [question] = [each for each in decoder.questions if str(each) == frame.bus]
            decoder.hear(question, DongleReply([frame.data], None), 0.0, 0.0)
        else:
            for step in range(2):
                decoder.hear(
                    counted(frame, [each.counter for each in profile.signals if each.counter], step), 0.0
                )
    return decoder.gate.verdict(0.0).lock


@pytest.mark.parametrize("vehicle", [*CARS, *ASKED_CARS, *AWKWARD])
def test_each_contrary_value_locks_for_the_reason_that_its_scenario_expects(vehicle, tmp_path):
    if vehicle in AWKWARD:
        for name, text in zip(("car.toml", "example.dbc"), AWKWARD[vehicle], strict=True):
            (tmp_path / name).write_text(text, "utf-8")
        vehicle = str(tmp_path / "car.toml")
    profile = load_profile(vehicle)
    scenarios = {scenario.name: scenario for scenario in choose_scenarios(profile).scenarios}
    assert lock(profile, {}) == "settling"
    contrary = [scenarios[written.name].steps for written in contrary_values(profile)]
    assert len(contrary) >= 2
    assert all([lock(profile, send.values)] == expect.reasons for (_, send), (_, expect) in contrary)
    assert {"rolling forwards in Park", "rolling in Park: speed reads 1"} & set(scenarios)
    every_value_has_a_meaning = vehicle in ("honda-manual", "toyota-obd")
    assert every_value_has_a_meaning or any(name.startswith("invalid") for name in scenarios)


@pytest.mark.parametrize("vehicle", CARS)
def test_park_is_encoded_as_the_car_sends_it(vehicle):
    frames = [
        f"{frame.id:03X}#{frame.data.hex().upper():0<16}" for frame in encode(load_profile(vehicle), {})
    ]
    assert frames == [frame.replace("##1", "#") for frame in CARS[vehicle].parked]


def test_a_speed_of_unknown_scale_rolls_at_the_nearest_values_on_both_sides(tmp_path):
    (tmp_path / "car.toml").write_text(STILL.replace("still = [0]", "still = [0, 1]\ninvalid = [-1]"))
    (tmp_path / "example.dbc").write_text(DBC, "utf-8")
    choice = choose_scenarios(load_profile(str(tmp_path / "car.toml")), ["speed reads", "speed: "])
    assert [scenario.name for scenario in choice.scenarios] == [
        "rolling in Park: speed reads 2",
        "rolling in Park: speed reads -2",
        "invalid speed: -1",
    ]


def test_only_the_counter_moves_and_only_in_a_frame_that_holds_it():
    counters = [signal.counter for signal in load_profile("bmw-e").signals if signal.counter]
    whole, short = (CanFrame(0, "", 0x1D2, False, b"\xff" * length) for length in (6, 3))
    assert [counted(whole, counters, step).data.hex() for step in (2, 17)] == ["ffffff2fffff", "ffffff1fffff"]
    assert counted(short, counters, 2) == short


def test_slcan_lines():
    assert slcan_line(CanFrame(0, "", 0x1D2, False, b"\xe1")) == b"t1D21E1\r"
    assert slcan_line(CanFrame(0, "", 0x1D2, True, b"")) == b"T000001D20\r"
    assert slcan_line(CanFrame(0, "", 1, False, b"\xff" * 9)) == b"d0019" + b"FF" * 9 + b"00" * 3 + b"\r"


def test_a_scenario_that_does_not_exist_is_bad_input():
    with pytest.raises(BadInput, match="did you mean adapter loss"):
        choose_scenarios(load_profile("gm"), ["adaptor loss"])
