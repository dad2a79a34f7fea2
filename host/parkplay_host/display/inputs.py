"""Touches, clicks and keys, read as actions on the scene that is on the panel."""

import pygame
from pygame import Event

from ..protocol.commands import AddBot, Pause, Resume
from ..protocol.views import PublicView
from .actions import Action, Back, Mute, Open, Volume
from .controls import Controls
from .layout.geometry import Point
from .paint.scene import Scene, Target

SAME_TOUCH = 0.2  # seconds in which a bounce, a second finger or an echoed click is the same press
AIMING = 0.5  # seconds from looking at a button to pressing it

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
_STEPS = {pygame.K_TAB: 1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_LEFT: -1, pygame.K_UP: -1}


class Pointer:
    def __init__(self) -> None:
        self._touched = self._clicked = float("-inf")

    def press(self, event: Event, panel: tuple[int, int], now: float) -> Point | None:
        """Where on the panel a new press is. SDL reports each touch as a finger and as a mouse too."""
        if event.type == pygame.FINGERDOWN and now - max(self._touched, self._clicked) > SAME_TOUCH:
            self._touched = now
            return event.x * panel[0], event.y * panel[1]
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked and not getattr(event, "touch", False) and now - self._touched > SAME_TOUCH:
            self._clicked = now
            return event.pos[0], event.pos[1]
        return None


class Aim:
    """Remembers the panel of a moment ago, so that a press meant for one button can't hit another."""

    def __init__(self) -> None:
        self._earlier: list[tuple[Scene, float]] = []  # each with the time at which it was replaced

    def observe(self, before: Scene, after: Scene, now: float) -> None:
        self._earlier = [(old, at) for old, at in self._earlier if now - at < AIMING]
        if before.targets != after.targets:
            self._earlier.append((before, now))

    def action_at(self, scene: Scene, pixel: Point, now: float) -> Action | None:
        target = scene.target_at(pixel)
        if target is None:
            return None
        meant = [old.target_at(pixel) for old, at in self._earlier if now - at < AIMING]
        changed = any(other and other.action and _meaning(other) != _meaning(target) for other in meant)
        return None if changed else target.action


def _meaning(target: Target) -> object:
    """A tile that steps through its values stays the same button."""
    return target.box, type(target.action), getattr(target.action, "player", None)


def read_key(event: Event, scene: Scene, view: PublicView, controls: Controls) -> Action | None:
    """Keys that move the focus do so here, and give no action."""
    targets = scene.pressable
    focus = controls.focus if controls.focus is not None and controls.focus < len(targets) else None
    if event.key in _STEPS and targets:
        step = -1 if event.mod & pygame.KMOD_SHIFT else _STEPS[event.key]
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
