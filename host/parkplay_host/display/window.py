"""The pygame window and its loop, and the check that `parkplay doctor` makes of the screen."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import wait
from typing import TYPE_CHECKING

import pygame
from pygame._sdl2.video import Renderer, Texture

from ..common import clock
from ..protocol.views import PublicView
from ..settings import Screen, Settings
from .dashboard import Dashboard
from .frame_maker import FRAME_SECONDS
from .kiosk_policy import screen_policy
from .paint import sprites
from .paint.cache import Interrupted, interrupted_when
from .panel import asks_to_quit
from .room_link import RoomLink
from .speaker import without_driver_messages

if TYPE_CHECKING:  # a car that is set up loads none of setup
    from .setup.guide import Guide, Outcome

# Seconds between looks at the gate and the input while nothing moves. SDL's own wait costs far more.
AT_REST = 0.05
SETUP_STOPS_WITHIN = 2.0

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_REMOUNT = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED)
_PROBE = pygame.Color(200, 40, 90)


class NoDisplay(Exception):
    """There is no screen that anybody could see. The message says why."""


class NoPicture(Exception):
    """There is a screen, but what is drawn on it doesn't arrive."""


class Window:
    """A context manager, for the main thread. Entering raises NoDisplay if nobody could see it."""

    def __init__(self, settings: Settings, now: clock.Clock = clock.now) -> None:
        self._settings, self._now = settings, now

    def __enter__(self) -> "Window":
        open_video()
        settings = self._settings
        try:
            pygame.display.set_caption("Parkplay")
            pygame.display.set_icon(sprites.art("logo", 64))
            if settings.fullscreen:
                panel = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
                pygame.mouse.set_visible(False)
            else:
                screen = settings.screen or (
                    Screen(720, 1280) if settings.rotate % 180 else Screen(1280, 720)
                )
                panel = pygame.display.set_mode(screen[:2], pygame.RESIZABLE)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplay(str(error)) from None
        self.dashboard = Dashboard(panel, settings, self._now())
        return self

    def __exit__(self, *error: object) -> None:
        self.dashboard.speaker.close()
        pygame.display.quit()

    def run(self, room_link: RoomLink) -> None:
        self._update(room_link)
        self.dashboard.speaker.open()  # after the first frame, as a sound device can be slow to wake
        while not room_link.stopping.is_set():
            began = self._now()
            self._update(room_link)
            moving = self.dashboard.timeline.moving(began)
            room_link.changed.wait(max(0.001, began + FRAME_SECONDS - self._now()) if moving else AT_REST)

    def run_setup(
        self,
        guide: "Guide",
        quitting: threading.Event,
        on_step: Callable[[str], None],
        on_frame: Callable[[], object],
    ) -> "Outcome | None":
        """None if Parkplay is to end."""
        from .setup.screen import SetupScreen

        dashboard = self.dashboard
        dashboard.speaker.hush()
        screen = SetupScreen(dashboard.panel, guide, on_step, self._now(), dashboard.settings.reduced_motion)
        guide.start()
        while not (guide.outcome.done() or quitting.is_set()):
            guide.changed.clear()
            for event in self._events(has_pointer=lambda: True):
                if asks_to_quit(event, guide.situation.staff_only):
                    quitting.set()
                screen.handle(event, self._now())
            if changed := screen.draw(self._now()):
                self._present(changed)
            screen.shown()
            on_frame()
            guide.changed.wait(2 * FRAME_SECONDS if screen.moving(self._now()) else AT_REST)
        if not quitting.is_set():
            return guide.outcome.result()
        guide.stop()
        wait([guide.outcome], SETUP_STOPS_WITHIN)
        return None

    def _events(self, has_pointer: Callable[[], bool]) -> list[pygame.Event]:
        """Sees to those that concern the window itself."""
        events = pygame.event.get()
        for event in events:
            if event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False) and any(event.rel):
                pygame.mouse.set_visible(has_pointer())
        if any(event.type in _REMOUNT for event in events) and (panel := pygame.display.get_surface()):
            self.dashboard.mount(panel)
        return events

    def _update(self, room_link: RoomLink) -> None:
        """Takes the input, and shows what has changed."""
        room_link.changed.clear()
        for event in self._events(lambda: screen_policy(room_link.look(), self._settings).has_buttons):
            self.dashboard.handle(event, room_link, self._now())
        view, changed = self._draw(room_link)
        if changed:
            self._present(changed)
        room_link.shown(view)

    def _draw(self, room_link: RoomLink) -> tuple[PublicView, list[pygame.Rect]]:
        """If the car leaves Park while a frame is being drawn, the lock screen is drawn over it."""

        def has_left_park() -> bool:
            return not view["lock"] and bool(room_link.look()["lock"])

        view = room_link.look()
        room_link.give_way()
        try:
            with interrupted_when(has_left_park):
                changed = self.dashboard.draw(view, room_link.status, self._now(), room_link.give_way)
            if not (changed and has_left_park()):
                return view, changed
        except Interrupted:
            changed = []
        view = room_link.look()
        return view, changed + self.dashboard.draw(view, room_link.status, self._now())

    def _present(self, changed: list[pygame.Rect]) -> None:
        pygame.display.update(changed)


def open_video() -> str:
    """The name of SDL's driver. Raises NoDisplay if nobody could see what it draws."""
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        with without_driver_messages():
            pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(str(error)) from None
    driver = pygame.display.get_driver()
    if driver in _UNSEEN_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise NoDisplay("SDL found no screen")
    if driver == "x11":  # or each update sends the whole picture through OpenGL
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if driver == "KMSDRM":  # its first choice, desktop OpenGL, can draw nothing at all and report no error
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
    return driver


def has_screen() -> bool:
    """One on which somebody could answer setup. A stand-in such as SDL's dummy isn't, even if asked for."""
    try:
        return open_video() not in _UNSEEN_DRIVERS
    except NoDisplay:
        return False


def video_driver() -> str:
    """Draws a picture, reads it back and names SDL's driver. Raises NoDisplay or NoPicture."""
    driver = open_video()
    try:
        # Without a desktop, every frame goes through OpenGL, which can fail without a word.
        drawn = _draw_probe(accelerated=driver == "KMSDRM")
    except RuntimeError as error:  # pygame's errors, of which _sdl2 has its own
        raise NoPicture(f"SDL's {driver} driver can't draw ({error})") from None
    finally:
        pygame.display.quit()
    if drawn[:3] != _PROBE[:3]:
        raise NoPicture(f"SDL's {driver} driver opens, but the screen would stay black")
    return driver


def _draw_probe(accelerated: bool) -> pygame.Color:
    picture = pygame.Surface((8, 8), depth=32)
    picture.fill(_PROBE)
    renderer = Renderer(pygame.Window("Parkplay", (64, 64)), accelerated=int(accelerated))
    Texture.from_surface(renderer, picture).draw()
    return renderer.to_surface().get_at((4, 4))
