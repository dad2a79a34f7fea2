"""Recordings whose times jump, wrap, loop or have another unit."""

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.recording import Recording
from tests.support.can_logs import DRIVE, PARK, STILL, candump, open_spells, timed

PARKED = list(timed((5, PARK, STILL), period=0.02))


def log(frames, *early, by=2.8):
    """The frames within each (from, to) of `early` are dated too early."""
    return "".join(
        f"({100 + at - by * any(start <= at < end for start, end in early):.6f}) can0 {frame}\n"
        for at, frame in frames
    )


def savvy(frames, time):
    rows = ((time(at), frame[:3], bytes.fromhex(frame[4:])) for at, frame in frames)
    return "Time Stamp,ID,Extended,Bus,LEN,D1,D2,D3,D4,D5,D6,D7,D8\n" + "".join(
        f"{at},{id},false,0,{len(data)},{data.hex(',')}\n" for at, id, data in rows
    )


@pytest.fixture
def times(tmp_path):
    def times(text, **settings):
        (path := tmp_path / "drive").write_text(text)
        return [entry.at for entry in Recording(path, settings) if hasattr(entry, "at")]

    return times


def test_the_return_from_a_block_dated_early_is_not_a_gap(watch, times):
    displaced = log(PARKED, (1.5, 1.6), (3, 3.1))
    assert times(displaced)[-1] == 4.98
    changes = watch(displaced)
    assert open_spells(changes) == [(1.0, 1.48), (2.48, 2.98), (3.98, None)]
    assert "silent" not in dict(changes).values()


@pytest.mark.parametrize("drive_at", [1.48, 1.5, 1.58, 1.6])
def test_a_drive_frame_in_or_beside_such_a_block_still_counts(watch, drive_at):
    frames = [(at, DRIVE if (at, frame) == (drive_at, PARK) else frame) for at, frame in PARKED]
    (_, closed), (opened, _) = open_spells(watch(log(frames, (1.5, 1.6))))
    assert closed <= drive_at and opened >= drive_at + 1 - 0.001


def test_a_return_that_could_be_a_gap_in_an_open_spell_locks(watch, caplog):
    assert open_spells(watch(log(PARKED, (0.5, 2)))) == [(1.48, 1.96), (3.0, None)]
    assert "line 201 returns to the times before the step back" in caplog.text


def test_another_gap_after_a_step_back_stays_a_gap(times):
    assert times("".join(f"({at}) can0 {PARK}\n" for at in (10, 7, 8.5, 14))) == [0, 0, 1.5, 7]


def test_seconds_that_wrap_may_be_out_of_order_or_have_a_gap(times):
    seconds = ("59,990", "00,010", "59,995", "00,020", "40,000", "20,000")
    trace = "".join(f"{second} 372      1 00 \n" for second in seconds)
    assert times(trace) == [0, 0.02, 0.005, 0.03, 40.01, 80.01]


def test_a_time_of_day_that_is_set_back_is_not_taken_for_midnight(times, caplog):
    assert times("03:00:00:0000 Rx 1 0x372 s 0\n02:00:00:0000 Rx 1 0x372 s 0\n") == [0, 0]
    assert "steps back in time by 3600.000 s" in caplog.text


def test_times_that_loop_get_one_message(watch, caplog):
    with pytest.raises(BadInput, match="times are unusable: they loop within one second"):
        watch(savvy(timed((8, PARK, STILL)), lambda at: round(at % 1 * 1e6)))
    assert not caplog.text


def test_times_rounded_to_seconds_are_refused(watch):
    rows = "".join(f"0,0x372,0x00,1,{1700000000 + n // 50}\n" for n in range(200))
    with pytest.raises(BadInput, match="whole seconds, as a spreadsheet rounds them"):
        watch("Bus,MessageID,Message,MessageLength,Time\n" + rows)


@pytest.mark.parametrize(("unit", "time"), [("ms", lambda at: round(at * 1000)), ("s", str)])
def test_times_that_cannot_be_microseconds_need_their_unit(times, unit, time):
    with pytest.raises(BadInput, match=f"can't be microseconds.* 500 frames .* --adapter times={unit}"):
        times(savvy(PARKED, time))
    assert times(savvy(PARKED, time), times=unit, bitrate=500000)[-1] == 4.98
    assert times(savvy(PARKED, time), times="us")[-1] < 0.005


def test_a_burst_or_many_full_buses_are_no_reason_to_doubt_microseconds(times):
    burst = [(n / 1e6, PARK) for n in range(1000)]
    assert times(savvy(burst + PARKED[2:], lambda at: round(at * 1e6)))[-1] == 4.98
    rows = "".join(f"{n * 125},372,{bus},0\n" for n in range(200) for bus in range(8))
    assert len(times("Time Stamp,ID,Bus,LEN\n" + rows)) == 1600


@pytest.mark.parametrize("unit", ["minutes", 1000, True])
def test_an_unknown_unit_is_refused(times, unit):
    with pytest.raises(BadInput, match=f"--adapter times can't be '{unit}'; choose s, ms, us"):
        times(log(PARKED), times=unit)


def test_a_time_without_its_decimal_point_locks_for_a_whole_hold(watch, caplog):
    lines = candump((4, PARK, STILL)).splitlines(True)
    lines[80] = lines[80].replace(".", "0")
    assert open_spells(watch("".join(lines))) == [(1.0, 1.95), (3.05, None)]
    assert "line 81 has a time that is centuries ahead" in caplog.text
