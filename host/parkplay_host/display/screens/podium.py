"""The end of a match: the best three on their steps, the winner highest and last to arrive."""

from ...protocol.views import OutcomeView, TableView
from ..layout.geometry import Box, around, at_most, beside, clamp, columns, spring
from ..motion.cue import RESULTS_SECONDS
from ..paint import sprites
from ..paint.theme import GROUND, RAISED, YELLOW
from .base import Page
from .board import best_first

# By place: the step's color, its share of the podium's height, and when its players land.
_STEPS = ((YELLOW, 0.4, 0.4), ("#c9d2ea", 0.3, 0.2), ("#e0955c", 0.24, 0.0))


class Podium(Page):
    def draw_in(self, box: Box, table: TableView, outcome: OutcomeView) -> None:
        box, ranking = at_most(box, box.height * 2.6, box.width * 0.8), self._ranking(table, outcome)
        box.x += box.width * 0.155 * (len(ranking) == 2)  # with no third step, the two are centered
        second, first, third = columns(box, None, box.width * 0.38, None, gap=6)
        places = zip(_STEPS, ranking, (first, second, third), strict=False)
        self.scene.put(
            sprites.rays(self.scene.px(min(900, box.height * 1.6))), beside(box.center, 0, -0.12, box.height)
        )
        progress = (self.context.now - self.context.timeline.results_at) / RESULTS_SECONDS
        for place, ((color, share, lands), seats, column) in enumerate(places):
            step = Box(column.left, column.bottom - box.height * share, column.width, box.height * share)
            self._step(step, color, place)
            width = min(box.height * (0.34 if place else 0.43), column.width * 0.9 / len(seats))
            self._stand(step, seats, width, clamp((progress - lands) / 0.25), winners=not place)

    def _ranking(self, table: TableView, outcome: OutcomeView) -> list[list[int]]:
        """Partners share a step."""
        order = best_first(table, self.room)
        sides: dict[int, list[int]] = {}
        for seat in (seat for seat in order if seat not in outcome["match_winners"]):
            team = self.players[seat]["team"]
            sides.setdefault(seat if team is None else team, []).append(seat)
        return [outcome["match_winners"], *sides.values()]

    def _step(self, step: Box, color: str, place: int) -> None:
        self.scene.panel(step, color, 14)
        if place:
            self.scene.text(str(place + 1), step.inflate(0, -4), 96, GROUND)
        else:
            self.scene.panel(around(step.center, step.height * 0.88, step.height * 0.88), RAISED, step.height)
            self.scene.icon("trophy", step.center, step.height * 0.62)

    def _stand(self, step: Box, seats: list[int], width: float, landed: float, winners: bool) -> None:
        if not landed:
            return
        row = around(
            (step.centerx, step.top - width * (0.5 + 0.9 * (1 - spring(landed)))), width * len(seats), width
        )
        for seat, cell in zip(seats, columns(row, *[None] * len(seats)), strict=True):
            self.face(self.players[seat], cell.center, width, "delighted" if winners else "calm")
            if winners:
                self.scene.icon("crown", beside(cell.center, 0, -0.62, width), width * 0.56)
