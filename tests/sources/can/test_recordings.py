"""One drive, written as each tool writes it and as people then mangle it."""

import os
import tracemalloc

import can
import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.recording import Recording
from tests.support.can_logs import DRIVE, PARK, STILL, candump, changes, open_spells, timed

SPELLS = (2, PARK, STILL), (1, DRIVE, STILL), (2, PARK, STILL)
TIMELINE = [(0.0, "starting"), (0.0, "settling"), (1.0, None), (2.0, "gear"), (3.0, "settling"), (4.0, None)]

SAVVY = "Time Stamp,ID,Extended,Dir,Bus,LEN,D1,D2,D3,D4,D5,D6,D7,D8\n"
ASC = "date Fre Dez 17 22:14:20 2021\nbase hex  timestamps absolute\nno internal events logged\n"
ASC_EVENTS = """\
Begin Triggerblock Fre Dez 17 22:14:20 2021
 0.0 Start of measurement
 0.0 CAN 1 Status:chip status error active
 0.0 1  Statistic: D 0 R 0 XD 0 XR 0 E 0 O 0 B 0.00%
 0.0 2  ErrorFrame\tECC: 10100010
 0.0 1  372 Rx r 8
 0.0 1  372 TxRq d 8 00 00 05 00 00 00 00 00
 0.0 CANFD 1 Rx ErrorFrame Form Error
 0.0 CANFD Start of measurement
 0.0 1  J1939TP FEE3p  6  0  0  -  Rx  d 9 01 02 03 04 05 06 07 08 09
"""
BUSMASTER = "***BUSMASTER Ver 3.2.2***\n***[START LOGGING SESSION]***\n***{}***\n***{} MODE***\n"
TRC_2 = ";$FILEVERSION=2.1\n;$STARTTIME=45000.5\n;$COLUMNS=N,O,T,B,I,d,R,L,D\n;\n"

# A header, a frame's line, and lines that hold no data frame.
FORMATS = {
    "candump -l": (
        "",
        "({t:.6f}) can0 {id}#{packed}",
        "(7.0) can0 20000004#0004000000000000\n(7.0) can0 372#R\n",
    ),
    "candump -l -x": ("", "({t:.6f}) vcan0 {id}#{packed} R", ""),
    "candump -l, FD": ("", "({t:.6f}) can0 {id}##1{packed}", ""),
    "candump -ta": (
        "",
        " ({t:.6f})  can0  {id}   [{n}]  {spaced}",
        " (7.0)  can0  20000004   [8]  00 04 00 00 00 00 00 00   ERRORFRAME\n\tcontroller-problem{{}}\n"
        " (7.0)  can0  372   [8]  remote request\n",
    ),
    "candump -tA -x -a": (
        "",
        " (2024-12-09 07:16:{t:09.6f})  can0  RX - -  {id}   [{n}]  {spaced}   '. '",
        "",
    ),
    "candump from a home-made logger": ("", "({t:.2f}) RX0 {id} [{n}] {spaced}", ""),
    "ASC": (
        ASC,
        "{t:11.6f} 2  {id}   Rx   d {n} {spaced}  Length = 174000 BitCount = 91 ID = 304",
        ASC_EVENTS,
    ),
    "ASC, no header": ("", "{t:.6f} 1 {id} Rx d {n} {spaced}", ""),
    "ASC, decimal": ("base dec timestamps absolute\n", "{t:.6f} 1 {number} Rx d {n} {decimal}", ""),
    "ASC, relative": ("base hex timestamps relative\n", "{delta:.6f} 1 {id} Rx d {n} {spaced}", ""),
    "ASC, FD": (ASC, "{t:.6f} CANFD 1 Rx {id} Name 1 0 {n} {n} {spaced} 130000 130 303000", ""),
    "ASC from SavvyCAN": (ASC.replace("events logged", "event logging"), "{t} 1 {id} Rx d {n} {spaced}", ""),
    "ASC, names": (ASC, "{t:.6f} 1 Gearbox Rx d {n} {spaced} Length = 1 BitCount = 91 ID = {number}", ""),
    "TRC 1.0": (
        ";####\n",
        "  {i})  {ms:.0f}  0{id}  {n}  {spaced}",
        " 1) 7000 FFFFFFFF 4 00 00 00 08 BUSHEAVY\n",
    ),
    "TRC 1.1": (
        ";$FILEVERSION=1.1\n",
        "  {i})  {ms:.1f}  Rx  0{id}  {n}  {spaced}",
        " 1) 7000.0 Warng FFFFFFFF 4 00 00 00 08 BUSHEAVY\n 2) 7000.0 Rx 0372 8 RTR\n",
    ),
    "TRC 1.3": (";$FILEVERSION=1.3\n", "  {i})  {ms:.3f} 1  Rx  0{id} -  {n}  {spaced}", ""),
    "TRC 2.0": (
        ";$FILEVERSION=2.0\n",
        "  {i}  {ms:.3f} DT 0{id} Rx {n}  {spaced}",
        " 1 7000.0 ER Rx 04 00 02\n",
    ),
    "TRC 2.1, FD": (
        TRC_2,
        "  {i}  {ms:.3f} FD 1 0{id} Rx - {n}  {spaced}",
        " 1 7000.0 ST 1 - Rx - 4 00 00 00 08\n",
    ),
    "SavvyCAN": (SAVVY, "{us},00000{id},false,Rx,0,{n},{commas},", ",,,,,\n"),
    "SavvyCAN, old": (SAVVY.replace("Dir,", ""), "{us},00000{id},false,0,{n},{commas}", ""),
    "SavvyCAN, from a spreadsheet": (
        "sep=;\n" + SAVVY.replace(",", ";"),
        '{us};"{id}";FALSE;Rx;0;{n};{bare}',
        "",
    ),
    "SavvyCAN, with DLC": (SAVVY.replace("LEN", "DLC"), "{us},{id},0,Rx,1,{n},{commas}", ""),
    "panda": ("Bus,MessageID,Message,MessageLength,Time\n", "0,0x{id},0x{packed},{n},{t}", ""),
    "panda, decimal ids": ("Time,Bus,MessageID,Message,MessageLength\n", "{t},0,{number},{packed},{n}", ""),
    "CRTD": (
        "7.0 CXX OVMS CRTD\n",
        "{t:.6f} 2R11 {id} {spaced}",
        "7.0 CEV Event vehicle.on\n7.0 1CER Error intr=1\n7.0 1CST Status\n7.0 1CER TX_Fail T11 372 00\n",
    ),
    "CRTD, no header": ("", "{t:.3f} T11 00000{id} {spaced} ", ""),
    "BUSMASTER, over midnight": (
        BUSMASTER.format("HEX", "SYSTEM"),
        "{clock} Rx 1 0x{id} s {n} {spaced} ",
        "23:59:59:7000 Rx 1 0x372 sr 8\n23:59:59:7000 Rx 1 0x000 ERR 0 Bus Error\n",
    ),
    "BUSMASTER, decimal and relative": (
        BUSMASTER.format("DEC", "RELATIVE"),
        "00:00:00:{ticks:04} Tx 1 {number} s {n} {decimal}",
        "",
    ),
    "CAN-Hacker, over a minute's end": (
        "@ TEXT @ 3 @ 64 @ 0 @ 200 @ 4950 @ 00:00:04.950 @\n",
        "{second}000\t1\t00000004\t{id}\t{n}\t{spaced:23}\t00000000\t A B\t",
        "------\tbraking\n59,700000\t1\t0006\t372\t8\t\t00000000\n",
    ),
    "CAN-Hacker, old": (
        "Time   ID     DLC Data                    Comment\n",
        "{second} {id}      {n} {spaced} ",
        "59,700 372      8 RTR\n",
    ),
}


def lines(format):
    header, template, others = FORMATS[format]
    written, before = [], 0
    for i, (at, frame) in enumerate(timed(*SPELLS)):
        id, packed = frame.split("#")
        data, t = bytes.fromhex(packed), at + 7
        fields = {"i": i, "t": t, "ms": t * 1000, "us": round(t * 1e6), "delta": t - before, "n": len(data)}
        fields |= {"id": id, "number": int(id, 16), "packed": packed, "spaced": data.hex(" ").upper()}
        fields |= {"commas": data.hex(","), "decimal": " ".join(map(str, data))}
        minute, second = divmod(at + 58.5, 60)
        fields |= {
            "second": f"{second:06.3f}".replace(".", ","),
            "ticks": round((t - (before or t)) * 10_000),
        }
        fields |= {"clock": ("00:00:" if minute else "23:59:") + f"{second:07.4f}".replace(".", ":")}
        written.append(template.format(**fields, bare=";".join(f"{byte:X}" for byte in data)) + "\n")
        before = t
    return [*header.splitlines(True), *written[:50], *others.splitlines(True), *written[50:]]


def write_with_python_can(path, **options):
    with can.Logger(path, **options) as logger:
        logger.max_container_size = 500
        logger(can.Message(timestamp=1699999990, is_error_frame=True, channel=0))
        logger(can.Message(timestamp=1699999991, is_remote_frame=True, dlc=8, channel=0))
        for at, frame in timed(*SPELLS):
            id, data = frame.split("#")
            fields = {"arbitration_id": int(id, 16), "data": bytes.fromhex(data), "channel": 0}
            logger(can.Message(timestamp=1700000000 + at, is_extended_id=False, **fields))
    return path.read_bytes()


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_recognized_by_its_content(watch, format, caplog):
    assert watch("".join(lines(format))) == TIMELINE
    assert not caplog.text


@pytest.mark.parametrize("suffix", [".log", ".asc", ".blf", ".trc", ".csv", ".csv.gz", ".asc.gz"])
def test_what_python_can_writes_reads_the_same(watch, tmp_path, suffix, caplog):
    content = write_with_python_can(tmp_path / f"written{suffix}")
    caplog.clear()
    assert watch(content) == TIMELINE
    assert not caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_line_ends_blank_lines_and_comments_change_nothing(watch, format, encoding, caplog):
    text = "# Fahrt über Land\n\n" + "".join(lines(format)).replace("\n", " \n\n// a note\n; another\n")
    assert watch(text.replace("\n", "\r\n").encode(encoding)) == TIMELINE
    assert not caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_the_last_line_may_be_cut_anywhere(watch, tmp_path, format, caplog):
    *whole, last = lines(format)[: len(FORMATS[format][0].splitlines()) + 4]
    path = tmp_path / "cut.log"
    path.write_text("".join(whole) + last)
    frames = list(Recording(path))
    for length in range(1, len(last)):
        path.write_text("".join(whole) + last[:length])
        read = list(Recording(path))
        assert read[:3] == frames[:3]
        assert all(frames[3].data.startswith(frame.data) for frame in read[3:])
    assert f"line {len(whole) + 1} is cut off" in caplog.text
    assert watch("".join(lines(format))[:-12]) == TIMELINE


@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_line_is_named_and_never_counts_as_parked(watch, format, caplog):
    written = lines(format)
    index = next(
        n for n in range(len(written) - 16, len(written)) if "386" in written[n] or "902" in written[n]
    )
    written[index] = written[index].replace("C0", "?!").replace("c0", "?!").replace("192", "?!")
    assert watch("".join(written))[len(TIMELINE) :] == [(4.6, "garbled")]
    assert f"recording.log: line {index + 1} can't be read: " in caplog.text and "?!" in caplog.text


@pytest.mark.parametrize(
    "damage", ["DROPCOUNT: dropped 3 CAN frames on 'can0'", "can0 372#00", "(nan) can0 372#00", "x" * 10_000]
)
def test_after_a_damaged_line_the_hold_begins_again(watch, damage):
    written = candump((4, PARK, STILL)).splitlines(True)
    written.insert(80, damage + "\n")
    assert open_spells(watch("".join(written))) == [(1.0, 1.95), (3.0, None)]


def test_many_damaged_lines_are_summed_up(watch, caplog):
    assert watch("My drive\n" + candump(*SPELLS) + "junk\n" * 30) == TIMELINE
    assert len(caplog.records) == 11 and "21 more lines" in caplog.text


def test_a_cut_or_damaged_blf_is_read_as_far_as_it_goes(watch, tmp_path, caplog):
    content = write_with_python_can(tmp_path / "written.blf")
    assert watch(content[:-30]) == TIMELINE
    assert "cut off after frame" in caplog.text
    middle = content.index(b"LOBJ", len(content) // 2)
    assert watch(content[:middle] + b"????" + content[middle + 4 :]) == TIMELINE[:4]
    assert "can't be read after frame" in caplog.text


def test_a_gap_locks_at_the_timeout_and_not_at_the_next_frame(watch):
    assert watch(candump((2, PARK, STILL), (60,), (2, PARK, STILL)))[2:] == [
        (1.0, None),
        (2.15, "silent"),
        (62.0, "settling"),
        (63.0, None),
    ]


def test_buses_that_are_milliseconds_out_of_order_do_not_lock(watch):
    log = "".join(f"({n / 50 + 1}) can0 {STILL}\n({n / 50 + 0.985}) can1 {PARK}\n" for n in range(100))
    assert open_spells(watch(log)) == [(1.0, None)]


def test_a_clock_that_is_set_back_breaks_the_hold_and_time_goes_on(watch):
    assert open_spells(watch(candump((2, PARK, STILL)) * 2)) == [(1.0, 1.95), (2.95, None)]
    assert not open_spells(watch(candump((0.9, PARK, STILL)) * 5))


def test_a_clock_that_is_set_back_is_named_by_its_line(watch, caplog):
    watch(f"(10.0) can0 {PARK}\n\n# joined here\n(3.0) can0 {PARK}\n")
    assert "line 4 steps back in time by 7.000 s" in caplog.text


def test_a_clock_that_is_set_back_in_a_blf_file_is_named_by_its_frame(tmp_path, caplog):
    with can.BLFWriter(path := tmp_path / "drive.blf") as writer:
        for at in (10, 15, 12):
            writer.on_message_received(can.Message(timestamp=at, channel=0, data=b"\0"))
    assert len(list(Recording(path))) == 4
    assert "frame 3 steps back in time by 3.000 s" in caplog.text


def test_times_that_count_from_the_frame_before_never_open_it(watch, caplog):
    assert not open_spells(watch(f" (000.01) can0 {PARK}\n (000.02) can0 {STILL}\n" * 200))
    assert "too short to judge" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is empty"),
        (b"\n\nDear diary\nToday\n", "not a recording in candump, .* line 3 is 'Dear diary'"),
        (b"\x89PNG\x1b[2J", "not a recording in candump, .* gzip$"),
        (b"  can0  372   [2]  00 00\n", "line 1 has no timestamp"),
        (ASC.encode(), "no CAN data frame"),
        (SAVVY.encode() + b"1.95E+09,372,false,Rx,0,1,00\n", "line 2 .*'1.95E\\+09' is not a timestamp"),
        (b"Bus,MessageID,Message,MessageLength\n0,0x372,0x00,1\n", "line 2 has no timestamp.*Time column"),
        (b"Time ID DLC Data Comment\n       372      1 00\n", "line 2 has no timestamp.*CAN-Hacker"),
        (b"Timestamp,ID,Extended,DLC,D0,D1\n1,372,0,1,05,00\n", "not a recording in"),
        (b"%PDF-1.4\n\0\1\2", "not a recording in .* gzip$"),
        pytest.param(b"Notes\n" * 1000 + b"(1.0) can0 372#00\n", "line 1 is 'Notes'", id="a frame, too late"),
        (b"LOGG", "BLF file can't be read"),
    ],
)
def test_a_file_that_cannot_be_judged_says_why(watch, content, message):
    with pytest.raises(BadInput, match=f"recording.log: .*{message}"):
        watch(content)


def test_a_missing_file_or_a_pipe_says_so(tmp_path):
    with pytest.raises(BadInput, match="gone: No such file"):
        Recording(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe")
    writer = os.open(tmp_path / "pipe", os.O_RDWR)
    with pytest.raises(BadInput, match="not a pipe"):
        Recording(tmp_path / "pipe")
    os.close(writer)


@pytest.mark.slow
def test_memory_stays_flat_on_a_recording_ten_times_as_long(tmp_path):
    def peak(repeats):
        (path := tmp_path / "long.log").write_text(candump(*SPELLS * repeats))
        tracemalloc.start()
        try:
            assert sum(1 for _ in Recording(path)) == 200 * repeats
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(200) < peak(20) + 50_000  # even the shorter must fill Python 3.14's read buffer
    assert len(open_spells(changes(tmp_path / "long.log"))) == 21
