"""Typing marks, and getting the frames to learn from."""

import pytest

from parkplay_host.common.errors import BadInput, Failure
from parkplay_host.rig.car import SETTINGS
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.learning.marks import Listening, frames_around, parse_marks
from tests.support.can_logs import PARK, candump

FRAME = CanFrame(0, "can0", 0x123, False, b"\1")


@pytest.mark.parametrize(
    "typed",
    [
        "P=.5-2,D3=3-4,moving=5-6.5",
        " p = 0.5 - 2 , d3=3-4;\nMoving=5s\N{EN DASH}6.5s,",
        "MOVING=5-6.5,Park=0.5-2.,D3=3-4",
    ],
)
def test_marks_as_people_type_them(typed):
    assert parse_marks(typed) == [("P", 0.5, 2), ("D3", 3, 4), ("moving", 5, 6.5)]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "give 1 to 100 stretches"),
        ("P=1-2," * 101, "give 1 to 100 stretches"),
        ("P=2-9,5,R=10-11", "'5' isn't NAME=FROM-TO in seconds, with a point for decimals"),
        ("P=0:02-0:09", "isn't NAME=FROM-TO in seconds"),
        ("P=1-2,movng=3-4", "'movng' is unknown"),
        ("P=2-1", "P=2-1 must end later than it starts"),
        ("P=1-3,R=2.5-4", "P=1-3 overlaps R=2.5-4"),
        (
            "brake=1-2,N=3-4",
            "N=3-4 is a gear, but a manual car has only brake, released, footbrake, coasting and moving",
        ),
    ],
)
def test_a_mistake_in_the_marks_is_named(typed, message):
    with pytest.raises(BadInput, match=f"--marks: .*{message}"):
        parse_marks(typed)


def test_of_a_long_recording_only_the_marked_part_is_kept(tmp_path, monkeypatch):
    (path := tmp_path / "drive.log").write_text(candump((100, PARK), period=1))
    frames, _ = frames_around(f"log:{path}", {}, parse_marks("P=40-45,R=50-52"))
    assert [frame.at for frame in frames] == list(range(30, 63))
    with pytest.raises(BadInput, match=r"R=1700-1702 is past the recording's end, at 99\.0 s"):
        frames_around(f"log:{path}", {}, parse_marks("P=40-45,R=1700-1702"))
    monkeypatch.setattr("parkplay_host.sources.learning.marks.MOST_FRAMES", 30)
    with pytest.raises(BadInput, match="they span more than 30 frames"):
        frames_around(f"log:{path}", {}, parse_marks("P=40-45,R=50-52"))


def test_an_adapters_frames_are_kept_with_the_marks_on_one_clock(car):
    car.send([FRAME])
    with Listening(car.signal, SETTINGS) as listening:
        assert not listening.shown.frames
        listening.mark("P", 0.1, 0.5)
    frames, [mark] = listening.shown
    assert {frame[1:] for frame in frames if mark.start < frame.at < mark.end} == {FRAME[1:]}
    assert set(car.commands.split()) <= {b"L", b"C"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda car, patch: car.send([]), "the car has gone silent"),
        (lambda car, patch: car.unplug(), "the CAN adapter is lost"),
        (
            lambda car, patch: patch.setattr("parkplay_host.sources.learning.marks.MOST_FRAMES", 0),
            "more than 0 frames came",
        ),
    ],
    ids=["silent", "pulled", "too long"],
)
def test_a_mark_without_frames_ends_the_lesson(car, monkeypatch, fault, message):
    car.send([FRAME])
    with pytest.raises(Failure, match=message), Listening(car.signal, SETTINGS) as listening:
        fault(car, monkeypatch)
        listening.mark("P", 0.4, 0.1)


def test_a_silent_adapter_is_named_before_anyone_shifts(car, monkeypatch):
    monkeypatch.setattr("parkplay_host.sources.learning.marks.FIRST_FRAME_WITHIN", 0.05)
    with pytest.raises(Failure, match=r"no CAN frames arrive.*CANable"), Listening(car.signal, SETTINGS):
        pass
