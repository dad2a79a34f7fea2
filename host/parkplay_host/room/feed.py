"""The latest public events, numbered so that each screen can tell which it has shown."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple, cast

from parkplay_engine import Event

from ..protocol.choices import Reaction
from ..protocol.views import EventView, PlayerEventKind

KEPT = 32


class PlayerEvent(NamedTuple):
    """Something that a person did apart from the game. `player` is their id, as they may have no seat."""

    kind: PlayerEventKind
    player: int
    reaction: Reaction | None = None


class Feed:
    def __init__(self) -> None:
        self.events: deque[EventView] = deque(maxlen=KEPT)
        self.count = 0

    def add(self, events: Iterable[Event | PlayerEvent]) -> None:
        for event in events:
            self.count += 1
            told = {name: value for name, value in event._asdict().items() if value is not None}
            self.events.append(cast(EventView, {"n": self.count, **told}))
