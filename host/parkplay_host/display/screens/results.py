"""After a round or a match: the winner, and everyone's score."""

import math
from random import Random

from parkplay_engine import COLORS

from ...protocol.commands import EndMatch, NextRound, Rematch
from ...protocol.views import OutcomeView
from ..actions import Open
from ..layout.geometry import Box, at_most, beside, clamp, columns, ease, rows
from ..paint import sprites
from ..paint.theme import ACCENT, YELLOW
from ..timeline import CONFETTI
from .base import BUTTON_HEIGHT, Button, Page
from .board import Board
from .honors import Honors

_random = Random(7)
_PIECES = [(_random.uniform(0, math.tau), _random.uniform(0.25, 1), _random.randrange(3)) for _ in range(48)]


class ResultsScreen(Page):
    def draw(self) -> None:
        scene, layout, table = self.scene, self.layout, self.view["table"]
        assert table and table["outcome"]
        outcome = table["outcome"]
        buttons_height = 0 if self.room["kiosk"] else BUTTON_HEIGHT
        honors = Honors(scene, self.context)
        cramped = self.room["kiosk"] and layout.round  # the stand takes the lower half
        awards = [] if cramped else outcome["awards"]
        extra = honors.height_for(awards) if outcome["match_winners"] else 0
        if layout.wide:
            left, board = columns(at_most(layout.stage, 1900, 900).inflate(-30, -20), None, None, gap=40)
            hero, strip, buttons = rows(
                at_most(left, height=720 + extra), None, extra, buttons_height, gap=14
            )
        else:
            stage = at_most(layout.stage, height=min(1400, 700 + extra + 104 * len(self.players)))
            tallest = min(len(self.players) * 104, (stage.height - extra) * (0.5 if layout.round else 0.6))
            hero, strip, board, buttons = rows(stage, None, extra, tallest, buttons_height, gap=10)
        if layout.round:
            strip, board = strip.inflate(200, 0), board.inflate(130 * (len(self.players) > 4), 0)
        scene.glow(ACCENT, hero.center)
        if outcome["match_winners"]:
            self._garland(hero)
        self._winners(hero, outcome)
        Board(scene, self.context).draw_in(board, table, outcome)
        if extra:
            honors.draw_in(strip, awards)
        step = self.view["turn"]
        if outcome["match_winners"]:
            again = Button("again", self.say("button.rematch"), Rematch(turn=step), primary=True)
            self.buttons(buttons, Button("players", self.say("button.lobby"), EndMatch()), again)
        else:
            onward = Button("play", self.say("button.next_round"), NextRound(turn=step), primary=True)
            self.buttons(buttons, Button("flag", self.say("finish.button"), Open("end_match")), onward)
        self._confetti(hero)

    def _winners(self, box: Box, outcome: OutcomeView) -> None:
        scene, seats = self.scene, outcome["match_winners"] or outcome["team"]
        size = min(66, box.height / 5.2)
        faces, title = rows(at_most(box, height=520), None, size * (2.6 if box.height > 400 else 1.4), gap=8)
        width = min(faces.height * 0.72, faces.width / len(seats) * 0.8)
        rays = sprites.rays(scene.px(min(width * 2.7, 720)))
        scene.put(rays, beside(faces.center, 0, width * 0.16))
        for seat, cell in zip(
            seats, columns(at_most(faces, width * 1.2 * len(seats)), *[None] * len(seats)), strict=True
        ):
            center = beside(cell.center, 0, width * 0.16)
            self.face(self.players[seat], center, width)
            scene.put(sprites.ring(scene.px(width * 1.1), YELLOW), center)
            scene.icon("crown", beside(center, 0, -width * 0.63), width * 0.5)
        names = " & ".join(self.name(self.players[seat]) for seat in seats[:2])
        if not outcome["match_winners"]:
            words = self.say("results.team" if len(seats) > 1 else "event.out", name=names)
        else:
            words = self.say(
                "results.tie" if len(seats) > 2 else "results.match", name=names, count=len(seats)
            )
        scene.text(words, title, size)

    def _garland(self, hero: Box) -> None:
        """The confetti that stays, for a whole match won."""
        reach = min(hero.height, 520)
        for number in range(18):
            across, down = number // 2 / 8, number * 0.618 % 1  # the golden ratio scatters without clumps
            x = (0.4 * reach + across * (hero.width / 2 - 0.4 * reach - 40)) * (-1) ** number
            place = beside(hero.center, x, reach * (0.1 - 0.55 * down))
            self.scene.art(f"suit/{COLORS[number // 2 % 4]}", place, 20 + 7 * (number % 3))

    def _confetti(self, hero: Box) -> None:
        progress = (self.context.now - self.context.timeline.results_at) / CONFETTI
        if progress < 1:
            for number, (angle, speed, size) in enumerate(_PIECES):
                x, y = beside(hero.center, math.cos(angle), math.sin(angle), 620 * speed * ease(progress))
                place = (x, y + 260 * progress**2)
                self.scene.art(f"suit/{COLORS[number % 4]}", place, 22 + 9 * size, clamp((1 - progress) * 3))
