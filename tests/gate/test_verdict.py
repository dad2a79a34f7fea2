"""The verdict from readings and the time alone."""

import math
from random import Random

import pytest

from parkplay_host.gate.gate import Gate
from parkplay_host.gate.policy import InPosition, Reading, Standstill
from parkplay_host.gate.verdict import Verdict

DRIVE, MOVING = ("gear", "the gear is D, not Park"), ("moving", "moving at a speed of 9.0 km/h")
LOST = ("adapter", "lost")


def gate_with(gear_timeout, speed_timeout):
    return Gate(
        [InPosition("gear", gear_timeout, "gear", frozenset({0})), Standstill("speed", speed_timeout)]
    )


def hear(gate, at, *signals, objection=None, bus="0", now=None):
    """With an objection, the gear reads D and the speed 9 km/h."""
    for signal in signals or ("gear", "speed"):
        reading = Reading(at, 9, "D") if objection else Reading(at, 0, "P")
        gate.read({signal: reading}, bus, at if now is None else now)


def park(gate, start, end):
    for quarter in range(round(start * 4), round(end * 4) + 1):
        hear(gate, quarter / 4)


@pytest.fixture
def gate():
    return gate_with(2.0, 0.5)


@pytest.fixture
def parked(gate):
    park(gate, 10, 12)
    assert gate.verdict(12) == Verdict(None, "parked and standing still", 10)
    return gate


def test_it_starts_locked_and_names_the_first_signal_missing(gate):
    assert gate.verdict(-5)[:2] == ("starting", "no gear signal yet; is the ignition on?")
    hear(gate, 1, "gear")
    assert gate.verdict(1)[:2] == ("starting", "no speed signal yet; is the ignition on?")
    assert not gate.verdict(1).parked


@pytest.mark.parametrize("start", [-20, 0, 10])
def test_it_opens_after_exactly_one_second(gate, start):
    park(gate, start, start + 0.75)
    assert gate.verdict(start + 0.999).lock == "settling"
    assert gate.verdict(start + 1).parked


def test_the_hold_begins_with_the_last_signal_to_agree(gate):
    hear(gate, 9, "gear")
    park(gate, 10, 10.75)
    assert [gate.verdict(at).lock for at in (10.99, 11)] == ["settling", None]


@pytest.mark.parametrize(("signal", "objection"), [("gear", DRIVE), ("speed", MOVING)])
def test_one_contrary_frame_locks_at_once_and_begins_a_new_hold(parked, signal, objection):
    hear(parked, 12.1, signal, objection=objection)
    assert parked.verdict(12.1) == Verdict(*objection)
    park(parked, 12.25, 13)
    assert parked.verdict(13.24).lock == "settling"
    assert parked.verdict(13.25).since == 12.25


def test_two_verdicts_show_a_lock_that_came_and_went_between_them(parked):
    before = parked.verdict(12)
    assert parked.verdict(12.05).parked_ever_since(before)
    hear(parked, 12.1, "gear", objection=DRIVE)
    locked = parked.verdict(12.1)
    assert not locked.parked_ever_since(before)
    assert not locked.parked_ever_since(locked)
    park(parked, 12.25, 13.5)
    after = parked.verdict(13.5)
    assert after.parked
    assert not after.parked_ever_since(before)
    assert not after.parked_ever_since(locked)


def test_a_reading_expires_with_nobody_to_say_so(parked):
    assert parked.verdict(12.5).parked
    assert parked.verdict(math.nextafter(12.5, 13))[:2] == (
        "silent",
        "the speed signal went silent; is the ignition on?",
    )
    assert "gear" in parked.verdict(15).reason


def test_a_silence_that_nobody_asked_about_still_breaks_the_hold(parked):
    hear(parked, 12.75)
    assert parked.verdict(12.75).lock == "settling"


def test_a_late_frame_cannot_undo_a_lock_that_was_reported(parked):
    assert parked.verdict(12.6).lock == "silent"
    hear(parked, 12.4)
    assert parked.verdict(12.4).lock == "settling"


def test_a_backlog_never_opens_it(gate):
    for step in range(100):
        hear(gate, step / 10, now=20 + step / 10)
        assert gate.verdict(20 + step / 10).lock == "silent"


def test_what_the_car_says_comes_before_what_it_fails_to_say(gate):
    hear(gate, 1, "speed", objection=MOVING)
    assert gate.verdict(1).lock == "moving"
    assert gate.verdict(2).lock == "starting"
    hear(gate, 2, "gear", objection=DRIVE)
    hear(gate, 2, "speed", objection=MOVING)
    assert gate.verdict(2).lock == "gear"


def test_a_silent_signal_is_named_before_a_later_one_that_never_came(gate):
    hear(gate, 1, "gear")
    assert gate.verdict(4).lock == "silent"


def test_out_of_order_an_older_frame_can_object_but_not_overrule(parked):
    hear(parked, 11.9, "gear", objection=DRIVE, now=12)
    hear(parked, 11.8, "gear", now=12)
    assert parked.verdict(12).lock == "gear"
    hear(parked, 11.9, "gear", now=12)
    assert parked.verdict(12).lock == "settling"


def test_even_a_stale_objection_from_another_bus_breaks_the_hold(parked):
    hear(parked, 5, "speed", objection=MOVING, bus="1", now=12)
    assert parked.verdict(12).lock == "settling"


def test_a_bus_that_objects_is_not_outvoted_by_a_busier_one(parked):
    hear(parked, 12, "gear", objection=DRIVE, bus="1")
    park(parked, 12.25, 14)
    assert parked.verdict(14).lock == "gear"
    park(parked, 14.25, 15)
    assert parked.verdict(15).parked


def test_one_fresh_bus_is_enough(parked):
    hear(parked, 12, bus="1")
    park(parked, 12.25, 16)
    assert parked.verdict(16).since == 10
    assert {signal: reading.at for signal, reading in parked.latest().items()} == {"gear": 16, "speed": 16}


def test_a_slow_signal_gets_time_for_its_next_frame(gate):
    hear(gate, 10)
    for at in (10.25, 10.5, 10.75):
        hear(gate, at, "speed")
    assert [gate.verdict(at).lock for at in (11, 11.079, 11.081)] == ["settling", "settling", None]


def test_a_slow_signal_heard_before_the_hold_gets_that_time_too(gate):
    hear(gate, 9.9, "gear")
    for at in (10, 10.25, 10.5, 10.75):
        hear(gate, at, "speed")
    assert gate.verdict(11).lock == "settling"


def test_a_fault_locks_and_forgets_every_reading(parked):
    parked.fail(LOST, until=12.25)
    assert parked.verdict(12.2) == Verdict(*LOST)
    assert parked.latest() == {}
    assert parked.verdict(12.25).lock == "starting"
    assert parked.verdict(12.3).lock == "starting"


def test_a_lasting_fault_holds_until_recovery_whatever_is_heard(parked):
    parked.fail(LOST, until=math.inf)
    park(parked, 12, 20)
    assert parked.verdict(20).lock == "adapter"
    parked.fail(LOST, until=math.inf)
    parked.recover()
    assert parked.verdict(20).lock == "starting"


def test_recovery_does_not_depend_on_where_the_clock_began(gate):
    gate.fail(LOST, until=math.inf)
    gate.recover()
    assert gate.verdict(-5).lock == "starting"


def test_deadlines_are_the_moments_ahead_when_time_alone_matters(gate):
    gate.fail(LOST, until=10.25)
    hear(gate, 10)
    assert gate.deadlines(before=99) == pytest.approx([10.25, 10.5, 11, 11.08, 12])
    gate.verdict(10.25)
    assert gate.deadlines(before=11) == pytest.approx([10.5])
    gate.verdict(11.5)
    assert gate.deadlines(before=99) == pytest.approx([12])


def test_on_a_random_bus_it_is_parked_only_after_a_second_in_which_all_was_well():
    random, timeouts = Random(1), {"gear": 1.0, "speed": 0.5}
    gate, last, well, parked = gate_with(*timeouts.values()), {}, [], 0
    for now in (tick / 8 for tick in range(5000)):
        for signal in timeouts:
            if random.random() < 0.6:
                last[signal] = (now, agrees := random.random() < 0.97)
                hear(gate, now, signal, objection=None if agrees else DRIVE)
        well.append(len(last) == 2 and all(ok and now - at <= timeouts[s] for s, (at, ok) in last.items()))
        if gate.verdict(now).parked:
            parked += 1
            assert well[-9:] == [True] * 9
    assert 1000 < parked < 4000
