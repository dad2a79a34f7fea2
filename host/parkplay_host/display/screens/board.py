"""Everyone's score, best first. After a round, the hands are turned up one by one and counted into it."""

import math
from typing import NamedTuple

from parkplay_engine.for_host import MAX_TARGET

from ...protocol.views import OutcomeView, TableView
from ..layout.geometry import Box, at_most, clamp, columns, grid, rows
from ..paint.theme import ACCENT, EDGE, GREEN, MUTED, RAISED, TEAMS, TEXT, YELLOW
from ..timeline import CONFETTI
from .base import Page

_LEAST_SHOWN = 0.16  # of a card's width, where cards overlap


class Line(NamedTuple):
    """One seat's row, as far as the counting has got."""

    seat: int
    score: int
    won: bool
    cards: tuple[str, ...] = ()
    counted: bool = True  # a partner's cards aren't
    worth: int | None = None
    gain: int = 0


class Board(Page):
    def draw_in(self, box: Box, table: TableView, outcome: OutcomeView | None) -> None:
        """Without an outcome it shows the standings alone."""
        count, scores, target = len(self.players), table["scores"], self.room["rules"]["target"]
        self._lowest_wins = self.room["rules"]["scoring"] == "lowest_wins"
        self._goal = max(*scores, 1) if target == MAX_TARGET else target
        self._has_cards = outcome is not None
        order = sorted(range(count), key=lambda seat: scores[seat] if self._lowest_wins else -scores[seat])
        if outcome:
            lines = self._counting(order, scores, outcome)
        else:
            lines = [
                Line(seat, scores[seat], any(scores) and scores[seat] == scores[order[0]]) for seat in order
            ]
        across = 1 if box.height / count >= 66 else 2
        down = math.ceil(count / across)
        cells = grid(at_most(box, height=down * 116), down * across, across, gap=8)
        for place, line in enumerate(lines):
            self._row(cells[place % down * across + place // down], line)

    def _counting(self, order: list[int], scores: list[int], outcome: OutcomeView) -> list[Line]:
        holders = [seat for seat in order if outcome["hands"][seat]]
        progress = clamp((self.context.now - self.context.timeline.results_at) / CONFETTI)
        turned = holders[: int(progress * (len(holders) + 1))]
        worth = {seat: outcome["points"][seat] for seat in turned if seat not in outcome["team"]}

        def line(seat: int) -> Line:
            on_team, hand = seat in outcome["team"], outcome["hands"][seat]
            gain = worth.get(seat, 0) if self._lowest_wins else sum(worth.values()) * on_team
            return Line(
                seat,
                score=scores[seat] - outcome["gains"][seat] + gain,
                won=seat in (outcome["match_winners"] or outcome["team"]),
                cards=tuple(hand) if seat in turned else ("back",) * len(hand),
                counted=not on_team,
                worth=worth.get(seat),
                gain=gain,
            )

        return list(map(line, order))

    def _row(self, box: Box, line: Line) -> None:
        scene, player = self.scene, self.players[line.seat]
        size = min(42, box.height * 0.5, box.width / (17 if self._has_cards else 13))
        team = None if player["team"] is None else TEAMS[player["team"]]
        scene.panel(box, RAISED, 24, YELLOW if line.won else team or EDGE)
        inside = box.inflate(-size * 0.7, -8)
        face, name, total = columns(inside, size * 1.7, None, size * 2.4, gap=size * 0.3)
        shown = dict(scene.faces)
        self.face(player, face.center, min(face.size))
        scene.faces |= shown
        if self._has_cards:
            name, cards, points = columns(name, name.width * 0.36, None, size * 2.3, gap=size * 0.2)
            self._cards(cards, line)
            self._points(points, line, size * 0.8)
        if self._goal:
            name, below = rows(at_most(name, height=size * 1.65), None, size * 0.3)
            self._bar(Box(below.left, below.top, below.width, max(8, size * 0.26)), line)
        scene.text(self.name(player), at_most(name, height=size * 1.3), size, align=-1)
        scene.text(str(line.score), total, size, YELLOW if line.won else TEXT, align=1)

    def _cards(self, box: Box, line: Line) -> None:
        """They end at the right, beside their points. Of a huge hand, the last and so dearest are shown."""
        width = min(56, (box.height - 8) / 1.5)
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

    def _bar(self, track: Box, line: Line) -> None:
        """How far there is to go."""
        self.scene.panel(track, EDGE, 6)
        if filled := round(clamp(line.score / self._goal) * 50) / 50:
            bar = Box(track.topleft, (max(track.height, track.width * filled), track.height))
            self.scene.panel(bar, YELLOW if line.won else ACCENT, 6)
