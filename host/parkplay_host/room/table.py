"""All that survives a power cut, and how it goes from lobby to rounds to results."""

import secrets
from dataclasses import dataclass, field

from parkplay_engine import BadRules, Round, Rules
from parkplay_engine.for_host import MIN_SEATS

from ..protocol.refusals import Reason, Refused
from ..protocol.views import PauseCause, Phase
from .match import Match
from .roster import Player, Roster

CODE_LENGTH = 5
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels: no words, and no O or I to take for a digit


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def phase_of(round: Round) -> Phase:
    outcome = round.outcome
    return "playing" if outcome is None else "match_over" if outcome.match_winners else "round_over"


@dataclass
class Table:
    code: str = field(default_factory=new_code)
    roster: Roster = field(default_factory=Roster)
    rules: Rules = field(default_factory=Rules)  # for the next match; one in play keeps its own
    timer: int = 0  # seconds for a turn, or 0 for no limit
    match: Match | None = None
    step: int = 0  # counts deals and moves. A command that was made at an earlier step is stale
    paused: PauseCause | None = None

    @property
    def phase(self) -> Phase:
        return phase_of(self.match.round) if self.match else "lobby"

    @property
    def mid_match(self) -> bool:
        return self.phase in ("playing", "round_over")

    @property
    def rules_in_force(self) -> Rules:
        return self.match.round.rules if self.match else self.rules

    @property
    def seats_fixed(self) -> bool:
        """A new seat would break up the teams, or start with the best score."""
        rules = self.rules_in_force
        return self.mid_match and (rules.partners or rules.scoring == "lowest_wins")

    def record(self) -> dict[str, object]:
        assert self.match
        return self.match.record([player.name for player in self.roster.seated])

    def fill_lobby(self, absent: set[Player]) -> bool:
        """With no match in play, seats change at once. True if any did."""
        if self.match:
            return False
        before = self.roster.seated
        self.roster.seat([player for player, _ in self.roster.lineup(absent)])
        return self.roster.seated != before

    def start_match(self, seed: int, absent: set[Player], unseen: set[Player]) -> None:
        """Deal a first round, leaving out the `unseen` (known only from a saved game) if enough are left."""
        everyone = [player for player, _ in self.roster.lineup(absent)]
        players = [player for player in everyone if player not in unseen]
        if self._misfit(players):
            players = everyone
        if reason := self._misfit(players):
            raise Refused(reason)
        dealer = seed % len(players)
        self._deal(1, players, self.rules, [0] * len(players), dealer, seed)

    def next_round(self, seed: int, absent: set[Player]) -> None:
        match = self.match
        assert match
        lineup = self.roster.lineup(absent, resize=not self.seats_fixed, mid_match=True)
        scores = [0 if earlier is None else match.round.scores[earlier] for _, earlier in lineup]
        later = (
            seat for seat, (_, earlier) in enumerate(lineup) if earlier is None or earlier > match.dealer
        )
        players = [player for player, _ in lineup]
        self._deal(match.number + 1, players, match.round.rules, scores, next(later, 0), seed)

    def end_match(self) -> None:
        self.match = self.paused = None
        self.step += 1

    def _misfit(self, players: list[Player]) -> Reason | None:
        """Why the rules can't be played by this many, if they can't."""
        try:
            self.rules.check_seats(len(players))
        except BadRules:
            return "too_few_players" if len(players) < MIN_SEATS else "uneven_teams"
        return None

    def _deal(
        self, number: int, players: list[Player], rules: Rules, scores: list[int], dealer: int, seed: int
    ) -> None:
        self.match = Match.deal(number, [player.name for player in players], rules, scores, dealer, seed)
        self.roster.seat(players)
        self.paused = None
        self.step += 1
