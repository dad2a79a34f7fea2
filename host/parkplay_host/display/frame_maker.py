"""From views and the time to frames, for the window and for a browser table alike."""

import math
from datetime import datetime
from typing import NamedTuple

from ..protocol.views import PublicView
from ..settings import Screen, Settings
from .controls import Controls
from .kiosk_policy import ScreenPolicy, screen_policy
from .kiosk_show import Act, act_at
from .layout import layout_of
from .paint.cache import fit_budget_to
from .paint.painter import SaverEffect
from .paint.scene import Scene
from .room_link import Status
from .screens import Page, compose
from .timeline import MomentKind, Timeline

FRAME_SECONDS = 1 / 60

DAY_HOURS = range(7, 19)

# The screen saver
DIM_AFTER = 300  # seconds
_FADE_SECONDS = 5
_DIMMED = 130  # of 255; a phone's camera still reads the code
_DRIFT = 10  # layout units each way, within the layout's margin
_DRIFT_STEP = 15  # seconds between moves of a pixel or so


class Frame(NamedTuple):
    scene: Scene
    saver: SaverEffect
    heard: list[MomentKind]  # the moments whose sounds begin now


def is_silent(view: PublicView) -> bool:
    return bool(view["lock"] or view["paused"])


def _is_sunlit(settings: Settings) -> bool:
    return datetime.now().hour in DAY_HOURS if settings.daylight == "clock" else settings.daylight == "day"


class FrameMaker:
    def __init__(self, settings: Settings, controls: Controls, now: float) -> None:
        self.settings, self._controls = settings, controls
        self.view: PublicView | None = None
        self.saver = ScreenSaver(now)
        self._policy = ScreenPolicy()
        self._live = Timeline()
        self._show: Timeline | None = None  # while a kiosk's show is on
        self._unattended_since: int | None = None
        # What the last frame was made from, or None if the next call must make one.
        self._made_from: tuple[object, ...] | None = None

    @property
    def timeline(self) -> Timeline:
        """That of what is on the screen."""
        return self._show or self._live

    def observe(self, view: PublicView, now: float) -> bool:
        """True if the view is a new one."""
        if view is self.view or view == self.view:
            return False
        self.view, self._policy = view, screen_policy(view, self.settings)
        self.redraw()
        self._live.observe(view, now)
        if not (view["table"] and self._policy.unattended):  # a locked view has no table
            self._show = self._unattended_since = None
        elif self._unattended_since is None:
            self._unattended_since = int(now)
        self._controls.observe(view)
        self.saver.observe(view, self._policy.unattended, now)
        return True

    def redraw(self) -> None:
        self._made_from = None

    def next_frame(self, status: Status, screen: Screen, now: float) -> Frame | None:
        """None if the last one still holds."""
        assert self.view
        if self._controls.advance(now):
            self.redraw()
        # At rest, only the saver, the turn timer and a stand's captions change, and those by the second.
        saver = self.saver.effect(now, layout_of(screen, self._policy.has_stand).scale)
        ticks = self._policy.has_stand or self._live.time_left(now) is not None
        sunlit, slide = _is_sunlit(self.settings), screen.round and self._live.slide(now)
        inputs = (status, screen, saver, sunlit, int(now) if ticks else None, slide)
        if inputs == self._made_from:
            return None
        self.redraw()  # in case this frame is interrupted
        fit_budget_to(screen)
        act = self._advance_show(now)
        self.timeline.reduced_motion = self.settings.reduced_motion
        begun = self.timeline.advance(now)
        heard = begun if saver.brightness == 255 else []
        view, headline = self.view, None
        if act:
            view, headline = act.view, act.headline
            self._live.advance(now)  # or the bots' sounds would all be heard after the show
            saver = saver._replace(brightness=255)  # a dim show would draw nobody
        page = Page(screen, view, status, self.settings, self.timeline, self._controls, now, headline, sunlit)
        scene = compose(page)
        self._made_from = None if self.timeline.moving(now) or scene.lacks_spare else inputs
        return Frame(scene, saver, heard)

    def _advance_show(self, now: float) -> Act | None:
        """What a kiosk's show has on now, if it is time for one."""
        assert self.view
        since = self._unattended_since
        act = None if since is None else act_at(int(now) - since, self.view, self.settings.language)
        if act:
            self._show = self._show or Timeline()
            self._show.observe(act.view, now)
        else:
            self._show = None
        return act


class ScreenSaver:
    """Spares an OLED: the whole picture drifts slowly, and dims when nobody is using it."""

    def __init__(self, now: float) -> None:
        self._started = self._used = now
        self._seen: object = None

    def wake(self, now: float) -> None:
        self._used = now

    def observe(self, view: PublicView, unattended: bool, now: float) -> None:
        """Any change counts as use, except a match's clock. Locked or unattended, only the lock does."""
        timeless = {**view, "table": view["table"] and {**view["table"], "seconds_left": None}}
        seen = bool(view["lock"]) if unattended or view["lock"] else timeless
        if seen != self._seen:
            self._seen, self._used = seen, now

    def effect(self, now: float, scale: float) -> SaverEffect:
        steps = (now - self._started) // _DRIFT_STEP
        # Periods with no common measure, so that the path covers the whole square.
        x, y = (round(_DRIFT * scale * math.sin(steps / period)) for period in (11, 7 * math.sqrt(2)))
        faded = min(1, max(0, int(now - self._used) - DIM_AFTER) / _FADE_SECONDS)
        return SaverEffect((x, y), round(255 - (255 - _DIMMED) * faded))
