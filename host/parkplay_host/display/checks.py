"""What `parkplay doctor` asks of the screen, the speaker and the fonts."""

import pygame

from .paint import fonts
from .speaker import open_mixer
from .window import open_video


def video_driver() -> str:
    """Raises NoDisplay."""
    driver = open_video()
    pygame.display.quit()
    return driver


def sound_problem() -> str | None:
    problem = open_mixer()
    if problem is None:
        pygame.mixer.quit()
    return problem


def missing_fonts() -> list[str]:
    """The kinds of character that names will be shown without."""
    return [kind for kind, names in fonts.SYSTEM.items() if not fonts.installed(names)]
