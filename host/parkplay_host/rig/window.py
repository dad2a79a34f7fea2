"""The head unit's window, judged by what it hands to the video driver and to the mixer."""

import threading
from functools import lru_cache
from typing import cast

import pygame
from pygame import Rect, Surface

from ..common.clock import now
from ..display.console import Console, Status
from ..display.controls import Controls
from ..display.frames import is_silent
from ..display.layout.page import layout_of
from ..display.motion.timeline import Timeline
from ..display.paint.painter import Painter
from ..display.saver import SaverEffect
from ..display.screens import DrawContext, compose
from ..display.speaker import Speaker
from ..display.window import Window
from ..gate.verdict import LockKind
from ..protocol.views import PublicView
from .sightings import Sightings, holds_no_game

PICTURE_WIDTH = 480
KEPT_LOCK_SCREENS = 4  # drawing one would slow the very lock that is being timed


class WatchedWindow(Window):
    """The table is hidden once every pixel is that of a lock screen drawn where no game has ever been.

    A sound is kept playing throughout a game, so that a lock always has one to stop.
    """

    def __enter__(self) -> "WatchedWindow":
        super().__enter__()
        self.table, self.sound = Sightings(), Sightings()
        self._panel = cast(Surface, pygame.display.get_surface())
        self._shown = Surface(self._panel.get_size(), 0, self._panel)  # painting alone shows nothing
        self._shown_at, self._is_judged = now(), False
        self._lock_screen: bytes | None = None  # its pixels, for as long as those are shown
        self._mutex = threading.Lock()
        self._lock_screen_for = lru_cache(KEPT_LOCK_SCREENS)(self._draw_lock_screen)
        self.dashboard.speaker.open()
        self._tone = pygame.mixer.Sound(buffer=bytes(4096))
        return self

    def run(self, console: Console) -> None:
        self._empty = console.look()  # nobody has joined yet
        console.on_frame = self._see
        super().run(console)

    def picture(self) -> Surface:
        """Safe on any thread."""
        with self._mutex:
            return pygame.transform.smoothscale_by(self._shown, PICTURE_WIDTH / self._shown.width)

    def _present(self, changed: list[Rect]) -> None:
        super()._present(changed)
        self._shown_at, self._is_judged = now(), False
        with self._mutex:
            for patch in changed:
                self._shown.blit(self._panel, patch, patch)

    def _see(self, view: PublicView) -> None:
        self.sound.note(view["lock"], bool(view["lock"]) and not pygame.mixer.get_busy())
        if not is_silent(view) and not self._tone.get_num_channels():
            pygame.mixer.Channel(0).play(self._tone, loops=-1)
        if self._is_judged and view == self.table.view:
            return
        at, self._is_judged = now() if self._is_judged else self._shown_at, True
        wanted = self._lock_screen
        if view["lock"]:
            wanted = self._lock_screen_for(view["lock"], view["car_off"], self.dashboard.saver_effect)
        with self._mutex:
            covered = wanted is not None and self._shown.get_buffer().raw == wanted
        self._lock_screen = wanted if covered else None
        self.table.note(view["lock"], covered and (not view["lock"] or holds_no_game(view)), at)
        self.table.view = view

    def _draw_lock_screen(self, lock: LockKind, car_off: bool, saver: SaverEffect) -> bytes | None:
        """None if it comes out blank, and so tells nobody why."""
        empty: PublicView = {**self._empty, "lock": lock, "car_off": car_off}
        surface = Surface(self._panel.get_size(), 0, self._panel)
        blank, painter = surface.get_buffer().raw, Painter(surface)
        context = DrawContext(empty, Status(), self._settings, Timeline(), Controls(Speaker(0, True)), 0.0)
        painter.paint(compose(layout_of(painter.screen, False), context), saver)
        pixels = surface.get_buffer().raw
        return None if pixels == blank else pixels
