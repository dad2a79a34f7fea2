"""The car's screen, apart from its window. It takes input and the latest view, and makes pixels and sound."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect, Surface

from ..protocol.commands import AddBot, Pause, Resume
from ..protocol.views import PublicView
from ..settings import Settings
from .controls import Action, Back, Controls, Mute, Open, Volume
from .frame_maker import FrameMaker, is_silent
from .kiosk_policy import screen_policy
from .layout import Point, layout_of
from .paint.painter import Painter, SaverEffect
from .paint.scene import Scene, Target
from .room_link import RoomLink, Status
from .speaker import Speaker
from .timeline import Timeline

_SAME_TOUCH = 0.2  # seconds in which a bounce, a second finger or an echoed click is the same press
_REACTION_TIME = 0.5  # seconds from looking at a button to pressing it

_SHORTCUTS: dict[int, Action] = {
    pygame.K_b: AddBot(),
    pygame.K_c: Open("code"),
    pygame.K_r: Open("rules"),
    pygame.K_x: Open("players"),
    pygame.K_e: Open("end_match"),
    pygame.K_m: Mute(),
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), Volume(10)),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), Volume(-10)),
}
_FOCUS_STEPS = {pygame.K_TAB: 1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_LEFT: -1, pygame.K_UP: -1}


class Dashboard:
    def __init__(self, panel: Surface, settings: Settings, now: float) -> None:
        self._settings = settings
        self.speaker = Speaker(settings.volume, settings.muted)
        self.controls = Controls(self.speaker)
        self._frames = FrameMaker(settings, self.controls, now)
        self._pointer = _Pointer()
        self._recent = _RecentScenes()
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
        self._recent.observe(self.scene, frame.scene, now)
        self.scene = frame.scene
        return self._painter.paint(frame.scene, frame.saver, give_way)

    def handle(self, event: Event, room_link: RoomLink, now: float) -> None:
        view = self._frames.view or room_link.look()
        policy = screen_policy(view, self._settings)
        takes_presses = policy.has_buttons and not view["lock"]
        action = None
        if event.type == pygame.QUIT and not policy.staff_only:
            room_link.quit()
        elif event.type == pygame.KEYDOWN:
            self._wake(room_link, now)
            if event.mod & pygame.KMOD_CTRL:
                if event.key == pygame.K_q:
                    room_link.quit()
                elif event.key == pygame.K_r and policy.staff_only:
                    room_link.reset()
            elif event.key in (pygame.K_p, pygame.K_d):
                room_link.shift(parked=event.key == pygame.K_p)
            elif takes_presses:
                action = _read_key(event, self.scene, view, self.controls)
        elif point := self._pointer.press(event, self._panel_size, now):
            self._wake(room_link, now)
            self.controls.focus = None
            if takes_presses:
                action = self._recent.action_at(self.scene, self._painter.to_scene(point), now)
        if action:
            self.controls.do(action, room_link, now)

    def _wake(self, room_link: RoomLink, now: float) -> None:
        room_link.notice_person()
        self._frames.saver.wake(now)
        self._frames.redraw()


class _Pointer:
    def __init__(self) -> None:
        self._touched = self._clicked = float("-inf")

    def press(self, event: Event, panel: tuple[int, int], now: float) -> Point | None:
        """Where on the panel a new press is. SDL reports each touch as a finger and as a mouse too."""
        if event.type == pygame.FINGERDOWN and now - max(self._touched, self._clicked) > _SAME_TOUCH:
            self._touched = now
            return event.x * panel[0], event.y * panel[1]
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked and not getattr(event, "touch", False) and now - self._touched > _SAME_TOUCH:
            self._clicked = now
            return event.pos[0], event.pos[1]
        return None


class _RecentScenes:
    """Remembers the panel of a moment ago, so that a press meant for one button can't hit another."""

    def __init__(self) -> None:
        self._earlier: list[tuple[Scene, float]] = []  # each with the time at which it was replaced

    def observe(self, before: Scene, after: Scene, now: float) -> None:
        self._earlier = [(old, at) for old, at in self._earlier if now - at < _REACTION_TIME]
        if before.targets != after.targets:
            self._earlier.append((before, now))

    def action_at(self, scene: Scene, pixel: Point, now: float) -> Action | None:
        target = scene.target_at(pixel)
        if target is None:
            return None
        meant = [old.target_at(pixel) for old, at in self._earlier if now - at < _REACTION_TIME]
        changed = any(other and other.action and _meaning(other) != _meaning(target) for other in meant)
        return None if changed else target.action


def _meaning(target: Target) -> object:
    """What makes two targets the same button. A tile that steps through its values stays the same."""
    return target.box, type(target.action), getattr(target.action, "player", None)


def _read_key(event: Event, scene: Scene, view: PublicView, controls: Controls) -> Action | None:
    """Keys that move the focus do so here, and give no action."""
    targets = scene.pressable
    focus = controls.focus if controls.focus is not None and controls.focus < len(targets) else None
    if event.key in _FOCUS_STEPS and targets:
        step = -1 if event.mod & pygame.KMOD_SHIFT else _FOCUS_STEPS[event.key]
        controls.focus = (min(step, 0) if focus is None else focus + step) % len(targets)
        return None
    if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
        if focus is not None:
            return targets[focus].action
        return next((target.action for target in targets if target.primary), None)
    if event.key in (pygame.K_ESCAPE, pygame.K_BACKSPACE):
        return Back() if controls.pages else Open("menu")
    if event.key == pygame.K_SPACE:
        return Resume() if view["paused"] in ("locked", "restarted", "asked") else Pause()
    return _SHORTCUTS.get(event.key)
