"""What each player has yet to be told. It waits here, so that a phone that was away misses nothing.

Messages are made from public events alone, and so give no card away. None outlives its deal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from parkplay_engine import Event, Round
from parkplay_engine.for_host import KIND_OF

from ..protocol.views import MessageKind, MessageView
from .roster import Player

Kinds = tuple[MessageKind, ...]

PENALTY: Kinds = ("card", "deflected", "catch", "forgot", "challenge_won", "challenge_lost")
GAINS: Kinds = (*PENALTY, "earlier", "drew", "swapped", "rotated")  # each explains some cards of the hand
OF_THE_HAND: Kinds = (*GAINS, "found_bluff", "played_fair", "jumped_in")
OF_THE_ROUND: Kinds = (*OF_THE_HAND, "caught", "knocked_out", "timed_out", "dealt_in", "last_round")
FOR_THE_PHONE: Kinds = (
    "last_round", "moves_lost", "hand_over", "take_back", "moved", "taken_off", "trip_won",
)  # fmt: skip

PENALTIES_KEPT = 2  # with their causes; older ones are added up as "earlier"


@dataclass
class Messages:
    unread: list[MessageView] = field(default_factory=list)  # oldest first
    count: int = 0

    def of(self, players: Iterable[Player]) -> list[MessageView]:
        ids = {player.id for player in players}
        return [message for message in self.unread if message["player"] in ids]

    def drop(self, applies: Callable[[MessageView], bool]) -> None:
        self.unread = [message for message in self.unread if not applies(message)]

    def played_on(self, player: Player, sharers: Iterable[Player]) -> None:
        seen = self.of([player]) + [one for one in self.of(sharers) if one["kind"] in FOR_THE_PHONE]
        self.drop(seen.__contains__)

    def tell(self, player: Player, kind: MessageKind, **details: Any) -> None:
        """It takes the place of what it repeats or outdates, so that a long absence leaves only a few."""
        if player.bot:
            return
        older = self.of([player])
        if kind in PENALTY:
            penalties = [message for message in older if message["kind"] in PENALTY]
            gone = penalties[: 1 - PENALTIES_KEPT]
            if gone:
                self.tell(player, "earlier", cards=_cards_in(gone))
        elif kind in ("swapped", "rotated", "knocked_out"):
            gone = [message for message in older if message["kind"] in GAINS]
        else:
            gone = [old for old in older if (old["kind"], old.get("name")) == (kind, details.get("name"))]
            if kind in GAINS:
                details["cards"] += _cards_in(gone)
        self.drop(gone.__contains__)
        self.count += 1
        message = cast(MessageView, {"n": self.count, "player": player.id, "kind": kind, **details})
        self.unread.insert(0 if kind == "earlier" else len(self.unread), message)

    def tell_phones(self, people: Iterable[Player], kind: MessageKind, **details: Any) -> None:
        """Once for each phone, however many play on it."""
        for player in {player.key: player for player in people}.values():
            self.tell(player, kind, **details)

    def tell_of_move(
        self, seated: Sequence[Player], round: Round, events: Sequence[Event], *, automatic: bool = False
    ) -> None:
        """`round` is as the move left it. Nobody is told of what they chose to do themselves."""
        for seat, kind, details in _effects(round, events, automatic):
            self.tell(seated[seat], kind, **details)


def _cards_in(messages: list[MessageView]) -> int:
    return sum(message["cards"] for message in messages)


_Effect = tuple[int, MessageKind, dict[str, Any]]  # for a seat


def _effects(round: Round, events: Sequence[Event], automatic: bool) -> Iterator[_Effect]:
    events = [event for event in events if event.kind != "reshuffle"]
    for before, (kind, seat, _, _, target, cards) in zip([None, *events], events, strict=False):
        assert seat is not None
        if kind == "penalty" and cards is not None:
            yield from _penalty(round, seat, cards, before)
        elif kind == "draw" and automatic and cards:
            yield seat, "drew", {"cards": cards}
        elif kind == "swap" and target is not None:
            yield target, "swapped", {"seat": seat, "cards": len(round.hands[target])}
            if automatic:
                yield seat, "swapped", {"seat": target, "cards": len(round.hands[seat])}
        elif kind == "rotate":
            for other in round.in_play:
                if automatic or other != seat:
                    yield other, "rotated", {"seat": seat, "cards": len(round.hands[other])}
        elif kind == "knockout":
            yield seat, "knocked_out", {"cards": round.rules.knockout}


def _penalty(round: Round, seat: int, cards: int, cause: Event | None) -> Iterator[_Effect]:
    match cause:
        case Event("forgot"):
            yield seat, "forgot", {"cards": cards}
        case Event("catch", catcher):
            yield seat, "catch", {"seat": catcher, "cards": cards}
        case Event("challenge_won", int(challenger)):
            yield seat, "challenge_won", {"seat": challenger, "cards": cards}
            yield challenger, "found_bluff", {"seat": seat, "cards": cards}
        case Event("challenge_lost", target=int(accused)):
            yield seat, "challenge_lost", {"seat": accused, "cards": cards}
            yield accused, "played_fair", {"seat": seat}
        case _:
            played = [event for event in reversed(round.history) if event.card]
            if KIND_OF[round.top].effect not in ("skip", "reverse"):
                yield seat, "card", {"card": round.top, "cards": cards}
            else:
                blamed = next(play.card for play in played if KIND_OF[play.card or ""].draws)
                yield seat, "deflected", {"seat": played[0].seat, "card": blamed, "cards": cards}
