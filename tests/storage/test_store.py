import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from parkplay_engine import read_record
from parkplay_host.common.errors import BadInput
from parkplay_host.storage.records import save_record
from parkplay_host.storage.snapshot import snapshot
from parkplay_host.storage.store import FORMAT, KEPT, Store
from tests.support.room import Scene

SAMPLES = Path(__file__).with_name("samples")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def change(folder, statement):
    with closing(sqlite3.connect(folder / "game.sqlite")) as database, database:
        database.execute(statement)


@pytest.fixture
def history(tmp_path):
    """Twelve snapshots, written in turn. The spare copy is of the ninth."""
    scene, store, written = Scene("Ana", bots=2), Store(tmp_path), []
    scene.do("Ana", "set_rules", timer=1)
    scene.do("Ana", "start")
    for number in range(12):
        scene.wait(4, step=4)
        written.append(scene.state)
        store.write(scene.state)
        if number == 8:
            store.write_spare()
    store.close()
    return written


def test_the_newest_snapshot_comes_back_paused(tmp_path, history):
    table, damaged = Store(tmp_path).open()
    assert (snapshot(table), table.paused, damaged) == (history[-1], "restarted", False)
    with closing(sqlite3.connect(tmp_path / "game.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM snapshots").fetchone() == (KEPT,)


def test_a_damaged_snapshot_gives_way_to_the_one_before(tmp_path, history):
    change(tmp_path, "UPDATE snapshots SET body = replace(body, 'Ana', 'Anb') WHERE number = 12")
    table, damaged = Store(tmp_path).open()
    assert (snapshot(table), damaged) == (history[-2], True)
    assert snapshot(Store(tmp_path).open().table) == history[-2]  # even after another power cut at once


@pytest.mark.parametrize("garbage", [b"not a database" * 99, b"", b"\0" * 8192])
def test_a_ruined_file_is_set_aside_and_the_spare_used(tmp_path, history, garbage, caplog):
    (tmp_path / "game.sqlite").write_bytes(garbage)
    store = Store(tmp_path)
    assert snapshot(store.open().table) == history[8]
    assert (tmp_path / "damaged-1" / "game.sqlite").read_bytes() == garbage
    assert "damaged" in caplog.text
    store.write(history[0])
    store.close()
    table, damaged = Store(tmp_path).open()
    assert (snapshot(table), damaged) == (history[0], False)


def test_whatever_bytes_are_damaged_a_true_snapshot_comes_back(tmp_path, history):
    random, whole = Random(1), contents(tmp_path)
    for attempt in range(60):
        folder = tmp_path / str(attempt)
        folder.mkdir()
        broken = bytearray(whole["game.sqlite"])
        at = random.randrange(64, len(broken))  # the format number lies before that
        broken[at : at + random.choice([1, 50, 4000, 10**6])] = random.randbytes(random.choice([0, 1, 50]))
        (folder / "game.sqlite").write_bytes(broken)
        (folder / "game.spare.json").write_bytes(whole["game.spare.json"])
        store = Store(folder)
        assert snapshot(store.open().table) in history[8:]
        store.write(history[0])
        store.close()


def test_with_nothing_good_left_it_starts_afresh(tmp_path):
    (tmp_path / "game.sqlite").write_text("ruined" * 99)
    (tmp_path / "game.spare.json").write_text("[1]")
    assert Store(tmp_path).open() == (None, True)


def test_a_newer_format_is_refused_and_left_untouched(tmp_path, history):
    with closing(sqlite3.connect(tmp_path / "game.sqlite")) as newer:
        newer.execute(f"PRAGMA user_version = {FORMAT + 1}")
        cut = shutil.copytree(tmp_path, tmp_path / "cut")  # as after a power cut, with its log not yet merged
    for folder in (tmp_path, cut):
        before = contents(folder)
        with pytest.raises(BadInput, match="newer Parkplay"):
            Store(folder).open()
        assert contents(folder) == before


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
