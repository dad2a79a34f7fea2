"""A moment on the table. It builds up, hits, and dies away."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from parkplay_engine.for_host import EventKind

from ...protocol.views import EventView, PlayerEventKind
from ..layout.geometry import clamp

# A wild is a play with more of a show. The race follows a round, and the podium a match.
MomentKind = Literal[EventKind, PlayerEventKind, "wild", "race", "podium"]

CARD_IN_FLIGHT = ("deal", "play", "wild")  # their hit is a card landing on the discards
HANDS_IN_FLIGHT = ("swap", "rotate")
RESULTS_SECONDS = 1.5


class Beat(NamedTuple):
    """In seconds. scripts/make_sounds.py puts the loudest part of each sound on the hit."""

    build_up: float
    recovery: float
    rest: float = 0  # from the hit until the next moment may begin


_SHOUT = Beat(0.3, 1.1, 0.25)
BEATS: dict[MomentKind, Beat] = {
    "deal": Beat(1.3, 0.3),
    "play": Beat(0.36, 0.3),
    "wild": Beat(0.75, 0.9, 0.1),
    "color": Beat(0, 0.9),
    "draw": Beat(0.2, 0.5, 0.1),
    "pass": Beat(0, 0),
    "run": Beat(0.2, 1),
    "penalty": Beat(0.45, 1.1),
    "pending": Beat(0.45, 1.1),
    "skip": Beat(0.3, 1.1),
    "reverse": Beat(0.3, 1.1, 0.2),
    "swap": Beat(0.8, 0.2),
    "rotate": Beat(0.8, 0.2),
    "jump_in": Beat(0.12, 1),
    "uno": Beat(0.3, 1.2),
    "catch": _SHOUT,
    "forgot": _SHOUT,
    "challenge_won": _SHOUT,
    "challenge_lost": _SHOUT,
    "reshuffle": Beat(0.1, 0.6, 0.3),
    "out": Beat(0, 0.55),
    "race": Beat(0, RESULTS_SECONDS),
    "podium": Beat(0, RESULTS_SECONDS),
    "join": Beat(0, 0.9),
    "react": Beat(0, 2.4),
    "hand_over": Beat(0, 0.9),
    "take_back": Beat(0, 0.9),
}


@dataclass
class Cue:
    """An event, with the times of its moment."""

    event: EventView
    kind: MomentKind
    start: float
    hit: float
    end: float
    heard: bool = False  # its sound has been asked for

    @property
    def is_move(self) -> bool:
        """Or what came of one, as opposed to a greeting or a reaction."""
        return "player" not in self.event

    @property
    def subject(self) -> int:
        """The seat that it happens to."""
        return self.event.get("target", self.event.get("seat", 0))

    def progress(self, now: float) -> float:
        return (now - self.start) / (self.end - self.start)

    def build_up(self, now: float) -> float:
        """From 0 at the start to 1 at the hit."""
        return 1 if now >= self.hit else clamp((now - self.start) / (self.hit - self.start))

    def recovery(self, now: float) -> float:
        """From 0 at the hit to 1 at the end."""
        return clamp((now - self.hit) / (self.end - self.hit))

    def bring_forward(self, seconds: float) -> None:
        self.start, self.hit, self.end = self.start - seconds, self.hit - seconds, self.end - seconds


def kind_of(event: EventView) -> MomentKind:
    return "wild" if event["kind"] == "play" and event["card"].startswith("W") else event["kind"]
