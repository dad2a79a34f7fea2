"""The scores as a race between the players' cars, best first.

After a round, the hands are turned up one by one and counted in, and the cars move up.
"""

import math
from typing import NamedTuple

from parkplay_engine.for_host import MAX_TARGET

from ...protocol.views import OutcomeView, RoomView, TableView
from ..layout.geometry import Box, at_most, clamp, columns, grid
from ..motion.cue import RESULTS_SECONDS
from ..paint import sprites
from ..paint.theme import EDGE, GREEN, MUTED, RAISED, TEAMS, TEXT, YELLOW
from .base import Page

_LEAST_SHOWN = 0.16  # of a card's width, where cards overlap
_LOWEST_LANE, _HIGHEST_LANE = 42, 140


class Line(NamedTuple):
    """One seat's lane, as far as the counting has got."""

    seat: int
    score: int
    driven: float  # the score that its car has reached
    won: bool
    cards: tuple[str, ...] = ()
    counted: bool = True  # a partner's cards aren't
    worth: int | None = None
    gain: int = 0


def best_first(table: TableView, room: RoomView) -> list[int]:
    """Between equal scores, the lighter hand at the end of the round goes first. Those who left go last."""
    scores, outcome = table["scores"], table["outcome"]
    sign = 1 if room["rules"]["scoring"] == "lowest_wins" else -1
    held, winners = (outcome["points"], outcome["match_winners"]) if outcome else ([0] * len(scores), [])
    has_left = [player["leaving"] and seat not in winners for seat, player in enumerate(room["players"])]
    return sorted(range(len(scores)), key=lambda seat: (has_left[seat], sign * scores[seat], held[seat]))


class Board(Page):
    def draw_in(self, box: Box, table: TableView, outcome: OutcomeView | None) -> None:
        """Without an outcome it shows the standings alone."""
        count, scores, target = len(self.players), table["scores"], self.room["rules"]["target"]
        self._lowest_wins = self.room["rules"]["scoring"] == "lowest_wins"
        self._goal = max(*scores, 1) if target in (0, MAX_TARGET) else target
        self._has_cards = outcome is not None
        order = best_first(table, self.room)
        if outcome:
            lines = self._counting(order, scores, outcome)
        else:
            best = scores[order[0]] if any(scores) else None
            leads = [
                score == best and not one["leaving"] for score, one in zip(scores, self.players, strict=True)
            ]
            lines = [Line(seat, scores[seat], scores[seat], leads[seat]) for seat in order]
        across = 1 if box.height / count >= _LOWEST_LANE else 2
        down = math.ceil(count / across)
        cells = grid(at_most(box, height=down * _HIGHEST_LANE), down * across, across, gap=5)
        for place, line in enumerate(lines):
            self._row(cells[place % down * across + place // down], line)

    def _counting(self, order: list[int], scores: list[int], outcome: OutcomeView) -> list[Line]:
        holders = [seat for seat in order if outcome["hands"][seat]]
        progress = clamp((self.context.now - self.context.timeline.results_at) / RESULTS_SECONDS)
        turned = holders[: int(progress * (len(holders) + 1))]
        worth = {seat: outcome["points"][seat] for seat in turned if seat not in outcome["team"]}

        def line(seat: int) -> Line:
            on_team, hand = seat in outcome["team"], outcome["hands"][seat]
            gain = worth.get(seat, 0) if self._lowest_wins else sum(worth.values()) * on_team
            before = scores[seat] - outcome["gains"][seat]
            return Line(
                seat,
                score=before + gain,
                driven=before + outcome["gains"][seat] * progress**2 * (3 - 2 * progress),
                won=seat in (outcome["match_winners"] or outcome["team"]),
                cards=tuple(hand) if seat in turned else ("back",) * len(hand),
                counted=not on_team,
                worth=worth.get(seat),
                gain=gain,
            )

        return list(map(line, order))

    def _row(self, box: Box, line: Line) -> None:
        scene, player = self.scene, self.players[line.seat]
        size = min(54, box.height * 0.7, box.width / (19 if self._has_cards else 14))
        team = None if player["team"] is None else TEAMS[player["team"]]
        scene.panel(box, RAISED, 24, YELLOW if line.won else team or EDGE)
        lane, total = columns(box.inflate(-size * 0.5, -2), None, size * 2.2, gap=size * 0.1)
        if self._has_cards:
            lane, cards, points = columns(lane, None, lane.width * 0.2, size * 2.1, gap=size * 0.2)
            self._cards(cards, line)
            self._points(at_most(points, height=size), line, size * 0.8)
        self._lane(lane, line, size * 0.85)
        scene.text(str(line.score), total, size, YELLOW if line.won else TEXT, align=1)

    def _lane(self, box: Box, line: Line, size: float) -> None:
        """The name goes behind the car or ahead of it, wherever there is more room."""
        scene, player = self.scene, self.players[line.seat]
        lane, finish = columns(box, None, min(30, box.height * 0.3))
        length = min(lane.height * 1.3, lane.width * 0.27)
        scene.put(
            sprites.lane(scene.px(box.width), scene.px(box.height - 8), scene.px(finish.width)), box.center
        )
        x = lane.left + length / 2 + (lane.width - length) * clamp(line.driven / self._goal)
        self.racer(player, (x, lane.centery), length, "delighted" if line.won else "calm")
        behind, _, ahead = columns(lane, x - length / 2 - lane.left, length, None)
        room = max(behind, ahead, key=lambda side: side.width)
        name = at_most(room.inflate(-size * 0.4, 0), height=size * 1.3)
        scene.text(self.name(player), name, size, align=1 if room is behind else -1)

    def _cards(self, box: Box, line: Line) -> None:
        """They end at the right, beside their points. Of a huge hand, the last and so dearest are shown."""
        width = min(70, (box.height - 8) / 1.5, box.width / 2)
        cards = line.cards[-1 - int(max(0, box.width - width) / (width * _LEAST_SHOWN)) :]
        step = min(width * 0.9, (box.width - width) / max(1, len(cards) - 1))
        for place, card in enumerate(cards):
            center = (box.right - width / 2 - step * (len(cards) - 1 - place), box.centery)
            self.scene.art(f"card/{card}", center, width, 1 if line.counted else 0.4)

    def _points(self, box: Box, line: Line, size: float) -> None:
        if line.gain:
            self.scene.text(f"+{line.gain}", box, size, MUTED if self._lowest_wins else GREEN, align=1)
        elif line.worth is not None:
            self.scene.text(f"= {line.worth}", box, size, MUTED, align=-1)
