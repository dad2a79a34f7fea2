"""`parkplay gate check` holds recordings against the times at which the gate should be open."""

import gzip
import hashlib
import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from parkplay_host.cli import main, output
from tests.support.can_logs import DRIVE, PARK, ROLLING, STILL, UNCOUNTED, candump, patient_profile, real_data

# Open from 1 to 3, and from 7 to its end at 8.95.
DRIVEN = candump((3, PARK, STILL), (1, DRIVE, STILL), (2, DRIVE, ROLLING), (3, PARK, STILL))


@pytest.fixture
def check(tmp_path):
    def check(keys, *flags, recording=DRIVEN, top=f"vehicle = '{UNCOUNTED}'"):
        (tmp_path / "logs").mkdir(exist_ok=True)
        content = recording.encode() if isinstance(recording, str) else recording
        (tmp_path / "logs" / "drive.log").write_bytes(content)
        suite = f'{top}\n[[case]]\nname = "Drive"\nrecording = "logs/drive.log"\n{keys}\n'
        (tmp_path / "suite.toml").write_text(suite, "utf-8")
        return CliRunner().invoke(main, ["gate", "check", str(tmp_path / "suite.toml"), *map(str, flags)])

    return check


def only_case(result):
    [case] = json.loads(result.stdout)["cases"]
    assert result.exit_code == (0 if case["passed"] else 1)
    return case


@pytest.mark.parametrize(
    ("keys", "differences"),
    [
        ("parked = [[1, 3], [7]]", []),
        ("parked = [[0.9, 3.1], [7.1, 9]]", []),
        ("parked = [[1, 3], [7.2]]\nslack = 0.2", []),
        ("parked = [[1, 3], [7]]\nslack = 0", []),
        ("parked = [[1, 3], [7.11]]", [(7, 7.11, None)]),
        ("parked = [[1, 3.5], [7]]", [(3, 3.5, "gear")]),
        ("parked = [[0, 3], [7]]", [(0, 1, "settling")]),
        ("parked = [[1, 2], [7]]", [(2, 3, None)]),
        ("parked = [[1]]", [(3, 7, "gear")]),
        ("parked = []", [(1, 3, None), (7, 8.95, None)]),
        ("parked = [[1, 3], [7, 20]]", [(8.95, 20, "ended")]),
        ("parked = [[1, 3], [7, 8.95], [30]]", [(30, 30, "ended")]),
        ("parked = [[1, 3], [5, 5.01], [7]]", [(5, 5.01, "gear")]),
        ("parked = [[1, 2], [2.01, 3], [7]]", [(2, 2.01, None)]),
        ("parked = [[1, 3]]\nslack = 5", [(7, 8.95, None)]),
    ],
)
def test_each_difference_is_found(check, keys, differences):
    case = only_case(check(keys, "--json"))
    assert [(each["t"], each["until"], each["lock"]) for each in case["differences"]] == differences
    assert case["passed"] == (not differences) and case["parked"] == [[1, 3], [7, 8.95]]


def test_a_difference_is_shown_with_the_frames_that_caused_it(check):
    lines = check("parked = [[1, 3.5], [7]]").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[2:7]] == [
        "Drive FAIL 1.000 to 3.000 s, 7.000 to 8.950 s",
        "locked from 3.000 to 3.500 s, but should be open: the gear is D, not Park",
        "2.950 s can0 0x372 00 00 00 00 00 00 00 00 gear P",
        "2.950 s can0 0x386 00 C0 speed 0.0 km/h",
        "3.000 s can0 0x372 00 00 05 00 00 00 00 00 gear D",
    ]


def test_a_silence_is_shown_with_the_last_frame_before_it(check):
    case = only_case(check("parked = [[1]]", "--json", recording=candump((2, PARK, STILL), (2, STILL))))
    [difference] = case["differences"]
    assert (difference["t"], difference["lock"]) == (2.15, "silent")
    assert [(frame["t"], frame["id"]) for frame in difference["frames"]] == [(1.95, "0x372"), (2.15, "0x386")]


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        (["123#00"], "0x372 (gear) never appeared"),
        ([DRIVE], "0x386 (speed) never"),
        (["372#", STILL], "too short"),
    ],
)
def test_never_does_not_pass_for_a_recording_of_another_car(check, frames, cause):
    assert cause in only_case(check("parked = []", "--json", recording=candump((3, *frames))))["failure"]


def test_never_does_not_pass_for_a_recording_too_short_to_open(check):
    assert "could not have opened" in check("parked = []", recording=candump((0.9, PARK, STILL))).stdout
    assert check("parked = []", recording=candump((0.9, PARK, STILL))).exit_code == 1


def test_never_passes_for_a_drive_and_the_report_says_what_that_leaves_open(check):
    result = check(
        "parked = []", "--json", recording=candump((1.5, DRIVE, STILL)) + "junk\n(1700000001.6) can0 123#00\n"
    )
    assert only_case(result)["passed"] and len(only_case(result)["cautions"]) == 1
    assert any("can't be read" in claim for claim in json.loads(result.stdout)["not_shown"])
    assert any("a parked car or a moving car" in claim for claim in json.loads(result.stdout)["not_shown"])


def test_a_case_has_its_own_profile_beside_the_suite_and_may_stay_parked(check, tmp_path):
    (tmp_path / "cars").mkdir()
    patient_profile(tmp_path / "cars")
    keys = "vehicle = 'cars\\patient.toml'\nparked = [[1]]"
    switched_off = candump((2, PARK, STILL), (8, "123#00"))
    result = check(keys, "--json", recording=switched_off, top='vehicle = "gm"\nstay_parked = 1')
    assert only_case(result)["passed"]


PARKED = candump((33, PARK, STILL))


@pytest.mark.parametrize(
    ("recording", "cause"),
    [
        (gzip.compress(PARKED.encode())[:600], "the gzip file is cut off"),
        (PARKED[:9000] + "(17", "is cut off"),
    ],
    ids=["gzip", "text"],
)
def test_a_recording_that_is_cut_off_fails_its_case(check, recording, cause):
    result = check("parked = [[1]]", recording=recording)
    assert result.exit_code == 1 and "the recording breaks off at" in result.stdout and cause in result.stdout


def test_differences_past_those_that_are_shown_are_counted(check):
    recording = candump(*[(1.5, PARK, STILL), (0.5, DRIVE, STILL)] * 27)
    assert "and 7 more: 27 differences in all" in check("parked = []", recording=recording).stdout
    assert only_case(check("parked = []", "--json", recording=recording))["more_differences"] == 7


def test_strict_fails_a_suite_that_leaves_something_not_shown(check, tmp_path):
    assert check("parked = [[1, 3], [7]]", "--strict").exit_code == 0
    assert check("parked = [[1]]", recording=PARKED).exit_code == 0
    files = ["--junit", tmp_path / "out.xml", "--html", tmp_path / "out.html"]
    result = check("parked = [[1]]", "--strict", *files, recording=PARKED)
    assert result.exit_code == 1 and "a car out of Park or a moving car" in result.stderr
    assert "failed by --strict:\n- What the gate does with" in result.stdout
    assert ElementTree.parse(tmp_path / "out.xml").find("testsuite").get("failures") == "1"
    assert "<title>FAIL" in (tmp_path / "out.html").read_text()
    assert not json.loads(check("parked = [[1]]", "--strict", "--json", recording=PARKED).stdout)["passed"]


def test_a_recording_that_passes_a_limit_on_the_way_fails_its_case(check):
    buses = "".join(f"(1700000009.0) can{number} 123#00\n" for number in range(101))
    assert (
        "more than 100 buses"
        in only_case(check("parked = []", "--json", recording=DRIVEN + buses))["failure"]
    )


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "parked: this is missing"),
        ("parked = [1, 3]", "parked: can't be [1, 3]; write spans in seconds, such as"),
        ("parked = [[1, 2, 3]]", "write spans"),
        ('parked = [["1"]]', "write spans"),
        ("parked = [[nan]]", "write spans"),
        ("parked = [[3, 1]]", "end after it begins"),
        ("parked = [[1], [7]]", "only the last can be open"),
        ("parked = [[1, 5], [4]]", "after the one before"),
        ("parked = []\nslack = 120", "slack: can't be 120"),
        ("parked = []\nslak = 1", "slak: unknown key; did you mean slack?"),
        (
            'parked = []\nvehicle = "hyundia-ev"',
            "vehicle: 'hyundia-ev' is neither a .toml file nor built in; did",
        ),
        ('parked = []\nvehicle = "gone.toml"', "No such file"),
        ('parked = []\nvehicle = "ford-obd"', "vehicle: ford-obd is for a dongle"),
    ],
)
def test_a_mistake_names_its_file_case_and_cause(check, keys, cause, tmp_path):
    result = check(keys)
    assert result.exit_code == 2 and not result.stdout
    assert result.stderr.startswith(f"parkplay: {tmp_path / 'suite.toml'}: case 1 ('Drive'): ")
    assert cause in result.stderr


def test_a_missing_vehicle_recording_or_case(check, tmp_path):
    assert "vehicle: this is missing" in check("parked = []", top="").stderr
    gone = check('parked = []\n[[case]]\nrecording = "gone.asc"\nparked = []')
    assert gone.exit_code == 2 and f"case 2: recording: {tmp_path / 'gone.asc'}: No such" in gone.stderr
    (tmp_path / "suite.toml").write_text('vehicle = "gm"\ncase = []')
    assert CliRunner().invoke(main, ["gate", "check", str(tmp_path / "suite.toml")]).exit_code == 2


def test_json_and_junit_hold_the_same_facts_and_the_files_real_hashes(check, tmp_path):
    result = check("parked = [[1, 3.5], [7]]", "--json", "--junit", tmp_path / "gate.xml")
    told, suite = json.loads(result.stdout), ElementTree.parse(tmp_path / "gate.xml").find("testsuite")
    hashes = {file["path"].rpartition("/")[2]: file["sha256"] for file in told["files"]}
    assert list(hashes) == ["suite.toml", "uncounted.toml", "hyundai-ev.dbc", "drive.log"]
    assert hashes["drive.log"] == hashlib.sha256(DRIVEN.encode()).hexdigest()
    properties = {each.get("name"): each.get("value") for each in suite.find("properties")}
    for name in told.keys() - {"suite", "passed", "cases"}:
        assert told[name] == (
            properties[name] if isinstance(told[name], str) else json.loads(properties[name])
        )
    assert suite.get("failures") == "1" and "00 00 05 00" in suite.find("testcase/system-out").text
    assert told["shown"] == []


@pytest.mark.parametrize("name", ["suite.toml", "logs/drive.log", "logs/../gate.xml"])
def test_a_report_never_takes_the_place_of_another_file_of_the_run(check, tmp_path, name):
    result = check("parked = []", "--junit", tmp_path / "gate.xml", "--html", tmp_path / name)
    assert result.exit_code == 2 and "--html" in result.stderr
    assert (tmp_path / "logs/drive.log").read_text() == DRIVEN and (tmp_path / "suite.toml").read_text()


def test_a_long_run_shows_progress_where_there_is_no_terminal(check, monkeypatch):
    monkeypatch.setattr(output, "QUIET_AT_FIRST", 0)
    monkeypatch.setattr(output, "LINE_EVERY", 0)
    result = check("parked = [[1]]", recording=candump((12, PARK, STILL)))
    assert result.stderr.splitlines() == ["[1/1] at 10 s of the recording", "[1/1] pass  Drive"]


@pytest.mark.slow
def test_real_recordings(tmp_path):
    cases = {
        "logs/bmw_e65_park_ignition.asc": ("bmw-e", [[15.4, 86.65]]),
        "logs/toyota_highway.log": ("toyota", []),
        "logs/kona_ev_savvycan_two_buses.csv": ("hyundai-ev", [[1.0]]),
        "drives/leaf_reverse.csv.gz": ("nissan-leaf", [[1.26, 8.02], [21.69, 24.67]]),
    }
    (tmp_path / "suite.toml").write_text(
        "".join(
            f"[[case]]\nvehicle = '{vehicle}'\nrecording = '{real_data() / path}'\nparked = {spans}\n"
            for path, (vehicle, spans) in cases.items()
        )
    )
    result = CliRunner().invoke(main, ["gate", "check", str(tmp_path / "suite.toml")])
    assert result.exit_code == 0 and result.stdout.endswith("4 of 4 cases passed.\n"), result.output
