"""Reading SQLite's write-ahead log, as described in https://sqlite.org/fileformat2.html#walformat.

SQLite can only read a log where it may also write, and it drops the rest of a damaged one without a word.
"""

import struct
from typing import NamedTuple

_HEADER = struct.Struct(">8I")  # magic, version, page size, checkpoint count, two salts, two checksums
_FRAME = struct.Struct(">6I")  # page number, the database's pages if it commits, two salts, two checksums
_INDEX = struct.Struct(
    "=I10xHI28x"
)  # version, page size, count of frames. The -shm file starts with it twice
_INDEX_VERSION = 3007000
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}  # of the checksums, by magic


class Merged(NamedTuple):
    image: bytes  # the database with every commit that can be read
    cut_short: bool  # more had been written: either damage, or a write that a power cut interrupted


def merge(database: bytes, log: bytes) -> Merged:
    if len(log) < _HEADER.size:
        return Merged(database, cut_short=bool(log))
    magic, _, page_size, _, salt_1, salt_2, *stated = _HEADER.unpack_from(log)
    order = _BYTE_ORDERS.get(magic)
    if not order or (sums := _checksums(order, log[:24], [0, 0])) != stated:
        return Merged(database, cut_short=True)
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
    return Merged(bytes(image), cut_short or bool(uncommitted))


def has_shrunk(log: bytes, index: bytes) -> bool:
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
