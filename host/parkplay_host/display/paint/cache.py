"""Keeping the sprites that have been drawn, and breaking off between two of them when the car leaves Park.

The store is bounded in bytes, because a kiosk runs for days.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import ParamSpec

from cachetools import LRUCache
from pygame import Surface

from ...settings import Screen

BUDGET = 20 * 2**20  # on a screen of up to 1920x1080
_OVERHEAD = 1024  # of a surface and its key, so that tiny ones count too

_Arguments = ParamSpec("_Arguments")

_discount = 1.0  # sprites count for less on a larger screen
_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


def _cost(surface: Surface) -> float:
    return (surface.get_pitch() * surface.get_height() + _OVERHEAD) / _discount


store: LRUCache[Hashable, Surface] = LRUCache(BUDGET, getsizeof=_cost)


def fit_budget_to(screen: Screen) -> None:
    """A larger screen has larger sprites. If one frame's didn't fit, each frame would draw them all anew."""
    global _discount
    if (discount := max(1, screen.width * screen.height / (1920 * 1080))) != _discount:
        _discount = discount
        store.clear()


def kept(make: Callable[_Arguments, Surface]) -> Callable[_Arguments, Surface]:
    """The same arguments give the very same surface, so the painter can tell what has not changed."""

    def get(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> Surface:
        key = (make, arguments, *named.items()) if named else (make, arguments)
        try:
            return store[key]
        except KeyError:
            pass
        surface = make(*arguments, **named)
        with suppress(ValueError):  # it is larger than the whole store
            store[key] = surface
        allow_interruption()
        return surface

    return get


class Interrupted(Exception):
    """A scene was left unfinished. The sprites that were drawn for it are kept."""


@contextmanager
def interrupted_when(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Within this, composing a scene may raise Interrupted. Painting one never does."""
    before = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(before)


def allow_interruption() -> None:
    """Slow drawing calls this every few milliseconds."""
    if _should_stop.get()():
        raise Interrupted
