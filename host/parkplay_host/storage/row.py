"""A snapshot as the database and the spare copy both hold it."""

import json
import zlib
from contextlib import suppress
from typing import NamedTuple

from ..room.table import Table
from .snapshot import restore

_MOST_WRITES = 2**62  # leaves room to count on within SQLite's integers


class Row(NamedTuple):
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
