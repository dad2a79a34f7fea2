"""The content of a gzip file, as a stream that ends where the file is cut off or damaged."""

import gzip
import io
import zlib
from typing import TYPE_CHECKING, BinaryIO

from ....common.user_files import KB, MB, show_size
from ..recording_limits import BEST_GZIP_PACKING, LONGEST_GZIP_FILLER, PastLimit, check_packing

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

GZIP_MARK = b"\x1f\x8b"
_TRIAL = 64 * MB  # a quarter of a second's work


def refuse_bomb(file: BinaryIO) -> None:
    """Unpacks the start for nothing but its limits. Reading the frames in it would take minutes."""
    Gzipped(file).seek(_TRIAL)
    file.seek(0)


class Gzipped(io.RawIOBase):
    """Raises PastLimit. If the stream has ended badly, `damage` says how."""

    def __init__(self, file: BinaryIO) -> None:
        self._packed = _Packed(file)
        self._content = gzip.GzipFile(fileobj=self._packed, mode="rb")
        self._position = 0
        self.damage: str | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            size = 0 if self.damage else self._content.readinto1(buffer)
        except EOFError:
            size, self.damage = 0, "the gzip file is cut off"
        except (gzip.BadGzipFile, zlib.error):
            size, self.damage = 0, "the gzip file is damaged, so what was read from it may be wrong"
        self._position += size
        self._packed.since_content = 0
        check_packing("gzip", self._position, self._packed.total, BEST_GZIP_PACKING)
        return size

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Only forward, and only from the start or from here."""
        target = offset + (self._position if whence == io.SEEK_CUR else 0)
        while self._position < target and self.read(min(target - self._position, 64 * KB)):
            pass
        return self._position


class _Packed(io.RawIOBase):
    """Counts what gzip reads. It gets small pieces, so that the count stays near what it has unpacked."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.total = self.since_content = 0

    def read(self, size: int = KB) -> bytes:
        piece = self._file.read(min(size, KB))
        self.total += len(piece)
        self.since_content += len(piece)
        if self.since_content > LONGEST_GZIP_FILLER:
            raise PastLimit(f"more than {show_size(LONGEST_GZIP_FILLER)} of the gzip file unpack to nothing")
        return piece
