"""A recording may be of any length, but nothing in it can take unbounded time or memory."""

import gzip
import os
import struct
import tracemalloc
import zlib
from pathlib import Path

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.common.user_files import MB
from parkplay_host.sources.can.formats import parsing
from parkplay_host.sources.can.recording import Recording

LINE = b"(1.0) can0 372#00\n"
BLF = struct.pack("<4sL", b"LOGG", 144).ljust(144, b"\0")
STORED, PACKED = 0, 2
FRAME, OTHER = 1, 5


def blf_object(kind=FRAME, size=48, version=1):
    return struct.pack("<4sHHLL16xHBBL8x", b"LOBJ", 32, version, size, kind, 1, 0, 8, 0x372)


def block(data, method=STORED, size=None, kind=10):
    """Each one declares that it unpacks to 100 bytes."""
    data = zlib.compress(data, 1) if method == PACKED else data
    head = struct.pack("<4sHHLLH6xL4x", b"LOBJ", 16, 1, size or 32 + len(data), kind, method, 100)
    return head + data + bytes(len(data) % 4)


@pytest.fixture
def read(tmp_path):
    def read(content, *, zeros=0):
        path = tmp_path / "drive"
        path.write_bytes(content)
        os.truncate(path, len(content) + zeros)  # they take no room on the disk
        return list(Recording(path))

    return read


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(parsing, "MOST_ENTRIES", 1000)
    monkeypatch.setattr(parsing, "MOST_DAMAGED", 100)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: BLF + block(bytes(50 * MB), PACKED), "a block of the BLF file holds more than 8 MB"),
        (lambda: BLF + block(blf_object(), size=2**32 - 1), "a block of the BLF file holds more than 8 MB"),
        (
            lambda: BLF + block(blf_object(OTHER, MB).ljust(MB, b"\0"), PACKED) * 15,
            "unpacks to more than 100 times its size",
        ),
        (lambda: BLF + block(blf_object(size=2**31)) + block(bytes(1000)) * 1000, "more than 16 MB in a row"),
        (lambda: BLF + block(blf_object(OTHER, size=0)), "an object has no size"),
        (lambda: BLF + block(b"", size=1), "a block is damaged"),
        (lambda: BLF + block(blf_object(), method=7), "unknown method 7"),
        (lambda: struct.pack("<4sL", b"LOGG", 2**32 - 1), "it holds no CAN data frame"),
        (lambda: LINE, "more than 16 MB in a row hold no CAN frame"),
        (lambda: b"", "more than 16 MB in a row hold no CAN frame"),
    ],
    ids=[
        "a block that unpacks to much",
        "a block that claims much",
        "many blocks that unpack to much",
        "an object without end",
        "an object without size",
        "a block without size",
        "an unknown packing",
        "a header that claims much",
        "an endless line",
        "nothing but an endless line",
    ],
)
def test_a_gigabyte_past_a_limit_is_refused_in_little_memory(read, content, cause):
    content = content()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=f"drive: .*{cause}"):
            read(content, zeros=1024 * MB)
        assert tracemalloc.get_traced_memory()[1] < 30 * MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "frame", "filler", "cause"),
    [
        (b"", LINE, b"\n" * 900, "1,000 lines in a row hold no CAN frame"),
        (b"", LINE, b"junk\n" * 90, "100 lines in a row can't be read"),
        (BLF, block(blf_object()), block(blf_object(OTHER) * 900), "1,000 objects in a row"),
        (BLF, block(blf_object()), block(b"") * 900, "1,000 objects in a row"),
        (BLF, block(blf_object()), block(b"", kind=OTHER) * 900, "1,000 objects in a row"),
    ],
    ids=["blank lines", "damaged lines", "other objects", "small blocks", "other blocks"],
)
def test_only_the_stretch_between_two_frames_is_limited(read, low_limits, start, frame, filler, cause):
    found = read(start + (frame + filler) * 5)
    assert [entry.id for entry in found if hasattr(entry, "id")] == [0x372] * 5
    with pytest.raises(BadInput, match=f"drive: more than {cause}"):
        read(start + frame + filler * 2 + frame)


def test_a_long_file_of_unreadable_lines_still_says_what_is_wrong_with_them(read, low_limits):
    with pytest.raises(BadInput, match="can't be read; line 1 can't be read: 'x' is not a timestamp"):
        read(b"(x) can0 372#00\n" * 200)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: gzip.compress(LINE * 50_000) * 1000, "gzip file unpacks to more than 200 times"),
        (lambda: gzip.compress(bytes(MB)) * 1000, "gzip file unpacks to more than 200 times"),
        (
            lambda: gzip.compress(LINE) + gzip.compress(b"") * 20_000,
            "256 KB of the gzip file unpack to nothing",
        ),
    ],
    ids=["frames", "zeros", "empty parts"],
)
def test_a_gzip_bomb_is_refused_on_opening(tmp_path, content, cause):
    (path := tmp_path / "drive").write_bytes(content())
    with pytest.raises(BadInput, match=f"drive: .*{cause}"):
        Recording(path)


def test_a_blf_file_in_a_gzip_file_is_judged_by_its_size_on_disk(read):
    blocks = block(blf_object(OTHER, 12_000).ljust(12_000, b"\0"), PACKED) * 50
    assert len(read(BLF + block(blf_object()) + blocks)) == 1
    with pytest.raises(BadInput, match="BLF file unpacks to more than 100 times"):
        read(gzip.compress(BLF + block(blf_object()) + blocks))


@pytest.mark.parametrize(
    ("damaged", "cause"), [(blf_object(size=0), "an object has no size"), (bytes(48), "an object is damaged")]
)
def test_a_block_is_read_up_to_a_damaged_object(read, caplog, damaged, cause):
    assert len(read(BLF + block(blf_object() + damaged + blf_object()))) == 1
    assert f"after frame 1: {cause}" in caplog.text


@pytest.mark.parametrize("cut", range(45, 105, 3))
def test_an_object_may_be_padded_and_go_on_in_the_next_block(read, caplog, cut):
    objects = blf_object() + blf_object(OTHER, 50) + bytes(2 + 2) + blf_object()
    assert len(read(BLF + block(objects[:cut]) + block(objects[cut:]))) == 2
    assert not caplog.text


def test_unknown_objects_do_not_flood_the_terminal(read, caplog):
    assert len(read(BLF + block(blf_object(version=9) * 100 + blf_object()))) == 1
    assert not caplog.text


def test_a_recording_has_only_so_many_buses(read):
    lines = [f"(1.0) can{n} 372#00\n".encode() for n in range(parsing.MOST_BUSES + 1)]
    assert len(read(b"".join(lines[:-1] * 2))) == 2 * parsing.MOST_BUSES
    with pytest.raises(BadInput, match="by line 101, it names more than 100 buses"):
        read(b"".join(lines))


def test_an_endless_device_or_a_pipe_without_a_writer_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (Path("/dev/zero"), tmp_path / "pipe"):
        with pytest.raises(BadInput, match="must be a file, not a pipe, a device"):
            Recording(path)
