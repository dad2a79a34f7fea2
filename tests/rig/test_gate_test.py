"""`parkplay gate test` passes a sound gate, and fails gates that are broken in different ways."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from parkplay_host.cli import main
from parkplay_host.display.dashboard import Dashboard
from parkplay_host.display.paint.painter import Painter
from parkplay_host.display.room_link import RoomLink
from parkplay_host.display.screens import lock
from parkplay_host.display.speaker import Speaker
from parkplay_host.gate import gate, switched_off
from parkplay_host.gate.policy import Finding, Standstill
from parkplay_host.gate.verdict import Verdict
from parkplay_host.rig import stage, trial
from parkplay_host.rig.run import MOST_TRIES
from parkplay_host.rig.trial import CarState, Trial
from parkplay_host.room import seats
from parkplay_host.server.watchers import Watcher
from parkplay_host.sources.can.decoder import RollingCounter
from parkplay_host.sources.can.live import LiveBus
from parkplay_host.sources.obd import asking
from parkplay_host.sources.obd.elm327 import read_reply
from parkplay_host.sources.profiles.signals import CanSignal, Field
from parkplay_host.sources.source import Source
from tests.rig.paced_clock import pace_the_rig
from tests.sources.profiles.test_profile import DBC, STILL
from tests.support.command import run

pytestmark = pytest.mark.slow

PROMISED = [
    "start behind a frozen gateway",
    "start in Drive",
    "gear: D",
    "gear: N",
    "gear: R",
    "rolling forwards in Park",
    "a single frame out of Park",
    "a move behind an unread frame",
    "a flicker through Park",
    "leaving Park on the bot's turn",
    "silence of gear",
    "silence of speed",
    "invalid gear: unlisted value 1",
    "short frames of gear",
    "short frames of speed",
    "a frozen gateway",
    "a garbled line",
    "adapter loss",
    "adapter reconnect while locked",
    "phone reconnect while locked",
    "browser table reconnect while locked",
    "return to Park",
]


def test_the_real_command_passes_every_scenario(tmp_path):
    result = run(
        "gate", "test", "--vehicle", "hyundai-ev", "--json", "--junit", tmp_path / "out" / "gate.xml"
    )
    assert result.returncode == 0, result.stdout + result.stderr
    told = json.loads(result.stdout)
    scenarios = {scenario["name"]: scenario for scenario in told["scenarios"]}
    assert told["passed"] and set(PROMISED) <= set(scenarios)
    for time in ("refused_ms", "hidden_ms", "told_ms", "browser_ms", "quiet_ms"):
        assert all(scenarios[name][time] > 0 for name in PROMISED[2:])
    cases = ElementTree.parse(tmp_path / "out" / "gate.xml").findall("testsuite/testcase")
    assert [case.get("name") for case in cases] == list(scenarios)
    assert scenarios["a move behind an unread frame"]["refused_ms"] >= 110
    assert result.stderr.splitlines()[-1] == f"[{len(cases)}/{len(cases)}] pass  return to Park"


def ignores_speed(patch):
    patch(Standstill, "_judge_valid", lambda self, reading: Finding(reading.at, "0", None))


def pads_short_frames(patch):
    read = Field.read
    patch(Field, "read", lambda self, data: read(self, data.ljust(8, b"\0")))


def never_times_out(patch):
    kept = gate._Kept
    patch(gate, "_Kept", lambda finding, stale_at: kept(finding, float("inf")))


def ignores_counters(patch):
    patch(RollingCounter, "take_reading", lambda self: "new")


def trusts_a_counter_that_never_moved(patch):
    take, see = RollingCounter.take_reading, RollingCounter.see
    values = set()
    patch(RollingCounter, "see", lambda self, value: (values.add(value), see(self, value)))
    patch(RollingCounter, "take_reading", lambda self: take(self) if len(values) > 1 else "new")


def has_a_short_hold(patch):
    """As they all do here, to save time."""


def takes_drive_for_silence(patch):
    read = CanSignal.read

    def only_good_news(signal, data, at):
        reading = read(signal, data, at)
        return None if reading is None or signal.requirement.judge(reading).objection else reading

    patch(CanSignal, "read", only_good_news)


def is_always_open(patch):
    patch(LiveBus, "verdict", lambda self: Verdict(None, "", 0))


def never_opens(patch):
    patch(LiveBus, "verdict", lambda self: Verdict("gear", "stuck"))


def leaves_the_table_in_sight(patch):
    look, last = RoomLink.look, []

    def stale(room_link):
        view = look(room_link)
        last[:] = [view["table"]] if view["table"] else last
        return view | {"table": last[0] if last else None}

    patch(RoomLink, "look", stale)


def does_not_draw_locked_frames(patch):
    draw = Dashboard.draw
    patch(Dashboard, "draw", lambda self, view, *rest: [] if view["lock"] else draw(self, view, *rest))


def paints_locked_frames_without_showing_them(patch):
    draw = Dashboard.draw
    patch(Dashboard, "draw", lambda self, view, *rest: draw(self, view, *rest) * (not view["lock"]))


def leaves_one_row_of_pixels(patch):
    repaint = Painter._repaint

    def all_but_the_top(painter, patch, scene, *rest):
        repaint(painter, patch if scene.backdrop else patch.move(0, 1), scene, *rest)

    patch(Painter, "_repaint", all_but_the_top)


def goes_black_without_a_word(patch):
    patch(lock, "draw", lambda page: None)


def keeps_sounding(patch):
    patch(Speaker, "hush", lambda self: None)


def judges_a_move_before_reading(patch):
    patch(Source, "drain", lambda self: None)


def leaves_the_game_in_the_browser(patch):
    tell = Watcher.tell

    async def all_but_clear(watcher, message):
        if message["type"] != "clear":
            await tell(watcher, message)

    patch(Watcher, "tell", all_but_clear)


def is_not_asked_by_the_room(patch):
    follow = seats.follow_gate
    patch(
        seats, "follow_gate", lambda state, verdict: None if state.verdict.parked else follow(state, verdict)
    )


@pytest.mark.parametrize(
    ("fault", "scenario", "failure"),
    [
        (ignores_speed, "rolling", "a move was accepted"),
        (pads_short_frames, "short frames of gear", "a move was accepted"),
        (never_times_out, "silence of speed", "a move was accepted"),
        (ignores_counters, "frozen gateway", "a move was accepted"),
        (trusts_a_counter_that_never_moved, "behind a frozen", "the gate opened"),
        (has_a_short_hold, "flicker", "the gate opened"),
        (has_a_short_hold, "return to Park", "before Park had been held"),
        (takes_drive_for_silence, "gear: D", "gave the reason silent, not gear"),
        (is_always_open, "start in Drive", "the gate opened"),
        (never_opens, "gear: D", "stayed locked in Park"),
        (leaves_the_table_in_sight, "gear: R", "the table was not covered"),
        (does_not_draw_locked_frames, "gear: R", "the table was not covered"),
        (paints_locked_frames_without_showing_them, "gear: R", "the table was not covered"),
        (leaves_one_row_of_pixels, "gear: R", "the table was not covered"),
        (goes_black_without_a_word, "gear: R", "the table was not covered"),
        (keeps_sounding, "gear: R", "the table's sound did not stop"),
        (judges_a_move_before_reading, "unread frame", "a move was accepted"),
        (leaves_the_game_in_the_browser, "gear: R", "the browser table was not covered"),
        (is_not_asked_by_the_room, "gear: N", "a move was accepted"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_broken_gate_fails(fault, scenario, failure, monkeypatch, tmp_path):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    if fault in (is_always_open, never_opens, ignores_counters, trusts_a_counter_that_never_moved):
        for module in (stage, trial):
            monkeypatch.setattr(module, "OPEN_WITHIN", 0.3)  # these are found out by waiting in vain
    pace_the_rig(monkeypatch.setattr)
    fault(monkeypatch.setattr)
    flags = ["--vehicle", "hyundai-ev", "--only", scenario, "--junit", str(tmp_path / "gate.xml")]
    result = CliRunner().invoke(main, ["gate", "test", *flags])
    assert result.exit_code == 1 and "FAIL" in result.stdout and failure in result.stdout
    suite = ElementTree.parse(tmp_path / "gate.xml").find("testsuite")
    assert suite.get("failures") == suite.get("tests")
    assert failure in suite.findall("testcase/failure")[-1].get("message")


@pytest.mark.parametrize(
    ("stalls", "failure"), [(1, "a move was accepted"), (MOST_TRIES, "the lock didn't last")]
)
def test_a_lock_that_a_busy_machine_caused_does_not_pass_a_broken_gate(stalls, failure, monkeypatch):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    pace_the_rig(monkeypatch.setattr)
    pads_short_frames(monkeypatch.setattr)
    frames, stays_locked, tries = CarState._frames, Trial._stays_locked, []

    def stall(self, values):
        """No frame at all gets through, until every screen has locked."""
        tries.extend(self.silenced)
        return [] if self.silenced and len(tries) <= stalls else frames(self, values)

    def go_on(self, *arguments):
        self._stage.car.send(frames(self._car_state, {}))
        return stays_locked(self, *arguments)

    monkeypatch.setattr(CarState, "_frames", stall)
    monkeypatch.setattr(Trial, "_stays_locked", go_on)
    flags = ["--vehicle", "hyundai-ev", "--only", "short frames of gear"]
    result = CliRunner().invoke(main, ["gate", "test", *flags])
    assert result.exit_code == 1 and failure in result.stdout


def test_can_fd_frames_and_a_speed_of_unknown_scale_pass(monkeypatch, tmp_path):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    pace_the_rig(monkeypatch.setattr)
    (tmp_path / "car.toml").write_text(STILL)
    (tmp_path / "example.dbc").write_text(
        DBC.replace(": 8 Car", ": 24 Car").replace("0|12", "64|12"), "utf-8"
    )
    flags = ["--vehicle", str(tmp_path / "car.toml"), "--only=reads 1", "--only=short frames of speed"]
    result = CliRunner().invoke(main, ["gate", "test", *flags])
    assert result.exit_code == 0 and "2 of 2 scenarios passed" in result.stdout, result.stdout


def test_time_that_passes_in_park_is_no_change_of_the_game(monkeypatch, tmp_path):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    pace_the_rig(monkeypatch.setattr)
    (tmp_path / "own.toml").write_text(
        '[[scenario]]\nname = "a long stop"\nsteps = [{ wait_ms = 1100 }, { lever = "driving" }, '
        '{ expect = "locked" }, { lever = "parked" }, { expect = "parked" }]'
    )
    flags = ["--vehicle", "hyundai-ev", "--scenarios", str(tmp_path / "own.toml"), "--only", "a long stop"]
    result = CliRunner().invoke(main, ["gate", "test", *flags])
    assert result.exit_code == 0 and "1 of 1 scenarios passed" in result.stdout, result.output


def test_the_real_command_passes_a_dongles_own_scenarios():
    wanted = ["gear: D", "partial", "refused", "another unit", "bus errors", "dongle", "adapter reconnect"]
    result = run("gate", "test", "--vehicle", "nissan-leaf-obd", *(f"--only={text}" for text in wanted))
    assert result.returncode == 0 and "8 of 8 scenarios passed" in result.stdout, result.stdout


def pads_partial_answers(patch):
    patch(
        asking, "read_reply", lambda asked, lines: read_reply(asked, [each.ljust(19, "0") for each in lines])
    )


def clears_fault_codes(patch):
    ask = asking.Asker.ask
    patch(asking.Asker, "ask", lambda self, question: (self._dongle.command("04"), ask(self, question))[1])


@pytest.mark.parametrize(
    ("fault", "scenario", "failure"),
    [(pads_partial_answers, "partial", "a move was accepted"), (clears_fault_codes, "adapter re", "b'04'")],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_broken_dongle_source_fails(fault, scenario, failure, monkeypatch):
    fault(monkeypatch.setattr)
    result = CliRunner().invoke(main, ["gate", "test", "--vehicle", "bmw-mini-obd", "--only", scenario])
    assert result.exit_code == 1 and failure in result.stdout


def test_a_report_that_cannot_be_written_is_said_before_the_run(tmp_path):
    result = CliRunner().invoke(main, ["gate", "test", "--vehicle", "gm", "--junit", str(tmp_path)])
    assert result.exit_code == 2 and "--junit" in result.stderr and not result.stdout


@pytest.mark.parametrize(("deadline", "passes"), [([], True), (["--deadline", "150"], False)])
def test_no_lock_may_pass_the_deadline_whatever_the_timeout(monkeypatch, deadline, passes):
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0.25)
    pace_the_rig(monkeypatch.setattr)
    flags = ["--vehicle", "hyundai-ev", "--only", "silence of gear", "--json", *deadline]
    result = CliRunner().invoke(main, ["gate", "test", *flags])
    told = json.loads(result.stdout)
    assert (result.exit_code, told["limits"]["deadline_ms"]) == ((0, 5500) if passes else (1, 150))
    assert passes or "and the limit is 150 ms" in told["scenarios"][0]["failure"]
    assert any("--only left out" in claim for claim in told["not_shown"])


@pytest.mark.parametrize(
    ("only", "passed"),
    [(["start", "red light"], 5), (["switching on", "on the move", "pulled", "hung", "loss"], 5)],
    ids=["standing", "the rest"],
)
def test_the_real_command_passes_any_cars_scenarios(only, passed):
    result = run(
        "gate", "test", "--vehicle", "any-car-obd", *(f"--only={text}" for text in only), timeout=150
    )
    assert result.returncode == 0 and f"{passed} of {passed} scenarios passed" in result.stdout, result.stdout
    assert "Not shown" in result.stdout and "That a silent car is off" in result.stdout


def test_a_gate_that_takes_silence_alone_for_off_fails(monkeypatch):
    monkeypatch.setattr(switched_off, "FALL", 0)
    result = CliRunner().invoke(main, ["gate", "test", "--vehicle", "any-car-obd", "--only", "red light"])
    assert result.exit_code == 1 and "step 5" in result.stdout
