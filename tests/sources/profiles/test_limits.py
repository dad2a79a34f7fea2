"""Profiles and DBC files past their limits are refused with the cause; what no profile uses does no harm."""

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.common.user_files import SHORTLIST
from parkplay_host.sources.profiles.dbc import LARGEST_DBC, MOST_DEFINITIONS, MOST_MULTIPLEXERS
from parkplay_host.sources.profiles.keys import MOST_REQUIRED
from parkplay_host.sources.profiles.profile import built_in_vehicles, load_profile
from tests.sources.profiles.test_profile import DBC, PROFILE, REQUIRE, hear, speed, write  # noqa: F401 (a fixture)

# ruff: noqa: F811


def multiplexed(depth):
    """The lever under this many multiplexers, which all read the same bits."""
    names = [*(f"Page{n}" for n in range(depth)), "Lever"]
    pages = "".join(
        f' SG_ {name} {"m1M" if n else "M"} : 8|4@1+ (1,0) [0|0] "" Car\n'
        for n, name in enumerate(names[:-1])
    )
    links = "".join(f"SG_MUL_VAL_ 256 {names[n + 1]} {names[n]} 1-1;\n" for n in range(depth))
    return DBC.replace(" SG_ Lever :", f"{pages} SG_ Lever m1 :") + links


PAST_A_LIMIT = {
    "definitions": (DBC + "SG_\n" * MOST_DEFINITIONS, "example.dbc: it has more than 200,000 definitions"),
    "a huge signal": (DBC.replace("0|12", "0|99999999999"), "line 6: Speed doesn't fit a frame of 64 bytes"),
    "a far signal": (DBC.replace("0|12", "99999999999|12"), "line 6: Speed doesn't fit"),
    "an overhanging signal": (DBC.replace("0|12", "510|12"), "line 6: can't read the layout of Speed"),
    "bits as a float": (DBC.replace("0|12", "0|1e12"), "line 6: can't read the layout of Speed"),
    "multiplexers": (multiplexed(2000), r"line \d+: multiplexers are nested more than 8 deep"),
    "a giant line": (DBC.replace("(0.1,0)", "(" * 100_000), "line 6: .* more than 4,096 characters"),
    "a giant table": (DBC.replace('3 "Drive"', '3 "D" ' * 50_000), "line 8: .* more than 100,000 characters"),
    "a number": (DBC.replace('3 "Drive"', "3" * 5000 + ' "D"'), "line 8: a number has more than 300 digits"),
    "a huge factor": (DBC.replace("0.1,0", "1e999,0"), "speed.signal: its factor must be 1e-100 to"),
    "a tiny factor": (DBC.replace("0.1,0", "1e-320,0"), "its factor must be"),
    "a huge offset": (DBC.replace("0.1,0", "0.1,-1e200"), "its offset no larger"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_dbc_past_a_limit_is_refused(write, case):
    dbc, cause = PAST_A_LIMIT[case]
    with pytest.raises(BadInput, match=cause):
        load_profile(write(dbc=dbc))


def test_a_dbc_may_be_as_large_as_the_limit_and_no_larger(write, tmp_path):
    vehicle = write(dbc=DBC + "x" * (LARGEST_DBC - len(DBC.encode())))
    assert hear(vehicle, "100#03").reason == "the gear is Drive, not Park"
    with (tmp_path / "example.dbc").open("a") as dbc:
        dbc.write("x")
    with pytest.raises(BadInput, match=r"example\.dbc: the file is larger than 16 MB"):
        load_profile(vehicle)


@pytest.mark.parametrize(
    "unused",
    [
        f"BO_ {'9' * 5000} Other: 8 Car\n",
        f"BO_ 1 Other: {'9' * 5000} Car\n SG_ {'x' * 5000} : 0|1@1+\n",
        f"BO_ 1 Other: 8 Car\n SG_ Huge : 0|99999999999@1+ {'(' * 100_000}\nVAL_ ;\n",
    ],
    ids=["id", "length and name", "signal"],
)
def test_a_definition_that_is_not_used_may_be_past_any_limit(write, unused):
    assert hear(write(dbc=unused + DBC), "100#01", speed(0)).lock == "settling"


def test_no_frame_is_longer_than_a_real_one(write):
    profile = load_profile(write(dbc=DBC.replace("Gearbox: 8", "Gearbox: 99999999999")))
    assert profile.signals[0].field.frame_length == 64


def test_multiplexers_work_up_to_the_limit(write):
    vehicle = write(dbc=multiplexed(MOST_MULTIPLEXERS))
    assert [hear(vehicle, lever, speed(0)).lock for lever in ("100#0101", "100#0102")] == [
        "settling",
        "starting",
    ]


def test_a_typo_is_found_among_many_names_by_comparing_few(write, monkeypatch):
    others = "".join(f"BO_ {n} Motor{n}: 8 Car\n SG_ Speed{n} : x\n" for n in range(5000))
    vehicle = write(PROFILE.replace("Motion.Speed", "Moton.Sped"), others + DBC)
    with pytest.raises(BadInput, match=r"did you mean Motion\.Speed"):
        load_profile(vehicle)
    monkeypatch.setattr("parkplay_host.common.user_files.suggest", lambda typed, names: len(list(names)))
    with pytest.raises(BadInput, match=f"; {SHORTLIST}$"):
        load_profile(vehicle)


def test_a_profile_requires_only_so_many_signals(write):
    assert len(load_profile(write(PROFILE + REQUIRE * MOST_REQUIRED)).signals) == MOST_REQUIRED + 2
    with pytest.raises(BadInput, match=r"car\.toml: require: there are more than 32"):
        load_profile(write(PROFILE + REQUIRE * (MOST_REQUIRED + 1)))


def test_a_dongles_speed_has_the_same_limit_on_its_factor(write):
    profile = built_in_vehicles()["toyota-obd"].read_text().replace("[speed]", "[speed]\nscale = 1e-320")
    with pytest.raises(BadInput, match=r"car\.toml: speed: its factor must be"):
        load_profile(write(profile))


def test_a_name_too_long_for_a_file_is_no_file(write):
    with pytest.raises(BadInput, match="neither a file nor built in"):
        load_profile("x" * 1000)
    with pytest.raises(BadInput, match="dbc: there is no file"):
        load_profile(write(PROFILE.replace("example", "x" * 1000)))
