"""Owners' recordings in many formats. They are other people's, and are not in the project."""

from itertools import pairwise

import pytest

from parkplay_host.cli.gate_watch import follow
from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.recording import Recording
from parkplay_host.sources.opening import open_source
from tests.support.can_logs import changes, open_spells, real_data

# The gear's id, place, Park values and timeout; the speed's id, place and timeout.
LEAF = (0x11A, "4|4@1", [0, 1], 200), (0x284, "39|16@0", 200)
GENESIS = (0x43F, "8|4@1", [0], 200), (0x4B0, "0|14@1", 200)
G35 = (0x251, "24|4@1", [1], 200), (0x2D1, "7|16@0", 200)
PRIUS = (0x120, "40|3@1", [0], 200), (0x0B4, "47|16@0", 1500)
TAYCAN = (0x394, "12|4@1", [1], 5000), (0xFD, "32|16@1", 1000)


def profile(folder, gear, speed):
    (folder / "car.dbc").write_text(
        f'BO_ {gear[0]} Gearbox: 8 Car\n SG_ Lever : {gear[1]}+ (1,0) [0|0] "" Car\n'
        f'BO_ {speed[0]} Motion: 8 Car\n SG_ Speed : {speed[1]}+ (0.01,0) [0|600] "km/h" Car\n'
    )
    (path := folder / "car.toml").write_text(
        f"dbc = 'car.dbc'\n[gear]\nsignal = 'Gearbox.Lever'\nparked = {gear[2]}\ntimeout_ms = {gear[3]}\n"
        f"[speed]\nsignal = 'Motion.Speed'\nunit = 'km/h'\ntimeout_ms = {speed[2]}\n"
    )
    return path


def frames_of(name, **settings):
    return [entry for entry in Recording(real_data() / "formats" / name, settings) if hasattr(entry, "at")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "car", "edges"),
    [
        ("leaf_prnd.crtd.gz", LEAF, [1.26, 9.79, 23.58, 30.47]),
        ("leaf_forward.csv.gz", LEAF, [1.26, 9.10, 21.03, 25.07]),
        ("leaf_reverse.csv.gz", LEAF, [1.26, 8.02, 21.69, 24.67]),
        ("genesis_noecu_prnd.log.gz", GENESIS, [1.00, 4.29, 13.13, None]),
        ("g35_prndl.trc.gz", G35, [4.29, None]),
        ("prius2_pnrd.log.gz", PRIUS, [1.66, 2.72, 9.26, None]),
        ("tesla_model3_switches_off.csv", None, [1.00, 1.70]),
    ],
)
def test_a_drive_opens_the_gate_while_it_is_parked(tmp_path, name, car, edges, caplog):
    vehicle = profile(tmp_path, *car) if car else "tesla-model3"
    spells = open_spells(changes(real_data() / "drives" / name, vehicle))
    assert [edge for spell in spells for edge in spell] == pytest.approx(edges, abs=0.1)
    assert not caplog.text


def test_a_terminal_log_with_unpadded_ids(tmp_path):
    log = real_data() / "formats" / "taycan_unpadded_ids.log"
    spells = open_spells(changes(log, profile(tmp_path, *TAYCAN)))
    assert [end - start for start, end in spells] == pytest.approx([0.4, 2.5, 1.8], abs=0.1)


@pytest.mark.parametrize(
    ("name", "count", "length", "first"),
    [
        ("civic_busmaster.log", 187, 1.861, (0x158, 8)),
        ("atlas_canhacker.trc", 298, 0.605, (0x30B, 8)),
        ("mustang_python_can.csv", 299, 0.191, (0x91, 8)),
        ("ioniq5_panda.csv", 119, 0.002, (0x3E0, 8)),
    ],
)
def test_every_line_is_read(name, count, length, first, caplog):
    frames = frames_of(name)
    assert (len(frames), round(frames[-1].at, 3)) == (count, length)
    assert (frames[0].id, len(frames[0].data)) == first
    assert not caplog.text


def test_the_atlas_is_in_park_and_its_speed_is_on_another_bus(caplog):
    source = open_source(f"log:{real_data() / 'formats' / 'atlas_canhacker.trc'}", "vw-mqb")
    assert all(moment.verdict.lock for moment in follow(source))
    assert source.findings()["gear"].shown == "P"
    assert "(speed) never appeared" in caplog.text


def test_times_in_milliseconds_are_noticed_and_can_be_declared():
    with pytest.raises(BadInput, match=r"can't be microseconds, since no bus carries .* times=ms"):
        frames_of("outlander_ms_times.csv")
    assert frames_of("outlander_ms_times.csv", times="ms")[-1].at == 7.253


def test_ids_that_a_spreadsheet_ruined_are_named(caplog):
    assert len(frames_of("i3_savvycan_dlc_header.csv")) == 114
    assert len(caplog.messages) == 5
    assert all("is not an id: a spreadsheet has ruined it" in message for message in caplog.messages)


def test_blocks_that_pcan_view_dated_early_leave_no_gap():
    times = [frame.at for frame in frames_of("gt350_displaced_times.trc")]
    assert times[-1] == pytest.approx(2.88, abs=0.001)
    assert all(0 <= later - earlier < 0.03 for earlier, later in pairwise(times))


def test_times_that_loop_get_one_message(caplog):
    with pytest.raises(BadInput, match="its times are unusable"):
        frames_of("accord_times_loop.csv")
    assert not caplog.text
