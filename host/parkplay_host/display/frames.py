"""From views and the time to frames. The window and a browser table each have one of these."""

from typing import NamedTuple

from ..protocol.views import EventView, PublicView
from ..settings import Screen, Settings
from .console import Status
from .controls import Controls
from .layout.page import layout_of
from .paint.cache import fit_budget_to
from .paint.scene import Scene
from .saver import Saver, SaverEffect
from .screens import DrawContext, compose
from .timeline import Timeline

FRAME_SECONDS = 1 / 60


class Frame(NamedTuple):
    scene: Scene
    saver: SaverEffect
    heard: list[EventView]  # the events whose sounds begin now


def is_silent(view: PublicView) -> bool:
    return bool(view["lock"] or view["paused"])


class FrameMaker:
    def __init__(self, settings: Settings, controls: Controls, now: float) -> None:
        self._settings, self._controls = settings, controls
        self.timeline = Timeline()
        self.saver = Saver(now)
        self.view: PublicView | None = None
        self._made: tuple[Status, Screen, int] | None = None  # None when the next pass must make a frame

    def observe(self, view: PublicView, now: float) -> bool:
        """True if the view is a new one."""
        if view == self.view:
            return False
        self.view, self._made = view, None
        self.timeline.observe(view, now)
        self._controls.observe(view)
        self.saver.observe(view, now)
        return True

    def redraw(self) -> None:
        self._made = None

    def next_frame(self, status: Status, screen: Screen, now: float) -> Frame | None:
        """None if the last one still holds."""
        assert self.view
        # At rest, only the turn timer, a kiosk's captions and the saver change, and those by the second.
        if not self._controls.advance(now) and self._made == (status, screen, int(now)):
            return None
        self._made = None if self.timeline.moving(now) else (status, screen, int(now))
        fit_budget_to(screen)
        layout = layout_of(screen, self.view["room"]["kiosk"])
        saver, begun = self.saver.effect(now, layout.scale), self.timeline.advance(now)
        context = DrawContext(self.view, status, self._settings, self.timeline, self._controls, now)
        return Frame(compose(layout, context), saver, begun if saver.brightness == 255 else [])
