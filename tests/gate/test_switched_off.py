"""Being off is a reading that expires. The rest of the chain is tested through a dongle."""

import pytest

from parkplay_host.gate.policy import EngineStopped, Reading, Standstill
from parkplay_host.gate.switched_off import SwitchedOffGate

ENGINE, SPEED = EngineStopped("engine", 1.0), Standstill("speed", 1.0)


@pytest.fixture
def gate():
    """The car has stood from 0 to 3 s."""
    gate = SwitchedOffGate(ENGINE, SPEED, stay=600)
    for at in range(4):
        gate.read(ENGINE, [Reading(at, 0)], at)
        gate.read(SPEED, [Reading(at, 0)], at)
        gate.voltage(12.4, at)
    return gate


def watch(gate, times, silence=True, voltage=True):
    for at in times:
        if silence:
            gate.silence(at, at)
        if voltage:
            gate.voltage(12.4, at)
    return gate.verdict(at)


@pytest.mark.parametrize("goes_on", [{"silence": False}, {"voltage": False}])
def test_both_the_silence_and_the_voltage_must_be_seen_again_and_again(gate, goes_on):
    assert watch(gate, range(4, 10)).staying
    assert watch(gate, [9.9], **goes_on).parked
    assert watch(gate, [10.1], **goes_on).lock == "unproven"
    assert not watch(gate, range(11, 20)).parked


@pytest.mark.parametrize("times", [range(6, 20), [4, *range(8, 20)]], ids=["before it", "within it"])
def test_a_silence_in_which_the_car_went_unasked_proves_nothing(gate, times):
    assert "was not asked for a while" in watch(gate, times).reason
