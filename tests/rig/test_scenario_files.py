"""An engineer's own scenarios: what they can say, and what is said of a mistake in them."""

import json

import pytest
from click.testing import CliRunner

from parkplay_host.cli import main
from parkplay_host.common.errors import BadInput
from parkplay_host.gate import gate
from parkplay_host.rig.encoding import encode
from parkplay_host.rig.scenarios import choose_scenarios
from parkplay_host.sources.profiles.profile import built_in_vehicles, load_profile
from tests.rig.paced_clock import pace_the_rig

LOCKED = 'expect = "locked"'


def scenario(*steps, name="Mine"):
    return f'[[scenario]]\nname = "{name}"\nsteps = [{", ".join(f"{{ {step} }}" for step in steps)}]\n'


@pytest.fixture
def choose(tmp_path):
    def choose(text, vehicle="hyundai-ev", **options):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return choose_scenarios(load_profile(vehicle), paths=[tmp_path / "mine.toml"], **options).scenarios

    return choose


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('gaer = "D"', "gaer: unknown key; did you mean gear?"),
        ("wait = 2", "wait: unknown key; did you mean wait_ms?"),
        ('gear = "X"', "the gear has no value named 'X'; choose from P, D, N, R"),
        ("gear = 16", "16 doesn't fit the gear, which holds 0 to 15"),
        ("gear = true", 'gear: can\'t be True; write a name, such as "D", or a raw value'),
        ('brake = "Off"', "the profile has no signal 'brake'"),
        ('speed = "fast"', "speed: can't be 'fast'; it should be a valid number"),
        ("speed = nan", "speed: can't be nan"),
        ("speed = -3", "this car's speed signal can't say -3 km/h"),
        ("raw = { sped = 1 }", "the profile has no signal 'sped'; did you mean speed?"),
        ("raw = { speed = 1.5 }", "1.5 doesn't fit the speed"),
        ("raw = {}", "raw: can't be {}; write signals with their raw values"),
        ('gear = "D", lever = "parked"', "it gives one signal two values"),
        ('gear = "D", expect = "locked"', "expect doesn't go with gear; begin a new step"),
        ("once = true", "it does nothing"),
        ("", "it does nothing"),
        ("silence = []", "silence: can't be []; write a name in quotes"),
        ('silence = ["gear", "wheel"]', "the profile has no signal 'wheel'"),
        ("wait_ms = 60001", "wait_ms: can't be 60001; it should be less than or equal to 60000"),
        ("wait_ms = 0.5", "wait_ms: can't be 0.5; it should be a valid integer"),
        ('fault = "adaptor loss"', "there is no fault 'adaptor loss'; did you mean adapter loss?"),
        ('fault = "hung dongle"', "the fault 'hung dongle' needs a profile for a dongle"),
        ('expect = "open"', "expect: can't be 'open'; it should be 'locked' or 'parked'"),
        ('expect = "locked", reason = "gaer"', "there is no reason 'gaer'; did you mean gear?"),
        ('expect = "locked", not_before_ms = 5', 'not_before_ms goes only with expect = "parked"'),
        ('expect = "parked", reason = "gear"', 'reason goes only with expect = "locked"'),
        ('expect = "parked", not_before_ms = 9, within_ms = 9', "not_before_ms must be less than within_ms"),
    ],
)
def test_a_mistake_names_its_file_step_and_cause(choose, step, cause, tmp_path):
    with pytest.raises(BadInput) as mistake:
        choose(scenario('gear = "D"', LOCKED, name="Fine") + scenario("wait_ms = 1", step, LOCKED))
    assert str(mistake.value).startswith(f"{tmp_path / 'mine.toml'}: scenario 2 ('Mine'), step 2: {cause}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "scenario: this is missing"),
        ("scenario = 1", "scenario: write [[scenario]]"),
        ("scenario = [1]", "scenario 1: write [[scenario]]"),
        (scenario(LOCKED).replace("[[scenario]]", "[scenario]"), "scenario: write [[scenario]]"),
        (
            scenario(LOCKED).replace("steps", "step"),
            "scenario 1 ('Mine'): step: unknown key; did you mean steps",
        ),
        ('[[scenario]]\nsteps = ["gear D"]', "scenario 1, step 1: write the steps as a list"),
        (scenario('gear = "D"'), "scenario 1 ('Mine'): it has no expect step"),
        (scenario(LOCKED) * 2, "scenario 2 ('Mine'): an earlier scenario has this name"),
        (scenario(LOCKED) + 'for_each = "signal"', "put {signal} in its name"),
        (scenario(*[LOCKED] * 201), "at most 200"),
    ],
)
def test_a_mistake_outside_a_step(choose, text, cause):
    with pytest.raises(BadInput, match=r"mine\.toml: ") as mistake:
        choose(text)
    assert cause in str(mistake.value)


@pytest.mark.parametrize(
    ("step", "vehicle", "on_bench", "cause"),
    [
        ('fault = "frozen gateway"', "gm", False, "the profile names none"),
        ('fault = "adapter loss"', "gm", True, "can't be made on a bench"),
        ('short = "gear"', "ford-obd", False, "short needs a profile for an adapter"),
        ('gear = "D", once = true', "ford-obd", False, "once needs a profile for an adapter"),
    ],
)
def test_a_step_that_cannot_be_tried_is_never_passed_over(choose, step, vehicle, on_bench, cause):
    with pytest.raises(BadInput, match=f"step 1: .*{cause}"):
        choose(scenario(step, LOCKED), vehicle, on_bench=on_bench)


@pytest.mark.parametrize("vehicle", ["bmw-e", "tesla-model3", "subaru", "toyota-obd"])
@pytest.mark.parametrize("kmh", [0, 0.49, 0.5, 0.51, 30])
def test_a_speed_is_never_rounded_across_the_limit(choose, vehicle, kmh):
    [(_, _, [(_, send), _])] = choose(scenario(f"speed = {kmh}", LOCKED), vehicle)
    profile = load_profile(vehicle)
    speed = profile.signals[1]
    [frame] = [each for each in encode(profile, send.values) if each not in encode(profile, {})] or [None]
    sent = speed.read(frame.data, 0).value if frame else 0
    assert (sent >= 0.5) == (kmh >= 0.5) and sent == pytest.approx(kmh, abs=1)


@pytest.mark.parametrize("vehicle", built_in_vehicles())
def test_the_listed_scenarios_are_the_built_in_ones(choose, vehicle):
    listed = CliRunner().invoke(main, ["gate", "test", "--vehicle", vehicle, "--list"]).stdout
    built_in = choose_scenarios(load_profile(vehicle)).scenarios
    written = [each.written for each in built_in if each.written]
    assert 1 <= len(built_in) - len(written) <= 2  # the starts
    assert [each.written for each in choose(listed, vehicle)] == written


RUNS = {
    "a brief silence": (
        ['silence = "all"', "wait_ms = 40", "repair = true", 'expect = "parked", for_ms = 250'],
        None,
    ),
    "two locks, and a wait": (
        [
            *('gear = "r", speed = 3', "wait_ms = 100", 'expect = "locked", reason = "gear"'),
            *('gear = "P"', 'expect = "locked", reason = "moving"', "speed = 0", 'expect = "parked"'),
            *('silence = "gear"', 'expect = "locked", reason = "silent"'),
        ],
        None,
    ),
    "a frozen gateway hides Drive": (
        ['fault = "frozen gateway"', 'gear = "D"', 'expect = "locked", reason = "silent"'],
        None,
    ),
    "too slow": (['silence = "gear"', 'expect = "locked", within_ms = 50'], "step 2: locking took"),
    "no lock": (["speed = 0.4", LOCKED], "step 2: a move was accepted"),
    "another reason": (['gear = "N"', 'expect = "locked", reason = "moving"'], "reason gear, not moving"),
    "not parked": (['gear = "N"', 'expect = "parked"'], "step 2: the gate locked: the gear is N"),
    "opens late": (
        ['gear = "N"', LOCKED, 'gear = "P"', 'expect = "parked", within_ms = 100'],
        "step 4: the gate was still locked after 100 ms",
    ),
    "opens in between": (
        ['gear = "N"', LOCKED, 'gear = "P"', "wait_ms = 400", 'gear = "N"', "wait_ms = 50", LOCKED],
        "step 7: the gate opened",
    ),
}


@pytest.mark.slow
def test_scenarios_pass_and_fail_by_their_own_steps_and_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    pace_the_rig(monkeypatch.setattr)
    (tmp_path / "mine.toml").write_text(
        "".join(scenario(*steps, name=name) for name, (steps, _) in RUNS.items())
    )
    flags = ["--vehicle", "hyundai-ev", "--scenarios", str(tmp_path / "mine.toml"), "--json"]
    result = CliRunner().invoke(main, ["gate", "test", *flags])
    told = {each["name"]: each for each in json.loads(result.stdout)["scenarios"]}
    assert result.exit_code == 1 and list(told) == list(RUNS)
    for name, (_, failure) in RUNS.items():
        assert told[name]["failure"] is None if failure is None else failure in told[name]["failure"], name

    after_a_wait, by_silence = told["two locks, and a wait"]["locks"]
    assert after_a_wait["refused_ms"] is None and after_a_wait["limit_ms"] == 500
    assert by_silence["refused_ms"] > 100 and by_silence["limit_ms"] == 700
    timeline = told["two locks, and a wait"]["timeline"]
    changes = [change for change in timeline["gate"] if change["t"] >= 0]
    assert [change["lock"] for change in changes] == ["gear", "moving", "settling", None, "silent"]
    assert ("0x372", "0000070000000000", "gear R") in [
        (frame["id"], frame["data"], frame["says"]) for frame in changes[0]["frames"]
    ]
    assert [each["value"] for each in timeline["signals"]["speed"]] == ["0.0 km/h", "3.0 km/h", "0.0 km/h"]
