"""One store for every sprite that has been drawn, bounded in bytes because a kiosk runs for days."""

from collections.abc import Callable, Hashable
from typing import ParamSpec

from cachetools import LRUCache, cached
from pygame import Surface

BUDGET = 20 * 2**20
_OVERHEAD = 1024  # of a surface and its key, so that tiny ones count too

_Arguments = ParamSpec("_Arguments")

store: LRUCache[Hashable, Surface] = LRUCache(
    BUDGET, getsizeof=lambda surface: surface.get_pitch() * surface.get_height() + _OVERHEAD
)


def kept(make: Callable[_Arguments, Surface]) -> Callable[_Arguments, Surface]:
    """The same arguments give the very same surface, so the painter can tell what has not changed."""
    return cached(store, key=lambda *arguments, **named: (make, arguments, *named.items()))(make)
