"""`parkplay gate watch` and `parkplay gate vehicles`."""

import io
import json
import signal

import pytest
from click.testing import CliRunner

from parkplay_host.cli import gate_watch, main
from parkplay_host.cli.gate_watch import print_for_person, print_json
from parkplay_host.rig.car import SETTINGS, PretendCar
from parkplay_host.rig.encoding import encode
from parkplay_host.sources.opening import open_source
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.can_logs import DRIVE, PARK, ROLLING, STILL, UNCOUNTED, candump, patient_profile
from tests.support.command import Running
from tests.support.waiting import wait_for


@pytest.fixture
def log(tmp_path):
    (tmp_path / "drive.log").write_text(candump((2, PARK, STILL), (1, PARK, ROLLING), (1, DRIVE, ROLLING)))
    return f"log:{tmp_path}/drive.log"


def gate(*arguments):
    handler = signal.getsignal(signal.SIGTERM)
    try:
        return CliRunner().invoke(main, ["gate", *map(str, arguments)])
    finally:
        signal.signal(signal.SIGTERM, handler)


def test_json_has_a_line_at_the_start_and_for_each_change(log):
    result = gate("watch", "--signal", log, "--vehicle", UNCOUNTED, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [(line["t"], line["parked"]) for line in lines] == [
        (0, False),
        (0, False),
        (1, True),
        (2, False),
        (3, False),
    ]
    assert lines[0]["signals"] == {"gear": None, "speed": None}
    assert lines[-1] == {
        "t": 3.0,
        "parked": False,
        "reason": "the gear is D, not Park",
        "lock": "gear",
        "signals": {"gear": {"value": "D", "age": 0}, "speed": {"value": "10.0 km/h", "age": 0.05}},
    }


def test_a_person_gets_the_gear_speed_age_and_verdict_from_the_settings_file(log, tmp_path):
    (tmp_path / "settings.toml").write_text(f"signal = 'log:drive.log'\nvehicle = '{UNCOUNTED}'\n")
    last = gate("watch", "--config", tmp_path / "settings.toml").stdout.splitlines()[-1]
    assert (
        last == "    3.000 s  LOCKED  the gear is D, not Park  [gear D, 0 ms old; speed 10.0 km/h, 50 ms old]"
    )


def test_a_terminal_also_gets_a_line_that_follows_the_signals(log):
    *_, sample = gate_watch.follow(open_source(log, UNCOUNTED))
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    print_for_person(
        [sample, sample._replace(t=9, signals={"speed": gate_watch.Heard("33.0 km/h", 0.007)})], terminal
    )
    assert terminal.getvalue().count("\n") == 1
    assert "9.000 s  LOCKED  [speed 33.0 km/h, 7 ms old]\r" in terminal.getvalue()


def test_json_leaves_out_the_samples_in_between(log):
    *_, sample = gate_watch.follow(open_source(log, UNCOUNTED))
    print_json([sample, sample._replace(t=9)], out := io.StringIO())
    assert json.loads(out.getvalue())["t"] == 3


def test_the_wrong_vehicle_is_pointed_out(log, caplog):
    assert gate("watch", "--signal", log, "--vehicle", "toyota").exit_code == 0
    assert "id 0x3BC (gear) never appeared" in caplog.text and "probably wrong" in caplog.text


def test_a_recording_shorter_than_the_hold_is_pointed_out(tmp_path, caplog):
    (tmp_path / "short.log").write_text(candump((0.5, PARK, STILL)))
    assert gate("watch", "--signal", f"log:{tmp_path}/short.log", "--vehicle", UNCOUNTED).exit_code == 0
    assert "too short to judge" in caplog.text


def test_staying_parked_is_a_change_of_its_own(tmp_path):
    (tmp_path / "off.log").write_text(candump((2, PARK, STILL), (40, "7FF#00")))
    flags = ["--signal", f"log:{tmp_path}/off.log", "--vehicle", UNCOUNTED, "--json"]
    lines = map(json.loads, gate("watch", *flags, "--stay-parked", 0.5).stdout.splitlines())
    assert [(line["t"], line["parked"], line.get("car_off")) for line in lines][2:] == [
        (1, True, None),
        (2.15, True, True),
        (31.95, False, True),
    ]
    refused = gate("watch", *flags, "--stay-parked", 121)
    assert refused.exit_code == 2 and "--stay-parked: can't be 121" in refused.stderr


def test_a_simulation_has_one_line():
    assert gate("watch", "--signal", "sim:parked").stdout == "    0.000 s  PARKED  simulated: in Park\n"


@pytest.mark.parametrize(
    "arguments", [[], ["--signal", "can:virtual:x"], ["--signal", "can:slcn:x", "--vehicle", "gm"]]
)
def test_bad_usage_is_exit_2(arguments):
    assert gate("watch", *arguments).exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sent", "advice"), [(None, "No frames at all"), ("gm", "probably wrong"), ("hyundai-ev", "")]
)
def test_a_live_bus_without_the_profiles_ids_is_pointed_out(tmp_path, monkeypatch, caplog, sent, advice):
    monkeypatch.setattr(gate_watch, "ADVISE_AFTER", 1e9)
    with PretendCar(tmp_path) as car:
        car.send(encode(load_profile(sent), {}) if sent else [])
        source = open_source(car.signal, "hyundai-ev", SETTINGS)
        samples = gate_watch.follow(source)
        wait_for(lambda: next(samples).t and (not sent or source.decoder.unheard.frames > 4))
        monkeypatch.setattr(gate_watch, "ADVISE_AFTER", 0)
        for _ in range(3):
            next(samples)
        samples.close()
    assert len(caplog.records) == bool(advice) and advice in caplog.text
    assert source.verdict().reason == "the CAN adapter was closed"


@pytest.mark.slow
def test_the_real_command_prints_each_change_as_it_happens(tmp_path):
    profile = load_profile("hyundai-ev")
    flags = ["--vehicle", patient_profile(tmp_path), "--adapter", "sleep_after_open=0", "--json"]
    with PretendCar(tmp_path) as car, Running("gate", "watch", "--signal", car.signal, *flags) as watching:

        def shows(lock):
            return wait_for(
                lambda: next((each for each in map(json.loads, watching.out) if each["lock"] == lock), 0)
            )

        car.send(encode(profile, {}))
        assert shows(None)["t"] >= 1
        car.write(b"t37280000050000000000\r")  # gone again within milliseconds
        assert shows("gear")["reason"] == "the gear is D, not Park"
        car.unplug()
        shows("adapter")
        assert watching.stop() == 0
    assert json.loads(watching.out[0])["t"] == 0 and "Traceback" not in watching.stderr


def test_vehicles_are_listed_with_their_models_and_evidence():
    listed = json.loads(gate("vehicles", "--json").stdout)
    text = gate("vehicles").stdout
    assert [car["signal"] for car in listed].count("obd") == 22 and len(listed) == 40
    assert max(map(len, text.splitlines())) <= 100
    for car, block in zip(listed, text.split("\n\n")[:-1], strict=True):
        fits, does_not_fit = " ".join(car["fits"]), " ".join(car["does_not_fit"])
        assert " ".join(block.split()) == (
            f"{car['vehicle']} {car['name']} Fits: {fits} "
            f"Doesn't fit: {does_not_fit} Evidence: {car['evidence']}"
        )
