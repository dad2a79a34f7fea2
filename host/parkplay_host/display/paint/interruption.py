"""Breaking off a scene whose art is still being made. What is finished is kept for the next try."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class Interrupted(Exception):
    pass


@contextmanager
def interrupted_when(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Within this, composing a scene may raise Interrupted. Painting one never does."""
    before = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(before)


def piece_finished() -> None:
    """Call it after each piece of slow work whose result has been kept."""
    if _should_stop.get()():
        raise Interrupted
