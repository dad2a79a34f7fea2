"""When each of the room's events is shown. Play never waits for an animation; they hurry to keep up.

The view is always ahead of the picture. Screens ask here for the table as far as it has been shown, so that
the caption, the piles and the seats all change together, on a moment's hit.
"""

import math
from dataclasses import dataclass

from ...protocol.views import HAND_OVERS, EventView, PublicView, TableView
from .cue import BEATS, CARD_IN_FLIGHT, HANDS_IN_FLIGHT, Cue, MomentKind, kind_of
from .drive import Drive

_NEVER = float("-inf")
_MOST_BEHIND = 0.15  # seconds that are left of earlier moves when a new one begins
_AT_REST = 2.95  # seconds after a move, with all that follows from it
_MOST_CUES = 12
_PILE_SHOWN = 4
CARDS_ARRIVE = 0.3  # seconds after the hit of a draw or a penalty
LAST_ROUND_CALL = 2.4
ANNOUNCE_FOR = 8.0


@dataclass
class Discard:
    card: str
    color: str | None
    tilt: int
    cue: Cue | None = None  # that brings it

    @property
    def lands(self) -> float:
        return self.cue.hit if self.cue else _NEVER


def tilt_of(event: EventView) -> int:
    """Cards land a little askew, each differently from the last."""
    return (-9, 6, -4, 9, -7, 3, 8)[event["n"] % 7]


class Timeline:
    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self.drive = Drive()
        self.results_at = self.last_round_at = _NEVER
        self._hand_size = 0
        self._pile: list[Discard] = []
        self._table: TableView | None = None
        self._before: list[tuple[TableView, Cue]] = []  # earlier tables, each shown until that cue's hit
        self._table_at = self._free_at = self._busy_until = _NEVER
        self._seen = 0
        self._hand_over: EventView | None = None
        self._announced_until = _NEVER
        self._is_new = True  # a browser that has only just come isn't told of earlier hand-overs

    def observe(self, view: PublicView, now: float) -> None:
        table, before = view["table"], self._table
        fresh = [event for event in view["events"] if event["n"] > self._seen]
        self._seen = fresh[-1]["n"] if fresh else self._seen
        self._note_hand_overs(view, fresh, now)
        same_seats = len(table["counts"] if table else ()) == len(before["counts"] if before else ())
        dealt = any(event["kind"] == "deal" for event in fresh)
        if afresh := bool(view["lock"] or view["paused"] or dealt or not same_seats):
            self._pile = []
            self.skip_to_end()
        self._hand_size = view["room"]["rules"]["hand_size"]
        if table and before and table["last_round"] > before["last_round"] and not table["outcome"]:
            self.last_round_at, self._busy_until = now, max(self._busy_until, now + LAST_ROUND_CALL)
        if table != before or view["paused"]:
            self._table, self._table_at = table, now
        moves = [] if view["paused"] else self._schedule(fresh[-_MOST_CUES:], now)
        if not table:
            return
        self.drive.follow(table, moves, now)
        if before and moves and not afresh:
            self._before = [*self._before[-_MOST_CUES:], (before, moves[-1])]
        if [(top.card, top.color) for top in self._pile[-1:]] != [(table["top"], table["color"])]:
            self._pile = [Discard(table["top"], table["color"], -4)]

    def advance(self, now: float) -> list[MomentKind]:
        """Drops what is over, and returns the moments that have just begun."""
        begun = [cue for cue in self.cues if cue.start <= now and not cue.heard]
        for cue in begun:
            cue.heard = True
        self.cues = [cue for cue in self.cues if cue.end > now]
        return [cue.kind for cue in begun]

    def skip_to_end(self) -> None:
        self.cues, self._before = [], []
        self.drive.stop()
        self.results_at = self.last_round_at = self._free_at = self._busy_until = _NEVER
        for discard in self._pile:
            discard.cue = None

    def moving(self, now: float) -> bool:
        return now < max(self._busy_until, self._announced_until, self.drive.arrives)

    def hand_over(self, now: float) -> EventView | None:
        """The latest, for as long as it is announced. Unlike a move, it is shown in a pause too."""
        return self._hand_over if now < self._announced_until else None

    def running(self, now: float) -> list[Cue]:
        return [cue for cue in self.cues if cue.start <= now < cue.end]

    def table(self, now: float) -> TableView:
        """As it stood after the last move that has been shown to its end."""
        assert self._table
        return next((table for table, cue in self._before if now < cue.hit), self._table)

    def told(self, events: list[EventView], now: float) -> list[EventView]:
        """The moves that have been shown, with their results. Empty while a card flies to cover the last."""
        coming = [cue for cue in self.cues if cue.is_move and now < cue.hit]
        if any(cue.kind in CARD_IN_FLIGHT and cue.start <= now for cue in coming):
            return []
        first_coming = min((cue.event["n"] for cue in coming), default=math.inf)
        return [event for event in events if "player" not in event and event["n"] < first_coming]

    def pile(self, now: float) -> list[Discard]:
        """The discards that have landed, top last."""
        return [discard for discard in self._pile if discard.lands <= now][-_PILE_SHOWN:]

    def counts(self, now: float) -> list[int]:
        """By seat, the cards in hand, without those that have yet to arrive."""
        assert self._table
        if any(cue.kind in HANDS_IN_FLIGHT and now < cue.hit for cue in self.cues):
            return self.table(now)["counts"]
        counts = list(self._table["counts"])
        for cue in self.cues:
            if cue.kind in ("draw", "penalty") and now < cue.hit + CARDS_ARRIVE:
                counts[cue.event["seat"]] -= cue.event.get("cards", 0)
            elif cue.kind == "deal":
                dealt = int(self._hand_size * min(1, max(0, cue.build_up(now) * 1.5 - 0.2)))
                counts = [count - self._hand_size + dealt for count in counts]
        return [max(0, count) for count in counts]

    def time_left(self, now: float) -> float | None:
        left = self._table["time_left"] if self._table else None
        return None if left is None else max(0, left - (now - self._table_at))

    def _note_hand_overs(self, view: PublicView, fresh: list[EventView], now: float) -> None:
        if view["lock"]:
            self._announced_until = _NEVER
        for event in fresh:
            if event["kind"] in HAND_OVERS and not self._is_new:
                self._hand_over, self._announced_until = event, now + ANNOUNCE_FOR
        self._is_new = False

    def _schedule(self, events: list[EventView], now: float) -> list[Cue]:
        """Returns the cues of the moves, and of what came of them."""
        moves = self._schedule_moves([event for event in events if "player" not in event], now)
        for event in events:
            if "player" in event:  # a reaction to a move waits for its hit
                start = moves[-1].hit if moves else now
                end = min(start + BEATS[event["kind"]].recovery, now + _AT_REST)
                self.cues.append(Cue(event, event["kind"], start, start, end))
        self._busy_until = max([self._busy_until, *(cue.end for cue in self.cues)])
        del self.cues[: -2 * _MOST_CUES], self._pile[: -_PILE_SHOWN - _MOST_CUES]
        return moves

    def _schedule_moves(self, events: list[EventView], now: float) -> list[Cue]:
        if not events:
            return []
        self._hurry(self._free_at - now - _MOST_BEHIND)
        start, moves = max(now, self._free_at), []
        beats = [BEATS[kind_of(event)] for event in events]
        ending = self._table["outcome"] if self._table and events[-1]["kind"] == "out" else None
        last = max(beat.recovery for beat in beats)
        if ending:
            last = BEATS["out"].recovery + BEATS["race"].recovery
        unhurried = sum(beat.build_up + beat.rest for beat in beats)
        pace = min(1, (now + _AT_REST - last - start) / (unhurried or 1))
        for event, beat in zip(events, beats, strict=True):
            hit = start + beat.build_up * pace
            moves.append(cue := Cue(event, kind_of(event), start, hit, hit + beat.recovery))
            start = self._free_at = hit + beat.rest * pace
            if cue.kind in CARD_IN_FLIGHT:
                color = event.get("color") or (self._table["color"] if self._table else None)
                self._pile.append(Discard(event["card"], color, tilt_of(event), cue))
        self.cues += moves
        if ending:
            kind: MomentKind = "podium" if ending["match_winners"] else "race"
            at = self.results_at = moves[-1].end
            self.cues.append(Cue(events[-1], kind, at, at, at + BEATS[kind].recovery))
        return moves

    def _hurry(self, seconds: float) -> None:
        if seconds > 0:
            self._free_at -= seconds
            for cue in self.cues:
                if cue.is_move:
                    cue.bring_forward(seconds)
