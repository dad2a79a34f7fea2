"""Setup's cards on the panel. Like the dashboard, it takes input and makes pixels."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from ...sources.learning.marks import GEARS
from ..controls import Action, Answer
from ..frame_maker import ScreenSaver
from ..layout import glide, layout_of
from ..panel import Panel, read_focus_key
from ..screens.base import Canvas
from . import cards
from .guide import LEAVE, Guide

# Seconds
_SHIFT_TAKES = 0.25
_SHORTEST_WAIT = 0.15  # a shorter one would only flicker
BACK_TO_GAME_AFTER = 60  # with the first card unanswered, since a stray touch may have opened it


class SetupScreen:
    """`on_step` is told each step once it is in sight."""

    def __init__(
        self, panel: Panel, guide: Guide, on_step: Callable[[str], None], now: float, reduced_motion: bool
    ) -> None:
        self.panel, self._guide, self._on_step = panel, guide, on_step
        self._reduced_motion = reduced_motion
        self.card = guide.card  # in sight
        self._told = (guide.card.number, guide.card.step)
        self._newest, self._newest_at = guide.card.number, now
        self._saver = ScreenSaver(now)
        self._focus: int | None = None
        self._shift = (0.0, 0.0, float("-inf"))  # the lever's last move: from, to and when
        self._drawn_from: object = None

    def moving(self, now: float) -> bool:
        return "wait" in (self.card.step, self._guide.card.step) or now - self._shift[2] < _SHIFT_TAKES

    def draw(self, now: float) -> list[Rect]:
        """Brings the panel up to date, and returns the parts of it that changed."""
        self._take(self._guide.card, now)
        card, layout = self.card, layout_of(self.panel.screen, False)
        if self._guide.situation.has_game and not card.part and now - self._newest_at > BACK_TO_GAME_AFTER:
            self._guide.press(Answer(card.number, LEAVE))
        saver = self._saver.effect(now, layout.scale)
        made_from = (card, self._focus, saver, now if self.moving(now) else None)
        if made_from == self._drawn_from and not self.panel.is_blank:
            return []
        self._drawn_from, canvas = made_from, Canvas(layout)
        if self._reduced_motion:
            cards.draw(canvas, card, now=0, knob=self._shift[1])
        else:
            cards.draw(canvas, card, now, self._knob(now))
        canvas.focus_ring(self._focus)
        return self.panel.show(canvas.scene, saver, now)

    def shown(self) -> None:
        """What `draw` made has reached the screen."""
        card = self.card
        if card.number != self._told[0] or card.step == "ask" != self._told[1]:
            self._on_step(card.step)
        self._told = (card.number, card.step)

    def handle(self, event: Event, now: float) -> None:
        card = self.card
        action: Action | None = None
        if event.type == pygame.KEYDOWN:
            self._saver.wake(now)
            is_for_staff = card.step == "ask" and not card.buttons
            if is_for_staff and event.key == pygame.K_r and event.mod & pygame.KMOD_CTRL:
                action = Answer(card.number, True)
            elif event.key in (pygame.K_ESCAPE, pygame.K_BACKSPACE):
                action = card.way_out and Answer(card.number, LEAVE)
            else:
                self._focus, action = read_focus_key(event, self.panel.scene, self._focus)
        elif point := self.panel.press(event, now):
            self._saver.wake(now)
            self._focus, action = None, self.panel.action_at(point, now)
        if isinstance(action, Answer):
            self._guide.press(action)

    def _take(self, card: cards.Card, now: float) -> None:
        if card.number != self._newest:
            self._newest, self._newest_at = card.number, now
            self._saver.wake(now)
        if card.step == "wait" != self.card.step and now - self._newest_at < _SHORTEST_WAIT:
            return
        if card.title != self.card.title or len(card.buttons) != len(self.card.buttons):
            self._focus = None
        if card.lever and card.lever.shown and (goal := GEARS.index(card.lever.shown)) != self._shift[1]:
            self._shift = (self._knob(now), goal, now)
        self.card = card

    def _knob(self, now: float) -> float:
        start, end, began = self._shift
        return start + (end - start) * glide((now - began) / _SHIFT_TAKES)
