import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from parkplay_engine import read_record
from parkplay_host.storage.database import FORMAT, KEPT
from parkplay_host.storage.snapshot import snapshot
from parkplay_host.storage.store import Store
from parkplay_host.storage.writer import save_record
from tests.storage.stores import (
    DATABASE,
    SAMPLES,
    SPARE,
    change,
    contents,
    flip,
    history,
    next_move,
    on_disk,
    opened,
    recovers,
)
from tests.support.room import Scene


def test_the_newest_snapshot_comes_back_paused(stopped):
    table, damage = Store(stopped).open()
    assert (snapshot(table), table.paused, damage) == (history()[-1], "restarted", None)
    with closing(sqlite3.connect(stopped / DATABASE)) as database:
        assert database.execute("SELECT count(*) FROM snapshots").fetchone() == (KEPT,)


def test_a_damaged_snapshot_without_a_spare_gives_way_to_the_one_before(stopped):
    change(stopped, "UPDATE snapshots SET body = replace(body, 'Ana', 'Anb') WHERE number = 12")
    (stopped / SPARE).unlink()
    assert opened(stopped) == (history()[-2], "moves_lost")
    assert opened(stopped) == (history()[-2], "moves_lost")  # even after another power cut at once


@pytest.mark.parametrize("garbage", [b"not a database" * 99, b"", b"\0" * 8192], ids=len)
def test_a_ruined_file_is_set_aside_and_the_spare_used(stopped, garbage, caplog):
    (stopped / DATABASE).write_bytes(garbage)
    assert recovers(stopped) == (history()[-1], "recovered")
    assert (stopped / "damaged-1" / DATABASE).read_bytes() == garbage
    assert "damaged; no move was lost" in caplog.text


def test_with_nothing_good_left_it_starts_afresh(tmp_path):
    (tmp_path / DATABASE).write_text("ruined" * 99)
    (tmp_path / SPARE).write_text("[1]")
    assert recovers(tmp_path) == (None, "moves_lost")
    assert contents(tmp_path / "damaged-1") == {DATABASE: b"ruined" * 99, SPARE: b"[1]"}


def test_a_loss_is_reported_at_every_start_until_it_has_been_told(stopped):
    (stopped / DATABASE).write_text("ruined")
    (stopped / SPARE).write_text("ruined")
    assert recovers(stopped)[1] == "moves_lost"
    store = Store(stopped)
    assert store.open().damage == "moves_lost"
    store.note_loss_told()
    store.close()
    assert Store(stopped).open().damage is None


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda folder: (folder / DATABASE).unlink()])
def test_saving_goes_on_when_files_are_deleted_in_play(stopped, harm):
    with closing(Store(stopped)) as store:
        store.open()
        store.write(history()[-1])
        harm(stopped)
        store.write(next_move())
        assert on_disk(stopped) == [next_move()] * 2


def test_a_database_that_goes_bad_in_play_is_replaced_at_once(stopped):
    with closing(Store(stopped)) as store:
        store.open()
        flip(stopped / DATABASE, 18, bit=0)
        store.write(next_move())
        assert on_disk(stopped) == [next_move()] * 2
    assert (stopped / "damaged-1" / DATABASE).read_bytes()[18] == 3


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_every_released_format_opens_whole(tmp_path, format):
    sample = SAMPLES / f"format-{format}"
    expected = json.loads((sample / "expected.json").read_text("utf-8"))
    for file in ("game.sqlite", "game.spare.json"):
        folder = tmp_path / file
        folder.mkdir()
        shutil.copy(sample / file, folder)
        table, damaged = Store(folder).open()
        assert not damaged
        assert {
            "code": table.code,
            "players": [[player.name, player.key, player.bot] for player in table.roster.everyone],
            "host": table.roster.host.name,
            "timer": table.timer,
            "stacking": table.rules.stacking,
            "round": table.match.number,
            "hands": [list(hand) for hand in table.match.round.hands],
            "draw_pile": list(table.match.round.draw_pile),
            "scores": list(table.match.round.scores),
        } == expected


def test_only_the_latest_hundred_records_are_kept(tmp_path):
    scene = Scene('</script>\\"李', "Ben").lay_out("R1", "Y1")
    scene.move('</script>\\"李', "play R1")
    (tmp_path / "notes.txt").write_text("not ours")
    for _ in range(103):
        save_record(tmp_path, scene.room.state.table.record())
    names = sorted(contents(tmp_path))
    assert (len(names), names[:2], names[-1]) == (
        101,
        ["notes.txt", "round-000004.json"],
        "round-000103.json",
    )
    record = read_record((tmp_path / names[-1]).read_bytes())
    assert (record.players[0], record.replay().scores) == ('</script>\\"李', (1, 0))
