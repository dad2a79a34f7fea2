"""The last few snapshots, in SQLite."""

import json
import os
import sqlite3
import struct
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ..common.errors import BadInput
from ..room.table import Table
from .folder import clear_way, make_folder, read_file
from .snapshot import restore

# It stands in PRAGMA user_version and the spare's `format`. A later number must differ from every earlier one
# in at least two bits (2, 4, 7, 8, 11 and so on), so that a flipped bit can't pass for it.
FORMAT = 1
KEPT = 5  # snapshots
_MOST_WRITES = 2**62  # leaves room to count on within SQLite's integers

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


class Row(NamedTuple):
    """A snapshot as the database and the spare copy both hold it."""

    number: int  # counts writes
    checksum: int  # SQLite doesn't notice a flipped bit inside a value
    body: bytes

    @classmethod
    def of(cls, number: int, snapshot: dict[str, object]) -> "Row":
        body = json.dumps(snapshot, separators=(",", ":")).encode()
        return cls(number, zlib.crc32(body), body)

    def table(self) -> Table | None:
        """None if the row is damaged."""
        if 0 < self.number < _MOST_WRITES and zlib.crc32(self.body) == self.checksum:
            with suppress(ValueError, RecursionError):
                return restore(json.loads(self.body))
        return None


class BrokenDatabase(sqlite3.DatabaseError):
    """The file itself is why a write failed."""


class Contents(NamedTuple):
    rows: list[Row]  # those that can be read, oldest first
    format: int | None = None
    faulty: bool = False  # the file must be replaced
    rows_missing: bool = False  # the fault may hide some
    log_cut_short: bool = False  # by damage, or by a power cut during a write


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
        image, cut_short = _merge_log(file, log)
        with suppress(OSError):
            cut_short = cut_short or _log_has_shrunk(log, read_file(self._index))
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
                raise BrokenDatabase(error) from error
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


# Reading SQLite's write-ahead log, as described in https://sqlite.org/fileformat2.html#walformat.
#
# SQLite can only read a log where it may also write, and it drops the rest of a damaged one without a word.

_HEADER = struct.Struct(">8I")  # magic, version, page size, checkpoint count, two salts, two checksums
_FRAME = struct.Struct(">6I")  # page number, the database's pages if it commits, two salts, two checksums
# The -shm file starts with this twice: version, page size, count of frames.
_INDEX = struct.Struct("=I10xHI28x")
_INDEX_VERSION = 3007000
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}  # of the checksums, by magic


def _merge_log(database: bytes, log: bytes) -> tuple[bytes, bool]:
    """The database with every commit that can be read, and whether more had been written than that."""
    if len(log) < _HEADER.size:
        return database, bool(log)
    magic, _, page_size, _, salt_1, salt_2, *stated = _HEADER.unpack_from(log)
    order = _BYTE_ORDERS.get(magic)
    if not order or (sums := _checksums(order, log[:24], [0, 0])) != stated:
        return database, True
    image, broken, cut_short = bytearray(database), False, False
    uncommitted: dict[int, bytes] = {}
    for at in range(_HEADER.size, len(log), _FRAME.size + page_size):
        frame = log[at : at + _FRAME.size + page_size].ljust(_FRAME.size + page_size, b"\0")
        number, pages, first, second, *stated = _FRAME.unpack_from(frame)
        page = frame[_FRAME.size :]
        if not broken:
            sums = _checksums(order, frame[:8] + page, sums)
            broken = (first, second, stated) != (salt_1, salt_2, sums) or at + len(frame) > len(log)
        if broken:
            # The file is reused from its start with new salts, so frames with other salts are only leftovers.
            cut_short = cut_short or first == salt_1 or second == salt_2
            continue
        uncommitted[number] = page
        if pages:
            image = image[: pages * page_size].ljust(pages * page_size, b"\0")
            for number, page in uncommitted.items():
                image[(number - 1) * page_size : number * page_size] = page
            uncommitted.clear()
    return bytes(image), cut_short or bool(uncommitted)


def _log_has_shrunk(log: bytes, index: bytes) -> bool:
    """A log that has gone, or has lost whole commits, looks sound by itself. Its index still counts them."""
    header = index[: _INDEX.size]
    if len(header) < _INDEX.size or not index.startswith(header * 2):
        return False
    version, page_size, frames = _INDEX.unpack(header)
    return bool(version == _INDEX_VERSION and len(log) < frames * (_FRAME.size + page_size))


def _checksums(order: str, data: bytes, earlier: list[int]) -> list[int]:
    first, second = earlier
    for even, odd in struct.iter_unpack(f"{order}2I", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return [first, second]
