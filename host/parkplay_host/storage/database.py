"""The last few snapshots, in SQLite."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ..common.errors import BadInput
from . import wal
from .folder import clear_way, make_folder, read_file
from .formats import FORMAT
from .row import Row

KEPT = 5

_COLUMNS = "(number INTEGER PRIMARY KEY, checksum INTEGER, body BLOB)"
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 100;
    BEGIN;
    CREATE TABLE IF NOT EXISTS snapshots {_COLUMNS};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
_ROWS = """
    SELECT ifnull(CAST(number AS INTEGER), 0), CAST(checksum AS INTEGER), ifnull(CAST(body AS BLOB), x'')
    FROM snapshots
"""

# SQLite's file header: https://sqlite.org/fileformat2.html#the_database_header
_MAGIC = b"SQLite format 3\0"
_JOURNAL_MODE = slice(18, 20)
_WITH_LOG, _WITHOUT_LOG = b"\2\2", b"\1\1"
_ENCODING, _USER_VERSION, _VACUUM_MODE = slice(56, 60), slice(60, 64), slice(64, 68)

# Failures of the disk or the moment, which a new file wouldn't cure
_PASSING = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY")


class Unusable(sqlite3.DatabaseError):
    """The file itself is why a write failed."""


class Contents(NamedTuple):
    rows: list[Row]  # those that can be read, oldest first
    format: int | None = None
    faulty: bool = False  # the file must be replaced
    rows_missing: bool = False  # the fault may hide some
    log_cut_short: bool = False


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.log = path.with_name(f"{path.name}-wal")
        self._index = path.with_name(f"{path.name}-shm")
        self._parts = [path, self.log, self._index, path.with_name(f"{path.name}-journal")]
        self._connection: sqlite3.Connection | None = None

    def files(self) -> list[Path]:
        return [part for part in self._parts if os.path.lexists(part)]

    def read(self) -> Contents:
        """From a copy in memory: opening the file would write, and it may be newer or on a full disk."""
        try:
            file, log = read_file(self.path), read_file(self.log)
        except PermissionError as error:
            raise BadInput(f"{error.filename}: {error.strerror}; check who owns the folder") from None
        except OSError:
            return Contents([], faulty=True, rows_missing=True)
        image, cut_short = wal.merge(file, log)
        with suppress(OSError):
            cut_short = cut_short or wal.has_shrunk(log, read_file(self._index))
        if not image:
            return Contents([], log_cut_short=cut_short)
        format = _format(image)
        rows, whole = _rows(image)
        usable = file.startswith(_MAGIC) and file[_JOURNAL_MODE] in (_WITH_LOG, _WITHOUT_LOG)
        faulty = not (whole and usable and format in ((FORMAT,) if rows else (0, FORMAT)))
        return Contents(rows, format, faulty, not whole, cut_short)

    def add(self, row: Row) -> None:
        """On disk when it returns. Raises OSError or sqlite3.Error."""
        if not self.path.exists():
            self.close()  # or it would go on writing to a deleted file
        try:
            with self._connection or self._connect() as connection:
                # In this order the new row reuses the old one's page, which spares the disk a write.
                connection.execute("DELETE FROM snapshots WHERE number <= ?", (row.number - KEPT,))
                connection.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", row)
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote damaged text
            self.close()  # the next write starts afresh, in case the disk has recovered
            if isinstance(error, UnicodeDecodeError) or self._is_to_blame(error):
                raise Unusable(error) from error
            raise

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(sqlite3.Error):
                connection.close()

    def _is_to_blame(self, error: sqlite3.Error) -> bool:
        if not os.access(self.path.parent, os.W_OK):  # a read-only disk
            return False
        forbidden = not all(os.access(file, os.W_OK) for file in self.files())
        return forbidden or not getattr(error, "sqlite_errorname", "").startswith(_PASSING)

    def _connect(self) -> sqlite3.Connection:
        make_folder(self.path.parent)
        clear_way(*self._parts)
        self._connection = sqlite3.connect(self.path)
        self._connection.executescript(_SCHEMA)
        return self._connection


def _format(image: bytes) -> int | None:
    """None if the fields on either side are garbage, since then the number is garbage too."""
    if (
        image.startswith(_MAGIC)
        and int.from_bytes(image[_ENCODING]) <= 3
        and int.from_bytes(image[_VACUUM_MODE]) <= 1
    ):
        return int.from_bytes(image[_USER_VERSION], signed=True)
    return None


def _rows(image: bytes) -> tuple[list[Row], bool]:
    """The rows that can be read, and whether those are all."""
    rows: list[Row] = []
    copy = bytearray(image)
    copy[_JOURNAL_MODE] = _WITHOUT_LOG  # a database in memory can have none
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.deserialize(copy)
            schema = connection.execute("SELECT sql FROM sqlite_master").fetchall()
            if not schema:  # killed before its first write
                return rows, _format(image) == 0
            for values in connection.execute(_ROWS):
                rows.append(Row(*values))
            intact = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        except (sqlite3.Error, UnicodeDecodeError, MemoryError):  # a damaged length can ask for gigabytes
            return rows, False
    return rows, intact and (f"CREATE TABLE snapshots {_COLUMNS}",) in schema
