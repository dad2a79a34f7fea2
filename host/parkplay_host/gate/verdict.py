"""The gate's answer at one instant."""

from typing import Literal, NamedTuple

LockKind = Literal[
    "starting",  # a signal hasn't been heard yet
    "gear",
    "brake",
    "moving",
    "invalid",
    "silent",
    "adapter",
    "garbled",
    "hung",
    "settling",  # all is well, but not yet for a full second
    "ended",  # the recording is over
]

Objection = tuple[LockKind, str]  # why the car doesn't count as parked: the kind, and a sentence


class Verdict(NamedTuple):
    """`lock` is None when the car is parked, and `since` then tells one stay in Park from the next.

    If two parked verdicts differ in `since`, the gate was locked at some time between them.
    """

    lock: LockKind | None
    reason: str
    since: float | None = None

    @property
    def parked(self) -> bool:
        return self.lock is None

    def parked_ever_since(self, earlier: "Verdict") -> bool:
        return self.parked and self.since == earlier.since
