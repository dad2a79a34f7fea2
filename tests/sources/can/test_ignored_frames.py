"""Leaving out foreign frames, and reading a usual line in one step, change nothing but the time taken."""

from base64 import b64encode
from random import Random

import pytest

from parkplay_host.sources.can import decoder
from parkplay_host.sources.can.recording import Recording
from tests.support.can_logs import DRIVE, PARK, STILL, timed

OTHERS = ["500#0001020304050607", "501#", "00000372#0000050000000000", "0A0#11"]
FRAMES = list(
    timed((3, PARK, *OTHERS, STILL), (0.5, *OTHERS, DRIVE, STILL), (2, PARK, STILL, *OTHERS), period=0.02)
)
IGNORED = {(0x500, False), (0x501, False), (0x372, True), (0xA0, False)}


def spaced(data):
    return "".join(f" {byte:02X}" for byte in bytes.fromhex(data))


def base64(data):
    return b64encode(bytes.fromhex(data)).decode()


STYLES = {
    "candump -l": lambda at, id, data: f"({at:.6f}) can0 {id}#{data}\n",
    "candump -ta": lambda at, id, data: f" ({at:.6f})  can0  {id}   [{len(data) // 2}] {spaced(data)}\n",
    "ASC": lambda at, id, data: (
        f"  {at:.6f} 1  {id}{'x' * (len(id) > 3)}  Rx   d {len(data) // 2}{spaced(data)}\n"
    ),
    "TRC": lambda at, id, data: (
        f"  1  {at * 1000:.3f} DT 1  {id:0>4} Rx -  {len(data) // 2}  {spaced(data)}\n"
    ),
    "CSV": lambda at, id, data: (
        f"{at:.6f},{int(id, 16):#x},{len(id) > 3:d},0,0,{len(data) // 2},{base64(data)}\n"
    ),
}
HEADERS = {
    "TRC": [";$FILEVERSION=2.1\n"],
    "CSV": ["timestamp,arbitration_id,extended,remote,error,dlc,data\n"],
}
STRAY_LINES = [
    "\n",
    "(103.000000) can0 20000004#0004000000000000\n",
    "\tcontroller-problem\n",
    "  103.000000 1  ErrorFrame\n",
    "base dec  timestamps absolute\n",
    "base hex  timestamps absolute\n",
]


def lines_in(style, frames=FRAMES):
    lines = [STYLES[style](100 + at + n * 1e-6, *frame.split("#")) for n, (at, frame) in enumerate(frames)]
    return HEADERS.get(style, []) + lines


def damaged(lines, random):
    for _ in range(3):
        where = random.randrange(100, len(lines))
        line, cut = lines[where], random.randrange(len(lines[where]))
        lines[where] = random.choice(
            [
                line[:cut] + line[cut + 1 :],
                line[:cut] + random.choice("0 7G#") + line[cut:],
                line.replace("10", "9", 1),  # a step back in time
                random.choice(STRAY_LINES) + line,
            ]
        )
    return "".join(lines)[: -random.randrange(1, 200)]


@pytest.mark.parametrize("style", STYLES)
def test_most_foreign_frames_are_left_out_and_none_of_ours(tmp_path, style):
    (path := tmp_path / "drive").write_text("".join(lines_in(style)))
    every, thinned = list(Recording(path)), list(Recording(path).entries(IGNORED))

    def ours(frames):
        return [frame for frame in frames if (frame.id, frame.extended) not in IGNORED]

    assert [frame.data.hex().upper() for frame in every] == [frame.split("#")[1] for _, frame in FRAMES]
    assert ours(thinned) == ours(every) and thinned[-1] == every[-1]
    assert len(thinned) - len(ours(every)) < len(every) / 10


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_recording_is_judged_as_if_every_line_were_read(style, seed, watch, monkeypatch, caplog):
    text = damaged(lines_in(style), Random(seed))
    thinned = watch(text), caplog.messages
    caplog.clear()
    monkeypatch.setattr(decoder, "MOST_IGNORED", 0)  # so no id is ever ignored
    assert thinned == (watch(text), caplog.messages)


@pytest.mark.parametrize("style", ["candump -l", "TRC", "CSV"])
def test_a_line_means_the_same_when_it_is_taken_apart_cell_by_cell(style, tmp_path):
    """No usual line ends in a tab."""
    random, lines = Random(3), lines_in(style)
    for _ in range(150):
        lines = (damaged(lines, random) + "\n").splitlines(True) + lines[-6:]
    (usual := tmp_path / "usual").write_text("".join(lines))
    (unusual := tmp_path / "unusual").write_text("".join(lines).replace("\n", "\t\n"))
    assert list(Recording(usual)) == list(Recording(unusual))


def test_the_signals_time_out_amid_other_frames(watch):
    frames = timed((2, PARK, STILL, *OTHERS), (1, *OTHERS), period=0.02)
    assert watch("".join(lines_in("candump -l", frames)))[-1] == (pytest.approx(2.18, abs=0.002), "silent")
