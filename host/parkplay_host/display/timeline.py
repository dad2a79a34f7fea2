"""When each of the room's events is animated. Play never waits for an animation; they hurry to keep up."""

from collections import Counter
from dataclasses import dataclass

from ..protocol.views import EventView, PublicView, TableView

# Seconds: how long each kind of moment lasts, and how soon the next may begin.
_TIMES = {
    "deal": (1.5, 1.3),
    "play": (0.36, 0.36),
    "draw": (0.7, 0.3),
    "penalty": (1.3, 0.35),
    "pass": (0, 0),
    "jump_in": (1.1, 0.1),
    "reshuffle": (0.7, 0.4),
    "swap": (0.9, 0.5),
    "rotate": (0.9, 0.5),
    "out": (0.85, 0),
    "join": (0.9, 0),
    "react": (2.4, 0),
}
_USUAL = (1.2, 0.4)
_MOST_BEHIND = 0.15  # what is left of earlier moves when a new one begins
_LONGEST_MOVE, _LONGEST_DEAL = 0.75, 1.5  # with all that follows from them
_MOST_CUES = 12
_PILE_SHOWN = 4
CONFETTI = 1.2
LAST_ROUND_CALL = 2.4
GLOW_CHANGE = 0.2


@dataclass
class Cue:
    """An event, with the time at which its animation runs."""

    event: EventView
    start: float
    length: float
    heard: bool = False  # its sound has been asked for

    def progress(self, now: float) -> float:
        return (now - self.start) / self.length


@dataclass
class Discard:
    card: str
    color: str | None
    tilt: int
    lands: float


def tilt_of(event: EventView) -> int:
    """Cards land a little askew, each differently from the last."""
    return (-11, 6, -4, 12, -8, 3, 9)[event["n"] % 7]


class Timeline:
    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self.results_at = self.last_round_at = float("-inf")
        self._hand_size = 0
        self._pile: list[Discard] = []
        self._table: TableView | None = None
        self._table_at = self._free_at = self._busy_until = float("-inf")
        self._seen = 0

    def observe(self, view: PublicView, now: float) -> None:
        table, before = view["table"], self._table
        fresh = [event for event in view["events"] if event["n"] > self._seen]
        self._seen = fresh[-1]["n"] if fresh else self._seen
        same_seats = len(table["counts"] if table else ()) == len(before["counts"] if before else ())
        if view["lock"] or view["paused"] or not same_seats or any(e["kind"] == "deal" for e in fresh):
            self._pile = []
            self.skip_to_end()
        self._hand_size = view["room"]["rules"]["hand_size"]
        if table and before and table["last_round"] > before["last_round"] and not table["outcome"]:
            self.last_round_at, self._busy_until = now, max(self._busy_until, now + LAST_ROUND_CALL)
        if table != before or view["paused"]:
            self._table, self._table_at = table, now
        if not view["paused"]:
            self._schedule(fresh[-_MOST_CUES:], now)
        if table and [(top.card, top.color) for top in self._pile[-1:]] != [(table["top"], table["color"])]:
            self._pile = [Discard(table["top"], table["color"], -4, float("-inf"))]

    def advance(self, now: float) -> list[EventView]:
        """Drops what is over, and returns the events whose moment has just begun."""
        begun = [cue for cue in self.cues if cue.start <= now and not cue.heard]
        for cue in begun:
            cue.heard = True
        self.cues = [cue for cue in self.cues if cue.start + cue.length > now]
        return [cue.event for cue in begun]

    def skip_to_end(self) -> None:
        self.cues = []
        self.results_at = self.last_round_at = self._free_at = self._busy_until = float("-inf")
        for discard in self._pile:
            discard.lands = float("-inf")

    def moving(self, now: float) -> bool:
        return now < self._busy_until

    def running(self, now: float) -> list[Cue]:
        return [cue for cue in self.cues if cue.start <= now < cue.start + cue.length]

    def pile(self, now: float) -> list[Discard]:
        """The discards that have landed, top last."""
        return [discard for discard in self._pile if discard.lands <= now][-_PILE_SHOWN:]

    def in_the_air(self, now: float) -> Counter[int]:
        """By seat, the cards that are counted in the view but have yet to arrive."""
        coming: Counter[int] = Counter()
        for cue in self.cues:
            if cue.event["kind"] in ("draw", "penalty") and now < cue.start + 0.4:
                coming[cue.event["seat"]] += cue.event.get("cards", 0)
            elif cue.event["kind"] == "deal" and self._table:
                left = self._hand_size - int(self._hand_size * min(1, max(0, cue.progress(now) * 1.5 - 0.2)))
                coming.update(dict.fromkeys(range(len(self._table["counts"])), left))
        return coming

    def time_left(self, now: float) -> float | None:
        left = self._table["time_left"] if self._table else None
        return None if left is None else max(0, left - (now - self._table_at))

    def _schedule(self, events: list[EventView], now: float) -> None:
        if not events:
            return
        moves = [event for event in events if "player" not in event]
        if moves:
            self._hurry(self._free_at - now - _MOST_BEHIND)
        waits = sum(_TIMES.get(event["kind"], _USUAL)[1] for event in moves[:-1])
        longest = _LONGEST_DEAL if moves and moves[0]["kind"] == "deal" else _LONGEST_MOVE
        pace = longest / max(longest, waits)
        for event in events:
            length, wait = _TIMES.get(event["kind"], _USUAL)
            start = now if "player" in event else max(now, self._free_at)
            self._free_at = max(self._free_at, start + wait * pace)
            self._begin(event, start, length)
        del self.cues[:-_MOST_CUES], self._pile[: -_PILE_SHOWN - _MOST_CUES]

    def _begin(self, event: EventView, start: float, length: float) -> None:
        kind, end = event["kind"], start + length
        self.cues.append(Cue(event, start, length))
        if kind in ("deal", "play"):
            color = event.get("color") or (self._table["color"] if self._table else None)
            self._pile.append(Discard(event["card"], color, tilt_of(event), end))
            if kind == "play" and event["card"].startswith("W"):
                self._begin({"n": event["n"], "kind": "color", "color": event["color"]}, end, 1.0)
        elif kind == "out":
            self.results_at, end = end, end + CONFETTI
        self._busy_until = max(self._busy_until, end + GLOW_CHANGE * (kind in ("deal", "play")))

    def _hurry(self, seconds: float) -> None:
        if seconds > 0:
            self._free_at -= seconds
            for cue in self.cues:
                cue.start -= seconds * ("player" not in cue.event)
            for discard in self._pile:
                discard.lands -= seconds
