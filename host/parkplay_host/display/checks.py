"""What `parkplay doctor` asks of the screen, the speaker and the fonts."""

import pygame
from pygame._sdl2.video import Renderer, Texture

from .paint import fonts
from .speaker import open_mixer
from .window import open_video

_PROBE = pygame.Color(200, 40, 90)


class NoPicture(Exception):
    """There is a screen, but what is drawn on it doesn't arrive."""


def video_driver() -> str:
    """Draws a picture and reads it back. Raises NoDisplay or NoPicture."""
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


def sound_problem() -> str | None:
    problem = open_mixer()
    if problem is None:
        pygame.mixer.quit()
    return problem


def missing_fonts() -> list[str]:
    """The kinds of character that names will be shown without."""
    return [kind for kind, names in fonts.SYSTEM.items() if not fonts.installed(names)]
