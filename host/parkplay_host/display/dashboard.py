"""The car's screen, apart from its window. It takes input and the latest view, and makes pixels and sound."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

import pygame
from pygame import Event, Rect, Surface

from ..protocol.commands import AddBot, Pause, Resume
from ..protocol.views import PublicView
from ..settings import Settings
from .controls import ERASE, Action, Back, Change, Controls, Mute, Open, SetUp, Skip, Type, Volume
from .frame_maker import FrameMaker, is_silent
from .kiosk_policy import screen_policy
from .paint.scene import Scene
from .panel import Panel, asks_to_quit, read_focus_key
from .room_link import RoomLink, Status
from .screens.tiles import VOLUME_STEP
from .speaker import Speaker
from .timeline import Timeline

_SHORTCUTS: dict[int, Action] = {
    pygame.K_b: AddBot(),
    pygame.K_c: Open("code"),
    pygame.K_r: Open("rules"),
    pygame.K_x: Open("players"),
    pygame.K_e: Open("end_match"),
    pygame.K_m: Mute(),
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), Volume(VOLUME_STEP)),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), Volume(-VOLUME_STEP)),
}


class Dashboard:
    def __init__(self, surface: Surface, settings: Settings, now: float) -> None:
        self.speaker = Speaker(settings.volume, settings.muted, settings.sound_card)
        self.panel = Panel(surface, settings)
        # Is told of a setting that was changed in the menu, and saves it.
        self.on_change: Callable[[str, object], Future[None] | None] = lambda key, value: None
        self.begin(settings, now)

    @property
    def scene(self) -> Scene:
        return self.panel.scene

    @property
    def settings(self) -> Settings:
        return self._frames.settings

    @property
    def timeline(self) -> Timeline:
        return self._frames.timeline

    def begin(self, settings: Settings, now: float) -> None:
        """Forgets any earlier game."""
        self.controls = Controls(self.speaker)
        self._frames = FrameMaker(settings, self.controls, now)

    def mount(self, surface: Surface) -> None:
        self.panel.mount(surface)
        self._frames.redraw()

    def draw(
        self, view: PublicView, status: Status, now: float, give_way: Callable[[], None] = lambda: None
    ) -> list[Rect]:
        """Brings the panel up to date, and returns the parts of it that changed."""
        if self._frames.observe(view, now) and is_silent(view):
            self.speaker.hush()
        frame = self._frames.next_frame(status, self.panel.screen, now)
        if frame is None:
            return []
        for moment in frame.heard:
            self.speaker.announce(moment)
        return self.panel.show(frame.scene, frame.saver, now, give_way)

    def handle(self, event: Event, room_link: RoomLink, now: float) -> None:
        view, controls = self._frames.view or room_link.look(), self.controls
        policy = screen_policy(view, self.settings)
        is_typing = controls.top_page == "wifi"
        action: Action | None = None
        if asks_to_quit(event, policy.staff_only):
            room_link.quit()
        elif event.type == pygame.TEXTINPUT and is_typing:
            self._wake(room_link, now)
            action = Type(event.text)
        elif event.type == pygame.KEYDOWN:
            self._wake(room_link, now)
            if event.mod & pygame.KMOD_CTRL:
                if event.key == pygame.K_r and policy.staff_only:
                    room_link.reset()
            elif is_typing:
                action = self._read_form_key(event)
            elif event.key in (pygame.K_p, pygame.K_d):
                room_link.shift(parked=event.key == pygame.K_p)
            elif policy.has_buttons:
                controls.focus, action = read_focus_key(event, self.scene, controls.focus)
                action = action or (None if view["lock"] else _shortcut(event.key, view, controls))
        elif point := self.panel.press(event, now):
            self._wake(room_link, now)
            controls.focus = None
            action = self.panel.action_at(point, now) if policy.has_buttons else None
        # The scene lags a view whose frame was broken off, so it may still hold the game's buttons.
        if action and (not view["lock"] or isinstance(action, SetUp)):
            controls.do(action, room_link, now)
            if isinstance(action, Change):
                self._change(action)
            elif isinstance(action, Skip):
                self.timeline.skip_to_end()
                self.speaker.hush()

    def _read_form_key(self, event: Event) -> Action | None:
        """Letters come as text, and are no shortcuts here."""
        controls = self.controls
        if event.key == pygame.K_TAB:
            return replace(controls.wifi, at_password=not controls.wifi.at_password)
        if event.key in (pygame.K_BACKSPACE, pygame.K_ESCAPE):
            return Back() if event.key == pygame.K_ESCAPE else Type(ERASE)
        controls.focus, action = read_focus_key(event, self.scene, controls.focus)
        return action

    def _change(self, change: Change) -> None:
        self._frames.settings = settings = self.settings.model_copy(update={change.key: change.value})
        self.controls.saving = self.on_change(change.key, change.value)
        if change.key == "sound_card":
            self.speaker.switch_to(settings.sound_card)

    def _wake(self, room_link: RoomLink, now: float) -> None:
        room_link.notice_person()
        self._frames.saver.wake(now)
        self._frames.redraw()


def _shortcut(key: int, view: PublicView, controls: Controls) -> Action | None:
    if key in (pygame.K_ESCAPE, pygame.K_BACKSPACE):
        return Back() if controls.pages else Open("menu")
    if key == pygame.K_SPACE:
        return Resume() if view["paused"] in ("locked", "restarted", "asked") else Pause()
    return _SHORTCUTS.get(key)
