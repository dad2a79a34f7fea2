"""Owners' profiles, with their DBC files as they are."""

import struct

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.can_logs import candump, open_spells

DBC = """\
VERSION ""
BO_ 256 Gearbox: 8 Car
 SG_ Lever : 0|4@1+ (1,0) [0|0] "" Car
 SG_ Brake : 4|1@1+ (1,0) [0|0] "" Car
BO_ 512 Motion: 8 Car
 SG_ Speed : 0|12@1- (0.1,0) [-20|150] "km/h" Car
 SG_ Quality : 12|2@1+ (1,0) [0|1] "" Car
VAL_ 256 Lever 1 "Park" 2 "Rückwärts" 3 "Drive" ;
"""
PROFILE = """\
name = "Example"
dbc = "example.dbc"

[gear]
signal = "Gearbox.Lever"
parked = [1]
timeout_ms = 600

[speed]
signal = "Motion.Speed"
unit = "km/h"
timeout_ms = 200
"""
REQUIRE = '[[require]]\nsignal = "Motion.Quality"\nvalues = [3]\ntimeout_ms = 200\n'
BRAKE = '[parking_brake]\nsignal = "Gearbox.Brake"\nparked = [1]\ntimeout_ms = 200\n'
STILL = PROFILE.replace('unit = "km/h"', "still = [0]")
SPEED = '0|12@1- (0.1,0) [-20|150] "km/h"'


@pytest.fixture
def write(tmp_path):
    def write(profile=PROFILE, dbc=DBC, encoding="utf-8", newline="\n"):
        (tmp_path / "example.dbc").write_text(dbc, encoding, newline=newline)
        (tmp_path / "car.toml").write_text(profile, encoding, newline=newline)
        return str(tmp_path / "car.toml")

    return write


def hear(vehicle, *frames):
    """The verdict just after these frames: "settling" if they all say parked."""
    decoder = Decoder(load_profile(vehicle).signals)
    for frame in frames:
        id, data = frame.split("#")
        decoder.hear(CanFrame(0.0, "0", int(id, 16), len(id) > 3, bytes.fromhex(data)), 0.0)
    return decoder.gate.verdict(0.0)


def speed(raw):
    return f"200#{(raw & 0xFFF).to_bytes(2, 'little').hex()}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_read_the_same(write, encoding):
    profile = PROFILE.replace("[1]", '["Park"]').replace('"example.dbc"', r"'.\example.dbc'")
    vehicle = write(profile, encoding=encoding, newline="\r\n")
    assert hear(vehicle, "100#01", speed(0)).lock == "settling"
    assert hear(vehicle, "100#02").reason == "the gear is Rückwärts, not Park"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('VERSION ""', 'CM_ SG_ 304 "a comment with no signal";\nVAL_ 715 Gone 1 "x" ;\nBA_ "unknown" 3;'),
        (" SG_ Brake : 4|1", " SG_ 2Overlaps : 0|64"),
        (" SG_ Brake : 4|1@1+", " SG_ Brake : what?"),
        ("Gearbox: 8 Car", "Gearbox : 0"),
        ('"Drive" ;', '"Drive"\nVAL_ 256 Brake 7 "Park" ;'),
        ('Lever 1 "Park"', 'Lever\n  1 "Park"\n'),
        ("VAL_ 256 Lever", "VAL_ 256 Lever Gears;\nVAL_TABLE_ Gears"),
        ("(0.1,0) [-20|150]", "(.1, 0) [1|0]"),
        (' "km/h" Car', ""),
        ("VAL_", 'BO_ damaged\n SG_ Speed : 0|1@1+ (1,0) [0|0] "" Car\nVAL_'),
        ("VAL_", "BO_ 256 Gearbox: 8 Car\nVAL_"),
    ],
)
def test_an_untidy_dbc_works_as_it_is(write, old, new):
    vehicle = write(PROFILE.replace("[1]", '"Park"'), DBC.replace(old, new))
    assert hear(vehicle, "100#01", speed(4)).lock == "settling"
    assert hear(vehicle, "100#01", speed(5)).lock == "moving"
    assert hear(vehicle, "100#07", speed(0)).lock == "gear"


@pytest.mark.parametrize(
    ("raw", "lock", "reason"),
    [
        (-4, "settling", "second"),
        (-5, "moving", "-0.5 km/h"),
        (123, "moving", "12.3 km/h"),
        (-200, "moving", "-20.0 km/h"),
        (-201, "invalid", "-20.1 km/h, outside"),
        (1500, "moving", "150.0 km/h"),
        (1501, "invalid", "outside"),
        (-1, "invalid", "reads -1, which is invalid"),
        (2047, "invalid", "reads 2047"),
    ],
)
def test_speed_counts_in_both_directions_and_within_its_range(write, raw, lock, reason):
    verdict = hear(write(PROFILE + "invalid = [4095, 2047]\n"), "100#01", speed(raw))
    assert verdict.lock == lock and reason in verdict.reason


@pytest.mark.parametrize(
    ("unit", "still", "moving"), [("mph", 310, 311), ("m/s", 138, 139), ("KPH", 499, 500)]
)
def test_units_are_converted(write, unit, still, moving):
    vehicle = write(PROFILE.replace("km/h", unit), DBC.replace("0.1,0", "0.001,0").replace("km/h", unit))
    assert [hear(vehicle, "100#01", speed(raw)).lock for raw in (still, moving)] == ["settling", "moving"]


@pytest.mark.parametrize(
    ("value", "lock"),
    [(0.49, "settling"), (-0.5, "moving"), (float("nan"), "invalid"), (float("inf"), "invalid")],
)
def test_a_floating_point_speed_must_be_a_number(write, value, lock):
    dbc = DBC.replace(SPEED, '0|32@1- (1,0) [0|0] ""') + "SIG_VALTYPE_ 512 Speed : 1;\n"
    assert hear(write(dbc=dbc), "100#01", f"200#{struct.pack('<f', value).hex()}").lock == lock


@pytest.mark.parametrize(
    ("scaling", "raw", "lock"),
    [
        ("(0.1,-40) [-40|150]", 400, "settling"),
        ("(0.1,-40) [-40|150]", 0, "moving"),
        ("(0.1,0) [0|0.3]", 3, "settling"),  # in floating point, a little over 0.3
        ("(0.1,0) [5|5]", 0, "settling"),
        ("(0.499999,0) [0|0]", 1, "settling"),
        ("(0.4999996,0) [0|0]", 1, "moving"),
    ],
)
def test_the_dbcs_offset_and_range_are_applied_to_six_places(write, scaling, raw, lock):
    assert hear(write(dbc=DBC.replace("(0.1,0) [-20|150]", scaling)), "100#01", speed(raw)).lock == lock


def test_a_speed_of_unknown_scale_is_moving_at_any_value_but_those_at_rest(write):
    vehicle = write(STILL.replace("still = [0]", "still = [0, 3]\ninvalid = [4095]\noff = [2047]"))
    locks = {raw: hear(vehicle, "100#01", speed(raw)).lock for raw in (0, 3, 1, -2, 2000, -1)}
    assert locks == {0: "settling", 3: "settling", 1: "moving", -2: "moving", 2000: "moving", -1: "invalid"}
    assert (
        hear(vehicle, speed(1)).reason == "moving: the speed reads 1, which is not one of its values at rest"
    )
    assert hear(vehicle, speed(2047)).car_off


def test_a_second_speed_locks_as_moving_and_a_flag_as_invalid(write):
    for key, lock in (("still", "moving"), ("values", "invalid")):
        vehicle = write(PROFILE + REQUIRE.replace("values", key))
        assert hear(vehicle, "100#01", speed(0)).lock == lock


def test_the_models_are_a_list_or_a_single_text(write):
    profile = load_profile(write('fits = ["A 2010-12", "B 2015"]\ndoes_not_fit = "C"\n' + PROFILE))
    assert (profile.fits, profile.does_not_fit) == (("A 2010-12", "B 2015"), ("C",))
    assert load_profile(write()).fits == load_profile(write()).does_not_fit == ()


def test_a_signed_value_may_be_written_either_way_within_its_bits(write):
    dbc = DBC + 'VAL_ 512 Speed -2048 "Fault" 2047 "Missing" ;\n'
    for written in (-2048, 2048):
        vehicle = write(PROFILE + f"invalid = [{written}, 1000]\n", dbc)
        assert "reads Fault, which is invalid" in hear(vehicle, speed(-2048)).reason
        assert "reads 1000, which is invalid" in hear(vehicle, speed(1000)).reason
    for written in (-2049, 4096):
        with pytest.raises(BadInput, match="holds -2048 to 2047"):
            load_profile(write(PROFILE + f"invalid = [{written}]\n"))


def test_each_kind_of_position_has_its_own_reason(write):
    vehicle = write(PROFILE + BRAKE + REQUIRE + REQUIRE)
    assert hear(vehicle, "100#11", "200#0030").lock == "settling"  # 3 is outside the flag's declared range
    assert hear(vehicle, "100#01")[:2] == ("brake", "the parking brake is not on: it reads 0")
    assert hear(vehicle, "100#19")[:2] == ("gear", "the gear reads 9, an unlisted value that is not Park")
    assert hear(vehicle, "100#13")[:2] == ("gear", "the gear is Drive, not Park")
    assert hear(vehicle, "200#0010")[:2] == (
        "invalid",
        "Motion.Quality reads 1, which the profile doesn't accept",
    )


def test_a_frames_objection_reaches_the_gate_no_later_than_its_good_news(write):
    decoder, told = Decoder(load_profile(write(PROFILE + REQUIRE)).signals), []
    decoder.gate.read = lambda readings, *rest: told.append(set(readings))
    assert decoder.hear(CanFrame(0.0, "0", 0x200, False, bytes(2)), 0.0)
    assert told == [{"Motion.Quality", "speed"}]
    assert not decoder.hear(CanFrame(0.0, "0", 0x201, False, bytes(2)), 0.0)


@pytest.mark.parametrize(
    ("declared", "sent"), [(0x80000100, "00000100"), (0x18FEF100, "18FEF100"), (0x7FF, "7FF")]
)
def test_extended_ids_are_their_own(write, declared, sent):
    vehicle = write(dbc=DBC.replace("256", str(declared)))
    assert hear(vehicle, f"{sent}#01", speed(0)).lock == "settling"
    assert hear(vehicle, "100#01", speed(0)).lock == "starting"


MULTIPLEXED = DBC.replace(" SG_ Lever :", ' SG_ Page M : 8|4@1+ (1,0) [0|0] "" Car\n SG_ Lever m2 :')
NESTED = (
    MULTIPLEXED.replace("Brake : 4|1", "Sub m1M : 12|4")
    + "SG_MUL_VAL_ 256 Lever Sub 2-3, 7-7;\nSG_MUL_VAL_ 256 Sub Page 1-1;\n"
)


@pytest.mark.parametrize(
    ("dbc", "carrying", "others"),
    [
        (MULTIPLEXED, ["0102"], ["0101", "0103", "01"]),
        (NESTED, ["0121", "0131", "0171"], ["0141", "0122", "0102"]),
    ],
    ids=["plain", "nested"],
)
def test_another_multiplexer_value_refreshes_nothing(write, dbc, carrying, others):
    vehicle = write(dbc=dbc)
    assert {hear(vehicle, f"100#{data}", speed(0)).lock for data in carrying} == {"settling"}
    assert {hear(vehicle, f"100#{data}", speed(0)).lock for data in others} == {"starting"}


@pytest.mark.parametrize("channel", ['"can1"', '"1"', "1"])
def test_a_channel_picks_the_bus_in_a_recording(write, watch, channel, caplog):
    vehicle = write(PROFILE + f"channel = {channel}\n")
    both = candump((2, "100#01", f"can0 {speed(99)}", f"can1 {speed(0)}"))
    assert open_spells(watch(both, vehicle)) == [(1.0, None)]
    assert not caplog.text
    assert not open_spells(watch(both, write()))
    assert not open_spells(watch(candump((2, "100#01", speed(0))), write(PROFILE + f"channel = {channel}\n")))
    assert "id 0x200 (speed) comes on channel can0, not on" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Gearbox.Lever", "Gearbox.Levr", "gear.signal: example.dbc has no .* did you mean Gearbox.Lever"),
        ("Motion.Speed", "motion.speed", "speed.signal: .* did you mean Motion.Speed"),
        ("Motion.Speed", "Speed", "speed.signal: .*MESSAGE.SIGNAL.* Motion.Speed"),
        ("[1]", '["park"]', "gear.parked: .* did you mean Park?"),
        ("[1]", '["X"]', "gear.parked: .* choose from Park, Rückwärts, Drive"),
        ("[1]", "[16]", "gear.parked: 16 doesn't fit the signal, which holds 0 to 15"),
        ("[1]", "[-1]", "gear.parked: -1 doesn't fit"),
        ("[1]", "[]", "gear.parked: list at least one"),
        ("[1]", "[1]\ninvalid = [1]", "gear.parked: list at least one"),
        ("[1]", "[true]", "gear.parked: can't be .*whole raw values"),
        ("[1]", str(list(range(16))), "gear.parked: .* could never lock"),
        ("parked", "park", "gear.park: unknown key; did you mean parked"),
        ("[gear]", "[gears]", "gears: unknown key; did you mean gear"),
        ("timeout_ms = 600", "", "gear.timeout_ms: this is missing"),
        ("600", "0.6", "gear.timeout_ms: can't be 0.6"),
        ("600", "5001", "gear.timeout_ms: can't be 5001; .* wire is cut. Write 5000 or less"),
        ("600", "0", "gear.timeout_ms: can't be 0"),
        ('unit = "km/h"', "", "speed.unit: this is missing"),
        ('unit = "km/h"', "still = []", "speed.unit: this is missing"),
        ('unit = "km/h"', "still = [5000]", "speed.still: 5000 doesn't fit"),
        ('unit = "km/h"', "still = [0]\noff = [0]", "speed.still: 0 is also listed under off"),
        ("= 200", "= 200\nstill = [0]", "speed.still: this stands instead of unit"),
        ("= 200", '= 200\ncounter = "Motion.Qualty"', "speed.counter: .* did you mean Motion.Quality"),
        ("= 200", '= 200\ncounter = "Gearbox.Brake"', "speed.counter: it must be in the same message"),
        ("= 200", '= 200\ncounter = "Motion.Speed"', "speed.counter: this is the signal itself"),
        ("name =", "fits = [2012]\nname =", "fits: .* list models in quotes"),
        ("km/h", "knots", "speed.unit: .* km/h, mph, m/s"),
        ("= 200", '= 200\ninvalid = ["SNA"]', "speed.invalid: .* write raw numbers"),
        ("= 200", "= 200\n" + REQUIRE.replace("values", "value"), r"require\[1\].value: .* values"),
        (
            "= 200",
            "= 200\n" + REQUIRE.replace("Quality", "Qualty"),
            r"require\[1\].signal: .* Motion.Quality",
        ),
        ("= 200", "= 200\n" + REQUIRE.replace("values = [3]", ""), r"require\[1\].values: this is missing"),
        ("= 200", f"= 200\n{REQUIRE}still = [0]", r"require\[1\].still: this stands instead of values"),
        ("= 200", "= 200\n[require]", r"require: write \[\[require\]\]"),
        ("[gear]", "[[gear]]", r"gear: write \[gear\]"),
        (PROFILE[PROFILE.index("[gear]") : PROFILE.index("[speed]")], "", r"gear: add .*\[parking_brake\]"),
        ("example.dbc", "Example.DBC.txt", "dbc: there is no file .* did you mean example.dbc"),
        ("example.dbc", "car.toml", "gear.signal: car.toml is not a DBC file"),
        ('"Example"', "Example", ".*line 1"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_nearest_names(write, old, new, message):
    with pytest.raises(BadInput, match=f"car.toml: {message}"):
        load_profile(write(PROFILE.replace(old, new)))


@pytest.mark.parametrize(
    ("dbc", "message"),
    [
        (DBC.replace("0|4@1+", "0|4@"), "line 3: can't read the layout of Lever"),
        (DBC.replace("Lever :", "Lever m1 :"), "line 3: Lever has no multiplexer"),
        (NESTED.replace("Sub Page", "Sub Lever"), "has no multiplexer"),
        (DBC.replace("(0.1,0)", "(0,0)"), "speed.signal: .* could never show movement"),
        (DBC + "BO_ 257 Gearbox: 8 Car\n", "several messages named Gearbox"),
        ("BO_ 1 Gearbox: 8 Car\n", "there are none to choose from"),
        ("".join(f"BO_ {n} M{n}: 8 C\n SG_ S : x\n" for n in range(20)), "the nearest are M"),
    ],
    ids=range(7),
)
def test_a_fault_in_a_line_that_is_used_is_named(write, dbc, message):
    with pytest.raises(BadInput, match=message):
        load_profile(write(dbc=dbc))


@pytest.mark.parametrize(
    ("vehicle", "message"),
    [
        (None, "--vehicle.*bmw-e"),
        ("toyta", "did you mean toyota"),
        ("mini", "the nearest are bmw-mini-obd"),
        ("gone.toml", "gone.toml: No such file"),
        ("car.dbc", "takes a TOML profile"),
    ],
)
def test_the_car_is_never_guessed(vehicle, message):
    with pytest.raises(BadInput, match=message):
        load_profile(vehicle)
