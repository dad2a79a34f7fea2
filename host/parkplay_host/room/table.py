"""All that survives a power cut, and how it goes from lobby to rounds to results."""

import secrets
from dataclasses import dataclass, field

from parkplay_engine import BadRules, Rules
from parkplay_engine.for_host import MIN_SEATS, most_seats

from ..protocol.choices import Pace
from ..protocol.refusals import Reason, Refused
from ..protocol.views import PauseCause, Phase, WinsView
from .match import Course, Match
from .roster import Lineup, Player, Roster

CODE_LENGTH = 5
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels: no words, and no O or I to take for a digit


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
    minutes: int = 0  # for the next match, or 0 for no limit
    pace: Pace = "normal"  # the bots'
    tally: list[WinsView] = field(default_factory=list)  # replaced, never changed, as views share it

    @property
    def phase(self) -> Phase:
        return self.match.course.phase(self.match.round) if self.match else "lobby"

    @property
    def mid_match(self) -> bool:
        return self.phase in ("playing", "round_over")

    @property
    def rules_in_force(self) -> Rules:
        return self.match.round.rules if self.match else self.rules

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

    def fill_lobby(self, absent: set[Player], gone: set[Player]) -> bool:
        """With no match in play, seats change at once. True if any did."""
        if self.match:
            return False
        before = self.roster.seated
        lineup = self.roster.lineup(self.most_seats, absent, giving_way=gone)
        self.roster.seat([player for player, _ in lineup], absent)
        return self.roster.seated != before

    def next_lineup(self, absent: set[Player], unseen: set[Player]) -> Lineup:
        return self._later_lineup(absent) if self.mid_match else self._first_lineup(absent, unseen)

    def start_match(self, seed: int, absent: set[Player], unseen: set[Player]) -> None:
        players = [player for player, _ in self._first_lineup(absent, unseen)]
        if reason := self._misfit(len(players)):
            raise Refused(reason)
        self.roster.seat(players, absent)
        if self.match:
            self._forget_former_phones()
        if all(player.newcomer for player in players if player.key):  # so this match is their own
            for player in self.roster.people:
                player.newcomer = False
        course = Course(seconds_left=60.0 * self.minutes or None)
        self._deal(1, self.rules, [0] * len(players), seed % len(players), seed, course)

    def next_round(self, seed: int, absent: set[Player]) -> None:
        match = self.match
        assert match
        lineup = self._later_lineup(absent)
        scores = [0 if earlier is None else match.round.scores[earlier] for _, earlier in lineup]
        later = (
            seat for seat, (_, earlier) in enumerate(lineup) if earlier is None or earlier > match.dealer
        )
        self.roster.seat([player for player, _ in lineup], absent)
        self._deal(match.number + 1, match.round.rules, scores, next(later, 0), seed, match.course)

    def end_match(self) -> None:
        self.match = self.paused = None
        self.step += 1
        self._forget_former_phones()

    def _forget_former_phones(self) -> None:
        """Or a phone that someone has changed from for good could take their next match's hand."""
        for player in self.roster.everyone:
            player.former_keys = ()

    def _first_lineup(self, absent: set[Player], unseen: set[Player]) -> Lineup:
        """Those present come first. Of the `unseen`, it takes only as many as the rules need."""
        spare = [player for player in self.roster.seated if player in unseen]
        for taken in range(len(spare) + 1):
            lineup = self.roster.lineup(
                most_seats(self.rules), absent, left_out=spare[taken:], giving_way=absent
            )
            if not self._misfit(len(lineup)):
                break
        return lineup

    def _later_lineup(self, absent: set[Player]) -> Lineup:
        """In mid-match the absent keep their seats, since they have scores."""
        most = self.most_seats
        lineup = self.roster.lineup(most, absent, resize=not self.seats_fixed)
        return lineup if len(lineup) >= MIN_SEATS else self.roster.lineup(most, absent, resize=False)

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
        names = [player.name for player in self.roster.seated]
        self.match = Match.deal(number, names, rules, scores, dealer, seed)
        self.match.course = course
        self.paused = None
        self.step += 1
