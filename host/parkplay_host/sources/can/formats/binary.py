"""Recordings that are not plain text: gzip, BLF and MF4."""

import gc
import gzip
import io
import logging
import shlex
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO

import can
from can.io import blf

from ....common.user_files import KB, MB, show_size
from ...frames import frame_of
from ..python_can_internals import BlfObjects
from .entries import (
    BEST_GZIP_PACKING,
    BEST_PACKING,
    LARGEST_BLOCK,
    LARGEST_MF4,
    LONGEST_GZIP_FILLER,
    Break,
    Found,
    PastLimit,
    SinceLastFrame,
    Unusable,
    check_packing,
)

# The content of a gzip file, as a stream that ends where the file is cut off or damaged.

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


# Vector's binary log: a header, then blocks, each a packed piece of one long row of objects.
#
# python-can turns the objects into messages. The blocks are unpacked here, as it would do so at any size.

BLF_MARK = b"LOGG"
_TOO_LARGE = f"a block of the BLF file holds more than {show_size(LARGEST_BLOCK)}"

# python-can skips unknown objects in silence, but would warn of every one whose header is unknown.
logging.getLogger("can.io.blf").setLevel(logging.ERROR)


def blf_entries(file: BinaryIO, read_from_disk: Callable[[], int]) -> Iterator[Found | Break]:
    """The packing is judged by the bytes read from the disk, since the file may be inside a gzip file."""
    count, since_frame = 0, SinceLastFrame("objects")
    try:
        reader = _BlfFile(file, since_frame)
        for count, message in enumerate(reader.messages(read_from_disk), 1):
            bus = str(int(str(message.channel)) + 1)  # as Vector's tools count
            if frame := frame_of(message, message.timestamp, bus):
                since_frame.reset()
                yield Found(frame, "frame", count)
        if file.tell() < reader.declared_size:
            yield Break(f"the BLF file is cut off after frame {count}", ends_file=True)
    except PastLimit:
        raise
    except Exception as error:  # from struct, zlib or the reader
        cause = str(error) or "a block is damaged"
        yield Break(f"the BLF file can't be read after frame {count}: {cause}", ends_file=True)


class _BlfFile:
    """Raises PastLimit, or for a damaged file any error of struct, zlib or python-can."""

    def __init__(self, file: BinaryIO, since_frame: SinceLastFrame) -> None:
        self._file, self._since_frame = file, since_frame
        header = file.read(blf.FILE_HEADER_STRUCT.size)
        self._objects = BlfObjects(header, since_frame.count)
        self.declared_size: int = self._objects.file_size
        file.seek(blf.FILE_HEADER_STRUCT.unpack(header)[1])  # the header's own length

    def messages(self, read_from_disk: Callable[[], int]) -> Iterator[can.Message]:
        unpacked = 0
        for kind, block in self._blocks():
            data = _unpack(block) if kind == blf.LOG_CONTAINER else b""
            unpacked += len(data)
            check_packing("BLF", unpacked, read_from_disk(), BEST_PACKING)
            # An unfinished object is copied anew with each block, so it counts again.
            self._since_frame.count(max(len(block), len(data)) + self._objects.unfinished)
            yield from self._objects.messages_in(data)

    def _blocks(self) -> Iterator[tuple[int, bytes]]:
        while head := self._file.read(blf.OBJ_HEADER_BASE_STRUCT.size):
            mark, _, _, size, kind = blf.OBJ_HEADER_BASE_STRUCT.unpack(head)
            if mark != b"LOBJ" or size < len(head):
                raise ValueError("a block is damaged")
            if size > LARGEST_BLOCK:
                raise PastLimit(_TOO_LARGE)
            yield kind, self._file.read(size - len(head))
            self._file.read(size % 4)  # padding


def _unpack(block: bytes) -> bytes:
    """The size that the block declares is not believed."""
    method, _ = blf.LOG_CONTAINER_STRUCT.unpack_from(block)
    data = block[blf.LOG_CONTAINER_STRUCT.size :]
    if method == blf.ZLIB_DEFLATE:
        data = zlib.decompressobj().decompress(data, LARGEST_BLOCK + 1)
    elif method != blf.NO_COMPRESSION:
        raise ValueError(f"a block is packed by the unknown method {method}")
    if len(data) > LARGEST_BLOCK:
        raise PastLimit(_TOO_LARGE)
    return data


# ASAM's MF4, as CANedge loggers write it. python-can reads it, if the optional asammdf is installed.

MF4_MARKS = (b"MDF     ", b"UnFinMF ")  # the second where the logger lost power, as it does in a car

# It would print raw bytes and a traceback for a damaged file.
logging.getLogger("asammdf").disabled = True


def mf4_entries(file: BinaryIO) -> Iterator[Found | Break]:
    content = file.read(LARGEST_MF4 + 1)  # its blocks point at each other, so it can't be read as a stream
    if len(content) > LARGEST_MF4:
        raise PastLimit(f"the MF4 file is larger than {show_size(LARGEST_MF4)}")
    count, since_frame = 0, SinceLastFrame("objects")
    try:
        with can.MF4Reader(io.BytesIO(content)) as reader:
            for count, message in enumerate(reader, 1):
                since_frame.count()
                if frame := frame_of(message, message.timestamp, str(message.channel or 0)):
                    since_frame.reset()
                    yield Found(frame, "frame", count)
    except NotImplementedError:  # python-can's word for a missing asammdf
        install = shlex.join([sys.executable, "-m", "pip", "install", "parkplay[mf4]"])
        raise Unusable(f"reading MF4 takes an optional extra. Install it with: {install}") from None
    except PastLimit:
        raise
    except Exception:  # from asammdf, numpy, struct or zlib
        pass
    else:
        return
    _discard_failed_reader()
    yield Break(f"the MF4 file is cut off or damaged after frame {count}", ends_file=True)


def _discard_failed_reader() -> None:
    """asammdf's half-built reader fails again when it is collected, which would print a traceback."""
    report, sys.unraisablehook = sys.unraisablehook, lambda _: None
    gc.collect()
    sys.unraisablehook = report
