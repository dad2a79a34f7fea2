"""Recordings that are not plain text: gzip, BLF and MF4."""

import gc
import gzip
import io
import logging
import shlex
import struct
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO, cast

import can

from ....common.user_files import KB, MB, show_size
from ...frames import frame_of
from .parsing import Break, CannotJudge, Entry, PastLimit, SinceLastFrame

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

# What each kind of file begins with
GZIP_MARK = b"\x1f\x8b"
BLF_MARK = b"LOGG"
MF4_MARKS = (b"MDF     ", b"UnFinMF ")  # the second where the logger lost power, as it does in a car

LARGEST_BLOCK = 8 * MB  # of a BLF file, packed or unpacked. Vector's tools write 128 KB
BEST_BLF_PACKING = 100  # real frames pack to about a tenth of their size
BEST_GZIP_PACKING = 200  # text packs better, above all long lines of CAN FD
LONGEST_GZIP_FILLER = 256 * KB  # headers, padding and empty parts in a row
LARGEST_MF4 = 256 * MB  # it is read into memory

_PACKING_JUDGED_AFTER = 256 * KB  # unpacked
_BOMB_TRIAL = 64 * MB  # a quarter of a second's work

logging.getLogger("can.io.blf").setLevel(logging.ERROR)  # it would warn of every unknown kind of header
logging.getLogger("asammdf").disabled = True  # it would print raw bytes and a traceback for a damaged file


def _check_packing(kind: str, unpacked: int, packed: int, best: int) -> None:
    if unpacked > _PACKING_JUDGED_AFTER + best * packed:
        raise PastLimit(f"the {kind} file unpacks to more than {best} times its size")


# gzip


def refuse_bomb(file: BinaryIO) -> None:
    """Unpacks the start of a gzip file only to apply the limits. Reading its frames would take minutes."""
    Gzipped(file).seek(_BOMB_TRIAL)
    file.seek(0)


class Gzipped(io.RawIOBase):
    """The content, which ends where the file is cut off or damaged: `damage` says how. Raises PastLimit."""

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
        _check_packing("gzip", self._position, self._packed.total, BEST_GZIP_PACKING)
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


# BLF, Vector's binary log: a header, then blocks, each a packed piece of one long row of objects.
#
# python-can turns the objects into messages, but is given only whole ones, already unpacked. Left to itself,
# it unpacks a block of any size, skips one of an unknown packing, and reads an object of size 0 for ever.

_FILE_HEAD = struct.Struct("<4sL8xQ48x")  # mark, the header's size, the file's size
_OBJECT_HEAD = struct.Struct("<4s4xLL")  # mark, size, kind. A block is an object too
_BLOCK_HEAD = struct.Struct("<H14x")  # how it is packed
_OBJECT_MARK = b"LOBJ"
_BLOCK_KIND, _FRAME_KINDS = 10, (1, 73, 86, 100, 101)
_STORED, _DEFLATED = 0, 2
_TOO_LARGE = f"a block of the BLF file holds more than {show_size(LARGEST_BLOCK)}"


def blf_entries(file: BinaryIO, read_from_disk: Callable[[], int]) -> Iterator[Entry]:
    """The packing is judged by the bytes read from the disk, since the file may be inside a gzip file."""
    count = 0
    try:
        head = file.read(_FILE_HEAD.size)
        _, head_size, file_size = _FILE_HEAD.unpack(head)
        file.seek(head_size)
        for objects in _whole_objects(_unpacked_blocks(file, read_from_disk)):
            for message in can.BLFReader(_as_blf_file(head, objects)):
                count += 1
                bus = str(cast(int, message.channel) + 1)  # as Vector's tools count
                if frame := frame_of(message, message.timestamp, bus):
                    yield count, frame
        if file.tell() < file_size:
            yield count, Break(f"the BLF file is cut off after frame {count}", ends_file=True)
    except PastLimit:
        raise
    except Exception as error:  # from struct, zlib or python-can
        cause = str(error) or "a block is damaged"
        yield count, Break(f"the BLF file can't be read after frame {count}: {cause}", ends_file=True)


def _unpacked_blocks(file: BinaryIO, read_from_disk: Callable[[], int]) -> Iterator[tuple[bytes, int]]:
    """Each block's content, and its size in the file. The unpacked size that it declares is not believed."""
    unpacked = 0
    while head := file.read(_OBJECT_HEAD.size):
        mark, size, kind = _OBJECT_HEAD.unpack(head)
        if mark != _OBJECT_MARK or size < len(head):
            raise ValueError("a block is damaged")
        if size > LARGEST_BLOCK:
            raise PastLimit(_TOO_LARGE)
        block = file.read(size - len(head))
        file.read(size % 4)  # padding
        content = _unpack(block) if kind == _BLOCK_KIND else b""
        unpacked += len(content)
        _check_packing("BLF", unpacked, read_from_disk(), BEST_BLF_PACKING)
        yield content, len(block)


def _unpack(block: bytes) -> bytes:
    [method], content = _BLOCK_HEAD.unpack_from(block), block[_BLOCK_HEAD.size :]
    if method == _DEFLATED:
        content = zlib.decompressobj().decompress(content, LARGEST_BLOCK + 1)
    elif method != _STORED:
        raise ValueError(f"a block is packed by the unknown method {method}")
    if len(content) > LARGEST_BLOCK:
        raise PastLimit(_TOO_LARGE)
    return content


def _whole_objects(blocks: Iterator[tuple[bytes, int]]) -> Iterator[bytes]:
    """For each block, the objects that end in it."""
    data, since_frame = b"", SinceLastFrame("objects")
    for content, size_in_file in blocks:
        # An unfinished object is copied anew with each block, so it counts again.
        since_frame.count(max(len(content), size_in_file) + len(data))
        data, end = data + content, 0
        available = len(data)
        try:
            while end + _OBJECT_HEAD.size <= available:
                mark, size, kind = _OBJECT_HEAD.unpack_from(data, end)
                if mark != _OBJECT_MARK:
                    end += _padding(data[end : end + 8])
                elif size < _OBJECT_HEAD.size:
                    raise ValueError("an object has no size")
                elif end + size > available:
                    break
                elif kind in _FRAME_KINDS:
                    since_frame.reset()
                    end += size
                else:
                    since_frame.count()
                    end += size
        finally:  # those before a damaged one are good
            yield data[:end]
        data = data[end:]


def _padding(before_mark: bytes) -> int:
    if _OBJECT_MARK not in before_mark:
        raise ValueError("an object is damaged")
    return before_mark.index(_OBJECT_MARK)


def _as_blf_file(head: bytes, objects: bytes) -> BinaryIO:
    """With one block, which isn't packed."""
    own_head = head[:4] + struct.pack("<L", len(head)) + head[8:]
    block = _BLOCK_HEAD.pack(_STORED) + objects
    return io.BytesIO(
        own_head + _OBJECT_HEAD.pack(_OBJECT_MARK, _OBJECT_HEAD.size + len(block), _BLOCK_KIND) + block
    )


# MF4, as CANedge loggers write it. python-can reads it, if the optional asammdf is installed.


def mf4_entries(file: BinaryIO) -> Iterator[Entry]:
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
                    yield count, frame
    except NotImplementedError:  # python-can's word for a missing asammdf
        install = shlex.join([sys.executable, "-m", "pip", "install", "parkplay[mf4]"])
        raise CannotJudge(f"reading MF4 takes an optional extra. Install it with: {install}") from None
    except PastLimit:
        raise
    except Exception:  # from asammdf, numpy, struct or zlib
        pass
    else:
        return
    _discard_failed_reader()
    yield count, Break(f"the MF4 file is cut off or damaged after frame {count}", ends_file=True)


def _discard_failed_reader() -> None:
    """asammdf's half-built reader fails again when it is collected, which would print a traceback."""
    report, sys.unraisablehook = sys.unraisablehook, lambda _: None
    gc.collect()
    sys.unraisablehook = report
