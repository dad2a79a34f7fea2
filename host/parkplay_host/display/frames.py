"""From views and the time to frames. The window and a browser table each have one of these."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from parkplay_engine import Move, Round, Rules

from ..common.catalog import Language, say
from ..protocol.views import PublicView
from ..settings import Screen, Settings
from .controls import Controls
from .layout.page import PageLayout, layout_of
from .paint.cache import fit_budget_to
from .paint.scene import Scene
from .rehearsal import Rehearsal
from .room_link import Status
from .saver import Saver, SaverEffect, unattended
from .screens import DrawContext, compose
from .still import view_of
from .timeline import MomentKind, Timeline

# A kiosk's show for passers-by: a short round with every big moment in it, between its bots' own games.

PAUSE = 20  # seconds of the bots' game before each show

_HANDS = (("RS", "B3", "G6"), ("W4", "B7", "B1"), ("RR", "B4", "Y8"), ("BD", "B9", "G2"))
_FIRST_CARD = "R5"
# The headline's name, the seconds for which it stays, and the moves. Times are whole, as a still screen
# is looked at once a second.
_SCRIPT = (
    ("deal", 3, ()),
    ("skip", 3, ("A play RS",)),
    ("reverse", 3, ("C play RR",)),
    ("penalty", 4, ("B play W4 blue",)),
    ("penalty", 3, ("D play BD",)),
    ("call", 3, ("B uno", "B play B7")),
    ("call", 1, ("A play B3",)),
    ("catch", 1, ("D play B9",)),
    ("catch", 3, ("C catch D",)),
    ("win", 1, ("C play B4",)),
    ("win", 7, ("B play B1",)),
)
LENGTH = sum(seconds for _, seconds, _ in _SCRIPT)


class Act(NamedTuple):
    headline: str  # a catalog key
    view: PublicView


def act_at(seconds: int, live: PublicView, language: Language) -> Act | None:
    """What is on after so long without a visitor, or None between shows. The room's code and signal stay."""
    second = seconds % (PAUSE + LENGTH) - PAUSE
    if second < 0:
        return None
    headline, staged = _acts(language)[second]
    room = live["room"].copy()
    room["players"], room["rules"], room["timer"] = staged["room"]["players"], staged["room"]["rules"], 0
    view: PublicView = {
        **live,
        "room": room,
        "phase": staged["phase"],
        "table": staged["table"],
        "events": staged["events"],
    }
    return Act(headline, view)


@cache
def _acts(language: Language) -> list[Act]:
    """One for each second."""
    deck = [card for cards in zip(*_HANDS, strict=True) for card in cards] + [_FIRST_CARD]
    rules = Rules(hand_size=len(_HANDS[0]), wild_draw_four="any_time", target=100)
    round = Round.deal(len(_HANDS), rules, seed=1, dealer=len(_HANDS) - 1, scores=(64, 92, 78, 25), deck=deck)
    names = [say(language, f"animal.{seat}") for seat in range(len(_HANDS))]
    acts: list[Act] = []
    for headline, seconds, moves in _SCRIPT:
        for move in moves:
            round, _ = round.apply(Move.parse(move))
        acts += [Act(f"attract.{headline}", view_of(round, names))] * seconds
    return acts


FRAME_SECONDS = 1 / 60


class Frame(NamedTuple):
    scene: Scene
    saver: SaverEffect
    heard: list[MomentKind]  # the moments whose sounds begin now


def is_silent(view: PublicView) -> bool:
    return bool(view["lock"] or view["paused"])


class FrameMaker:
    def __init__(self, settings: Settings, controls: Controls, now: float) -> None:
        self._settings, self._controls = settings, controls
        self._live = Timeline()
        self._show: Timeline | None = None  # while a kiosk's show is on
        self._unattended_since: int | None = None
        self.saver = Saver(now)
        self.view: PublicView | None = None
        self._made: tuple[object, ...] | None = None  # from what. None when the next pass must make a frame
        self._looked: tuple[Status, Screen, int] | None = None
        self._shown: tuple[PageLayout, DrawContext] | None = None  # until what follows it is rehearsed
        self._rehearsal = Rehearsal()

    @property
    def timeline(self) -> Timeline:
        """That of what is on the screen."""
        return self._show or self._live

    def observe(self, view: PublicView, now: float) -> bool:
        """True if the view is a new one."""
        if view is self.view or view == self.view:
            return False
        self.view, self._made = view, None
        self._live.observe(view, now)
        if not (view["table"] and unattended(view)):  # a locked view has no table
            self._show = self._unattended_since = None
        elif self._unattended_since is None:
            self._unattended_since = int(now)
        self._controls.observe(view)
        self.saver.observe(view, now)
        return True

    def redraw(self) -> None:
        self._made = None

    def next_frame(self, status: Status, screen: Screen, now: float) -> Frame | None:
        """None if the last one still holds."""
        assert self.view
        # At rest, only the saver, the turn timer and a kiosk's captions change, and those by the second.
        if self._controls.advance(now):
            self.redraw()
        if self._made and self._looked == (status, screen, int(now)):
            return None
        self._looked = (status, screen, int(now))
        layout = layout_of(screen, self.view["room"]["kiosk"])
        saver = self.saver.effect(now, layout.scale)
        ticks = self.view["room"]["kiosk"] or self._live.time_left(now) is not None
        making = (status, screen, saver, int(now) if ticks else None)
        if self._made == making:
            return None
        self._made = None
        act = self._act(now)
        fit_budget_to(screen)
        begun = self.timeline.advance(now)
        heard = begun if saver.brightness == 255 else []
        context = DrawContext(self.view, status, self._settings, self.timeline, self._controls, now)
        if act:  # bright even when the saver has dimmed the screen, or nobody would come
            self._live.advance(now)
            context = context._replace(view=act.view, headline=act.headline)
            saver = saver._replace(brightness=255)
        scene = compose(layout, context)
        self._made = None if self.timeline.moving(now) else making
        self._shown = layout, context
        return Frame(scene, saver, heard)

    def rehearse(self, should_stop: Callable[[], bool]) -> bool:
        """For time to spare. Returns whether there is more to do."""
        if self._shown and not self._rehearsal.go_on(*self._shown, should_stop):
            self._shown = None
        return self._shown is not None

    def _act(self, now: float) -> Act | None:
        """Moves a kiosk's show on, if it is time for one."""
        assert self.view
        since = self._unattended_since
        act = None if since is None else act_at(int(now) - since, self.view, self._settings.language)
        if act:
            self._show = self._show or Timeline()
            self._show.observe(act.view, now)
        else:
            self._show = None
        return act
