"""Composing the screens that are likely to come next, unseen, so that their art is ready when they do."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from parkplay_engine import Round, Rules
from parkplay_engine.for_host import MIN_SEATS

from ..room.table import Course
from ..room.views import table_view
from .controls import Controls
from .layout.page import PageLayout
from .paint.cache import Interrupted, interrupted_when
from .screens import DrawContext, compose
from .speaker import Speaker
from .timeline import RESULTS_SECONDS, Timeline

MOST_TRIES = 200  # for one screen, in case its art doesn't all fit in the cache


class _Likely(NamedTuple):
    screen: str
    looks: Hashable  # it is rehearsed again when this changes
    context: Callable[[], DrawContext]


class Rehearsal:
    def __init__(self) -> None:
        self._tries_left: dict[str, tuple[Hashable, int]] = {}

    def go_on(self, layout: PageLayout, shown: DrawContext, should_stop: Callable[[], bool]) -> bool:
        """Returns whether there is more to do."""
        for screen, looks, context in _likely_after(shown):
            earlier, tries = self._tries_left.get(screen, (None, 0))
            if earlier != (layout, looks):
                tries = MOST_TRIES
            if not tries:
                continue
            if should_stop():
                return True
            self._tries_left[screen] = (layout, looks), tries - 1
            try:
                with interrupted_when(should_stop):
                    compose(layout, context()._replace(controls=Controls(Speaker(0, True)), headline=None))
            except Interrupted:
                return True
            self._tries_left[screen] = (layout, looks), 0
        return False


def _likely_after(shown: DrawContext) -> Iterator[_Likely]:
    view, results_at = shown.view, shown.timeline.results_at
    table, room = view["table"], view["room"]
    seated = tuple((player["name"], player["avatar"]) for player in room["players"])
    yield _Likely("lock", None, lambda: shown._replace(view={**view, "lock": "gear"}))
    if view["lock"]:
        if room["lengths"]:  # so no match is on
            yield _Likely("lobby", seated, lambda: shown._replace(view={**view, "lock": None}))
    elif table is None:
        if len(seated) >= MIN_SEATS:
            yield _Likely("table", seated, lambda: _dealt(shown))
    elif view["paused"]:
        yield _Likely("table", (seated, view["turn"]), lambda: shown._replace(view={**view, "paused": None}))
    elif table["outcome"] and shown.now < results_at:
        yield _Likely("results", results_at, lambda: shown._replace(now=results_at + RESULTS_SECONDS))


def _dealt(lobby: DrawContext) -> DrawContext:
    """With a deal of its own, which has nothing to do with the real one."""
    seats = len(lobby.view["room"]["players"])
    table = table_view(Round.deal(seats, Rules(), seed=0), Course(), range(seats))
    dealt = lobby._replace(view={**lobby.view, "table": table, "events": []}, timeline=Timeline())
    dealt.timeline.observe(dealt.view, dealt.now)
    return dealt
