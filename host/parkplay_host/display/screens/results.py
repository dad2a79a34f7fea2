"""After a round, the race for points. After a match, the podium."""

from parkplay_engine import COLORS

from ...protocol.commands import EndMatch, NextRound, Rematch
from ...protocol.views import OutcomeView, TableView
from ..actions import Open
from ..layout.geometry import Box, at_most, beside, columns, rows
from ..motion.cue import RESULTS_SECONDS
from ..paint.theme import YELLOW
from .base import BUTTON_HEIGHT, Button, Page
from .board import Board
from .effects import scatter
from .honors import Honors
from .podium import Podium


class ResultsScreen(Page):
    def draw(self) -> None:
        table = self.view["table"]
        assert table and table["outcome"]
        self._buttons_height = 0 if self.room["kiosk"] else BUTTON_HEIGHT
        self._progress = (self.context.now - self.context.timeline.results_at) / RESULTS_SECONDS
        (self._match if table["outcome"]["match_winners"] else self._round)(table, table["outcome"])

    def _round(self, table: TableView, outcome: OutcomeView) -> None:
        scene, count, seats = self.scene, len(self.players), outcome["team"]
        self.set_scene()
        stage = at_most(self._stage.inflate(0, -10), 1700, 330 + 140 * count)
        headline, board, buttons = rows(
            stage, min(190, stage.height * (0.13 if count > 6 else 0.2)), None, self._buttons_height, gap=10
        )
        Board(scene, self.context).draw_in(self._widened(board), table, outcome)
        words = self.say("results.team" if len(seats) > 1 else "event.out", name=self._names(seats))
        width = min(headline.height, headline.width * 0.3 / len(seats))
        size = min(72, headline.height * 0.55)
        headline = at_most(headline, (width + 14) * len(seats) + scene.width_of(words, size))
        *faces, title = columns(headline, *[width] * len(seats), None, gap=14)
        scatter(scene, faces[0].center, 520, COLORS, self._progress, 24)
        for seat, cell in zip(seats, faces, strict=True):
            self.face(self.players[seat], cell.center, width, "delighted")
        scene.text(words, title, size, align=-1)
        onward = Button(
            "play", self.say("button.next_round"), NextRound(turn=self.view["turn"]), primary=True
        )
        self._offer(buttons, Button("flag", self.say("finish.button"), Open("end_match")), onward)

    def _match(self, table: TableView, outcome: OutcomeView) -> None:
        scene, layout, count, seats = self.scene, self.layout, len(self.players), outcome["match_winners"]
        self.set_scene(YELLOW)
        honors = Honors(scene, self.context)
        awards = [] if self.room["kiosk"] and layout.round else outcome["awards"]  # the stand takes half
        extra = honors.height_for(awards)
        if layout.wide:
            hero, side = columns(at_most(layout.stage, 2000, 900).inflate(-20, -16), None, None, gap=30)
            hero, buttons = rows(hero, None, self._buttons_height, gap=16)
            board, strip = rows(at_most(side, height=extra + 120 * count), None, extra, gap=8)
        else:
            stage = self._stage
            lanes = min(
                count * (58 if layout.round else 84),
                (stage.height - extra) * 0.36 if layout.round else stage.height * 0.4,
            )
            hero, board, strip, buttons = rows(stage, None, lanes, extra, self._buttons_height, gap=6)
        title, steps = rows(at_most(hero, height=760), min(124, hero.height * 0.2), None)
        Podium(scene, self.context).draw_in(steps, table, outcome)
        self._garland(steps)
        key = "results.tie" if len(seats) > 2 else "results.match"
        words = self.say(key, name=self._names(seats), count=len(seats))
        scene.text(words, title, min(68, title.width / 10), YELLOW)
        Board(scene, self.context).draw_in(self._widened(board), table, outcome)
        if extra:
            honors.draw_in(strip, awards)
        again = Button("again", self.say("button.rematch"), Rematch(turn=self.view["turn"]), primary=True)
        self._offer(buttons, Button("players", self.say("button.lobby"), EndMatch()), again)
        for across, down, start in ((-0.3, -0.2, 0.0), (0.3, -0.25, 0.2), (0, -0.3, 0.5)):
            rocket = (steps.centerx + across * steps.width, steps.centery + down * steps.height)
            scatter(scene, rocket, 340 + 500 * start, COLORS, (self._progress - start) / 0.5, 21)

    @property
    def _stage(self) -> Box:
        """On a round screen the buttons are narrow enough to sit lower than other things can."""
        stage = self.layout.stage
        return stage.inflate(0, 70).move(0, 35) if self.layout.round and not self.layout.stand else stage

    def _offer(self, box: Box, *buttons: Button) -> None:
        self.buttons(at_most(box, 650) if self.layout.round else box, *buttons)

    def _names(self, seats: list[int]) -> str:
        return " & ".join(self.name(self.players[seat]) for seat in seats[:2])

    def _widened(self, box: Box) -> Box:
        """A round screen has more room about its middle."""
        return next(
            (
                wider
                for more in (240, 160, 80)
                if self.layout.round and self.layout.holds(wider := box.inflate(more, 0))
            ),
            box,
        )

    def _garland(self, steps: Box) -> None:
        """The confetti that stays."""
        for number in range(20):
            across, down = number // 2 / 9, number * 0.618 % 1  # the golden ratio scatters without clumps
            place = beside(
                steps.midtop,
                steps.width * (0.17 + 0.3 * across) * (-1) ** number,
                steps.height * (0.06 + 0.24 * down),
            )
            self.scene.art(f"suit/{COLORS[number // 2 % 4]}", place, 18 + 7 * (number % 3))
