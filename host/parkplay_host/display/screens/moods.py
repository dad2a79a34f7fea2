"""The face that each character pulls. It follows from what everyone can see, so it gives no card away."""

from ...art.expressions import Mood
from ...protocol.views import PlayerView, TableView
from ..motion.cue import Cue, MomentKind

_FEW_CARDS, _MANY_CARDS = 2, 10

# After the hit: the seat that it happens to, and the seat that did it to them, if the event names both.
_AFTER: dict[MomentKind, tuple[Mood, Mood]] = {
    "penalty": ("shocked", "shocked"),
    "skip": ("shocked", "shocked"),
    "forgot": ("shocked", "shocked"),
    "pending": ("worried", "worried"),
    "catch": ("shocked", "smug"),
    "challenge_won": ("shocked", "smug"),
    "challenge_lost": ("smug", "shocked"),
    "wild": ("smug", "smug"),
    "reverse": ("smug", "smug"),
    "jump_in": ("delighted", "delighted"),
    "uno": ("delighted", "delighted"),
}


def moods(players: list[PlayerView], table: TableView, running: list[Cue], now: float) -> list[Mood]:
    """By seat."""
    found = [_lasting(players, table, seat) for seat in range(len(players))]
    for cue in running:
        if cue.kind in _AFTER:
            for seat, mood in zip((cue.subject, cue.event["seat"]), _AFTER[cue.kind], strict=True):
                found[seat] = "worried" if mood == "shocked" and now < cue.hit else mood
    return found


def _lasting(players: list[PlayerView], table: TableView, seat: int) -> Mood:
    counts, team = table["counts"], players[seat]["team"]
    if table["outcome"]:
        return "delighted" if seat in table["outcome"]["team"] else "worried"
    if seat == table["exposed"] or (table["penalty"] and seat == table["turn"]):
        return "worried"
    if counts[seat] <= _FEW_CARDS:
        return "smug"
    rivals = [
        count for count, other in zip(counts, players, strict=True) if team is None or other["team"] != team
    ]
    return "worried" if counts[seat] >= _MANY_CARDS or 1 in rivals else "calm"
