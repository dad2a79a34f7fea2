"""The easy and normal bots. They look only at the table as it stands, and remember nothing."""

from ..cards import COLOR_OF, DRAW_TWO, RANK_OF, REVERSE, SKIP, WILD_DRAW_FOUR, without
from ..decks import points
from ..legality import goes_on_with
from ..moves import Move
from ..view import View
from .bot import Bot, find
from .habits import (
    exchange_gain,
    fewest_rival_cards,
    is_bluff,
    most_held_color,
    spends_the_finish,
    swaps_for_worse,
)

NEAR_OUT = 2  # cards


class CasualBot(Bot):
    """Plays whenever it can. Each number is the chance that it does the thing when it could."""

    remembers_call: float
    calls_late: float
    catches: float
    jumps_in: float
    challenges: float

    def choose(self, view: View) -> Move:
        best = most_held_color(view)
        if plays := [play for play in view.plays if play.color in (None, best)]:
            play = self.pick(view, plays)
            return (spends_the_finish(view, play) and find(view, "pass")) or play
        # The more cards someone holds, the likelier it is that one had the color.
        doubt = self.challenges * min(1, view.counts[view.seat_after(-1)] / 6)
        if (challenge := find(view, "challenge")) and self._happens(doubt):
            return challenge
        return find(view, "draw") or Move(view.seat, "color", color=best)

    def pick(self, view: View, plays: list[Move]) -> Move:
        """Any card, but a swap only for the smallest hand."""
        card = self.random.choice(plays).card
        return max((play for play in plays if play.card == card), key=lambda play: exchange_gain(view, play))

    def calls(self, view: View) -> bool:
        return self._happens(self.remembers_call)

    def react(self, view: View) -> Move | None:
        if call := find(view, "uno"):
            return call if self._happens(self.calls_late) else None
        if (catch := super().react(view)) and self._happens(self.catches):
            return catch
        if view.plays and self._happens(self.jumps_in):
            jump = self.pick(view, view.plays)
            return None if swaps_for_worse(view, jump) or spends_the_finish(view, jump) else jump
        return None

    def _happens(self, chance: float) -> bool:
        return self.random.random() < chance


class EasyBot(CasualBot):
    """Plays any card that fits, bluffs without meaning to, and misses a lot."""

    remembers_call = 0.7
    calls_late = 0.25
    catches = 0.35
    jumps_in = 0.3
    challenges = 0.15


class NormalBot(CasualBot):
    """Saves its wilds, stays in its long color, and attacks whoever is near going out."""

    remembers_call = 1.0  # it stands in for absent people, who mustn't pay for its slips
    calls_late = 1.0
    catches = 0.75
    jumps_in = 0.7
    challenges = 0.3

    def pick(self, view: View, plays: list[Move]) -> Move:
        return max(plays, key=lambda play: _appeal(view, play) + self.random.random() / 2)


def _appeal(view: View, play: Move) -> float:
    assert play.card is not None
    color, rank, victim = COLOR_OF[play.card], RANK_OF[play.card], view.seat_after()
    appeal: float = 3 * exchange_gain(view, play)
    if color:
        appeal += sum(COLOR_OF[card] == color for card in view.hand)
    else:
        appeal -= 3 + is_bluff(view, play)
    if rank in (SKIP, REVERSE, DRAW_TWO, WILD_DRAW_FOUR) and view.counts[victim] <= NEAR_OUT:
        appeal += 6
    if view.rules.scoring == "lowest_wins" and fewest_rival_cards(view) <= NEAR_OUT:
        appeal += points(play.card) / 5
    if view.rules.runs and goes_on_with(without(view.hand, play.card), play.card):
        appeal += 3
    if spends_the_finish(view, play):
        appeal -= 10
    return appeal
