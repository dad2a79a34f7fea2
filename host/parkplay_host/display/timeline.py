"""When each of the room's events is shown. Nothing here knows where things are, or draws them.

An event is shown as a moment, which builds up, hits and dies away. Play never waits for one, so the view is
always ahead of the picture, and moments hurry to keep up. Screens ask the `Timeline` for the table as far as
it has been shown, so that the caption, the piles and the seats all change together, on a moment's hit.

With reduced motion the times stay the same, so sounds still fit. But a moment is shown only from its hit, and
whatever a screen would animate is at its end at once.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from parkplay_engine.for_host import COLOR_OF, EventKind, Side

from ..protocol.views import HAND_OVERS, EventView, OutcomeView, PlayerEventKind, PublicView, TableView
from .layout import clamp, glide

# A win is staged in acts: the winning card, counting the hands, the race for points, a change of lead, and
# after a match the podium with the cup. The crowning ends a trip.
Act = Literal["card", "count", "race", "lead", "podium", "crowning"]
_ACT_SECONDS: dict[Act, float] = {
    "card": 1,
    "count": 1.5,
    "race": 1,
    "lead": 0.6,
    "podium": 1.3,
    "crowning": 6,
}

# Playing a wild has a grander moment than other plays, and a penalty that goes on until a color comes is
# dealt one by one.
MomentKind = Literal[EventKind, PlayerEventKind, Act, "wild", "one_by_one", "horn"]

_CARD_IN_FLIGHT = ("deal", "play", "wild")  # their hit is a card landing on the discards
HANDS_IN_FLIGHT = ("swap", "rotate")
WINS = ("out", "last_left")
PENALTIES = ("penalty", "one_by_one")
_BLOWS = (*PENALTIES, "skip", "pending", "roulette")
_BETWEEN_MATCHES = ("lobby", "match_over")
OTHER_SIDE: dict[Side, Side] = {"day": "night", "night": "day"}

# In seconds
_SLIDE = 5.0  # a round screen shows the parts of the results in turn
_THROW = 0.55  # a reaction's flight to a player
_A_CARD, _MOST_DEALING = 0.26, 1.7  # one by one
_SWEEP = 1.1  # of the sky in a Flip
LAST_ROUND_CALL = 2.4
_ANNOUNCE_FOR = 8.0  # a seat that has gone to another phone
_CARDS_ARRIVE = 0.3  # after the hit of a draw or a penalty
_MOST_BEHIND = 0.15  # what may be left of earlier moves when a new one begins
_AT_REST = 2.95  # after a move, everything that follows from it, but a win's acts, is over within this
_U_TURN, _CATCHING_UP, _DASH = 0.45, 0.25, 0.4  # the little car's maneuvers
_NEVER = float("-inf")

_NO_EVENT: EventView = {"n": 0, "kind": "out", "player": -1}  # for an act, which is no move
_MOST_CUES = 12
_PILE_SHOWN = 4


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
    "one_by_one": Beat(0.2, 1.1, 0.1),  # and the time for its cards
    "roulette": Beat(0.45, 1.1),
    "skip": Beat(0.3, 1.1),
    "skip_all": Beat(0.3, 1.3),
    "discard_all": Beat(0.5, 0.9),
    "flip": Beat(0.55, 0.9, 0.2),
    "knockout": Beat(0.55, 1.4),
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
    "last_left": Beat(0, 1.1),
    "join": Beat(0, 0.9),
    "react": Beat(0, 2.4),
    "horn": Beat(0, 2.4),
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
    heard: int = 0  # how many of its sounds have been asked for

    @property
    def is_move(self) -> bool:
        """Whether it is a move or the result of one, as opposed to a greeting or a reaction."""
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

    def dealt(self, now: float) -> float:
        """How many cards have come one by one, with the share of its way that the next has gone."""
        return self.event["cards"] * self.build_up(now)

    def sounds(self, now: float) -> list[MomentKind]:
        """All that are due by now."""
        if now < self.start:
            return []
        if self.kind != "one_by_one":
            return [self.kind]
        flicks: list[MomentKind] = ["draw"] * math.ceil(self.dealt(now))
        return [*flicks, self.kind] if now >= self.hit else flicks

    def bring_forward(self, seconds: float) -> None:
        self.start, self.hit, self.end = self.start - seconds, self.hit - seconds, self.end - seconds


def _kind_of(event: EventView) -> MomentKind:
    if event["kind"] == "penalty" and "color" in event:
        return "one_by_one"
    if event.get("reaction") == "horn":
        return "horn"
    return "wild" if event["kind"] == "play" and event["card"].startswith("W") else event["kind"]


def _beat_of(event: EventView) -> Beat:
    beat = BEATS[kind := _kind_of(event)]
    if kind == "one_by_one":
        return beat._replace(build_up=min(_MOST_DEALING, beat.build_up + _A_CARD * event["cards"]))
    return beat


@dataclass
class Discard:
    card: str
    color: str | None
    tilt: int
    cue: Cue | None = None  # the moment in which it lands
    alone: bool = False  # a Flip brought it up, so the cards before it are no longer under it

    @property
    def lands(self) -> float:
        return self.cue.hit if self.cue else _NEVER


def new_leaders(view: PublicView) -> list[int]:
    """The seats that the round has taken past whoever led before it."""
    table, best = view["table"], min if view["room"]["rules"]["scoring"] == "lowest_wins" else max
    assert table and table["outcome"]
    scores = table["scores"]
    earlier = [score - gain for score, gain in zip(scores, table["outcome"]["gains"], strict=True)]
    leaders = [seat for seat, score in enumerate(scores) if score == best(scores)]
    return [] if any(earlier[seat] == best(earlier) for seat in leaders) else leaders


def tilt_of(event: EventView) -> int:
    """Cards land a little askew, each differently from the last."""
    return (-9, 6, -4, 9, -7, 3, 8)[event["n"] % 7]


class Timeline:
    def __init__(self) -> None:
        self.reduced_motion = False
        self.cues: list[Cue] = []
        self.drive = Drive()
        self.results_at = self.last_round_at = _NEVER
        self._acts: list[Cue] = []  # of the latest win or crowning
        self._has_cup = False
        self._knockout = 0
        self._pile: list[Discard] = []
        self._sweeps: list[float] = []  # when the sky's latest changes begin
        self._table: TableView | None = None
        self._before: list[tuple[TableView, Cue]] = []  # earlier tables, each shown until that cue's hit
        self._table_at = self._free_at = self._busy_until = _NEVER
        self._seen = 0
        self._hand_overs: list[EventView] = []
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
        room = view["room"]
        self._knockout, had_cup, self._has_cup = room["rules"]["knockout"], self._has_cup, bool(room["tally"])
        if table and before and table["last_round"] > before["last_round"] and not table["outcome"]:
            self.last_round_at, self._busy_until = now, max(self._busy_until, now + LAST_ROUND_CALL)
        if table != before or view["paused"]:
            self._table, self._table_at = table, now
        moves = [] if view["paused"] else self._schedule(fresh[-_MOST_CUES:], now)
        if table and table["outcome"] and not view["paused"]:
            self._stage_win(view, table["outcome"], before, moves, now)
        if had_cup and not self._has_cup and room["trip"]["champions"] and view["phase"] in _BETWEEN_MATCHES:
            self._stage(["crowning"], now)
        if not table:
            return
        self.drive.follow(table, moves, now)
        if before and moves and not afresh:
            self._before = [*self._before[-_MOST_CUES:], (before, moves[-1])]
        if [(top.card, top.color) for top in self._pile[-1:]] != [(table["top"], table["color"])]:
            self._pile = [Discard(table["top"], table["color"], -4)]

    def advance(self, now: float) -> list[MomentKind]:
        """Drops what is over, and returns the moments that have just begun."""
        begun: list[MomentKind] = []
        for cue in self.cues:
            sounds = cue.sounds(now)
            begun += sounds[cue.heard :][-1:]
            cue.heard = len(sounds)
        self.cues = [cue for cue in self.cues if cue.end > now]
        return begun

    def skip_to_end(self) -> None:
        self.cues, self._before, self._sweeps, self._acts = [], [], [], []
        self.drive.stop()
        self.results_at = self.last_round_at = self._free_at = self._busy_until = _NEVER
        for discard in self._pile:
            discard.cue = None

    def moving(self, now: float) -> bool:
        return now < max(self._busy_until, self._announced_until, self.drive.arrives)

    def hand_overs(self, now: float) -> list[EventView]:
        """Seats' change of phone, while it is announced. Unlike a move, it is shown in a pause too."""
        return self._hand_overs if now < self._announced_until else []

    def running(self, now: float) -> list[Cue]:
        return [cue for cue in self.cues if (cue.hit if self.reduced_motion else cue.start) <= now < cue.end]

    def animated(self, now: float) -> list[Cue]:
        """The running cues, for what is motion and nothing else: flights, confetti and jolts."""
        return [] if self.reduced_motion else self.running(now)

    def motion(self, share: float) -> float:
        """How far to show a movement that comes to rest at 1."""
        return 1 if self.reduced_motion else share

    def act(self, now: float) -> MomentKind | None:
        """Of a win or a crowning, while that is staged. Reduced motion leaves only the crowning."""
        on = next((cue.kind for cue in self._acts if cue.start <= now < cue.end), None)
        return None if self.reduced_motion and on != "crowning" else on

    def staged(self, act: Act, now: float) -> float:
        """How far an act has got, from 0 to 1. One that isn't staged is over."""
        return self.motion(next((clamp(cue.progress(now)) for cue in self._acts if cue.kind == act), 1))

    def slide(self, now: float) -> int:
        """Counts up while results are shown."""
        since = max([self._table_at, *(cue.end for cue in self._acts)])
        return int(max(0, now - since) / _SLIDE) if self._table and self._table["outcome"] else 0

    def car(self, now: float) -> "Pose":
        return _waiting_place(self.table(now)) if self.reduced_motion else self.drive.pose(now)

    def driving(self, now: float) -> bool:
        return now < self.drive.arrives and not self.reduced_motion

    def table(self, now: float) -> TableView:
        """As it stood after the last move that has been shown to its end."""
        assert self._table
        return next((table for table, cue in self._before if now < cue.hit), self._table)

    def side(self, now: float) -> Side:
        """Of a two-sided deck. It changes on a Flip's hit."""
        side = self._table["side"] if self._table else "day"
        return OTHER_SIDE[side] if len(self._coming("flip", now)) % 2 else side

    def sky(self, now: float) -> tuple[Side, float]:
        """The side whose sky is up, and the share of the screen that the other side's has swept."""
        side = self._table["side"] if self._table else "day"
        ages = [now - start for start in self._sweeps]
        if self.reduced_motion:
            ages = [_SWEEP if age > _SWEEP / 2 else 0 for age in ages]
        shares = [max(0, age / _SWEEP) for age in ages if age < _SWEEP]
        return OTHER_SIDE[side] if len(shares) % 2 else side, max(shares, default=0)

    def out(self, now: float) -> set[int]:
        """The seats whose knockout has been shown."""
        assert self._table
        return set(self._table["out"]) - {cue.subject for cue in self._coming("knockout", now)}

    def shown_moves(self, events: list[EventView], now: float) -> list[EventView]:
        """The moves that have been shown, with their results. Empty while a card flies to cover the last."""
        coming = [cue for cue in self.cues if cue.is_move and now < cue.hit]
        if any(cue.kind in _CARD_IN_FLIGHT and cue.start <= now for cue in coming):
            return []
        first_coming = min((cue.event["n"] for cue in coming), default=math.inf)
        return [event for event in events if "player" not in event and event["n"] < first_coming]

    def pile(self, now: float) -> list[Discard]:
        """The discards that have landed, top last."""
        landed = [discard for discard in self._pile if discard.lands <= now][-_PILE_SHOWN:]
        return landed[max((at for at, discard in enumerate(landed) if discard.alone), default=0) :]

    def counts(self, now: float) -> list[int]:
        """By seat, the cards in hand, without those that have yet to arrive."""
        assert self._table
        if any(cue.kind in HANDS_IN_FLIGHT and now < cue.hit for cue in self.cues):
            return self.table(now)["counts"]
        counts = list(self._table["counts"])
        for cue in self.cues:
            if cue.kind in ("draw", "penalty") and now < cue.hit + _CARDS_ARRIVE:
                counts[cue.event["seat"]] -= cue.event.get("cards", 0)
            elif cue.kind == "one_by_one" and now < cue.hit:
                counts[cue.subject] -= cue.event["cards"] - (
                    0 if self.reduced_motion else int(cue.dealt(now))
                )
            elif cue.kind == "discard_all" and now < cue.start:
                counts[cue.subject] += cue.event["cards"]
            elif cue.kind == "knockout" and now < cue.hit:
                counts[cue.subject] += self._knockout
        dealt = min(
            (clamp(cue.build_up(now) * 1.5 - 0.2) for cue in self.cues if cue.kind == "deal"), default=1
        )
        return [max(0, int(count * self.motion(dealt))) for count in counts]

    def time_left(self, now: float) -> float | None:
        left = self._table["time_left"] if self._table else None
        return None if left is None else max(0, left - (now - self._table_at))

    def _coming(self, kind: MomentKind, now: float) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind == kind and now < cue.hit]

    def _note_hand_overs(self, view: PublicView, fresh: list[EventView], now: float) -> None:
        if view["lock"]:
            self._announced_until = _NEVER
        if (moved := [event for event in fresh if event["kind"] in HAND_OVERS]) and not self._is_new:
            self._hand_overs, self._announced_until = moved, now + _ANNOUNCE_FOR
        self._is_new = False

    def _schedule(self, events: list[EventView], now: float) -> list[Cue]:
        """Returns the cues of the moves, and of what came of them."""
        moves = self._schedule_moves([event for event in events if "player" not in event], now)
        for event in events:
            if "player" in event:  # a reaction to a move waits for its hit
                start = moves[-1].hit if moves else now
                hit, kind = start + _THROW * ("at" in event), _kind_of(event)
                self.cues.append(
                    Cue(event, kind, start, hit, min(hit + BEATS[kind].recovery, now + _AT_REST))
                )
        self._busy_until = max([self._busy_until, *(cue.end for cue in self.cues)])
        del self.cues[: -2 * _MOST_CUES], self._pile[: -_PILE_SHOWN - _MOST_CUES]
        return moves

    def _schedule_moves(self, events: list[EventView], now: float) -> list[Cue]:
        if not events:
            return []
        self._hurry(self._free_at - now - _MOST_BEHIND)
        start, moves = max(now, self._free_at), []
        beats = [_beat_of(event) for event in events]
        last = max(beat.recovery for beat in beats)
        unhurried = sum(beat.build_up + beat.rest for beat in beats)
        pace = min(1, (now + _AT_REST - last - start) / (unhurried or 1))
        for event, beat in zip(events, beats, strict=True):
            hit = start + beat.build_up * pace
            moves.append(cue := Cue(event, _kind_of(event), start, hit, hit + beat.recovery))
            start = self._free_at = hit + beat.rest * pace
            if cue.kind == "flip":
                self._sweep(hit - _SWEEP / 2, now)
            if cue.kind in (*_CARD_IN_FLIGHT, "flip"):
                color = event.get("color") or COLOR_OF[event["card"]]
                self._pile.append(Discard(event["card"], color, tilt_of(event), cue, cue.kind == "flip"))
            elif cue.kind == "color" and self._pile:
                self._pile.append(Discard(self._pile[-1].card, event["color"], self._pile[-1].tilt, cue))
        self.cues += moves
        return moves

    def _stage_win(
        self, view: PublicView, outcome: OutcomeView, before: TableView | None, moves: list[Cue], now: float
    ) -> None:
        """Only what has just happened, and only the acts that have something to show."""
        won = bool(moves) and moves[-1].kind in WINS
        over = bool(outcome["match_winners"])
        ended = over and before is not None and not (before["outcome"] and before["outcome"]["match_winners"])
        wanted: dict[Act, object] = {
            "card": won,
            "count": (won or (ended and outcome["broken_off"])) and any(outcome["hands"]),
            "race": won,
            "lead": won and new_leaders(view),
            "podium": over and (won or ended),
        }
        if acts := [act for act in wanted if wanted[act]]:
            self.results_at = moves[-1].end if won else now
            self._stage(acts, self.results_at)

    def _stage(self, acts: list[Act], start: float) -> None:
        self.cues = [cue for cue in self.cues if cue not in self._acts]
        self._acts = []
        for act in acts:
            self._acts.append(Cue(_NO_EVENT, act, start, start, start + _ACT_SECONDS[act]))
            start = self._acts[-1].end
        self.cues += self._acts
        self._busy_until = max(self._busy_until, start)

    def _sweep(self, start: float, now: float) -> None:
        """Quick Flips must not flash: a sweep waits for the last, and two that wait cancel out."""
        last = max(self._sweeps, default=_NEVER)
        if last > now:
            self._sweeps.pop()
            return
        start = max(start, now, last + _SWEEP)
        self._sweeps, self._busy_until = [last, start], max(self._busy_until, start + _SWEEP)

    def _hurry(self, seconds: float) -> None:
        """Brings forward the moves that are still being shown."""
        if seconds > 0:
            self._free_at -= seconds
            for cue in self.cues:
                if cue.is_move:
                    cue.bring_forward(seconds)


class Pose(NamedTuple):
    position: float  # in seats, counted clockwise and on past each lap
    facing: float  # 1 is clockwise and -1 counterclockwise; in between, it is turning round


def _waiting_place(table: TableView) -> Pose:
    return Pose(table["outcome"]["winner"] if table["outcome"] else table["turn"] or 0, table["direction"])


class _Leg(NamedTuple):
    start: float
    end: float
    origin: Pose
    goal: Pose


class Drive:
    """The little car's journeys. It waits beside the seat on turn, facing the way that play goes."""

    def __init__(self) -> None:
        self._goal = Pose(0, 1)
        self._legs: list[_Leg] = []

    @property
    def arrives(self) -> float:
        return self._legs[-1].end if self._legs else _NEVER

    def pose(self, now: float) -> Pose:
        leg = next((leg for leg in self._legs if now < leg.end), None)
        if leg is None:
            return self._goal
        share = glide((now - leg.start) / (leg.end - leg.start))
        return Pose(*(old + (new - old) * share for old, new in zip(leg.origin, leg.goal, strict=True)))

    def stop(self) -> None:
        self._legs = []

    def follow(self, table: TableView, moves: list[Cue], now: float) -> None:
        """Brings the car to where the table has it, in step with the moments that lead there."""
        seats, by_kind = len(table["counts"]), {cue.kind: cue for cue in moves}
        place = _waiting_place(table)
        if not moves:
            if (self._goal.position % seats, self._goal.facing) != place:
                self._goal, self._legs = place, []
            return
        self._catch_up(now)
        if deal := by_kind.get("deal"):
            self._goal = Pose(deal.event["seat"] - seats, 1)
            self._go(seats, deal.start, deal.hit - deal.start)
        if jump := by_kind.get("jump_in"):
            self._go(self._steps_to(jump.event["seat"], seats), jump.start, _DASH)
        if self._goal.facing != table["direction"]:
            reverse = by_kind.get("reverse", moves[0])
            self._add(self._goal._replace(facing=table["direction"]), reverse.start, _U_TURN)
        if table["outcome"]:
            return
        blows = [cue for cue in moves if cue.kind in _BLOWS]
        turn = table["turn"] or 0
        steps = self._steps_to(turn, seats)
        if not steps and by_kind.keys() & _CARD_IN_FLIGHT and any(cue.subject != turn for cue in blows):
            steps = seats  # with two players, passing the other by is a whole lap
        cause = blows[-1] if blows else moves[0]
        if "skip_all" in by_kind:
            steps, cause = steps or seats, by_kind["skip_all"]
        self._go(steps, cause.hit if cause.kind == "one_by_one" else cause.start, 0.3 + 0.25 * min(steps, 3))

    def _steps_to(self, seat: int, seats: int) -> int:
        return round((seat - self._goal.position) * self._goal.facing) % seats

    def _go(self, steps: int, start: float, seconds: float) -> None:
        if steps:
            position, facing = self._goal
            self._add(Pose(position + steps * facing, facing), start, seconds)

    def _add(self, goal: Pose, start: float, seconds: float) -> None:
        start = max(start, self.arrives)
        self._legs.append(_Leg(start, start + seconds, self._goal, goal))
        self._goal = goal

    def _catch_up(self, now: float) -> None:
        """What is left of earlier journeys becomes one short dash, so that the car never falls far behind."""
        end = min(self.arrives, now + _CATCHING_UP)
        self._legs = [_Leg(now, end, self.pose(now), self._goal)] if end > now else []
