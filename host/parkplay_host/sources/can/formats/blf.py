"""Vector's binary log: a header, then blocks, each a packed piece of one long row of objects.

python-can turns the objects into messages. The blocks are unpacked here, as it would do so at any size.
"""

import logging
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

import can
from can.io import blf

from ....common.user_files import show_size
from ..frame import frame_of
from ..python_can_internals import BlfObjects
from ..recording_limits import BEST_PACKING, LARGEST_BLOCK, PastLimit, SinceLastFrame, check_packing
from .entries import Break, Found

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
