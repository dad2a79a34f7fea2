"""The process that draws one browser's table: orders on standard input, paintings on standard output.

Each picture is sent once, a frame says only what has moved, and frames are made no faster than the browser
takes them.
"""

import hashlib
import io
import math
import os
import pickle
import sys
import threading
from collections import OrderedDict
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

import pygame
from pydantic_core import to_json
from pygame import Rect, Surface

from ...common import clock
from ...protocol.watching import FrameMessage, Look
from ...settings import SCREEN_SIDES, Screen
from ..controls import Controls
from ..frame_maker import FRAME_SECONDS, Frame, FrameMaker, is_silent
from ..speaker import SOUND_OF
from .process import LENGTH_BYTES, Order, Painting

_MOST_PIXELS = 3840 * 2160  # a larger screen gets a picture of this area, stretched
_LONGEST_SHAPE = 4  # a longer screen gets black bars
_RECEIPT_EVERY = 4  # frames
MOST_UNCONFIRMED = 12  # frames. On a slow link, more are left out, so that they don't queue up

_ID_BYTES = 4
# What a browser is asked to hold, in pixels: some screenfuls, and more for a small screen's sake.
_SCREENFULS, SPARE_PIXELS = 4, 4_000_000
_OVERHEAD = 1000  # so that tiny pictures count too
_GRAYS = [(level, level, level) for level in range(256)]

_Fingerprint = tuple[tuple[int, int], bytes]  # a picture's size, and a hash of its pixels
_Placed = tuple[float, ...]  # a sprite, as `FrameMessage` describes it


def main() -> None:
    orders: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_read_orders, args=(orders,)).start()
    try:
        _draw(orders)
    except Exception as error:
        if not isinstance(error, BrokenPipeError):
            sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)  # an orderly exit would wait for the reader


def _read_orders(orders: SimpleQueue[Order]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):  # the head unit has gone, perhaps in mid-sentence
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _draw(orders: SimpleQueue[Order]) -> None:
    table = RemoteTable(orders.get(), clock.now())
    while True:
        began = clock.now()
        if painting := table.paint(began):
            data = pickle.dumps(painting)
            sys.stdout.buffer.write(len(data).to_bytes(LENGTH_BYTES) + data)
            sys.stdout.buffer.flush()
        due = began + FRAME_SECONDS if table.moving(began) else int(began) + 1
        with suppress(Empty):
            urgent = False
            while not (urgent and orders.empty()):
                urgent |= table.take(orders.get(timeout=max(0, due - clock.now())), clock.now())


def screen_for(width: int, height: int) -> Screen:
    """The browser's own size, if the table can be laid out for that."""
    width, height = min(width, _LONGEST_SHAPE * height), min(height, _LONGEST_SHAPE * width)
    scale = max(min(1, math.sqrt(_MOST_PIXELS / (width * height))), SCREEN_SIDES[0] / min(width, height))
    return Screen(round(width * scale), round(height * scale))


def _look(order: Order) -> object:
    return order.settings, order.status, order.size


class RemoteTable:
    def __init__(self, order: Order, now: float) -> None:
        self._order = order
        self._frames = FrameMaker(order.settings, Controls(), now)
        self._frames.observe(order.view, now - order.view_age)
        self._frames.timeline.skip_to_end()  # what happened before the browser came isn't played again
        self._painter = _RemotePainter()
        self._sent = self._confirmed = 0

    def moving(self, now: float) -> bool:
        return self._frames.timeline.moving(now)

    def take(self, order: Order, now: float) -> bool:
        """True if it calls for a frame at once."""
        before, self._order, waited = self._order, order, self._waiting
        self._confirmed = max(self._confirmed, order.received)
        if cleared := order.clearings != before.clearings:
            self._painter, self._confirmed = _RemotePainter(), self._sent
            self._frames.redraw()
        if order.settings != before.settings:  # its language or motion
            self._frames.settings = order.settings
            self._frames.redraw()
        new_view = self._frames.observe(order.view, now)
        return waited or cleared or new_view or _look(order) != _look(before)

    def paint(self, now: float) -> Painting | None:
        """None if there is nothing new, or the browser has yet to catch up."""
        order = self._order
        if self._waiting:
            return None
        status = order.status._replace(can_shift=False, watch_only=True)
        frame = self._frames.next_frame(status, screen_for(*order.size), now)
        view = order.view
        painted = frame and self._painter.paint(
            frame, {"code": view["room"]["code"], "lock": view["lock"], "silent": is_silent(view)}
        )
        if not painted:
            return None
        pictures, message = painted
        self._sent += 1
        if self._sent % _RECEIPT_EVERY == 0:
            message["receipt"] = self._sent
        return Painting(order.clearings, [*pictures, to_json(message).decode()])

    @property
    def _waiting(self) -> bool:
        return self._sent - self._confirmed >= MOST_UNCONFIRMED


class _RemotePainter:
    """It remembers what the browser has, so one that has forgotten needs a new painter."""

    def __init__(self) -> None:
        self._pictures = SentPictures()
        self._look: Look = {}
        self._placed: list[_Placed] = []

    def paint(self, frame: Frame, about: Look) -> tuple[list[bytes], FrameMessage] | None:
        """The new pictures and the frame's message, or None if it is the same as the last."""
        scene, pictures = frame.scene, self._pictures
        placed: list[_Placed] = [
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
        scene, backdrop, spare = frame.scene, frame.scene.backdrop, frame.scene.spare
        return {
            "size": list(scene.layout.screen[:2]),
            "drift": list(frame.saver.drift),
            "brightness": frame.saver.brightness,
            "backdrop": self._pictures.id_of(backdrop) if backdrop else None,
            "palette": _palette_of(backdrop),
            "spare": self._pictures.id_of(spare) if spare else None,
            "spare_palette": _palette_of(spare),
            "swept": scene.swept,
            "words": [sprite.text for sprite in scene.sprites if sprite.text],
        }


def _palette_of(backdrop: Surface | None) -> str:
    if not backdrop or backdrop.get_bitsize() != 8:
        return ""
    return b"".join(bytes(color)[:3] for color in backdrop.get_palette()).hex()


def _with_runs(placed: list[_Placed], before: list[_Placed]) -> list[list[float]]:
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


class _Held(NamedTuple):
    id: int
    pixels: int


class SentPictures:
    """The pictures that a browser holds, known by their pixels so that one drawn anew isn't sent again."""

    def __init__(self) -> None:
        self._fingerprints: WeakKeyDictionary[Surface, _Fingerprint] = WeakKeyDictionary()
        self._held: OrderedDict[_Fingerprint, _Held] = OrderedDict()  # the longest unused first
        self._ids = count(1)
        self._in_frame: set[_Fingerprint] = set()
        self._new: list[bytes] = []

    def id_of(self, surface: Surface) -> int:
        if (fingerprint := self._fingerprints.get(surface)) is None:
            digest = hashlib.sha1(surface.get_buffer().raw, usedforsecurity=False).digest()
            fingerprint = self._fingerprints[surface] = (surface.get_size(), digest)
        if fingerprint not in self._held:
            held = self._held[fingerprint] = _Held(
                next(self._ids), surface.width * surface.height + _OVERHEAD
            )
            self._new.append(held.id.to_bytes(_ID_BYTES) + _png(surface))
        self._held.move_to_end(fingerprint)
        self._in_frame.add(fingerprint)
        return self._held[fingerprint].id

    def end_frame(self, screen: Screen) -> tuple[list[bytes], list[int]]:
        """The pictures to send before the frame, and the ids of those that make room for them."""
        new, forget = self._new, []
        if new:
            budget = _SCREENFULS * screen.width * screen.height + SPARE_PIXELS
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


if __name__ == "__main__":
    main()
