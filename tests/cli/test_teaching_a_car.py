"""`gate detect`, `gate learn` and `gate record`, as an owner runs them."""

import json
import shlex
import signal

import pytest

from parkplay_host.rig.car import SETTINGS
from parkplay_host.setup import teaching
from parkplay_host.setup.steps import MoveLever, Working, YesOrNo
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.can_logs import PARK, STILL, candump, changes, open_spells, real_data
from tests.support.command import Running, run
from tests.support.small_car import GEAR, MARKS, LiveCar, frames, places
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

QUICK = ["--adapter", "sleep_after_open=0"]


@pytest.fixture
def drive(tmp_path):
    lines = (f"({each.at + 1000:.3f}) can0 {each.id:03X}#{each.data.hex()}\n" for each in frames())
    (path := tmp_path / 'my "drive".log').write_text("".join(lines))
    return path


def learn(recording, marks, out, *more):
    return run("gate", "learn", "--signal", f"log:{recording}", "--marks", marks, "--out", out, *more)


def said(result):
    return " ".join((result.stdout + result.stderr).split())


def test_a_recording_becomes_a_profile_that_the_printed_command_can_watch(drive, tmp_path):
    out = tmp_path / "new folder" / "Oma's Käfer.toml"
    result = learn(drive, MARKS, out)
    assert result.returncode == 0 and "It read 1 for P, 2 for R, 3 for N, 4 for D." in said(result)
    profile = load_profile(str(out))
    assert (profile.name, profile.evidence[:27]) == ("Oma's Käfer", 'learned from my "drive".log')
    _, *command = shlex.split(result.stdout.strip().splitlines()[-1])
    opened = [
        line["t"] for line in map(json.loads, run(*command, "--json").stdout.splitlines()) if line["parked"]
    ]
    assert opened == [1, 14]


def test_no_earlier_file_is_lost(drive, tmp_path):
    own = 'BO_ 256 Box: 8 Car\n SG_ Stick : 8|8@1+ (1,0) [0|0] "" Car\n'
    (tmp_path / "car.dbc").write_text(own)
    (tmp_path / "car.toml").write_text("# mine")
    result = learn(drive, MARKS, tmp_path / "car.toml", "--dbc", tmp_path / "car.dbc")
    assert "The gear is Box.Stick (id 0x100" in said(result) and "is now car-2.toml" in result.stderr
    assert said(result).count("has no signal that does this") == 1
    assert [(tmp_path / name).read_text() for name in ("car.dbc", "car-2.toml")] == [own, "# mine"]
    assert open_spells(changes(drive, tmp_path / "car.toml")) == [(1, 3), (14, None)]


def test_thin_evidence_names_the_gear_and_what_is_missing_and_writes_nothing(drive, tmp_path):
    result = learn(drive, MARKS.replace("coasting=9.6-11.4,", ""), tmp_path / "new" / "car.toml")
    assert result.returncode == 1 and "The gear is id 0x100" in result.stdout
    assert "Movement is missing" in result.stderr and list(tmp_path.iterdir()) == [drive]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("learn --signal log:drive.log --out car.toml", "a recording needs --marks"),
        ("learn --signal can:virtual:a --marks P=1-2 --out car.toml", "--marks is for a recording"),
        ("learn --signal can:virtual:a --out car.dbc", "name the profile, such as car.toml"),
        ("learn --signal can:virtual:a --out /dev/null", "is a folder, a pipe or a device"),
        ("record --signal can:virtual:a --out car.log --seconds nan", "write a number above 0"),
    ],
)
def test_a_mistake_is_named_before_anyone_shifts(tmp_path, flags, message):
    result = run("gate", *flags.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def test_leaving_writes_nothing(tmp_path):
    result = run("gate", "learn", "--signal", "can:virtual:a", "--out", "car.toml", cwd=tmp_path, input="")
    assert result.returncode == 1 and "nothing was written" in result.stderr and not any(tmp_path.iterdir())


def test_a_manual_car_is_taught_by_its_brakes(tmp_path, monkeypatch):
    def answer(step):
        match step:
            case MoveLever(position=position):
                car.shift("P" if position == "brake" else "R", rolling=position == "coasting")
            case YesOrNo(question):
                return question != "has_park"
            case Working():
                return counted.append
        return None

    monkeypatch.setattr(teaching, "HOLD", 0.4)
    counted = []
    with LiveCar(tmp_path) as car, pytest.raises(StopIteration) as end:
        machine = teaching.learn_car(car.signal, SETTINGS)
        step = next(machine)
        while True:
            step = machine.send(answer(step))
    lesson = end.value.value
    assert counted == [3, 2, 1]
    assert places(lesson.levers) == [(GEAR, "8|2@1")] and lesson.levers[0].parked == {1}


def test_what_is_recorded_can_be_looked_at(tmp_path):
    out = tmp_path / "car.log"
    out.write_text("an earlier drive")
    with LiveCar(tmp_path) as car:
        assert (
            run("gate", "record", "--signal", car.signal, *QUICK, "--out", out, "--seconds", 0.5).returncode
            == 0
        )
        with Running("gate", "record", "--signal", car.signal, *QUICK, "--out", out) as recording:
            wait_for((tmp_path / "car-3.log").exists)
            assert recording.stop(signal.SIGINT) == 0
    assert (
        set(car.commands.split()) == {b"L", b"C"}
        and (tmp_path / "car-2.log").read_text() == "an earlier drive"
    )
    assert f"Saved {out.read_text().count(chr(10))} frames" in recording.out[0]
    result = run("gate", "detect", "--signal", f"log:{tmp_path}/car-3.log")
    assert (
        result.returncode == 1 and "with 2 ids: 0x100 0x200" in said(result) and "gate learn" in result.stderr
    )


def test_detect_lists_the_vehicles_that_fit(tmp_path):
    (log := tmp_path / "car.log").write_text(candump((1, PARK, STILL)))
    assert "hyundai-ev: Hyundai" in run("gate", "detect", "--signal", f"log:{log}").stdout
    result = run("gate", "detect", "--signal", f"log:{log}", "--json")
    assert (result.returncode, json.loads(result.stdout)) == (0, {"vehicles": ["hyundai-ev"]})
    log.write_text(candump((1, PARK)))
    result = run("gate", "detect", "--signal", f"log:{log}", "--json")
    assert (result.returncode, json.loads(result.stdout)) == (1, {"vehicles": []})


def test_a_leaf_learned_on_one_drive_is_right_on_two_others(tmp_path):
    drives, out = real_data() / "drives", tmp_path / "leaf.toml"
    marks = "P=2-9.5,R=10-10.9,N=11.2-12,D=12.4-17,moving=17.7-18.6,P=23-29"
    assert learn(drives / "leaf_prnd.crtd.gz", marks, out).returncode == 0
    assert open_spells(changes(drives / "leaf_forward.csv.gz", out)) == [(1.257, 9.1), (21.034, 25.071)]
    assert open_spells(changes(drives / "leaf_reverse.csv.gz", out)) == [(1.257, 8.019), (21.688, 24.672)]


@pytest.mark.parametrize(
    ("recording", "marks", "gear"),
    [
        ("genesis_noecu_prnd.log.gz", "P=0.5-4,R=4.6-5.5,N=6-7,D=7.5-9,P=12.5-15", "0x43F, bits 8|4@1"),
        ("prius2_pnrd.log.gz", "P=0.1-2.5,N=3-4.3,R=4.8-6,D=6.5-7.8,P=8.5-10.4", "0x120, bits 40|4@1"),
        # It stands throughout, so this mark of movement is false.
        (
            "g35_prndl.trc.gz",
            "P=0-0.4,D=0.8-1,moving=1.1-1.5,N=1.7-2.3,R=2.5-3.2,P=3.4-5",
            "0x251, bits 24|4@1",
        ),
    ],
)
def test_real_cars_that_never_move_show_their_gear_and_no_speed(tmp_path, recording, marks, gear):
    result = learn(real_data() / "drives" / recording, marks, tmp_path / "car.toml")
    assert said(result).startswith(f"The gear is id {gear},") and "may be" not in result.stdout
    assert result.returncode == 1 and "Movement is missing" in result.stderr and not any(tmp_path.iterdir())
