import json
import os
import re
import signal
from pathlib import Path

import psutil
import pytest

from parkplay_host.cli.simulate import wilson_interval
from tests.support.command import Running, run
from tests.support.waiting import wait_for

MANUAL = (Path(__file__).parents[2] / "docs" / "engine.md").read_text(encoding="utf-8")

MISFITS = """\
import os, sys, threading
from parkplay_engine import Bot, Move

class Crashes(Bot):
    def choose(self, view):
        return view.plays[99]

class Quits(Bot):
    def choose(self, view):
        sys.exit(0)

class Dies(Bot):
    def choose(self, view):
        os._exit(0)

class Cheats(Bot):
    def choose(self, view):
        return Move(1 - view.seat, "draw")

class Forgets(Bot):
    def choose(self, view):
        pass

class Hoards(Bot):
    def choose(self, view):
        return view.legal_moves[-1]

class Chats(Bot):
    def choose(self, view):
        print("dealer", view.history[0].seat)
        return view.legal_moves[0]

class Hangs(Bot):
    def choose(self, view):
        print("stuck", flush=True)
        threading.Event().wait()

class Unfinished(Bot):
    pass

class Stranger:
    pass
"""


@pytest.fixture(autouse=True)
def folder_with_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("misfits.py").write_text(MISFITS)
    Path("typo.py").write_text("def choose(:\n")


def simulate(flags):
    return run("simulate", *flags.split())


def report(flags):
    result = simulate(f"{flags} --json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_the_manuals_bot_fits_in_twenty_lines_and_plays_as_the_manual_says():
    source = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1]
    flags, output = re.search(r"\$ parkplay simulate (.*?)\n(.*?)```", MANUAL, re.S).groups()
    Path("saver.py").write_text(source)
    result = simulate(flags)
    assert len(source.splitlines()) <= 20
    assert (result.returncode, result.stdout) == (0, output)
    assert "400/400" in result.stderr


@pytest.mark.slow
def test_a_seed_repeats_the_result_with_any_number_of_workers():
    flags = "--bots hard,easy,random --rounds 50 --rules party"
    first = report(f"{flags} --workers 1 --seed 1")
    assert (first["rounds"], sum(first["wins"]), first["rules"]["jump_in"]) == (50, 50, True)
    assert report(f"{flags} --workers 3 --seed 1") == first
    assert report(f"{flags} --workers 1 --seed 2")["points"] != first["points"]


def test_without_a_seed_the_one_that_was_used_is_reported():
    first = report("--bots easy,easy --rounds 5")
    assert report(f"--bots easy,easy --rounds 5 --seed {first['seed']}") == first


def test_partners_share_each_win():
    wins = report("--bots normal,easy,random,baseline --rounds 20 --seed 1 --rules official,partners=true")[
        "wins"
    ]
    assert (wins[:2], sum(wins)) == (wins[2:], 40)


def test_the_last_seat_left_wins_the_round_and_the_points_for_a_knockout():
    result = report("--bots misfits:Hoards,misfits:Hoards --rounds 5 --seed 1 --rules ruthless,knockout=15")
    assert (result["rules"]["deck"], result["rules"]["knockout"], sum(result["wins"])) == ("ruthless", 15, 5)
    assert result["points"] == [250 * wins for wins in result["wins"]]


def test_the_deal_rotates_and_a_bots_prints_stay_out_of_the_json():
    result = simulate("--bots misfits:Chats,random,random --rounds 6 --seed 1 --json")
    assert json.loads(result.stdout)["rounds"] == 6
    assert set(re.findall(r"dealer (\d)", result.stderr)) == {"0", "1", "2"}


@pytest.mark.parametrize(
    ("wins", "rounds", "interval"), [(0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662)), (10, 10, (0.7225, 1))]
)
def test_wilson_intervals(wins, rounds, interval):
    assert wilson_interval(wins, rounds) == pytest.approx(interval, abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        (
            "misfits:Crashes,easy",
            r"round 1 of --seed 5: misfits:Crashes crashed: IndexError.*misfits.py, line 6",
        ),
        ("misfits:Quits,easy", "misfits:Quits crashed: SystemExit"),
        ("misfits:Dies,easy", "a worker process died"),
        ("easy,misfits:Cheats", r"misfits:Cheats chose Move\(seat=0.*not one of its legal moves: B "),
        ("misfits:Forgets,easy", "misfits:Forgets chose None"),
        ("misfits:Hoards,misfits:Hoards --rounds 1", "nobody went out in 10,000 moves"),
    ],
)
def test_a_misbehaving_bot_is_named_and_exits_1(bots, cause):
    result = simulate(f"--rounds 50 --workers 2 --seed 5 --bots {bots}")
    assert (result.returncode, result.stdout, "Traceback" in result.stderr) == (1, "", False)
    assert re.search(cause, result.stderr), result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--bots hard", "2 to 10 seats, not 1"),
        ("--bots hard,expert", "there is no bot 'expert'; choose from easy"),
        ("--bots hard,absent:Bot", "No module named 'absent'"),
        ("--bots hard,typo:Bot", "SyntaxError"),
        ("--bots hard,misfits:Absent", "has no Absent"),
        ("--bots hard,misfits.py:Stranger", "must be a subclass of parkplay_engine.Bot"),
        ("--bots hard,misfits:Unfinished", "needs a method choose"),
        ("--bots hard,easy --rules house", "there is no preset 'house'"),
        ("--bots hard,easy --rules partners=true", "even table of four or more"),
        ("--bots hard,easy --rules ruthless,knockout=10", "knockout can't be 10; choose from 0, 15, 20, 25"),
        ("--bots hard,easy --rounds 0", "--rounds"),
    ],
)
def test_bad_usage_names_the_cause_and_exits_2(flags, cause):
    result = simulate(flags)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_outlives_the_command_even_if_its_bot_hangs(how):
    with Running(
        "simulate", "--bots", "misfits:Hangs,easy", "--workers", 2, start_new_session=True
    ) as command:
        wait_for(lambda: command.stderr.count("stuck") == 2)
        workers = psutil.Process(command.process.pid).children(recursive=True)
        if how == "ctrl-c":
            os.killpg(command.process.pid, signal.SIGINT)
        else:
            command.process.kill()
        assert command.wait() != 0
        wait_for(lambda: all(map(has_ended, workers)))
        assert "Traceback" not in command.stderr


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
