"""A newer store is refused, and a flipped bit isn't taken for one."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.storage.database import FORMAT
from parkplay_host.storage.snapshot import snapshot
from parkplay_host.storage.store import Store
from tests.storage.stores import (
    DATABASE,
    SAMPLES,
    SPARE,
    change,
    contents,
    fill,
    flip,
    history,
    opened,
    recovers,
)


def assert_refused(folder):
    before = contents(folder), sorted(folder.iterdir())
    with pytest.raises(BadInput, match="newer Parkplay"):
        Store(folder).open()
    assert (contents(folder), sorted(folder.iterdir())) == before


def set_spare_format(folder, number):
    (folder / SPARE).write_text(json.dumps(json.loads((folder / SPARE).read_text()) | {"format": number}))


def test_the_format_is_no_flipped_bit_away_from_an_earlier_one():
    released = [int(sample.name.removeprefix("format-")) for sample in SAMPLES.iterdir()]
    assert max(released) == FORMAT
    assert not [earlier for earlier in released if (earlier ^ FORMAT).bit_count() == 1]


@pytest.mark.parametrize("number", [2, 4, 99, 999])
@pytest.mark.parametrize("spare", ["as it was", "absent", "raised too"])
def test_a_newer_format_is_refused_and_left_untouched(stopped, tmp_path, number, spare):
    if spare == "absent":
        (stopped / SPARE).unlink()
    elif spare == "raised too":
        set_spare_format(stopped, number)
    with closing(sqlite3.connect(stopped / DATABASE)) as newer:
        newer.execute(f"PRAGMA user_version = {number}")
        cut = shutil.copytree(stopped, tmp_path / "cut")  # as after a power cut, with its log not yet merged
    assert_refused(stopped)
    assert_refused(cut)


def test_a_newer_spare_is_refused_whatever_else_it_holds(stopped):
    (stopped / SPARE).write_text('{"format": 2}')
    assert_refused(stopped)


def test_a_number_one_bit_away_is_believed_if_both_files_state_it(stopped):
    change(stopped, "PRAGMA user_version = 3")
    set_spare_format(stopped, 3)
    assert_refused(stopped)


def test_a_number_one_bit_away_is_believed_if_nothing_reads_as_this_format(tmp_path):
    change(tmp_path, "CREATE TABLE matches (body)")
    change(tmp_path, "PRAGMA user_version = 3")
    assert_refused(tmp_path)


@pytest.mark.parametrize("with_spare", [True, False])
def test_any_flipped_bit_in_the_database_s_number_is_damage(tmp_path, with_spare):
    files = contents(SAMPLES / "format-1")
    whole, _ = opened(fill(tmp_path / "whole", files))
    for bit in range(32):
        folder = fill(tmp_path / "state", files if with_spare else {DATABASE: files[DATABASE]})
        flip(folder / DATABASE, 60 + bit // 8, bit % 8)
        assert opened(folder) == (whole, "recovered"), bit


@pytest.mark.parametrize("bit", range(8))
def test_any_flipped_bit_in_the_spare_s_number_is_mended(stopped, bit):
    flip(stopped / SPARE, (stopped / SPARE).read_bytes().index(b"1"), bit)
    assert recovers(stopped) == (history()[-1], None)
    assert json.loads((stopped / SPARE).read_bytes())["format"] == FORMAT


@pytest.mark.parametrize("start", [40, 58, 63])
def test_garbage_that_runs_over_the_number_is_damage(stopped, start):
    with (stopped / DATABASE).open("r+b") as file:
        file.seek(start)
        file.write(b"garbage!" * 3)
    assert recovers(stopped) == (history()[-1], "recovered")


def test_a_store_of_the_second_release_opens_with_every_field_as_it_was(tmp_path):
    def is_within(old, new):
        if isinstance(old, dict):
            return all(is_within(value, new[key]) for key, value in old.items())
        return len(old) == len(new) and all(map(is_within, old, new)) if isinstance(old, list) else old == new

    folder = shutil.copytree(SAMPLES.with_name("release-2"), tmp_path / "state")
    stored = json.loads(json.loads((folder / SPARE).read_text())["body"])
    table, damage = Store(folder).open()
    assert damage is None and table.paused == "restarted" and is_within(stored, snapshot(table))
