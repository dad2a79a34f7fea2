"""Sparing an OLED: the whole picture drifts slowly, and dims when nobody is using it."""

import math
from typing import NamedTuple

from ..protocol.views import PublicView, everyone

DRIFT = 10  # layout units each way, within the layout's margin
DRIFT_STEP = 15  # seconds between moves of a pixel or so
DIM_AFTER = 300
DIMMED = 130  # of 255; a phone's camera still reads the code
_FADE = 5  # seconds


class SaverEffect(NamedTuple):
    """What the screen saver does to the whole picture."""

    drift: tuple[int, int]  # pixels right and down
    brightness: int  # of 255


AWAKE = SaverEffect((0, 0), 255)


def unattended(view: PublicView) -> bool:
    """Whether it is a kiosk with no visitor."""
    room = view["room"]
    return room["kiosk"] and all(player["bot"] for player in everyone(room))


class Saver:
    def __init__(self, now: float) -> None:
        self._started = self._used = now
        self._seen: object = None

    def wake(self, now: float) -> None:
        self._used = now

    def observe(self, view: PublicView, now: float) -> None:
        """Any change counts as use, except a match's clock and what a kiosk's bots do among themselves."""
        timeless = {**view, "table": view["table"] and {**view["table"], "seconds_left": None}}
        seen = bool(view["lock"]) if unattended(view) or view["lock"] else timeless
        if seen != self._seen:
            self._seen, self._used = seen, now

    def effect(self, now: float, scale: float) -> SaverEffect:
        steps = (now - self._started) // DRIFT_STEP
        # Periods with no common measure, so that the path covers the whole square.
        x, y = (round(DRIFT * scale * math.sin(steps / period)) for period in (11, 7 * math.sqrt(2)))
        faded = min(1, max(0, int(now - self._used) - DIM_AFTER) / _FADE)
        return SaverEffect((x, y), round(255 - (255 - DIMMED) * faded))
