"""A kiosk's show for passers-by: a short round with every big moment in it, between its bots' own games."""

from functools import cache
from typing import NamedTuple

from parkplay_engine import Move, Round, Rules

from ..common.catalog import Language, say
from ..protocol.views import PublicView
from .still import view_of

SECONDS_BETWEEN_SHOWS = 20

_HANDS = (("RS", "B3", "G6"), ("W4", "B7", "B1"), ("RR", "B4", "Y8"), ("BD", "B9", "G2"))
_FIRST_CARD = "R5"
# The headline's name, the seconds for which it stays, and the moves. The seconds are whole, because a
# screen on which nothing moves is drawn only once a second.
_SCRIPT = (
    ("deal", 3, ()),
    ("skip", 3, ("A play RS",)),
    ("reverse", 3, ("C play RR",)),
    ("penalty", 4, ("B play W4 blue",)),
    ("penalty", 3, ("D play BD",)),
    ("call", 3, ("B uno", "B play B7")),
    ("call", 1, ("A play B3",)),
    ("catch", 1, ("D play B9",)),
    ("catch", 3, ("C catch D",)),
    ("win", 1, ("C play B4",)),
    ("win", 9, ("B play B1",)),
)
SHOW_SECONDS = sum(seconds for _, seconds, _ in _SCRIPT)


class Act(NamedTuple):
    """What the show has on the screen for a while."""

    headline: str  # a catalog key
    view: PublicView


def act_at(seconds: int, live: PublicView, language: Language) -> Act | None:
    """What is on after so long without a visitor, or None between shows. The room's code and signal stay."""
    second = seconds % (SECONDS_BETWEEN_SHOWS + SHOW_SECONDS) - SECONDS_BETWEEN_SHOWS
    if second < 0:
        return None
    headline, staged = _acts(language)[second]
    room = live["room"].copy()
    room["players"], room["rules"], room["timer"] = staged["room"]["players"], staged["room"]["rules"], 0
    view: PublicView = {
        **live,
        "room": room,
        "phase": staged["phase"],
        "table": staged["table"],
        "events": staged["events"],
    }
    return Act(headline, view)


@cache
def _acts(language: Language) -> list[Act]:
    """One for each second."""
    deck = [card for cards in zip(*_HANDS, strict=True) for card in cards] + [_FIRST_CARD]
    rules = Rules(hand_size=len(_HANDS[0]), wild_draw_four="any_time", target=100)
    round = Round.deal(len(_HANDS), rules, seed=1, dealer=len(_HANDS) - 1, scores=(64, 92, 78, 25), deck=deck)
    names = [say(language, f"animal.{seat}") for seat in range(len(_HANDS))]
    acts: list[Act] = []
    for headline, seconds, moves in _SCRIPT:
        for move in moves:
            round, _ = round.apply(Move.parse(move))
        acts += [Act(f"attract.{headline}", view_of(round, names))] * seconds
    return acts
