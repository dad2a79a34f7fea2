"""The saved game: the last few snapshots in SQLite, and a spare copy in case that file is damaged."""

import json
import logging
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..common.errors import BadInput
from ..room.table import Table
from .folder import write_whole
from .snapshot import restore

FORMAT = 1
KEPT = 5

log = logging.getLogger(__name__)

_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 100;
    BEGIN;
    CREATE TABLE IF NOT EXISTS snapshots (number INTEGER PRIMARY KEY, checksum INTEGER, body BLOB);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Row(NamedTuple):
    number: int
    checksum: int  # SQLite doesn't notice a flipped bit inside a value
    body: bytes


class Saved(NamedTuple):
    table: Table | None
    damaged: bool


class Store:
    """`read` changes nothing on disk. Writing belongs to one thread, after `open`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "game.sqlite"
        self._spare = folder / "game.spare.json"
        self._database: sqlite3.Connection | None = None
        self._latest: Row | None = None

    def read(self) -> Saved:
        """The newest good snapshot. Raises BadInput for a newer format."""
        rows, damaged = self._database_rows()
        spare = self._spare_rows()
        damaged = damaged or (bool(spare) and not rows and self.path.exists())
        for row in sorted(rows + spare, reverse=True):
            with suppress(ValueError):
                if zlib.crc32(row.body) == row.checksum:
                    table = restore(json.loads(row.body))
                    self._latest = row
                    return Saved(table, damaged)
            damaged = damaged or row in rows
        return Saved(None, damaged)

    def open(self) -> Saved:
        saved = self.read()
        if saved.damaged:
            outcome = "the last good snapshot is used" if saved.table else "no good snapshot was found"
            log.warning("The saved game in %s is damaged; %s. %s", self.path, outcome, self._set_aside())
        return saved

    def write(self, snapshot: dict[str, object]) -> None:
        """On disk when it returns. Raises OSError or sqlite3.Error."""
        body = json.dumps(snapshot, separators=(",", ":")).encode()
        row = self._latest = Row(self._latest.number + 1 if self._latest else 1, zlib.crc32(body), body)
        try:
            if self._database is None:
                self._database = sqlite3.connect(self.path)
                self._database.executescript(_SCHEMA)
            with self._database as database:
                database.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", row)
                database.execute("DELETE FROM snapshots WHERE number <= ?", (row.number - KEPT,))
        except sqlite3.Error:
            self.close()  # the next write starts afresh, in case the disk has recovered
            raise

    def write_spare(self) -> None:
        if row := self._latest:
            spare = {
                "format": FORMAT,
                "number": row.number,
                "checksum": row.checksum,
                "body": row.body.decode(),
            }
            write_whole(self._spare, json.dumps(spare))

    def close(self) -> None:
        database, self._database = self._database, None
        if database:
            with suppress(sqlite3.Error):
                database.close()

    def _database_rows(self) -> tuple[list[Row], bool]:
        """The rows that can be read, and whether the file is damaged."""
        rows: list[Row] = []
        try:
            if not self.path.exists():
                return rows, False
            with self._private_copy() as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                self._check_format(version, self.path)
                if version == 0:  # killed before its first write
                    return rows, database.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
                query = "SELECT number, CAST(checksum AS INTEGER), CAST(body AS BLOB) FROM snapshots"
                rows += (
                    Row(number, checksum or 0, body or b"")
                    for number, checksum, body in database.execute(query)
                )
                return rows, database.execute("PRAGMA integrity_check").fetchone() != ("ok",)
        except PermissionError as error:
            raise BadInput(f"{self.path}: {error.strerror}; check who owns the folder") from None
        except (sqlite3.Error, OSError, ValueError):
            return rows, True

    @contextmanager
    def _private_copy(self) -> Iterator[sqlite3.Connection]:
        """A connection to a copy of the database.

        Merely opening the original would write to it, and it may be of a newer format or on a read-only disk.
        """
        with ExitStack() as stack:
            try:
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                for part in self._parts("", "-wal"):
                    shutil.copyfile(part, scratch / part.name)
                address = (scratch / self.path.name).as_uri()
            except OSError:  # nowhere to copy to
                self.path.open("rb").close()
                address = f"{self.path.resolve().as_uri()}?mode=ro"
            yield stack.enter_context(closing(sqlite3.connect(address, uri=True)))

    def _spare_rows(self) -> list[Row]:
        try:
            spare = json.loads(self._spare.read_bytes())
            self._check_format(spare["format"], self._spare)
            return [Row(int(spare["number"]), int(spare["checksum"]), spare["body"].encode())]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return []

    def _check_format(self, version: int, path: Path) -> None:
        if version > FORMAT:
            raise BadInput(
                f"{path} was saved by a newer Parkplay (format {version}; this one reads up to {FORMAT}) "
                "and is left untouched; update Parkplay, or use another --state-dir"
            )

    def _set_aside(self) -> str:
        aside = next(path for n in count(1) if not (path := self.folder / f"damaged-{n}").exists())
        try:
            self.write_spare()  # first, or a power cut just now would lose the good snapshot too
            aside.mkdir()
            for part in self._parts("", "-wal", "-shm"):
                part.rename(aside / part.name)
        except OSError as error:
            return f"It could not be set aside: {error.strerror}."
        return f"It was set aside in {aside}."

    def _parts(self, *suffixes: str) -> list[Path]:
        return [part for suffix in suffixes if (part := self.folder / (self.path.name + suffix)).exists()]
