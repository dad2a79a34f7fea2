"""The table's sounds. Without a sound device it is simply silent."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files

import pygame
from pygame._sdl2 import INIT_AUDIO, get_audio_device_names, init_subsystem

from .timeline import MomentKind

SOUND_OF: dict[MomentKind, str] = {
    "deal": "shuffle",
    "reshuffle": "shuffle",
    "play": "play",
    "wild": "wild",
    "draw": "draw",
    "penalty": "penalty",
    "pending": "penalty",
    "roulette": "roulette",
    "one_by_one": "color",
    "skip": "skip",
    "skip_all": "skip_all",
    "discard_all": "discard_all",
    "flip": "flip",
    "knockout": "knockout",
    "reverse": "reverse",
    "swap": "swap",
    "rotate": "swap",
    "color": "color",
    "jump_in": "pop",
    "uno": "call",
    "catch": "catch",
    "forgot": "catch",
    "challenge_won": "catch",
    "challenge_lost": "skip",
    "out": "win",
    "last_left": "win",
    "count": "shuffle",
    "race": "race",
    "lead": "color",
    "podium": "fanfare",
    "join": "join",
    "react": "pop",
    "horn": "horn",
    "crowning": "fanfare",
}

_STDERR = 2
_DRIVER_MESSAGES = re.compile(rb"^(ALSA lib |error: XDG_RUNTIME_DIR ).*\n", re.MULTILINE)


class Speaker:
    def __init__(self, volume: int, muted: bool, card: str | None = None) -> None:
        self.volume, self.muted, self._card = volume, muted, card
        self.cards: list[str] = []  # the names of the machine's sound cards, as last looked for
        self.on_change: Callable[[int, bool], None] = lambda volume, muted: None
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> None:
        if not self._sounds and _open_mixer(self._card) is None:
            folder = files("parkplay_assets") / "sounds"
            self._sounds = {
                name: pygame.mixer.Sound(str(folder / f"{name}.wav")) for name in {*SOUND_OF.values()}
            }

    def look_for_cards(self) -> None:
        with suppress(RuntimeError), without_driver_messages():
            if not self._sounds:  # the default card won't open, as on many a Raspberry Pi, but others may
                init_subsystem(INIT_AUDIO)
            self.cards = get_audio_device_names(False)
        if not self._sounds:
            pygame.mixer.quit()  # or pygame would take the mixer for open

    def switch_to(self, card: str | None) -> None:
        self._card = card
        self.close()
        self.open()
        self._play("fanfare")

    def close(self) -> None:
        if self._sounds:
            self._sounds = {}
            pygame.mixer.quit()

    def announce(self, moment: MomentKind) -> None:
        self._play(SOUND_OF.get(moment, ""))

    def toggle(self) -> None:
        self.muted = not self.muted
        self.hush()
        self._confirm()

    def change_volume(self, change: int) -> None:
        self.volume, self.muted = min(100, max(0, self.volume + change)), False
        self._confirm()

    def hush(self) -> None:
        if self._sounds:
            pygame.mixer.stop()

    def _confirm(self) -> None:
        self._play("pop")
        self.on_change(self.volume, self.muted)

    def _play(self, name: str) -> None:
        if not self.muted and self.volume and (sound := self._sounds.get(name)):
            sound.set_volume((self.volume / 100) ** 2)  # closer to how loudness is heard
            sound.play()


def sound_problem(card: str | None = None) -> str | None:
    """For `parkplay doctor`: why there would be no sound."""
    problem = _open_mixer(card)
    if problem is None:
        pygame.mixer.quit()
    return problem


def _open_mixer(card: str | None) -> str | None:
    """What went wrong, if anything did. A card that is missing or won't open gives way to the default."""
    try:
        with without_driver_messages():
            pygame.mixer.init(frequency=44100, buffer=2048, devicename=card)
    except (pygame.error, NotImplementedError) as error:
        return _open_mixer(None) if card else str(error)
    return None


@contextmanager
def without_driver_messages() -> Iterator[None]:
    """Keeps ALSA's and Wayland's complaints about missing devices out of the terminal.

    They write straight to standard error, so all of that is caught, and everything else is passed on.
    """
    with ExitStack() as stack:
        with suppress(OSError):  # no temporary folder, or no stderr: then let them talk
            caught = stack.enter_context(tempfile.TemporaryFile())
            real = os.dup(_STDERR)

            @stack.callback
            def pass_on() -> None:
                os.dup2(real, _STDERR)
                os.close(real)
                caught.seek(0)
                with suppress(OSError):
                    os.write(_STDERR, _DRIVER_MESSAGES.sub(b"", caught.read()))

            os.dup2(caught.fileno(), _STDERR)
        yield
