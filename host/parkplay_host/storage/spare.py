"""A second copy of the newest snapshot, in a JSON file beside the database."""

import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

from .folder import clear_way, read_file, write_whole
from .formats import FORMAT
from .row import Row

BLOCK = 4096  # bytes. The file is padded to whole blocks, since a change of size costs the disk more writes

_sync = getattr(os, "fdatasync", os.fsync)  # the first leaves out the file's date, but only Linux has it


class Copy(NamedTuple):
    row: Row | None = None
    format: int | None = None
    in_database: int = 0  # the number of the newest row that the database had by then
    up_to_date: bool = False  # it was written at every move. Early releases let it lag by five seconds


class Spare:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Copy:
        try:
            fields = json.loads(read_file(self.path))
        except (OSError, ValueError, RecursionError):
            return Copy()
        match fields:
            case {"format": int(format), "number": int(number), "checksum": int(checksum), "body": str(body)}:
                row = Row(number, checksum, body.encode(errors="replace"))
                if "seal" not in fields:
                    return Copy(row, format, number)
                in_database = fields.get("in_database")
                if isinstance(in_database, int) and fields["seal"] == _seal(row, in_database):
                    return Copy(row, format, in_database, up_to_date=True)
                return Copy(format=format)
            case {"format": int(format)}:
                return Copy(format=format)
        return Copy()

    def overwrite(self, row: Row) -> None:
        """Costs a block or two, but a power cut can tear it: only for a row that the database already has."""
        if not (self.path.is_file() and os.access(self.path, os.R_OK | os.W_OK)):
            clear_way(self.path)
            self.path.unlink(missing_ok=True)
            self.path.touch()
        text = _text(row, row.number).encode()
        with self.path.open("r+b") as file:
            file.write(text)
            if os.fstat(file.fileno()).st_size > len(text):
                file.truncate()
            file.flush()
            _sync(file.fileno())

    def replace(self, row: Row, in_database: int) -> None:
        """For when this may be the only good copy."""
        clear_way(self.path)
        write_whole(self.path, _text(row, in_database))


def _text(row: Row, in_database: int) -> str:
    fields = {"format": FORMAT, "number": row.number, "checksum": row.checksum, "in_database": in_database}
    text = json.dumps(fields | {"seal": _seal(row, in_database), "body": row.body.decode()})
    return text + " " * (-len(text) % BLOCK)


def _seal(row: Row, in_database: int) -> int:
    """A checksum of the numbers, since the row's own covers only its body."""
    return zlib.crc32(f"{row.number} {row.checksum} {in_database}".encode())
