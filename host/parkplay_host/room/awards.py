"""Counting what players do in a match, and picking a few light awards from that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from parkplay_engine import Event, color_of
from parkplay_engine.for_host import EventKind

from ..protocol.views import AwardView, Deed

MOST_AWARDS = 3

Deeds = dict[int, Counter[Deed]]  # by player id, since seats change between rounds

_COUNTED: dict[EventKind, Deed] = {
    "catch": "catches",
    "challenge_won": "bluffs_found",
    "jump_in": "jump_ins",
    "skip": "skipped",
    "uno": "calls",
}


def count_round(deeds: Deeds, history: Iterable[Event], players: Sequence[int]) -> Deeds:
    """The counts with a round added, for those who are still at the table. `players` has each seat's id."""
    counted = {id: Counter(deeds.get(id, {})) for id in players}
    for event in history:
        if event.seat is None:
            continue
        own = counted[players[event.seat]]
        if event.kind in _COUNTED:
            own[_COUNTED[event.kind]] += 1
        elif event.kind in ("draw", "penalty"):
            own["drawn"] += event.cards or 0
        elif event.kind == "play" and event.card and not color_of(event.card):
            own["wilds"] += 1
    return counted


def awards(deeds: Deeds, players: Sequence[int]) -> list[AwardView]:
    """The rarest deeds come first, but nobody gets a second award while someone else could get a first."""
    earned, given = list(_outright_bests(deeds, players)), list[AwardView]()
    while earned and len(given) < MOST_AWARDS:
        held = Counter(award["seat"] for award in given)
        earned.sort(key=lambda award: held[award["seat"]])
        given.append(earned.pop(0))
    return given


def _outright_bests(deeds: Deeds, players: Sequence[int]) -> Iterator[AwardView]:
    for deed in get_args(Deed):
        counts = [deeds.get(id, Counter())[deed] for id in players]
        if counts.count(most := max(counts)) == 1:
            yield {"deed": deed, "seat": counts.index(most), "count": most}
