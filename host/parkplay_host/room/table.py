"""All that survives a power cut, and how it goes from lobby to rounds to results, stop after stop."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

from parkplay_engine import BadRules, Event, Move, Record, Round, Rules, color_of
from parkplay_engine.for_host import (
    MAX_SEATS,
    MIN_SEATS,
    Deal,
    EventKind,
    broken_off,
    most_seats,
    points_left,
    team,
)

from ..protocol.choices import PRIZES, USUAL_MINUTES, Pace
from ..protocol.replies import Reason, Refused
from ..protocol.views import AwardView, CupView, Deed, PauseCause, Phase, Wait, WhoseView
from .messages import Messages
from .roster import Lineup, Player, Roster, comparable

CODE_LENGTH = 5
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels: no words, and no O or I to take for a digit

Deeds = dict[int, Counter[Deed]]  # by player id, since seats change between rounds


def standing(round: Round, seat: int) -> tuple[int, int]:
    """The lower, the better: by the score, and then by the points in hand, with any partner's."""
    score, held = round.scores[seat], points_left(round)
    order = 1 if round.rules.scoring == "lowest_wins" else -1
    return order * score, sum(held[own] for own in team(round, seat))


@dataclass
class Course:
    """What a match carries from round to round, beside the scores."""

    seconds_left: float | None = None  # of game time, in a timed match
    last_round: bool = False
    deeds: Deeds = field(default_factory=dict)  # in the rounds that have ended
    left: frozenset[int] = frozenset()  # the seats that had been given up when it ended
    finished_now: bool = False  # ended on the spot, so the hands settle a tie

    def is_over(self, round: Round) -> bool:
        return round.outcome is not None and (self.last_round or bool(round.outcome.match_winners))

    def winners(self, round: Round) -> tuple[int, ...]:
        """Empty until the match is over. Whoever has left can't win it, so then the best of the rest does."""
        if round.outcome is None or not self.is_over(round):
            return ()
        stayed = tuple(seat for seat in round.outcome.match_winners if seat not in self.left)
        if stayed and not self.finished_now:
            return stayed
        ranks = {
            seat: standing(round, seat)[: 2 if self.finished_now else 1]
            for seat in range(len(round.scores))
            if seat not in self.left
        }
        return tuple(seat for seat, rank in ranks.items() if rank == min(ranks.values()))

    def places(self, round: Round) -> list[int]:
        """By seat, from 1, once the match is over. Equals share a place."""
        winners, seats = self.winners(round), range(len(round.scores))
        ranks = [(seat in self.left, seat not in winners, standing(round, seat)) for seat in seats]
        return [1 + sum(other < rank for other in ranks) for rank in ranks]

    def phase(self, round: Round) -> Phase:
        return "playing" if round.outcome is None else "match_over" if self.is_over(round) else "round_over"


@dataclass
class Match:
    number: int  # of the round
    start: Record  # without its moves
    round: Round
    moves: list[str]
    course: Course = field(default_factory=Course)

    @classmethod
    def deal(
        cls, number: int, players: list[Player], rules: Rules, scores: list[int], dealer: int, seed: int
    ) -> "Match":
        names = tuple(player.name for player in players)
        little = frozenset(seat for seat, player in enumerate(players) if player.little)
        start = Record(names, rules, tuple(scores), seed, Deal(dealer), little=little)
        return cls(number, start, start.opening(), [])

    @classmethod
    def restore(cls, number: int, record: Record) -> "Match":
        return cls(number, replace(record, moves=()), record.replay(), [str(move) for move in record.moves])

    @property
    def dealer(self) -> int:
        return self.start.start.dealer if isinstance(self.start.start, Deal) else 0

    def play(self, move: Move) -> list[Event]:
        self.round, events = self.round.apply(move)
        self.moves.append(str(move))
        return events

    def break_off(self) -> None:
        """Ends the round where it stands, and the match with it."""
        self.course.last_round = self.course.finished_now = True
        best = min(range(len(self.round.hands)), key=lambda seat: standing(self.round, seat))
        self.round = broken_off(self.round, best)

    def record(self, names: list[str]) -> dict[str, object]:
        """The round so far as a record's JSON object. Seats may have changed hands since the deal."""
        return self.start.as_json() | {"players": names, "moves": self.moves.copy()}


MOST_IN_THE_CUP = 20  # people


@dataclass
class Trip:
    """The family's cup. Its lists and their rows are replaced, never changed, as views share them."""

    tally: list[CupView] = field(default_factory=list)  # most points first
    stops: list[int | None] = field(default_factory=list)  # whose avatar won the last match at each
    champions: list[CupView] = field(default_factory=list)  # of the trip before
    has_driven: bool = True  # since the last match. It isn't saved, as a restart counts as a drive

    @property
    def stop(self) -> int:
        return len(self.stops) + self.has_driven

    def leaders(self) -> list[CupView]:
        return [row for row in self.tally if row["points"] == self.tally[0]["points"]]

    def worn_by(self, player: Player) -> list[str]:
        points = next((row["points"] for row in self.tally if row["player"] == player.id), 0)
        return [*{name.partition("/")[0]: name for name, least in PRIZES.items() if points >= least}.values()]

    def follow(self, people: list[Player]) -> None:
        """A row stays with its player. Once they have left, it waits for someone of that name."""
        if not self.tally:
            return
        by_id, in_the_cup = {person.id: person for person in people}, {row["player"] for row in self.tally}
        by_name = {comparable(one.name): one for one in people if one.id not in in_the_cup}

        def followed(row: CupView) -> CupView:
            person = by_id.get(row["player"] or 0) or by_name.pop(comparable(row["name"]), None)
            return {**row, **_whose(person)} if person else {**row, "player": None}

        self.tally = list(map(followed, self.tally))

    def add_match(
        self, seated: list[Player], places: list[int], winners: Sequence[int], given: list[AwardView]
    ) -> None:
        """Last place gives a point, and each place above it one more. Bots aren't in the cup."""
        earlier = {row["player"]: row for row in self.tally}
        rows: list[CupView] = []
        for seat, player in enumerate(seated):
            if not player.bot:
                row, deed = earlier.get(player.id, _NO_MATCH_YET), given[seat]["deed"]
                gained = len(seated) + 1 - places[seat]
                rows.append({
                    **_whose(player),
                    "points": row["points"] + gained,
                    "gained": gained,
                    "wins": row["wins"] + (seat in winners),
                    "awards": row["awards"] | {deed: row["awards"].get(deed, 0) + 1},
                })  # fmt: skip
        ids = {row["player"] for row in rows}
        others: list[CupView] = [{**row, "gained": 0} for row in self.tally if row["player"] not in ids]
        rows += others[: MOST_IN_THE_CUP - len(rows)]  # which forgets the fewest and oldest points
        self.tally = sorted(rows, key=lambda row: (-row["points"], -row["wins"]))
        winner = seated[winners[0]]
        self.stops = [*self.stops[: self.stop - 1], None if winner.bot else winner.avatar]
        self.has_driven = False


_NO_MATCH_YET: CupView = {
    "player": None, "name": "", "avatar": 0, "points": 0, "gained": 0, "wins": 0, "awards": {},
}  # fmt: skip


def _whose(player: Player) -> WhoseView:
    return {"player": player.id, "name": player.name, "avatar": player.avatar}


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass
class Table:
    code: str = field(default_factory=new_code)
    roster: Roster = field(default_factory=Roster)
    rules: Rules = field(default_factory=Rules)  # for the next match; one in play keeps its own
    timer: int = 0  # seconds for a turn, or 0 for no limit
    match: Match | None = None
    step: int = 0  # counts deals and moves. A command that was made at an earlier step is stale
    paused: PauseCause | None = None
    target_chosen: bool = False  # by itself, and not as part of a preset
    minutes: int = USUAL_MINUTES  # for the next match, or 0 for no limit
    pace: Pace = "normal"  # the bots'
    reactions: bool = True
    trip: Trip = field(default_factory=Trip)
    messages: Messages = field(default_factory=Messages)

    @property
    def phase(self) -> Phase:
        return self.match.course.phase(self.match.round) if self.match else "lobby"

    @property
    def mid_match(self) -> bool:
        return self.phase in ("playing", "round_over")

    @property
    def may_go_on(self) -> bool:
        """Whether another round of this match can follow."""
        match = self.match
        return bool(match and self.mid_match and match.round.rules.target and not match.course.last_round)

    @property
    def rules_in_force(self) -> Rules:
        return self.match.round.rules if self.match else self.rules

    @property
    def time_limit(self) -> int:
        """A single round needs no clock. The minutes are kept for when the rules have a target again."""
        return self.minutes if self.rules.target else 0

    @property
    def most_seats(self) -> int:
        """For the next deal."""
        return most_seats(self.rules_in_force if self.mid_match else self.rules)

    @property
    def seats_fixed(self) -> bool:
        """A new seat would break up the teams, or start with the best score."""
        rules = self.rules_in_force
        return self.mid_match and (rules.partners or rules.scoring == "lowest_wins")

    def record(self) -> dict[str, object]:
        assert self.match
        return self.match.record([player.name for player in self.roster.seated])

    def fill_lobby(self, gone: set[Player]) -> bool:
        """With no match in play, seats change at once. True if any did."""
        if self.match:
            return False
        before = self.roster.seated
        lineup = self.roster.lineup(self.most_seats, gone, giving_way=gone)
        self.roster.seat([player for player, _ in lineup], gone)
        return self.roster.seated != before

    def prospects(self, gone: set[Player], unseen: set[Player]) -> dict[Player, Wait]:
        """When each of the waiting will get a seat, or else why not."""
        next_round = dict(self._later_lineup(gone) if self.may_go_on else [])
        next_match = dict(self._first_lineup(gone, unseen))

        def prospect(player: Player) -> Wait:
            if player in next_round:
                return "next_round"
            if player in next_match:
                return "seats_fixed" if self.may_go_on and self.seats_fixed else "next_match"
            return "too_few_cards" if self.most_seats < MAX_SEATS else "table_full"

        return {player: prospect(player) for player in self.roster.waiting if player not in gone}

    def start_match(self, seed: int, gone: set[Player], unseen: set[Player]) -> None:
        players = [player for player, _ in self._first_lineup(gone, unseen)]
        if reason := self._misfit(len(players)):
            raise Refused(reason)
        if self.match:
            self._forget_former_phones()
        self._seat(players, gone)
        if all(player.newcomer for player in players if player.key):  # so this match is their own
            for player in self.roster.people:
                player.newcomer = False
        course = Course(seconds_left=60.0 * self.time_limit or None)
        self._deal(1, self.rules, [0] * len(players), seed % len(players), seed, course)

    def next_round(self, seed: int, gone: set[Player]) -> None:
        match = self.match
        assert match
        lineup = self._later_lineup(gone)
        scores = [0 if earlier is None else match.round.scores[earlier] for _, earlier in lineup]
        later = (
            seat for seat, (_, earlier) in enumerate(lineup) if earlier is None or earlier > match.dealer
        )
        self._seat([player for player, _ in lineup], gone)
        self._deal(match.number + 1, match.round.rules, scores, next(later, 0), seed, match.course)

    def end_match(self) -> None:
        self.match = self.paused = None
        self.step += 1
        self.messages.unread = []
        self._forget_former_phones()

    def _seat(self, players: list[Player], gone: set[Player]) -> None:
        """For a new deal, which outdates every message."""
        self.messages.unread = []
        for player in players:
            if player in self.roster.waiting:
                self.messages.tell(player, "dealt_in")
        self.roster.seat(players, gone)

    def _forget_former_phones(self) -> None:
        """Or a phone that someone has changed from for good could take their next match's hand."""
        for player in self.roster.everyone:
            player.former_keys = ()

    def _first_lineup(self, gone: set[Player], unseen: set[Player]) -> Lineup:
        """Those present come first. Of the `unseen`, it takes only as many as the rules need."""
        spare = [player for player in self.roster.seated if player in unseen]
        for taken in range(len(spare) + 1):
            lineup = self.roster.lineup(most_seats(self.rules), gone, left_out=spare[taken:], giving_way=gone)
            if not self._misfit(len(lineup)):
                break
        return lineup

    def _later_lineup(self, gone: set[Player]) -> Lineup:
        """In mid-match the absent keep their seats, since they have scores."""
        most = self.most_seats
        lineup = self.roster.lineup(most, gone, resize=not self.seats_fixed)
        return lineup if len(lineup) >= MIN_SEATS else self.roster.lineup(most, gone, resize=False)

    def _misfit(self, seats: int) -> Reason | None:
        """Why the rules can't be played by this many, if they can't."""
        try:
            self.rules.check_seats(seats)
        except BadRules:
            return "too_few_players" if seats < MIN_SEATS else "uneven_teams"
        return None

    def _deal(
        self, number: int, rules: Rules, scores: list[int], dealer: int, seed: int, course: Course
    ) -> None:
        self.match = Match.deal(number, self.roster.seated, rules, scores, dealer, seed)
        self.match.course = course
        self.messages.tell_of_move(self.roster.seated, self.match.round, self.match.round.history)
        self.paused = None
        self.step += 1


# Awards: counting what players do in a match, and finding one for each of them

_COUNTED: dict[EventKind, Deed] = {
    "catch": "catches",
    "challenge_won": "bluffs_found",
    "jump_in": "jump_ins",
    "play": "plays",
    "skip": "skipped",
    "uno": "calls",
}


def count_round(deeds: Deeds, history: Iterable[Event], players: Sequence[int]) -> Deeds:
    """The counts with a round added, for those who are still at the table. `players` has each seat's id."""
    counted = {id: deeds.get(id, Counter()) + Counter[Deed](["rounds"]) for id in players}
    for event in history:
        if event.seat is None:
            continue
        own = counted[players[event.seat]]
        if event.kind in _COUNTED:
            own[_COUNTED[event.kind]] += 1
        if event.kind in ("draw", "penalty"):
            own["drawn"] += event.cards or 0
        elif event.kind == "play" and event.card and not color_of(event.card):
            own["wilds"] += 1
    return counted


def awards(deeds: Deeds, players: Sequence[int]) -> list[AwardView]:
    """By seat, for the deed in which each stands out most. No two get the same, while there are others."""
    counts = [deeds.get(id, Counter()) for id in players]
    chances = sorted(
        (sum(other[deed] >= own[deed] for other in counts), rarity, seat, deed)
        for rarity, deed in enumerate(get_args(Deed))
        for seat, own in enumerate(counts)
        if own[deed] and deed != "rounds"
    )
    given: dict[int, Deed] = {}
    for may_repeat in (False, True):
        for _, _, seat, deed in chances:
            if may_repeat or deed not in given.values():
                given.setdefault(seat, deed)
    chosen = (given.get(seat, "rounds") for seat in range(len(players)))  # being there is enough
    return [
        {"deed": deed, "seat": seat, "count": counts[seat][deed] or 1} for seat, deed in enumerate(chosen)
    ]
