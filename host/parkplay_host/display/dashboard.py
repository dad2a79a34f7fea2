"""The car's screen, apart from its window. It takes input and the latest view, and makes pixels and sound."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect, Surface

from ..protocol.views import PublicView
from ..settings import Settings
from .console import Console, Status
from .controls import Controls
from .frames import FrameMaker, is_silent
from .inputs import Aim, Pointer, read_key
from .layout.page import layout_of
from .motion.timeline import Timeline
from .paint.painter import Painter
from .paint.scene import Scene
from .saver import SaverEffect
from .speaker import Speaker


class Dashboard:
    def __init__(self, panel: Surface, settings: Settings, now: float) -> None:
        self._settings = settings
        self.speaker = Speaker(settings.volume, settings.muted)
        self.controls = Controls(self.speaker)
        self._frames = FrameMaker(settings, self.controls, now)
        self.rehearse = self._frames.rehearse
        self._pointer = Pointer()
        self._aim = Aim()
        self.mount(panel)

    @property
    def timeline(self) -> Timeline:
        return self._frames.timeline

    @property
    def saver_effect(self) -> SaverEffect:
        """As last painted."""
        return self._painter.saver

    def mount(self, panel: Surface) -> None:
        """Start afresh on a panel that is new, resized or uncovered."""
        screen = self._settings.screen
        self._panel_size = panel.get_size()
        self._painter = Painter(panel, bool(screen and screen.round), self._settings.rotate)
        self.scene = Scene(layout_of(self._painter.screen, False))
        self._frames.redraw()

    def draw(
        self, view: PublicView, status: Status, now: float, give_way: Callable[[], None] = lambda: None
    ) -> list[Rect]:
        """Brings the panel up to date, and returns the parts of it that changed."""
        if self._frames.observe(view, now) and is_silent(view):
            self.speaker.hush()
        frame = self._frames.next_frame(status, self._painter.screen, now)
        if frame is None:
            return []
        for moment in frame.heard:
            self.speaker.announce(moment)
        self._aim.observe(self.scene, frame.scene, now)
        self.scene = frame.scene
        return self._painter.paint(frame.scene, frame.saver, give_way)

    def handle(self, event: Event, console: Console, now: float) -> None:
        view = self._frames.view or console.look()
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
        self._frames.saver.wake(now)
        self._frames.redraw()
