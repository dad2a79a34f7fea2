"""The car's screen, apart from its window. It takes input and the latest view, and makes pixels and sound."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect, Surface

from ..protocol.views import PublicView
from ..settings import Settings
from .console import Console, Status
from .controls import Controls
from .inputs import Aim, Pointer, read_key
from .layout.page import layout_of
from .paint.painter import Painter
from .paint.scene import Scene
from .saver import Saver
from .screens import DrawContext, compose
from .speaker import Speaker
from .timeline import Timeline


class Dashboard:
    def __init__(self, panel: Surface, settings: Settings, now: float) -> None:
        self._settings = settings
        self.speaker = Speaker(settings.volume, settings.muted)
        self.controls = Controls(self.speaker)
        self.timeline = Timeline()
        self._saver = Saver(now)
        self._pointer = Pointer()
        self._aim = Aim()
        self._view: PublicView | None = None
        self._drawn: tuple[Status, int] | None = None  # None when the next pass must draw
        self.mount(panel)

    def mount(self, panel: Surface) -> None:
        """Start afresh on a panel that is new, resized or uncovered."""
        screen = self._settings.screen
        self._panel_size = panel.get_size()
        self._painter = Painter(panel, bool(screen and screen.round), self._settings.rotate)
        self.scene = Scene(layout_of(self._painter.screen, False))
        self._drawn = None

    def draw(
        self, view: PublicView, status: Status, now: float, give_way: Callable[[], None] = lambda: None
    ) -> list[Rect]:
        """Brings the panel up to date, and returns the parts of it that changed."""
        if view != self._view:
            self._view, self._drawn = view, None
            self.timeline.observe(view, now)
            self.controls.observe(view)
            self._saver.observe(view, now)
            if view["lock"] or view["paused"]:
                self.speaker.hush()
        # At rest, only the turn timer, a kiosk's captions and the saver change, and those by the second.
        if not self.controls.advance(now) and self._drawn == (status, int(now)):
            return []
        self._drawn = None if self.timeline.moving(now) else (status, int(now))
        layout = layout_of(self._painter.screen, view["room"]["kiosk"])
        saver = self._saver.effect(now, layout.scale)
        for event in self.timeline.advance(now):
            if saver.brightness == 255:
                self.speaker.announce(event)
        scene = compose(layout, DrawContext(view, status, self._settings, self.timeline, self.controls, now))
        self._aim.observe(self.scene, scene, now)
        self.scene = scene
        return self._painter.paint(self.scene, saver, give_way)

    def handle(self, event: Event, console: Console, now: float) -> None:
        view = self._view or console.look()
        kiosk = view["room"]["kiosk"]
        attended = not kiosk and not view["lock"]
        action = None
        if event.type == pygame.QUIT and not kiosk:
            console.quit()
        elif event.type == pygame.KEYDOWN:
            self._wake(console, now)
            if event.mod & pygame.KMOD_CTRL:
                if event.key == pygame.K_q:
                    console.quit()
                elif event.key == pygame.K_r and kiosk:
                    console.reset()
            elif event.key in (pygame.K_p, pygame.K_d):
                console.shift(parked=event.key == pygame.K_p)
            elif attended:
                action = read_key(event, self.scene, view, self.controls)
        elif point := self._pointer.press(event, self._panel_size, now):
            self._wake(console, now)
            self.controls.focus = None
            if attended:
                action = self._aim.action_at(self.scene, self._painter.to_scene(point), now)
        if action:
            self.controls.do(action, console, now)

    def _wake(self, console: Console, now: float) -> None:
        console.notice_person()
        self._saver.wake(now)
        self._drawn = None
