"""After a round or a match: the winner, and everyone's score."""

import math
from random import Random

from parkplay_engine import COLORS

from ...protocol.commands import EndMatch, NextRound, Rematch
from ...protocol.views import OutcomeView, TableView
from ..layout.geometry import Box, at_most, beside, clamp, columns, ease, grid, rows
from ..paint import sprites
from ..paint.theme import ACCENT, EDGE, GREEN, MUTED, RAISED, TEAMS, TEXT, YELLOW
from ..timeline import CONFETTI
from .base import BUTTON_HEIGHT, Button, Page

_random = Random(7)
_PIECES = [(_random.uniform(0, math.tau), _random.uniform(0.25, 1), _random.randrange(3)) for _ in range(48)]


class ResultsScreen(Page):
    def draw(self) -> None:
        scene, layout, table = self.scene, self.layout, self.view["table"]
        assert table and table["outcome"]
        outcome = table["outcome"]
        buttons_height = 0 if self.room["kiosk"] else BUTTON_HEIGHT
        if layout.wide:
            left, board = columns(at_most(layout.stage, 1750, 900).inflate(-30, -20), None, None, gap=40)
            hero, buttons = rows(at_most(left, height=720), None, buttons_height, gap=20)
        else:
            stage = at_most(layout.stage, height=min(1400, 700 + 104 * len(self.players)))
            tallest = min(len(self.players) * 104, stage.height * (0.5 if layout.round else 0.6))
            hero, board, buttons = rows(stage, None, tallest, buttons_height, gap=14)
        if layout.round:
            board = board.inflate(110, 0) if len(self.players) > 5 else board
        scene.glow(ACCENT, hero.center)
        if outcome["match_winners"]:
            self._garland(hero)
        self._winners(hero, outcome)
        self._board(board, table, outcome)
        step = self.view["turn"]
        if outcome["match_winners"]:
            again = Button("again", self.say("button.rematch"), Rematch(turn=step), primary=True)
            self.buttons(buttons, Button("players", self.say("button.lobby"), EndMatch()), again)
        else:
            self.buttons(buttons, Button("play", self.say("button.next_round"), NextRound(turn=step), True))
        self._confetti(hero)

    def _winners(self, box: Box, outcome: OutcomeView) -> None:
        scene, seats = self.scene, outcome["match_winners"] or [outcome["winner"]]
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
            words = self.say("event.out", name=names)
        else:
            words = self.say(
                "results.tie" if len(seats) > 2 else "results.match", name=names, count=len(seats)
            )
        scene.text(words, title, size)

    def _board(self, box: Box, table: TableView, outcome: OutcomeView) -> None:
        count, scores = len(self.players), table["scores"]
        lowest_wins = self.room["rules"]["scoring"] == "lowest_wins"
        order = sorted(range(count), key=lambda seat: scores[seat] if lowest_wins else -scores[seat])
        across = 1 if box.height / count >= 66 else 2
        down = math.ceil(count / across)
        cells = grid(at_most(box, height=down * 116), down * across, across, gap=8)
        for place, seat in enumerate(order):
            won = seat in (outcome["match_winners"] or [outcome["winner"]])
            self._row(
                cells[place % down * across + place // down], seat, scores[seat], outcome["gains"][seat], won
            )

    def _row(self, box: Box, seat: int, score: int, gain: int, won: bool) -> None:
        scene, player, target = self.scene, self.players[seat], self.room["rules"]["target"]
        size = min(42, box.height * 0.5, box.width / 13)
        team = None if player["team"] is None else TEAMS[player["team"]]
        scene.panel(box, RAISED, 24, YELLOW if won else team or EDGE)
        face, name, total = columns(
            box.inflate(-size * 0.7, -8), size * 1.7, None, size * 2.3, gap=size * 0.3
        )
        shown = dict(scene.faces)
        self.face(player, face.center, min(face.size))
        scene.faces |= shown
        if target:  # how far there is to go
            name, below = rows(at_most(name, height=size * 1.65), None, size * 0.3)
            track = Box(below.left, below.top, below.width, max(8, size * 0.26))
            scene.panel(track, EDGE, 6)
            grown = ease((self.context.now - self.context.timeline.results_at) / CONFETTI)
            if filled := round(clamp((score - gain * (1 - grown)) / target) * 50) / 50:
                bar = Box(track.topleft, (max(track.height, track.width * filled), track.height))
                scene.panel(bar, YELLOW if won else ACCENT, 6)
        name, gained = columns(name, None, size * 2.3 if gain else 0)
        scene.text(self.name(player), at_most(name, height=size * 1.3), size, align=-1)
        if gain:
            bad = self.room["rules"]["scoring"] == "lowest_wins"
            scene.text(f"+{gain}", gained, size * 0.8, MUTED if bad else GREEN, align=1)
        scene.text(str(score), total, size, YELLOW if won else TEXT, align=1)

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
