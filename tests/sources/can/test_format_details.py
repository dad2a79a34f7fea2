"""What single lines of each text format mean."""

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.recording import Break, Recording
from parkplay_host.sources.frames import CanFrame

# Each begins with a frame at time 0.
CANDUMP = "(0.0) RX0 FD [1] 00\n"
ASC = "base hex timestamps absolute\n0.0 1 1 Rx d 0\n"
TRC = ";$FILEVERSION=2.1\n;$COLUMNS=I,O,L,D\n0001 0.0 0\n"
CRTD = "0.0 R11 1\n"
BUSMASTER = "0:0:0:0 Rx 1 0x1 s 0\n"
HACKER = "00,000\t1\t0004\t001\t0\t\n"
OLD_HACKER = "00.000 001      1 00 \n"
SAVVY = "Time Stamp,ID,Extended,Bus,LEN,D1\n0,1,false,0,0\n"
PYTHON_CAN = "timestamp,arbitration_id,extended,remote,error,dlc,data\n0.0,0x1,0,0,0,0,\n"
PANDA = "Bus,MessageID,Message,MessageLength,Time\n0,0x1,0x,0,0.0\n"
TWELVE = " 00" * 12


@pytest.fixture
def read(tmp_path):
    def read(text):
        (path := tmp_path / "drive").write_text(text + "\n", encoding="utf-8")
        return list(Recording(path))

    return read


@pytest.mark.parametrize(
    ("start", "line", "frame"),
    [
        (CANDUMP, "(0.5) RX0 A [1] 05", (0.5, "RX0", 0xA, False, b"\5")),
        (CANDUMP, "(0.5) RX0 CF00400 [1] 05", (0.5, "RX0", 0xCF00400, True, b"\5")),
        (ASC, "0.5 1 ACC Rx d 1 05 Length = 1 BitCount = 9 ID = 882", (0.5, "1", 0x372, False, b"\5")),
        (ASC, "0.5 1 EEC1 Rx d 1 05 ID = 217056256x", (0.5, "1", 0xCF00400, True, b"\5")),
        (ASC, "0.5 1 FD Rx d 1 05 ID = 253", (0.5, "1", 0xFD, False, b"\5")),
        (TRC, "0372 500.0 1 05", (0.5, "1", 0x372, False, b"\5")),
        (CRTD, "0.5 3R29 00000372 05", (0.5, "3", 0x372, True, b"\5")),
        (CRTD, "0.5 R11 372 5", (0.5, "1", 0x372, False, b"\5")),
        (BUSMASTER, "01:02:03:0050 Rx 2 0x372 x 1 05", (3723.005, "2", 0x372, True, b"\5")),
        (BUSMASTER, "00:00:00:050 Rx 1 0x372 s 1 05", (0.05, "1", 0x372, False, b"\5")),
        (BUSMASTER, "0:0:0:5 Rx 1 00000372 s 1 05", (0.005, "1", 0x372, False, b"\5")),
        (BUSMASTER, "0:0:0:5 Rx 1 0x372 s-fd 12" + TWELVE, (0.005, "1", 0x372, False, bytes(12))),
        (HACKER, "00,5\t2\t0005\t00000372\t1\t05\t00000000\tA", (0.5, "2", 0x372, True, b"\5")),
        (HACKER, "75,5\t1\t0004\tCF00400\t1\t05\t00000000", (75.5, "1", 0xCF00400, True, b"\5")),
        (HACKER, f"00,5\t1\t0014\t372\t12\t{TWELVE}\t00000000", (0.5, "1", 0x372, False, bytes(12))),
        (HACKER, f"00,5\t1\t0014\t372\t9\t{TWELVE}\t00000000", (0.5, "1", 0x372, False, bytes(12))),
        (OLD_HACKER, "00.500 00000372 1 05 into D", (0.5, "1", 0x372, True, b"\5")),
        (PYTHON_CAN, "5e-05,0x372,1,0,0,1,BQ==", (0.00005, "0", 0x372, True, b"\5")),
        (PYTHON_CAN.replace(",", ";"), '0,5;"0x372";0;0;0;1;BQ==', (0.5, "0", 0x372, False, b"\5")),
        (PANDA, "2,0xcf00400,0x05,1,9.50E-05", (0.000095, "2", 0xCF00400, True, b"\5")),
    ],
)
def test_a_line_gives_its_frame(read, start, line, frame):
    assert read(start + line)[1:] == [CanFrame(*frame)]


@pytest.mark.parametrize(
    ("start", "line", "cause"),
    [
        ("(0.0) can0 0FD [1] 00\n", "(0.5) can0 72 [1] 05", "not a candump frame"),
        (CANDUMP, "(0.5) can0 72#05", "not a candump frame"),
        (CANDUMP, "(1:\x01) can0 372#05", "stray characters in place of a timestamp"),
        (CANDUMP, "(0.5) can0 372#\ufffd\x02", "stray characters in place of whole bytes in hex"),
        (ASC, "0.5 1 Gearbox Rx d 1 05", "'Gearbox' is not an id"),
        (CRTD, "0.5 R12 372 05", "not a whole CRTD frame"),
        (BUSMASTER, "0:0:0:5 Rx 1 0x372 s 2 05", "only 1 of its 2 data bytes"),
        (BUSMASTER + "***RELATIVE MODE***\n", "***[START LOGGING SESSION]***", "logging began again"),
        (HACKER, "00,5\t1\t0004\t372\t2\t05\t00000000\t05", "only 1 of its 2 data bytes"),
        (SAVVY, "5,3.00E+04,false,0,1,05", "'3.00E+04' is not an id: a spreadsheet has ruined it"),
        (SAVVY, "5,372,maybe,0,1,05", "'maybe' is not true or false"),
        (PYTHON_CAN, "0.5,0x372,0,0,0,2,#NAME?", "not data in base64: a spreadsheet has ruined it"),
        (PYTHON_CAN, "0.5,0x372,0,0,0,2,B!Q==", "not data in base64"),
        (PYTHON_CAN, "0.5,0x372,0,0,0,8,BQ==", "1 data bytes, and should have 8"),
        (PYTHON_CAN, "0.5,0x372,0", "not a whole row"),
        (PANDA, "0,882,50000,8,0.5", "'50000' is not 8 bytes in hex"),
        (PANDA, "0,882,1.05E+15,8,0.5", "a spreadsheet has ruined it"),
    ],
)
def test_a_damaged_line_is_a_break_that_names_its_cause(read, start, line, cause):
    first, damaged, last = read(f"{start}{line}\n{start.splitlines()[-1]}\n{start}")[:3]
    assert isinstance(damaged, Break) and cause in damaged.reason
    assert first == last


def test_base64_in_the_first_column_is_refused_as_it_may_look_like_a_comment(read):
    with pytest.raises(BadInput, match="the data column was moved to the front"):
        read("data,timestamp,arbitration_id,extended,remote,error,dlc\nAA==,0,0x1,0,0,0,1")


def test_a_last_line_without_its_end_is_kept_unless_its_id_may_be_cut(tmp_path):
    for text, count in ((CRTD + "0.5 R11 372 05 ", 2), (ASC + "0.5 1 Gearbox Rx d 1 05 ID = 88", 1)):
        (path := tmp_path / "drive").write_text(text)
        assert len(list(Recording(path))) == count


@pytest.mark.parametrize(
    ("start", "line"),
    [
        (CRTD, "0.0 1CER Error intr=3 rxerr=8"),
        (BUSMASTER, "0:0:0:0 Rx 1 0x000 ERR 0"),
        (PYTHON_CAN, "0.0,0x0,0,0,1,0,"),
    ],
)
def test_a_bus_error_is_an_error_frame(read, start, line):
    assert [frame.is_error for frame in read(f"{start}{line}\n{start}")] == [False, True, False]
