"""State folders to damage, and ways to see what is really in them."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from parkplay_host.storage.snapshot import snapshot
from parkplay_host.storage.store import Store
from tests.support.room import Scene

SAMPLES = Path(__file__).with_name("samples")
DATABASE, LOG, INDEX, SPARE = "game.sqlite", "game.sqlite-wal", "game.sqlite-shm", "game.spare.json"
FRAME = 24 + 4096  # bytes for each page in the log


@cache
def history():
    """Twelve snapshots of one match."""
    scene, written = Scene("Ana", bots=2), []
    scene.do("Ana", "set_rules", timer=1)
    scene.do("Ana", "start")
    for _ in range(12):
        scene.wait(4, step=4)
        written.append(scene.state)
    return written


def next_move():
    return history()[-1] | {"turn": 1000}


@cache
def files_after(writes, *, killed):
    """What is in the folder after so many of the history's snapshots were saved."""
    with tempfile.TemporaryDirectory() as name, closing(Store(Path(name))) as store:
        for state in history()[:writes]:
            store.write(state)
        if not killed:
            store.close()
        return contents(store.folder)


def lagging_spare(writes):
    """As the first release wrote it, up to five seconds late."""
    fields = json.loads(files_after(writes, killed=False)[SPARE])
    return json.dumps({name: fields[name] for name in ("format", "number", "checksum", "body")}).encode()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def fill(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def flip(path, at, bit):
    content = bytearray(path.read_bytes())
    content[at] ^= 1 << bit
    path.write_bytes(content)


def change(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute(statement)


def on_disk(folder):
    """The newest snapshot in the database and in the spare, as SQLite and `json` themselves read them."""
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        (body,) = database.execute("SELECT body FROM snapshots ORDER BY number DESC").fetchone()
    return [json.loads(body), json.loads(json.loads((folder / SPARE).read_bytes())["body"])]


def opened(folder):
    table, damage = Store(folder).open()
    return table and snapshot(table), damage


def recovers(folder):
    """The snapshot and the damage that a start finds, having checked that the next move is then saved."""
    with closing(Store(folder)) as store:
        table, damage = store.open()
        store.write(next_move())
    assert on_disk(folder) == [next_move()] * 2
    return table and snapshot(table), damage
