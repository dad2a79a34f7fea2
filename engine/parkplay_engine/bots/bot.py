"""What every bot shares, and how a table asks one for its moves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from ..cards import left_after
from ..moves import ASIDES, Move
from ..round import Round
from ..view import View


class Bot(ABC):
    """Write `choose`. Calling and catching are done for you, unless you override them.

    Take all chance from `self.random`, so that a seed repeats a tournament.
    """

    def __init__(self, random: Random) -> None:
        self.random = random

    @abstractmethod
    def choose(self, view: View) -> Move:
        """On turn: one of `view.legal_moves`. Calls and catches are left out of them here."""

    def calls(self, view: View) -> bool:
        """Whether to call UNO before playing down to one card."""
        return True

    def react(self, view: View) -> Move | None:
        """After anyone's move: a catch, a late call or a jump-in from `view.legal_moves`, or None."""
        return None if view.exposed == view.partner else find(view, "catch")


def find(view: View, *actions: str) -> Move | None:
    """The first legal move with one of these actions."""
    return next((move for move in view.legal_moves if move.action in actions), None)


def take_turn(bot: Bot, view: View) -> list[Move]:
    """The bot's move on turn, after its call if it makes one."""
    choices = tuple(move for move in view.legal_moves if move.action not in ASIDES)
    offered = view if choices == view.legal_moves else view._replace(legal_moves=choices)
    return _with_call(bot, view, bot.choose(offered))


def interject(bot: Bot, view: View) -> list[Move]:
    """What the bot does without waiting for its turn, if anything."""
    on_turn = view.turn == view.seat
    choices = tuple(
        move
        for move in view.legal_moves
        if move.action == "catch"
        or (move.action == "uno" and view.exposed == view.seat)
        or (move.action == "play" and not on_turn)
    )
    move = bot.react(view._replace(legal_moves=choices)) if choices else None
    return _with_call(bot, view, move) if move else []


def next_moves(round: Round, bots: Sequence[Bot], random: Random) -> list[Move]:
    """What happens next at a table of bots. With no clock, chance decides who is quickest to react."""
    assert round.turn is not None
    if round.exposed is not None or round.rules.jump_in:
        for seat in sorted(range(len(bots)), key=lambda _: random.random()):
            if round.legal_moves(seat) and (moves := interject(bots[seat], round.view(seat))):
                return moves
    return take_turn(bots[round.turn], round.view(round.turn))


def _with_call(bot: Bot, view: View, move: Move) -> list[Move]:
    call = find(view, "uno")
    down_to_one = call and move.card in view.hand and move.card and len(left_after(view.hand, move.card)) == 1
    return [call, move] if call and down_to_one and bot.calls(view) else [move]
