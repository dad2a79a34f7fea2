"""Recordings packed with gzip, and MF4."""

import gzip
import importlib.util
from contextlib import nullcontext

import can
import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.formats import binary, parsing
from tests.support.can_logs import DRIVE, PARK, STILL, candump, open_spells, timed

SPELLS = (2, PARK, STILL), (1, DRIVE, STILL), (2, PARK, STILL)
OPEN = [(1.0, 2.0), (4.0, None)]
LOG = candump(*SPELLS)
MF4 = b"MDF     4.10    "


def messages():
    yield can.Message(timestamp=1700000000, is_remote_frame=True, channel=0)
    for at, frame in timed(*SPELLS):
        fields = {"arbitration_id": int(frame[:3], 16), "data": bytes.fromhex(frame[4:]), "channel": 0}
        yield can.Message(timestamp=1700000000 + at, is_extended_id=False, **fields)


def written(path):
    with can.Logger(path) as logger:
        for message in messages():
            logger(message)
    return path.read_bytes()


@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_a_gzip_file_may_have_several_parts(watch, encoding, caplog):
    content = LOG.encode(encoding)
    assert open_spells(watch(gzip.compress(content[:999]) + gzip.compress(content[999:]))) == OPEN
    assert not caplog.text


def test_a_blf_file_may_be_packed(watch, tmp_path, caplog):
    content = written(tmp_path / "drive.blf")
    assert open_spells(watch(gzip.compress(content))) == OPEN
    long_header = content[:4] + (144 + 20_000).to_bytes(4, "little") + content[8:144] + bytes(20_000)
    assert open_spells(watch(gzip.compress(long_header + content[144:]))) == OPEN
    assert not caplog.text


def test_a_cut_gzip_file_is_read_as_far_as_it_goes_and_always_named(watch, caplog):
    content = gzip.compress(("junk\n" * 20 + LOG).encode(), compresslevel=0)
    assert open_spells(watch(content[: len(content) * 3 // 4])) == OPEN[:1]
    assert "the gzip file is cut off" in caplog.text


def test_a_wrong_checksum_is_named(watch, caplog):
    assert open_spells(watch(gzip.compress(LOG.encode())[:-8] + bytes(8))) == OPEN
    assert "the gzip file is damaged, so what was read from it may be wrong" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"")[:5], "the gzip file is cut off"),
        (gzip.compress(b"")[:10] + b"\xff" * 20, "the gzip file is damaged"),
        (gzip.compress(b"\x89PNG\0"), "not a recording in candump, .* gzip$"),
    ],
    ids=["cut off", "damaged", "something else"],
)
def test_a_gzip_file_without_a_frame_says_why(watch, content, message):
    with pytest.raises(BadInput, match=f"recording.log: {message}"):
        watch(content)


@pytest.mark.skipif(not importlib.util.find_spec("asammdf"), reason="the mf4 extra is not installed")
def test_what_python_can_writes_as_mf4_reads_the_same(watch, tmp_path):
    content = written(tmp_path / "drive.mf4")
    assert open_spells(watch(content)) == open_spells(watch(gzip.compress(content))) == OPEN
    with pytest.raises(BadInput, match="the MF4 file is cut off or damaged"):
        watch(content[: len(content) // 2])


def test_without_the_extra_mf4_says_how_to_install_it(watch, monkeypatch):
    monkeypatch.setattr(can.io.mf4, "asammdf", None)
    with pytest.raises(BadInput, match=r"pip install 'parkplay\[mf4\]'"):
        watch(MF4)


def test_mf4_is_read_as_far_as_python_can_gets(watch, monkeypatch, caplog):
    def failing():
        yield from messages()
        raise ValueError(b"\0\1")

    monkeypatch.setattr(can, "MF4Reader", lambda _: nullcontext(messages()))
    assert open_spells(watch(MF4)) == OPEN
    assert not caplog.text
    monkeypatch.setattr(can, "MF4Reader", lambda _: nullcontext(failing()))
    assert open_spells(watch(b"UnFinMF 4.11    ")) == OPEN
    assert caplog.messages[0].endswith("the MF4 file is cut off or damaged after frame 201")


def test_mf4_has_limits(watch, monkeypatch):
    monkeypatch.setattr(can, "MF4Reader", lambda _: nullcontext([next(messages())] * 11))
    monkeypatch.setattr(parsing, "MOST_ENTRIES", 10)
    with pytest.raises(BadInput, match="more than 10 objects in a row hold no CAN frame"):
        watch(MF4)
    monkeypatch.setattr(binary, "LARGEST_MF4", 1024)
    with pytest.raises(BadInput, match="the MF4 file is larger than 1 KB"):
        watch(MF4 + bytes(1024))
