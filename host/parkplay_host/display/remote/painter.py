"""Painting scenes in a browser: each picture is sent once, and a frame says only what has moved."""

from typing import cast

from pygame import Rect

from ...protocol.watching import FrameMessage, Look
from ..frames import Frame
from ..speaker import SOUND_OF
from .pictures import SentPictures

Placed = tuple[float, ...]  # a sprite, as `FrameMessage` describes it


class RemotePainter:
    """It remembers what the browser has, so one that has forgotten needs a new painter."""

    def __init__(self) -> None:
        self._pictures = SentPictures()
        self._look: Look = {}
        self._placed: list[Placed] = []

    def paint(self, frame: Frame, about: Look) -> tuple[list[bytes], FrameMessage] | None:
        """The new pictures and the frame's message, or None if it is the same as the last."""
        scene, pictures = frame.scene, self._pictures
        placed: list[Placed] = [
            (
                pictures.id_of(sprite.surface),
                *Rect(sprite.rect).center,
                sprite.alpha,
                sprite.zoom,
                sprite.turn,
            )
            for sprite in scene.sprites
        ]
        look = about | self._look_of(frame)
        sounds = [SOUND_OF[moment] for moment in frame.heard if moment in SOUND_OF]
        new, forget = pictures.end_frame(scene.layout.screen)
        if (look, placed) == (self._look, self._placed) and not sounds:
            return None
        message: FrameMessage = {
            "type": "frame",
            "look": cast(
                Look, {key: value for key, value in look.items() if (key, value) not in self._look.items()}
            ),
            "sprites": _with_runs(placed, self._placed),
            "sounds": sounds,
            "forget": forget,
            "receipt": None,
        }
        self._look, self._placed = look, placed
        return new, message

    def _look_of(self, frame: Frame) -> Look:
        scene, backdrop = frame.scene, frame.scene.backdrop
        return {
            "size": list(scene.layout.screen[:2]),
            "drift": list(frame.saver.drift),
            "brightness": frame.saver.brightness,
            "backdrop": self._pictures.id_of(backdrop) if backdrop else None,
            "palette": b"".join(bytes(color)[:3] for color in backdrop.get_palette()).hex()
            if backdrop
            else "",
            "words": [sprite.text for sprite in scene.sprites if sprite.text],
        }


def _with_runs(placed: list[Placed], before: list[Placed]) -> list[list[float]]:
    """Sprites that the last frame had in the same order become [start, count]."""
    places = {sprite: place for place, sprite in enumerate(before)}
    entries: list[list[float]] = []
    for sprite in placed:
        place = places.get(sprite)
        if place is None:
            entries.append(list(sprite))
        elif entries and len(entries[-1]) == 2 and sum(entries[-1]) == place:
            entries[-1][1] += 1
        else:
            entries.append([place, 1])
    return entries
