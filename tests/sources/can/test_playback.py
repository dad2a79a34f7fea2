"""A recording in real time, and the synthetic drive."""

import runpy
import threading
from pathlib import Path

import pytest

from parkplay_host.sources.can import playback
from parkplay_host.sources.opening import open_source
from tests.support.can_logs import DRIVE, PARK, STILL, UNCOUNTED, candump, changes, open_spells
from tests.support.waiting import FakeClock, wait_for

ROOT = Path(__file__).parents[3]
SYNTHETIC = ROOT / "assets/recordings/synthetic-drive.log"


@pytest.fixture
def play(tmp_path):
    """Plays to the end, on a clock that moves by as much as the source waits. Returns its changes."""

    def play(text, on_wait=lambda source, clock: None, before_start=lambda path: None):
        (path := tmp_path / "drive.log").write_text(text)
        clock, seen = FakeClock(), []
        source, began = open_source(f"log:{path}", UNCOUNTED, clock=clock), clock()

        def wait(seconds):
            clock.advance(seconds)
            on_wait(source, clock)

        source._stopping.wait = wait
        source.on_change = lambda: seen.append((round(clock() - began, 1), *source.verdict()[:2]))
        before_start(path)
        source.start()
        wait_for(lambda: seen and seen[-1][1] == "ended")
        assert source.kind == "log" and source.opened.is_set()
        play.reason = seen[-1][2]
        return [change[:2] for change in seen]

    return play


def test_it_plays_at_the_recorded_pace_and_locks_at_the_end(play):
    seen = play(candump((2, PARK, STILL), (1, DRIVE, STILL), (2.05, PARK, STILL)))
    assert seen == [(0, "settling"), (1, None), (2, "gear"), (3, "settling"), (4, None), (5, "ended")]


def test_a_damaged_line_locks(play):
    written = candump((2.05, PARK, STILL)).splitlines(True)
    written.insert(62, "junk\n")
    assert play("".join(written))[1:] == [(1, None), (1.5, "garbled"), (2, "ended")]


def test_frames_that_fell_due_during_a_stall_are_stale(play):
    def stall_once(source, clock):
        clock.advance(5 if clock() < 1001 else 0)

    assert open_spells(play(candump((8.05, PARK, STILL)), stall_once)) == [(pytest.approx(6.05, abs=0.06), 8)]


def test_a_gap_of_years_is_not_sat_out(play):
    seen = play(candump((2, PARK, STILL), (0,)) + candump((2, PARK, STILL)).replace("(17", "(18"))
    assert open_spells(seen)[1][0] == pytest.approx(3 + playback.LONGEST_SILENCE, abs=0.15)


def test_it_stops_when_told(play):
    seen = play(candump((9, PARK, STILL)), lambda source, clock: clock() > 1002 and source.stop())
    assert seen[-1] == (pytest.approx(2, abs=0.15), "ended")
    wait_for(lambda: "signal" not in (thread.name for thread in threading.enumerate()))


def test_a_file_that_has_gone_is_an_ending_with_its_cause(play):
    assert play(candump((2, PARK, STILL)), before_start=Path.unlink) == [(0, "ended")]
    assert "No such file" in play.reason


def test_the_synthetic_drive_parks_drives_off_and_parks_again():
    assert open_spells(changes(SYNTHETIC, "bmw-e")) == [(1.2, 45), (58, None)]


def test_the_synthetic_drive_is_labeled_and_is_what_its_script_makes():
    made = list(runpy.run_path(str(ROOT / "scripts/synthetic_drive.py"))["lines"]())
    assert "SYNTHETIC" in made[0] and SYNTHETIC.read_text().splitlines() == made
