"""One browser's table: its frames, made no faster than the browser takes them."""

import math

from pydantic_core import to_json

from ...settings import SCREEN_SIDES, Screen
from ..controls import Controls
from ..frames import FrameMaker, is_silent
from ..speaker import Speaker
from .painter import RemotePainter
from .process import Order, Painting

MOST_PIXELS = 3840 * 2160  # a larger screen gets a picture of this area, stretched
LONGEST_SHAPE = 4  # a longer screen gets black bars
RECEIPT_EVERY, MOST_UNCONFIRMED = 4, 12  # frames. On a slow link, frames are left out and don't queue up


def screen_for(width: int, height: int) -> Screen:
    """The browser's own size, if the table can be laid out for that."""
    width, height = min(width, LONGEST_SHAPE * height), min(height, LONGEST_SHAPE * width)
    scale = max(min(1, math.sqrt(MOST_PIXELS / (width * height))), SCREEN_SIDES[0] / min(width, height))
    return Screen(round(width * scale), round(height * scale))


class RemoteTable:
    def __init__(self, order: Order, now: float) -> None:
        self._order = order
        self._frames = FrameMaker(order.settings, Controls(Speaker(0, True)), now)
        self._frames.observe(order.view, now - order.view_age)
        self._frames.timeline.skip_to_end()  # what happened before the browser came isn't played again
        self._painter = RemotePainter()
        self._sent = self._confirmed = 0

    def moving(self, now: float) -> bool:
        return self._frames.timeline.moving(now)

    def take(self, order: Order, now: float) -> bool:
        """True if it calls for a frame at once."""
        before, self._order, waited = self._order, order, self._waiting
        self._confirmed = max(self._confirmed, order.received)
        if cleared := order.clearings != before.clearings:
            self._painter, self._confirmed = RemotePainter(), self._sent
            self._frames.redraw()
        new_view = self._frames.observe(order.view, now)
        return waited or cleared or new_view or (order.status, order.size) != (before.status, before.size)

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
        if self._sent % RECEIPT_EVERY == 0:
            message["receipt"] = self._sent
        return Painting(order.clearings, [*pictures, to_json(message).decode()])

    @property
    def _waiting(self) -> bool:
        return self._sent - self._confirmed >= MOST_UNCONFIRMED
