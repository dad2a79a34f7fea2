"""The content of a gzip file, as a stream that ends where the file is cut off or damaged."""

import gzip
import io
import zlib
from typing import TYPE_CHECKING

from .recording_limits import BEST_GZIP_PACKING, check_packing

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

GZIP_MARK = b"\x1f\x8b"


class Gzipped(io.RawIOBase):
    """Raises PastLimit. Once the stream has ended, `damage` says why, if it ended badly."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file, self._content = file, gzip.GzipFile(fileobj=file)
        self._position = 0
        self.damage: str | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            size = 0 if self.damage else self._content.readinto1(buffer)
        except EOFError:
            size, self.damage = 0, "the gzip file is cut off"
        except (gzip.BadGzipFile, zlib.error):
            size, self.damage = 0, "the gzip file is damaged"
        self._position += size
        check_packing("gzip", self._position, self._file.tell(), BEST_GZIP_PACKING)
        return size

    def tell(self) -> int:
        return self._position
