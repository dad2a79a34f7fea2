"""The pictures that a browser holds, known by their pixels so that one drawn anew isn't sent again."""

import hashlib
import io
from collections import OrderedDict
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from ...settings import Screen

ID_BYTES = 4
# What a browser is asked to hold, in pixels: some screenfuls, and more for a small screen's sake.
SCREENFULS, SPARE_PIXELS = 4, 4_000_000
_OVERHEAD = 1000  # so that tiny pictures count too
_GRAYS = [(level, level, level) for level in range(256)]

Fingerprint = tuple[tuple[int, int], bytes]


class _Held(NamedTuple):
    id: int
    pixels: int


class SentPictures:
    def __init__(self) -> None:
        self._fingerprints: WeakKeyDictionary[Surface, Fingerprint] = WeakKeyDictionary()
        self._held: OrderedDict[Fingerprint, _Held] = OrderedDict()  # the longest unused first
        self._ids = count(1)
        self._in_frame: set[Fingerprint] = set()
        self._new: list[bytes] = []

    def id_of(self, surface: Surface) -> int:
        if (fingerprint := self._fingerprints.get(surface)) is None:
            digest = hashlib.sha1(surface.get_buffer().raw, usedforsecurity=False).digest()
            fingerprint = self._fingerprints[surface] = (surface.get_size(), digest)
        if fingerprint not in self._held:
            held = self._held[fingerprint] = _Held(
                next(self._ids), surface.width * surface.height + _OVERHEAD
            )
            self._new.append(held.id.to_bytes(ID_BYTES) + _png(surface))
        self._held.move_to_end(fingerprint)
        self._in_frame.add(fingerprint)
        return self._held[fingerprint].id

    def end_frame(self, screen: Screen) -> tuple[list[bytes], list[int]]:
        """The pictures to send before the frame, and the ids of those that make room for them."""
        new, forget = self._new, []
        if new:
            budget = SCREENFULS * screen.width * screen.height + SPARE_PIXELS
            excess = sum(held.pixels for held in self._held.values()) - budget
            while excess > 0 and len(self._held) > len(self._in_frame):
                _, oldest = self._held.popitem(last=False)
                excess -= oldest.pixels
                forget.append(oldest.id)
        self._new, self._in_frame = [], set()
        return new, forget


def _png(surface: Surface) -> bytes:
    """A surface with a palette goes as gray levels, so that a change of color needs no new picture."""
    if surface.get_bitsize() == 8:
        surface = surface.copy()
        surface.set_palette(_GRAYS)
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()
