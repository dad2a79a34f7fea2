"""Who a command comes from."""

from dataclasses import dataclass

from .roster import Key


@dataclass(frozen=True)
class FromPhone:
    key: Key


@dataclass(frozen=True)
class FromHeadUnit:
    """Someone at the car's own screen. They have the host's powers, but no seat."""


Sender = FromPhone | FromHeadUnit
