"""A profile is learned on one drive of a seeded car, and must then be right on a very different one."""

import pytest

from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.unknown_car import AUTOMATIC, MANUAL, UnknownCar, another_day, marks_of, timeline

SLOWEST_PERIOD, HOLD, LONGEST_LAG = 0.11, 1.1, 0.9


def wrong_spells(car, profile, spells, opens_within=HOLD):
    """Those in which the gate was open although the car wasn't parked, or locked although it long was."""
    decoder, spans, wrong = Decoder(load_profile(profile).signals), iter(timeline(spells)), set()
    since, end, spell = next(spans)
    for frame in car.frames(spells):
        if frame.at >= end:
            before, (start, end, spell) = spell, next(spans)
            since = since if spell.parked == before.parked else start
        if decoder.hear(frame, frame.at) and frame.at - since > SLOWEST_PERIOD + opens_within * spell.parked:
            wrong |= {spell} if decoder.gate.verdict(frame.at).parked != spell.parked else set()
    return wrong


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_an_automatic_opens_in_park_and_nowhere_else(taught, written, seed):
    car = UnknownCar(seed)
    lesson = taught(car.frames(AUTOMATIC), marks_of(AUTOMATIC))
    assert [lever.trace.id for lever in lesson.levers] == [car.lever_id]
    assert not wrong_spells(car, written(lesson), another_day("P", "RNDL"))


@pytest.mark.parametrize("seed", range(10, 14))
def test_a_manual_opens_with_its_parking_brake_and_not_with_its_footbrake(taught, written, seed):
    car = UnknownCar(seed, manual=True)
    profile = written(taught(car.frames(MANUAL), marks_of(MANUAL)))
    assert load_profile(profile).signals[0].name == "parking brake"
    # A lamp that lags behind the brake can't be told from it, so the gate waits for both.
    assert not wrong_spells(car, profile, another_day("brake", ["released"]), HOLD + LONGEST_LAG)


def test_a_lamp_for_any_brake_is_no_parking_brake(taught):
    lesson = taught(UnknownCar(1, manual=True, has_lever=False).frames(MANUAL), marks_of(MANUAL))
    [missing] = lesson.missing
    assert missing.startswith("The parking brake is missing") and "from the footbrake" in missing


@pytest.mark.parametrize(
    ("left_out", "missing"),
    [
        ("N", "Positions are missing: N."),
        ("P", "Positions are missing: P."),
        ("coasting", "Movement is missing"),
    ],
)
def test_too_little_evidence_is_named(taught, left_out, missing):
    marks = ",".join(mark for mark in marks_of(AUTOMATIC).split(",") if not mark.startswith(f"{left_out}="))
    [told] = taught(UnknownCar(2).frames(AUTOMATIC), marks).missing
    assert told.startswith(missing)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("mark", ["coasting", "moving"])
def test_a_bus_without_the_speed_gives_no_profile(taught, seed, mark):
    marks = marks_of(AUTOMATIC).replace("coasting", mark)
    lesson = taught(UnknownCar(seed, has_speed=False).frames(AUTOMATIC), marks)
    assert lesson.missing and not lesson.speeds
