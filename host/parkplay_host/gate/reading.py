"""What a source tells the gate."""

from typing import NamedTuple


class Reading(NamedTuple):
    """What the car said about one signal, such as the gear or the speed."""

    at: float  # the earliest time at which the car can have said it
    value: float  # the number of a position, or a speed in km/h
    name: str | None = None  # of a position, such as "P", if the source knows one
    invalid: str | None = None  # a sentence that says why the value can't be trusted, if it can't
    off: bool = False  # it is a value that the car sends as it switches off
    stuck: str = ""  # the name of its counter, if that hasn't moved: it may be an old reading, repeated
