"""The gate's answer at one instant."""

from typing import Literal, NamedTuple

LockKind = Literal[
    "starting",  # a signal hasn't been heard yet
    "gear",  # it isn't Park, or is a value that isn't listed
    "brake",
    "moving",
    "invalid",  # a value that means no reading, an answer of the wrong length, or a failed [[require]]
    "silent",  # a signal has timed out, or its counter is stuck
    "adapter",  # it is lost, can't be opened, or isn't listen-only
    "garbled",  # something can't be read, and might have said Drive
    "hung",  # the reader or the dongle doesn't keep up
    "restarted",  # a dongle did, and has lost its settings
    "unsupported",  # a dongle lacks a command that this car needs
    "slow",  # a dongle is too slow for the lock to follow the car in time
    "running",  # the car stands, but is switched on, and can't tell whether it is in Park
    "unproven",  # such a car is silent, but wasn't seen being switched off
    "resting",  # nobody is playing, so the car is no longer asked
    "settling",  # all is well, but not yet for a full second
    "ended",  # the recording is over
]

Objection = tuple[LockKind, str]  # why the car doesn't count as parked: the kind, and a sentence


class Verdict(NamedTuple):
    """`lock` is None when the car is parked, and `since` then tells one stay in Park from the next.

    If two parked verdicts differ in `since`, the gate was locked at some time between them.
    `car_off` says that the car is switched off: either that is why the gate locks, or it is staying open.
    """

    lock: LockKind | None
    reason: str
    since: float | None = None
    car_off: bool = False

    @property
    def parked(self) -> bool:
        return self.lock is None

    @property
    def staying(self) -> bool:
        """Open although the car is switched off."""
        return self.parked and self.car_off

    def parked_ever_since(self, earlier: "Verdict") -> bool:
        return self.parked and self.since == earlier.since
