"""The easy and normal bots. They look only at the table as it stands, and remember nothing."""

from ..cards import COLOR_OF, COLORS, KIND_OF, Card, Color, left_after
from ..decks import points
from ..legality import goes_on_with
from ..moves import Move
from ..view import View
from .bot import Bot, find
from .habits import (
    STOPPERS,
    backfires,
    cards_dealt,
    comes_back,
    count_wilds,
    exchange_gain,
    faces_a_knockout,
    fewest_rival_cards,
    hits_itself_in_vain,
    is_bluff,
    knocks_out,
    most_held_color,
    spends_the_finish,
    swaps_for_worse,
    victim_of,
)
from .hand_guess import unseen_cards, wait_for
from .winding_down import wound_down

NEAR_OUT = 2  # cards
WORSE_THAN_DRAWING = 4  # cards gained by a swap


class CasualBot(Bot):
    """Plays whenever it can. Each number is the chance that it does the thing when it could."""

    remembers_call: float
    calls_late: float
    catches: float
    jumps_in: float
    challenges: float

    def choose(self, view: View) -> Move:
        best = most_held_color(view)
        if plays := [play for play in wound_down(view).plays if play.color in (None, best)]:
            play = self.pick(view, plays)
            return self.holds_back(view, play) or play
        # The more cards someone holds, the likelier it is that one had the color.
        doubt = self.challenges * min(1, view.counts[view.seat_after(-1)] / 6)
        if (challenge := find(view, "challenge")) and (faces_a_knockout(view) or self._happens(doubt)):
            return challenge
        return find(view, "draw") or Move(view.seat, "color", color=self.names(view))

    def pick(self, view: View, plays: list[Move]) -> Move:
        """Any card, but a swap only for the smallest hand."""
        card = self.random.choice(plays).card
        return max((play for play in plays if play.card == card), key=lambda play: exchange_gain(view, play))

    def holds_back(self, view: View, play: Move) -> Move | None:
        """The draw or pass that it prefers even to its best play."""
        return find(view, "pass") if spends_the_finish(view, play) else None

    def names(self, view: View) -> Color:
        """The color for a wild that it didn't play itself."""
        return most_held_color(view)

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

    def holds_back(self, view: View, play: Move) -> Move | None:
        return find(view, "draw", "pass") if _harms_itself(view, play) else super().holds_back(view, play)

    def names(self, view: View) -> Color:
        if not view.facing:
            return super().names(view)
        unseen = unseen_cards(view)  # in a roulette, the color that should come soonest
        return min(COLORS, key=lambda color: wait_for(color, unseen))


def _harms_itself(view: View, play: Move) -> bool:
    bad_swap = bool(view.rules.knockout) and exchange_gain(view, play) < -WORSE_THAN_DRAWING
    return bad_swap or hits_itself_in_vain(view, play)


def _appeal(view: View, play: Move) -> float:
    card, rules = play.card, view.rules
    assert card is not None
    kind, rest = KIND_OF[card], left_after(view.hand, card)
    shed_with_it = len(view.hand) - 1 - len(rest)
    appeal: float = 3 * exchange_gain(view, play) + 2 * shed_with_it
    if kind.effect == "flip":  # its own wilds would go, and the next player's hidden ones come up
        appeal += 3 - 2 * count_wilds(rest + view.backs[view.seat_after()])
    elif color := COLOR_OF[card]:
        appeal += sum(COLOR_OF[held] == color for held in view.hand)
    else:
        appeal -= 3 + is_bluff(view, play)
    if urgency := _urgency(view, card):
        appeal += urgency
    elif rules.stacking and rules.answers == "at_least":  # the highest answers are worth keeping
        appeal -= kind.draws / 4
    if rules.scoring == "lowest_wins" and fewest_rival_cards(view) <= NEAR_OUT:
        appeal += points(card, rules.deck) / 5
    if rules.runs and goes_on_with(rest, card):
        appeal += 3
    if spends_the_finish(view, play):
        appeal -= 10
    if backfires(view, view.hand, card, play.color):
        appeal -= 20
    return appeal - 100 * _harms_itself(view, play) + 100 * (not rest)


def _urgency(view: View, card: Card) -> int:
    """The appeal of knocking someone out with the card, or of stopping someone who is near going out."""
    held, dealt = view.counts[victim_of(view, card)], cards_dealt(card)
    if comes_back(view, card) or not (dealt or KIND_OF[card].effect in STOPPERS):
        return 0
    if dealt and knocks_out(view, held + view.penalty + dealt):
        return 15
    return 6 if held <= NEAR_OUT else 0
