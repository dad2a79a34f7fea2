"""From views and the time to frames. The window and a browser table each have one of these."""

from collections.abc import Callable
from typing import NamedTuple

from ..protocol.views import PublicView
from ..settings import Screen, Settings
from .attract import Act, act_at
from .console import Status
from .controls import Controls
from .layout.page import PageLayout, layout_of
from .motion.cue import MomentKind
from .motion.timeline import Timeline
from .paint.cache import fit_budget_to
from .paint.scene import Scene
from .rehearsal import Rehearsal
from .saver import Saver, SaverEffect, unattended
from .screens import DrawContext, compose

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
