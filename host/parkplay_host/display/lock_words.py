"""How a lock is put to people, on the panel and in a terminal."""

from typing import NamedTuple

from ..protocol.views import PublicView


class LockWords(NamedTuple):
    """Keys in the catalogs."""

    title: str
    reason: str


def lock_words(view: PublicView) -> LockWords:
    """A family that has parked shouldn't be told to park, so two causes have titles of their own."""
    cause = "off" if view["car_off"] else view["lock"]
    return LockWords(f"lock.{cause}.title" if cause in ("off", "resting") else "lock.title", f"lock.{cause}")
