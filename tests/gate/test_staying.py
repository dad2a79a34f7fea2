"""The ignition's states. tests/sources/can/test_switched_off.py has whole cars being switched off."""

from parkplay_host.gate.policy import Finding
from parkplay_host.gate.staying import WAKE_WITHIN, Ignition

PARK, DRIVE = Finding(0, "P", None), Finding(0, "D", ("gear", "the gear is D"))


def switched_off():
    ignition = Ignition(stay=60)
    ignition.switch_off(at=0)
    return ignition


def test_the_stay_counts_from_the_first_sign_that_the_car_is_off():
    ignition = switched_off()
    ignition.switch_off(at=30)
    assert (ignition.is_staying(59.9), ignition.is_staying(60), ignition.is_off) == (True, False, True)


def test_a_signal_that_objects_ends_the_stay():
    ignition = switched_off()
    ignition.hear("gear", DRIVE, saying_off=set(), silent={"gear", "speed"}, now=10)
    assert not (ignition.is_off or ignition.is_staying(10))


def test_once_one_signal_is_back_the_others_must_follow():
    ignition = switched_off()
    ignition.hear("gear", PARK, saying_off=set(), silent={"gear", "speed"}, now=10)
    assert (ignition.is_late_waking(10), ignition.is_late_waking(10 + WAKE_WITHIN)) == (False, True)
    ignition.hear("speed", PARK, saying_off=set(), silent={"speed"}, now=11)
    assert not ignition.is_late_waking(10 + WAKE_WITHIN)
